//! The names of openings: Lichess's list, as the `esca` crate ships it.

use std::{collections::HashSet, sync::LazyLock};

use copychess_chess::Game;
use copychess_engine::material::after;
use esca::{CLASSIC, CastlingOutput, openings::lookup};
use serde::Serialize;
use shakmaty::{Chess, Move, Position, uci::UciMove};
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

/// A way from the start to a position.
struct Walk {
    position: esca::Position,
    moves: Vec<esca::Move>,
    name: Option<esca::openings::Opening>,
    /// The family of the last name on the way, such as `Sicilian Defense`.
    family: &'static str,
    /// How often the way changed family or had no name. Main lines seldom do.
    detours: usize,
    /// The ply of the last of those. Main lines settle early.
    settled: usize,
}

impl Walk {
    fn then(&self, mv: esca::Move) -> Option<Self> {
        let position = self.position.play(&CLASSIC, mv);
        let name = lookup(&position);
        if name.is_none() && self.name.is_none() && !self.moves.is_empty() {
            return None;
        }
        let family = name.and_then(|found| found.name.split(':').next());
        let is_detour = family != Some(self.family);
        Some(Self {
            position,
            moves: [self.moves.as_slice(), &[mv]].concat(),
            name,
            family: family.unwrap_or(self.family),
            detours: self.detours + usize::from(is_detour),
            settled: if is_detour {
                self.moves.len()
            } else {
                self.settled
            },
        })
    }

    fn to_line(&self) -> Option<OpeningLine> {
        let (found, mut position) = (self.name?, Chess::new());
        let moves = self.moves.iter().map(|step| {
            let uci: UciMove = step.uci(CastlingOutput::KingToRook).parse().ok()?;
            let mv = uci.to_move(&position).ok()?;
            position.play_unchecked(mv);
            Some(mv)
        });
        Some(OpeningLine {
            eco: found.eco,
            name: found.name,
            moves: moves.collect::<Option<_>>()?,
        })
    }
}

/// The list can only be asked by position, so walk it outward from the start,
/// stepping over one unnamed position at a time.
fn explore() -> Vec<OpeningLine> {
    let (mut lines, mut names, mut seen) = (Vec::new(), HashSet::new(), HashSet::new());
    let start = for_lookup(&Chess::new()).map(|position| Walk {
        position,
        moves: Vec::new(),
        name: None,
        family: "",
        detours: 0,
        settled: 0,
    });
    let mut walks = Vec::from_iter(start);
    while !walks.is_empty() {
        let mut longer = Vec::new();
        for walk in &walks {
            longer.extend(
                walk.position
                    .legal_moves(&CLASSIC)
                    .iter()
                    .filter_map(|&mv| walk.then(mv)),
            );
        }
        longer.sort_by_key(|walk| (walk.detours, walk.settled));
        longer.retain(|walk| seen.insert(walk.position.polyglot_key()));
        lines.extend(
            longer
                .iter()
                .filter_map(Walk::to_line)
                .filter(|line| names.insert(line.name)),
        );
        walks = longer;
    }
    lines
}
