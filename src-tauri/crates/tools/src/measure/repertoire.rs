//! The speed of editing a very large chapter.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use copychess_app::{
    App, Config,
    analysis::{BoardEdit, BoardSubject},
    library::PgnInput,
};
use copychess_chess::{PlayerSide, Tree, uci_of};
use copychess_games::{prelude::*, read_path};
use shakmaty::{Chess, Position};

use super::library::{print_spread, time};

const OPENING: usize = 24;
const EDITS: usize = 20;

/// Make one chapter of the openings of some games, and time edits of it, each with its answer as JSON.
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    #[arg(long, default_value_t = 50_000)]
    moves: usize,
}

pub fn run(args: Args) -> Result<()> {
    let (mut tree, mut games) = (Tree::new(Chess::new()), read_path(&args.file)?);
    while tree.size() < args.moves
        && let Some(entry) = games.next()
    {
        tree.play_line(Tree::ROOT, &entry?.game?.beginning(OPENING).moves());
    }
    let pgn = tree.to_game().map_err(copychess_app::Error::from)?.to_pgn();
    let (folder, runtime) = (tempfile::tempdir()?, tokio::runtime::Runtime::new()?);
    let app = App::open(
        Config::new(folder.path()),
        runtime.handle().clone(),
        Arc::new(|_, _| {}),
    )?;
    let account = app.create_account("Benchmark", "")?;
    account
        .repertoires
        .import(PlayerSide::White, [PgnInput::Pasted(pgn)])?;
    let id = account.repertoires.list()?.chapters[0].id;
    let board = account.analysis.open_board(BoardSubject::Chapter { id })?;

    let (mut tries, mut saves, mut most_bytes) = (Vec::new(), Vec::new(), 0);
    let ends = board
        .nodes
        .iter()
        .filter_map(|(id, node)| Some((*id, node.as_ref().filter(|it| it.children.is_empty())?)));
    for (mut at, node) in ends.take(EDITS) {
        let moves = Vec::from_iter(
            copychess_games::position_of(&node.fen)?
                .legal_moves()
                .first()
                .copied()
                .map(uci_of),
        );
        for edit in [
            BoardEdit::Play { moves, shown: 1 },
            BoardEdit::Keep,
            BoardEdit::Delete,
        ] {
            let times = if matches!(edit, BoardEdit::Play { .. }) {
                &mut tries
            } else {
                &mut saves
            };
            times.push(time(|| {
                let view = account.analysis.edit_board(board.serial, at, edit, false)?;
                (at, most_bytes) = (
                    view.cursor,
                    most_bytes.max(serde_json::to_vec(&view)?.len()),
                );
                Ok(())
            })?);
        }
    }
    println!(
        "{} moves; an answer has {most_bytes} bytes at most",
        tree.size()
    );
    print_spread("trying a move", tries)?;
    print_spread("saving an edit", saves)
}
