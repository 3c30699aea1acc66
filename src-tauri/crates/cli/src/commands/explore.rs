//! `copychess explore`

use anyhow::{Result, ensure};
use copychess_coach::{Exploration, Visit};
use copychess_games::{Continuation, Duplicates, GameFilter};
use copychess_library::{ExplorerFilter, Library, Listing, NewGame};
use shakmaty::{Chess, Color, Position};

use crate::{
    data_folder::filled_reference,
    flags::{Filter, Format, Games, Start},
    input::{NoGames, games_in},
    player_games,
};

/// List the moves that were played in a position, by any order of moves.
#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.required_unless_present("book")))]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// The built-in book of tournament games, in place of files
    #[arg(long, conflicts_with_all = ["files", "reference", "player", "speeds", "since", "until"])]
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
    let mut continuations = Vec::new();
    if let Some(player) = &args.player {
        for own in player_games::read(&args.games, player)?.games {
            if args.side.is_none_or(|side| side == own.side) && filter.accepts(&own.game) {
                continuations
                    .extend(Visit::in_game(&own.game, &position, own.side).map(Continuation::from));
            }
        }
    } else if args.games.reference {
        continuations = filled_reference()?.ask(|reference| {
            let wanted = ExplorerFilter {
                games: filter.clone(),
                ..ExplorerFilter::default()
            };
            let (counted, _) = reference.explore(&position, None, &wanted, Listing::Newest(0))?;
            let others = in_files(&args.games, &position, &filter, Some(reference));
            Ok(others.map(|others| [counted, others].concat()))
        })??;
    } else {
        continuations = in_files(&args.games, &position, &filter, None)?;
    }
    args.format
        .print(&Exploration::of(&position, &continuations))
}

/// One for each game that reached `position`, unless the `reference` has it.
fn in_files(
    Games { files, .. }: &Games,
    position: &Chess,
    filter: &GameFilter,
    reference: Option<Library>,
) -> Result<Vec<Continuation>> {
    let (mut found, mut duplicates, mut has_games) =
        (Vec::new(), Duplicates::default(), reference.is_some());
    for file in files {
        for entry in games_in(file)? {
            let game = match entry {
                Err(error) if error.is::<NoGames>() && files.len() > 1 => {
                    eprintln!("{error}");
                    continue;
                }
                entry => entry?.1,
            };
            has_games = true;
            let visit = Visit::in_game(&game, position, position.turn());
            let Some(visit) = visit.filter(|_| filter.accepts(&game)) else {
                continue;
            };
            if let Some(reference) = reference
                && reference.find_copy(&NewGame::of(&game))?.is_some()
            {
                continue;
            }
            match duplicates.first_copy(&game) {
                None => found.push(visit.into()),
                Some(first) if first.added_plies > 0 => found[first.index] = visit.into(),
                Some(_) => {}
            }
        }
    }
    ensure!(has_games, "no games were found that could be read");
    Ok(found)
}
