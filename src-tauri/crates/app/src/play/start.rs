//! Where a game starts: pasted moves, or a named opening.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use copychess_chess::{Game, MoveLine, in_table_spelling, legal_position, opening_family, uci_of};
use copychess_games::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use crate::{Error, Result};

const MAX_OPENINGS_LISTED: usize = 40;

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
        *variations.entry(opening_family(opening.name)).or_default() += 1;
    }
    found.sort_by_key(|opening| {
        let (name, family) = (opening.name, opening_family(opening.name));
        (
            name != family,
            Reverse(variations.get(family)),
            opening.moves.len(),
            name.len(),
        )
    });
    let mut seen = HashSet::new();
    found.retain(|opening| seen.insert(opening.name));
    found.truncate(MAX_OPENINGS_LISTED);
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

/// So that "kings indian defence" and "grunfeld" find their openings.
fn searchable(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase().replace('\'', "")
}
