//! `copychess explore`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use copychess_coach::{Exploration, Visit};
use copychess_games::{Duplicates, GameFilter};
use shakmaty::{Color, Position};

use crate::{
    flags::{Filter, Format, Start},
    input::{NoGames, games_in},
    player_games,
};

/// List the moves that were played in a position, by any order of moves.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, plain or compressed
    #[arg(required_unless_present = "book", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The built-in book of tournament games, in place of files
    #[arg(long, conflicts_with_all = ["files", "player", "speeds", "since", "until"])]
    book: bool,
    /// Only this player's games. Scores are then theirs, and otherwise those of the side to move
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only the games in which the player had this side: white or black
    #[arg(long, requires = "player")]
    side: Option<Color>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let position = args.start.position()?;
    if args.book {
        return args.format.print(&Exploration::of_book(&position));
    }
    let filter = GameFilter::from(args.filter);
    let mut visits = Vec::new();
    if let Some(player) = &args.player {
        for own in player_games::read(&args.files, player)?.games {
            if args.side.is_none_or(|side| side == own.side) && filter.accepts(&own.game) {
                visits.extend(Visit::in_game(&own.game, &position, own.side));
            }
        }
    } else {
        let (mut duplicates, mut has_games) = (Duplicates::default(), false);
        for file in &args.files {
            for entry in games_in(file)? {
                let game = match entry {
                    Err(error) if error.is::<NoGames>() && args.files.len() > 1 => {
                        eprintln!("{error}");
                        continue;
                    }
                    entry => entry?.1,
                };
                has_games = true;
                let visit = Visit::in_game(&game, &position, position.turn());
                if let Some(visit) = visit.filter(|_| filter.accepts(&game)) {
                    match duplicates.first_copy(&game) {
                        None => visits.push(visit),
                        Some(first) if first.added_plies > 0 => visits[first.index] = visit,
                        Some(_) => {}
                    }
                }
            }
        }
        ensure!(has_games, "no games were found that could be read");
    }
    args.format.print(&Exploration::of(&position, &visits))
}
