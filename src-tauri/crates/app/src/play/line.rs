//! Where a game starts: a position and moves from it, given, pasted or named.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use copychess_chess::{Game, Ply, fen_of, in_table_spelling, uci_of};
use copychess_games::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, uci::UciMove};
use ts_rs::TS;

use super::{Ending, editor::legal_position};
use crate::{Error, Result};

const MOST_OPENINGS_LISTED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MoveLine {
    /// None for the usual starting position.
    pub fen: Option<String>,
    /// In UCI.
    pub moves: Vec<String>,
}

impl MoveLine {
    pub(crate) fn of(game: &Game) -> Self {
        let fen = fen_of(&game.start);
        Self {
            fen: (fen != fen_of(&Chess::new())).then_some(fen),
            moves: game.plies.iter().map(|ply| uci_of(ply.mv)).collect(),
        }
    }

    pub(crate) fn to_game(&self) -> Result<Game> {
        let start = self
            .fen
            .as_deref()
            .map_or(Ok(Chess::new()), legal_position)?;
        let mut position = start.clone();
        let mut plies = Vec::new();
        for uci in &self.moves {
            let mv = legal_move(&position, uci)?;
            position.play_unchecked(mv);
            plies.push(Ply::new(mv));
        }
        Ok(Game {
            start,
            plies,
            ..Game::default()
        })
    }

    /// A game that can be played on from.
    pub(crate) fn to_unfinished_game(&self) -> Result<Game> {
        let game = self.to_game()?;
        match Ending::on_the_board(&game) {
            Some(ending) => Err(Error::invalid(format!(
                "That game is already over. {}.",
                ending.reason()
            ))),
            None => Ok(game),
        }
    }
}

pub(crate) fn legal_move(position: &Chess, uci: &str) -> Result<Move> {
    let mv = uci
        .parse::<UciMove>()
        .ok()
        .and_then(|uci| uci.to_move(position).ok());
    mv.ok_or_else(|| Error::invalid(format!("{uci} is not a legal move in that position.")))
}

/// Reads a FEN, bare moves or the first game of a PGN.
pub(super) fn read_game(text: &str) -> Result<Game> {
    let text = text.trim();
    if text
        .split_whitespace()
        .next()
        .is_some_and(|first| first.matches('/').count() >= 3)
    {
        return Ok(Game {
            start: legal_position(text)?,
            ..Game::default()
        });
    }
    Game::from_pgn(text)
        .map_err(|reason| Error::invalid(format!("That cannot be read as a game: {reason}.")))
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct NamedOpening {
    pub eco: String,
    pub name: String,
    pub line: MoveLine,
}

/// The openings whose code and name hold every word of `query`. Main lines come first,
/// and of those the best studied.
pub fn find_openings(query: &str) -> Vec<NamedOpening> {
    let query = in_table_spelling(&searchable(query));
    let mut found: Vec<_> = copychess_chess::named_openings()
        .iter()
        .filter(|opening| {
            let title = searchable(&format!("{} {}", opening.eco, opening.name));
            query.split_whitespace().all(|word| title.contains(word))
        })
        .collect();
    let mut variations = HashMap::<_, usize>::new();
    for opening in copychess_chess::named_openings() {
        *variations.entry(family(opening.name)).or_default() += 1;
    }
    found.sort_by_key(|opening| {
        let (name, family) = (opening.name, family(opening.name));
        (
            name != family,
            Reverse(variations.get(family)),
            opening.moves.len(),
            name.len(),
        )
    });
    let mut seen = HashSet::new();
    found.retain(|opening| seen.insert(opening.name));
    found.truncate(MOST_OPENINGS_LISTED);
    found
        .into_iter()
        .map(|opening| NamedOpening {
            eco: opening.eco.to_owned(),
            name: opening.name.to_owned(),
            line: MoveLine {
                fen: None,
                moves: opening.moves.iter().copied().map(uci_of).collect(),
            },
        })
        .collect()
}

fn family(name: &str) -> &str {
    name.split([':', ',']).next().unwrap_or(name)
}

/// So that "kings indian defence" and "grunfeld" find their openings.
fn searchable(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase().replace('\'', "")
}
