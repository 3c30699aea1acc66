//! The speed of the reference games, as the window asks for them.

use std::{path::PathBuf, sync::Arc, thread, time::Duration};

use anyhow::{Context, Result};
use copychess_app::{
    App, Config,
    jobs::JobId,
    library::{ExplorerFilter, ExplorerQuery, ExplorerScope, GameId},
    people::Reach,
    reports::GameRef,
    rivals::{RivalPlan, RivalRecipe, RivalSource},
};
use copychess_chess::fen_of;
use shakmaty::Color;

use super::library::{print_spread, time};

const SAMPLED_GAMES: u32 = 20;

/// Time names as they are typed, positions and new rivals, in the reference games of a data folder.
#[derive(clap::Args)]
pub struct Args {
    /// One that is kept for this, as an account is made in it
    folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    let app = App::open(
        Config::new(args.folder),
        runtime.handle().clone(),
        Arc::new(|_, _| {}),
    )?;
    let account = app.create_account("Benchmark", "")?;
    let contents = account.reference.contents()?;
    let games = contents.games;
    println!(
        "{games} games, at {} bytes each",
        contents.bytes / u64::from(games.max(1))
    );

    let find = |text: &str| {
        account
            .people
            .find_players(JobId(-1), text, Reach::Reference)
    };
    let (mut keys, mut positions, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for id in (1..=SAMPLED_GAMES).map(|it| GameId((it * (games / SAMPLED_GAMES)).max(1))) {
        let (game, ..) = account.reports.resolve(GameRef::Reference { id })?;
        let name = game.player(Color::White);
        for (start, letter) in name.char_indices() {
            keys.push(time(|| find(&name[..start + letter.len_utf8()]))?);
        }
        names.push(name.to_owned());
        for (position, _) in game.positions().take(40) {
            let min_rating = (id.0 % 2 == 0).then_some(2300);
            let query = ExplorerQuery {
                fen: fen_of(&position),
                scope: ExplorerScope::Reference,
                side: None,
                filter: ExplorerFilter {
                    min_rating,
                    ..ExplorerFilter::default()
                },
            };
            positions.push(time(|| account.library.explore(&query))?);
        }
    }
    print_spread("a key", keys)?;
    print_spread("a position", positions)?;

    let (mut rivals, mut most_games) = (Vec::new(), 0);
    for name in names {
        let player = find(&name)?
            .players
            .into_iter()
            .next()
            .context("a name was not found")?;
        most_games = most_games.max(player.games);
        let sources = vec![RivalSource::Pgn {
            player: player.alias,
        }];
        rivals.push(time(|| {
            find(&name)?;
            account.rivals.queue_rival(RivalPlan {
                name,
                recipe: RivalRecipe::default(),
                sources,
            })?;
            while account.opponents.opponents()?.len() <= rivals.len() {
                thread::sleep(Duration::from_millis(10));
            }
            Ok(())
        })?);
    }
    print_spread("a rival", rivals)?;
    println!("the busiest of them had {most_games} games");
    Ok(app.delete_account("")?)
}
