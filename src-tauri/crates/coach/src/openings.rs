//! The names of openings: Lichess's list, as the `esca` crate ships it.

use std::{
    collections::{HashSet, VecDeque},
    sync::LazyLock,
};

use copychess_engine::material::after;
use copychess_games::{Game, Ply};
use esca::{CLASSIC, CastlingOutput, openings::lookup};
use serde::Serialize;
use shakmaty::{Chess, Move, uci::UciMove};
use ts_rs::TS;

use crate::notation::fen;

/// No named line is longer.
const DEEPEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "OpeningName")]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
    /// How far into the game the named position lies.
    pub plies: usize,
}

/// A named opening and a shortest way to it.
#[derive(Clone, Debug)]
pub struct OpeningLine {
    pub eco: &'static str,
    pub name: &'static str,
    pub moves: Vec<Move>,
}

fn for_lookup(position: &Chess) -> Option<esca::Position> {
    esca::Position::from_fen(&fen(position)).ok()
}

pub(crate) fn name_of(position: &Chess) -> Option<esca::openings::Opening> {
    lookup(&for_lookup(position)?)
}

/// The last named position that `game` reaches.
pub fn opening_of(game: &Game) -> Option<Opening> {
    let named = game
        .positions()
        .take(DEEPEST)
        .zip(1..)
        .filter_map(|((before, ply), plies)| {
            name_of(&after(&before, ply.mv)).map(|found| Opening {
                eco: found.eco,
                name: found.name,
                plies,
            })
        });
    named.last()
}

/// Openings to start a game from, each name once, shortest first. The first call takes a moment.
pub fn named_openings() -> &'static [OpeningLine] {
    static LINES: LazyLock<Vec<OpeningLine>> = LazyLock::new(explore);
    &LINES
}

/// The list can only be asked by position, so walk it outward from the start,
/// stepping over one unnamed position at a time.
fn explore() -> Vec<OpeningLine> {
    let (mut lines, mut names, mut seen) = (Vec::new(), HashSet::new(), HashSet::new());
    let mut queue = VecDeque::from([(Game::default(), true)]);
    while let Some((game, named)) = queue.pop_front() {
        let position = game.final_position();
        let Some(twin) = for_lookup(&position) else {
            continue;
        };
        for &step in &twin.legal_moves(&CLASSIC) {
            let next = twin.play(&CLASSIC, step);
            let name = lookup(&next);
            if (name.is_none() && !named) || !seen.insert(next.polyglot_key()) {
                continue;
            }
            let uci = step.uci(CastlingOutput::KingToRook).parse::<UciMove>();
            let Some(mv) = uci.ok().and_then(|uci| uci.to_move(&position).ok()) else {
                continue;
            };
            let mut longer = game.clone();
            longer.plies.push(Ply::new(mv));
            if let Some(found) = name.filter(|found| names.insert(found.name)) {
                let moves = longer.plies.iter().map(|ply| ply.mv).collect();
                lines.push(OpeningLine {
                    eco: found.eco,
                    name: found.name,
                    moves,
                });
            }
            queue.push_back((longer, name.is_some()));
        }
    }
    lines
}
