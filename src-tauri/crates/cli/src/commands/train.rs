//! `copychess train` and `copychess retrain`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use copychess_files::FileKind;
use copychess_games::{FilterWarnings, GameFilter, PlayerGame, fide_id_in};
use copychess_imitation::{
    Comparison, ErrorRates, PlayerModel, RivalRecipe, RivalSubject, Share, draft,
};
use serde_json::json;

use crate::{
    flags::{Filter, Games},
    input,
    output::Output,
    player_games::{self, PlayerGames},
    training::{newest_with_room, train_model},
};

/// Train a model of one player from their games.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// The player, in any spelling that the games use, or by FIDE id
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Imitate those who beat the player instead
    #[arg(long)]
    beaten_by: bool,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    outcome: Outcome,
}

/// Train a model again from the games that it holds, on the present base network.
#[derive(clap::Args)]
pub struct RetrainArgs {
    model: PathBuf,
    /// Go without the prior that the model was tuned with
    #[arg(long, conflicts_with = "maia")]
    no_prior: bool,
    #[command(flatten)]
    outcome: Outcome,
}

#[derive(clap::Args)]
struct Outcome {
    /// A folder of Maia-1 files, to blend in as a prior
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
    /// Make a playable model at once, without tuning it or measuring its likeness
    #[arg(long, conflicts_with = "maia")]
    no_card: bool,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Print the likeness card as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let output = Output::check(&args.outcome.output, FileKind::Model, &args.games.files)?;
    let PlayerGames {
        mut name,
        mut games,
    } = player_games::read(&args.games, &args.player)?;
    // The model is named as the player was, unless that was by an id or a site.
    if !args.player.contains(':') && fide_id_in(&args.player).is_none() {
        name = args.player;
    }
    if args.beaten_by {
        games = games
            .into_iter()
            .filter_map(PlayerGame::beaten_by)
            .collect();
        name = format!("Those who beat {name}");
    }
    let (filter, found) = (GameFilter::from(args.filter), games.len());
    let mut warnings = FilterWarnings::default();
    games.retain(|played| warnings.accept(&filter, &played.game));
    if games.len() < found {
        eprintln!("The filters leave {} of {found} games.", games.len());
    }
    for sentence in warnings.sentences() {
        eprintln!("{sentence}");
    }
    let subject = match args.beaten_by {
        true => RivalSubject::Nemesis,
        false => RivalSubject::Player,
    };
    args.outcome
        .train(name, games, RivalRecipe { subject, filter }, output)
}

pub fn retrain(args: RetrainArgs) -> Result<()> {
    // It may replace the model that it reads, as the new one holds the same games.
    let output = Output::check(&args.outcome.output, FileKind::Model, &[])?;
    let model = input::model(&args.model)?;
    if let (Some(prior), None, false) = (model.prior(), &args.outcome.maia, args.no_prior) {
        bail!(
            "this model was tuned with the prior {}: name its folder with --maia DIR, or drop it with --no-prior",
            prior.file_name()
        );
    }
    ensure!(
        !model.games().is_empty(),
        "this model has no games to learn from: it plays as a typical {} on any base",
        model.own_rating()
    );
    args.outcome.train(
        model.player().into(),
        model.games().to_vec(),
        model.recipe().clone(),
        output,
    )
}

impl Outcome {
    fn train(
        &self,
        player: String,
        games: Vec<PlayerGame>,
        recipe: RivalRecipe,
        mut output: Output,
    ) -> Result<()> {
        let mut model = match self.no_card {
            true => draft(player, newest_with_room(games))?,
            false => train_model(player, games, self.maia.as_deref())?,
        };
        model.set_recipe(recipe);
        output.write(&model.to_bytes())?;
        let out = &mut output.console();
        if self.json {
            let (player, rating, games) = (model.player(), model.rating(), model.games().len());
            let card = json!({ "player": player, "rating": rating, "own_rating": model.own_rating(), "rating_estimated": model.is_rating_estimated(), "games": games, "prior": model.prior(), "likeness": model.likeness() });
            writeln!(out, "{card}")?;
        } else {
            print_card(&model, out)?;
        }
        Ok(())
    }
}

fn print_card(model: &PlayerModel, out: &mut impl Write) -> io::Result<()> {
    let games = model.games().len();
    writeln!(
        out,
        "{}: {games} {}, rated about {}{}",
        model.player(),
        if games == 1 { "game" } else { "games" },
        model.own_rating(),
        if model.is_rating_estimated() {
            " (an estimate, as the games give no rating)"
        } else {
            ""
        }
    )?;
    let Some(likeness) = model.likeness() else {
        return writeln!(out, "Its likeness was not measured.");
    };
    writeln!(
        out,
        "Their move was the first choice, in the newest {} games (95% intervals):",
        likeness.games
    )?;
    writeln!(
        out,
        "{:18}{:>6}  {:25}Generic player",
        "", "Moves", "This model"
    )?;
    let percent = |share: Share| {
        format!(
            "{:.1}% ({:.1} to {:.1})",
            share.value * 100.0,
            share.low * 100.0,
            share.high * 100.0
        )
    };
    let rows = [
        ("All", likeness.all),
        ("First five moves", likeness.opening),
        ("Later", likeness.later),
    ];
    for (
        part,
        Comparison {
            positions,
            model,
            generic,
            ..
        },
    ) in rows.into_iter().filter(|(_, row)| row.positions > 0)
    {
        writeln!(
            out,
            "{part:18}{positions:>6}  {:25}{}",
            percent(model),
            percent(generic)
        )?;
    }
    if let Some(ErrorRates {
        positions,
        player,
        copy,
        ratio,
    }) = likeness.errors
    {
        writeln!(
            out,
            "In {positions} of those positions the copy lost {copy:.1} points of winning chances a move, and they lost {player:.1}: {:.2} times as much ({:.2} to {:.2}).",
            ratio.value, ratio.low, ratio.high
        )?;
    }
    if likeness.leans_on_base {
        writeln!(
            out,
            "These games were not enough to tune the network, so the model leans on the base: past its openings, only its habits set it apart from others of its rating."
        )?;
    }
    Ok(())
}
