//! A game of standard chess, and what its tags say about it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move, Outcome, Position};

use crate::{Tags, Variation};

/// What pairing programs call the missing opponent.
const BYES: [&str; 8] = [
    "bye",
    "spielfrei",
    "freilos",
    "exempt",
    "descansa",
    "riposo",
    "not paired",
    "no opponent",
];

/// A game whose moves are all legal, starting from `start`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    pub tags: Tags,
    pub start: Chess,
    /// What is said before the first move.
    pub comment: String,
    /// The main line. Its annotations hold the variations.
    pub plies: Vec<Ply>,
}

/// One side's move. In a variation `M` is an `Option`, as a side may pass there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply<M = Move> {
    pub mv: M,
    /// The mover's time left after the move.
    pub clock: Option<Duration>,
    pub eval: Option<Eval>,
    /// Boxed, as few plies have one and training holds millions.
    pub annotation: Option<Box<Annotation>>,
}

/// An engine's score from White's side, after the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Eval {
    Centipawns(i32),
    Mate(i32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub nags: Vec<u8>,
    pub comment: String,
    /// What could have been played in place of this ply.
    pub variations: Vec<Variation>,
    /// The comment after the variations, which leads on to the next move.
    pub afterword: String,
}

impl<M> Ply<M> {
    pub fn new(mv: M) -> Self {
        Self {
            mv,
            clock: None,
            eval: None,
            annotation: None,
        }
    }

    /// The ply's annotation, created empty if it has none.
    pub fn annotate(&mut self) -> &mut Annotation {
        self.annotation.get_or_insert_default()
    }

    pub fn variations(&self) -> &[Variation] {
        (self.annotation.as_ref()).map_or(&[], |annotation| &annotation.variations)
    }
}

impl Game {
    /// Legal moves from the usual start, and nothing else.
    pub fn of_moves(moves: &[Move]) -> Self {
        Self {
            plies: moves.iter().copied().map(Ply::new).collect(),
            ..Self::default()
        }
    }

    /// The player's name, or `?` if it is unknown or there was a bye.
    pub fn player(&self, side: Color) -> &str {
        let name = self.tags.known(crate::side_name(side));
        // Whoever makes moves is somebody, whatever their name.
        name.filter(|name| !(self.plies.is_empty() && is_bye(name)))
            .unwrap_or("?")
    }

    /// How many of the first plies were given, and not chosen by the named players: a set
    /// opening, or the moves before a take-over. The `GivenPlies` tag holds it.
    pub fn given_plies(&self) -> usize {
        let tagged = self.tags.get("GivenPlies").and_then(|tag| tag.parse().ok());
        self.plies.len().min(tagged.unwrap_or(0))
    }

    /// The plies at which `side` chose a move.
    pub fn plies_chosen_by(&self, side: Color) -> impl ExactSizeIterator<Item = usize> + use<> {
        let given = self.given_plies();
        let waits = (self.start.turn() == side) != given.is_multiple_of(2);
        (given + usize::from(waits)..self.plies.len()).step_by(2)
    }

    pub fn outcome(&self) -> Outcome {
        let result = self.tags.get("Result").and_then(|tag| tag.parse().ok());
        result.unwrap_or(Outcome::Unknown)
    }

    /// The `Termination` tag in lower case. Chess.com's starts with the winner's name, which could
    /// hold any word, and is left out.
    pub fn termination(&self) -> String {
        let tag = self.tags.get("Termination").unwrap_or_default();
        tag.rsplit(" won").next().unwrap_or(tag).to_lowercase()
    }

    /// The game as it stood after its first `plies`.
    pub fn beginning(&self, plies: usize) -> Self {
        let mut game = self.clone();
        game.plies.truncate(plies);
        game
    }

    /// Each ply with the position before it.
    pub fn positions(&self) -> impl Iterator<Item = (Chess, &Ply)> {
        self.plies.iter().scan(self.start.clone(), |position, ply| {
            let before = position.clone();
            position.play_unchecked(ply.mv);
            Some((before, ply))
        })
    }

    /// The start, and then the position after each ply.
    pub fn every_position(&self) -> impl Iterator<Item = Chess> {
        let after_each = self.plies.iter().scan(self.start.clone(), |position, ply| {
            position.play_unchecked(ply.mv);
            Some(position.clone())
        });
        std::iter::once(self.start.clone()).chain(after_each)
    }

    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.mv).collect()
    }

    pub fn final_position(&self) -> Chess {
        let mut position = self.start.clone();
        for ply in &self.plies {
            position.play_unchecked(ply.mv);
        }
        position
    }
}

fn is_bye(name: &str) -> bool {
    let name = name
        .trim_matches(|c: char| !c.is_alphabetic())
        .to_lowercase();
    BYES.contains(&name.as_str()) || name.ends_with(" point bye") || name.ends_with("-point bye")
}
