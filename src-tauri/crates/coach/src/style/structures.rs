//! The pawn structures that a player reaches, and how they score in each.

use std::cmp::Reverse;

use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::{Bitboard, Board, Color, File, Position, Square};
use ts_rs::TS;

use crate::{
    CitedGame, ResultsRecord,
    results::{expected_points, points_of},
};

/// A structure counts if it stands for so many plies in a row, between these plies.
const HELD_FOR: usize = 8;
const PLIES: std::ops::Range<usize> = 14..56;
const MIN_GAMES: usize = 3;
const MAX_SHOWN: usize = 8;
const EXAMPLES: usize = 3;

/// Each side's pawns are given as squares that have one and files that have none: `d4 -c -e`.
struct Structure {
    /// For the player with the first side's pawns, and with the second's.
    names: [&'static str; 2],
    pawns: [&'static str; 2],
    /// Whether it keeps its name when Black has the first side's pawns.
    either_colour: bool,
}

const fn of_white(names: [&'static str; 2], pawns: [&'static str; 2]) -> Structure {
    Structure {
        names,
        pawns,
        either_colour: false,
    }
}

const fn of_either(names: [&'static str; 2], pawns: [&'static str; 2]) -> Structure {
    Structure {
        either_colour: true,
        ..of_white(names, pawns)
    }
}

/// The more particular come first, as a game counts once.
#[rustfmt::skip]
const STRUCTURES: [Structure; 13] = [
    of_either(["With the isolated queen's pawn", "Against the isolated queen's pawn"], ["d4 -c -e", "-d"]),
    of_either(["With hanging pawns", "Against hanging pawns"], ["c4 d4 -b -e", "-c -d"]),
    of_either(["The Carlsbad, with the open c-file", "The Carlsbad, with the open e-file"], ["d4 e3 -c", "c6 d5 -e"]),
    of_either(["With the Stonewall", "Against the Stonewall"], ["d4 e3 f4", "d5"]),
    of_either(["With the Maróczy bind", "Against the Maróczy bind"], ["c4 e4 -d", "d6 -c"]),
    of_white(["The French chain, as White", "The French chain, as Black"], ["d4 e5", "d5 e6"]),
    of_white(["The centre closed by d5, as White", "The centre closed by d5, as Black"], ["d5 e4", "d6 e5"]),
    of_white(["The Benoni, as White", "The Benoni, as Black"], ["d5", "c5 d6 -e"]),
    of_white(["The Open Sicilian, as White", "The Open Sicilian, as Black"], ["e4 -d", "d6 -c"]),
    of_either(["A pawn on the fourth against the Caro-Slav wall", "The Caro-Slav wall"], ["d4", "c6 e6 -d"]),
    of_white(["Pawns on d4 and d5, with the e-file open"; 2], ["d4 -e", "d5 -e"]),
    of_white(["Pawns on e4 and e5, with the d-file open"; 2], ["e4 -d", "e5 -d"]),
    of_white(["The slow centre of e4 and d3, as White", "The slow centre of e5 and d6, as Black"], ["d3 e4", "d6 e5"]),
];

#[derive(Clone, Serialize, TS)]
pub struct StructureScore {
    pub name: &'static str,
    pub record: ResultsRecord,
    /// In points, by the ratings.
    pub expected: f32,
    /// The newest first.
    pub games: Vec<CitedGame>,
}

/// For each side, the squares that must have a pawn and those that must not.
type Pattern = [(Bitboard, Bitboard); 2];

fn pattern(structure: &Structure) -> Pattern {
    structure.pawns.map(|pawns| {
        let words = || pawns.split(' ');
        let squares = words().filter_map(|word| word.parse::<Square>().ok());
        let files = words().filter_map(|word| word.strip_prefix('-')?.chars().next());
        let empty = files.filter_map(File::from_char).flat_map(Bitboard::from);
        (squares.collect(), empty.collect())
    })
}

fn fits(board: &Board, pattern: &Pattern, first: Color) -> bool {
    [first, !first]
        .iter()
        .zip(pattern)
        .all(|(side, &(has, lacks))| {
            let pawns = board.by_piece(side.pawn());
            let pawns = first.fold_wb(pawns, pawns.flip_vertical());
            has.is_subset(pawns) && pawns.is_disjoint(lacks)
        })
}

fn name_in(own: &PlayerGame, patterns: &[Pattern]) -> Option<&'static str> {
    let positions = own.game.positions().take(PLIES.end).skip(PLIES.start);
    let boards = Vec::from_iter(positions.map(|(position, _)| position.board().clone()));
    STRUCTURES
        .iter()
        .zip(patterns)
        .find_map(|(known, pattern)| {
            let is_held = |&first: &Color| {
                (known.either_colour || first.is_white())
                    && (boards.windows(HELD_FOR))
                        .any(|held| held.iter().all(|board| fits(board, pattern, first)))
            };
            let first = Color::ALL.into_iter().find(is_held)?;
            Some(known.names[usize::from(first != own.side)])
        })
}

/// The commonest first. `games` are oldest first.
pub(super) fn structures(games: &[PlayerGame]) -> Vec<StructureScore> {
    let (patterns, mut found) = (
        STRUCTURES.each_ref().map(pattern),
        Vec::<(_, Vec<_>)>::new(),
    );
    for own in games.iter().rev().filter(|own| points_of(own).is_some()) {
        let Some(name) = name_in(own, &patterns) else {
            continue;
        };
        match found.iter_mut().find(|(other, _)| *other == name) {
            Some((_, games)) => games.push(own),
            None => found.push((name, vec![own])),
        }
    }
    found.retain(|(_, games)| games.len() >= MIN_GAMES);
    found.sort_by_key(|(_, games)| Reverse(games.len()));
    let score = |(name, games): (_, Vec<&PlayerGame>)| StructureScore {
        name,
        record: games.iter().filter_map(|own| points_of(own)).collect(),
        expected: games.iter().map(|own| expected_points(own)).sum(),
        games: (games.iter().take(EXAMPLES))
            .map(|own| CitedGame::theirs(&own.game))
            .collect(),
    };
    found.into_iter().take(MAX_SHOWN).map(score).collect()
}
