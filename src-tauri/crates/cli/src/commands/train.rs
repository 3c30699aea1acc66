//! `copychess train` and `copychess retrain`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use copychess_games::{GameDate, GameFilter, PlayerGame, Speed};
use copychess_imitation::{Comparison, PlayerModel, Share};
use serde_json::json;

use crate::{input, output::write_whole, training::train_model};

/// Train a model of one player from their games.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files: plain, .zst, .gz, .bz2 or .zip
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The player, in any spelling that the files use
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Imitate those who beat the player instead
    #[arg(long)]
    beaten_by: bool,
    /// Only these speeds, such as blitz,rapid
    #[arg(long = "speed", value_name = "SPEEDS", value_delimiter = ',')]
    speeds: Vec<Speed>,
    /// Only games from this date on, such as 2024-03-01 or 2024
    #[arg(long, value_name = "DATE")]
    since: Option<GameDate>,
    /// Only games up to this date
    #[arg(long, value_name = "DATE")]
    until: Option<GameDate>,
    #[command(flatten)]
    outcome: Outcome,
}

/// Train a model again from the games that it holds, on the present base network.
#[derive(clap::Args)]
pub struct RetrainArgs {
    model: PathBuf,
    #[command(flatten)]
    outcome: Outcome,
}

#[derive(clap::Args)]
struct Outcome {
    /// A folder of Maia-1 files, to blend in as a prior
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Print the likeness card as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut games = crate::player_games::read(&args.files, &args.player)?.games;
    let mut name = args.player.clone();
    if args.beaten_by {
        games = games
            .into_iter()
            .filter_map(PlayerGame::beaten_by)
            .collect();
        name = format!("Those who beat {name}");
    }
    let (filter, found) = (
        GameFilter {
            speeds: args.speeds,
            since: args.since,
            until: args.until,
        },
        games.len(),
    );
    games.retain(|played| filter.accepts(&played.game));
    if games.len() < found {
        eprintln!("The filters leave {} of {found} games.", games.len());
    }
    args.outcome.train(name, games)
}

pub fn retrain(args: RetrainArgs) -> Result<()> {
    let model = input::model(&args.model)?;
    args.outcome
        .train(model.player().into(), model.games().to_vec())
}

impl Outcome {
    fn train(&self, player: String, games: Vec<copychess_games::PlayerGame>) -> Result<()> {
        let folder = self
            .output
            .parent()
            .filter(|folder| *folder != Path::new(""));
        ensure!(
            folder.is_none_or(Path::is_dir),
            "cannot write {}: its folder does not exist",
            self.output.display()
        );
        let model = train_model(player, games, self.maia.as_deref())?;
        write_whole(&self.output, &model.to_bytes())?;
        if self.json {
            let (player, rating, games) = (model.player(), model.rating(), model.games().len());
            let card = json!({ "player": player, "rating": rating, "games": games, "prior": model.prior(), "likeness": model.likeness() });
            writeln!(io::stdout(), "{card}")?;
        } else {
            print_card(&model)?;
        }
        Ok(())
    }
}

fn print_card(model: &PlayerModel) -> io::Result<()> {
    let likeness = model.likeness();
    writeln!(
        io::stdout(),
        "{}: {} games, rated about {} (Lichess blitz)",
        model.player(),
        model.games().len(),
        model.rating()
    )?;
    writeln!(
        io::stdout(),
        "Their move was the first choice, in the newest {} games (95% intervals):",
        likeness.games
    )?;
    writeln!(
        io::stdout(),
        "{:18}{:>6}  {:22}Generic player",
        "",
        "Moves",
        "This model"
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
            io::stdout(),
            "{part:18}{positions:>6}  {:22}{}",
            percent(model),
            percent(generic)
        )?;
    }
    if likeness.leans_on_base {
        writeln!(
            io::stdout(),
            "These games were not enough to tune the network, so the model leans on the base: past its openings it plays much as others of its rating do."
        )?;
    }
    Ok(())
}
