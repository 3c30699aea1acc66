//! What the words in the library's search box mean: people, dates and whole words.

use copychess_chess::in_table_spelling;
use copychess_games::{GameDate, People, plain_words};
use rusqlite::{Connection, params_from_iter, types::Value};

use crate::{Result, store::games::alias_keys};
use shakmaty::{CastlingMode, Chess, PositionError, fen::Fen};

const MOST_WORDS: usize = 20;
const MOST_WORDS_IN_A_NAME: usize = 4;

/// SQL made only of fixed text, and the values for its parameters.
#[derive(Clone, Default)]
pub(super) struct Condition {
    terms: Vec<&'static str>,
    pub values: Vec<Value>,
    /// Games that it cannot match yet, as their positions are still to be indexed.
    pub unsearched: u32,
}

impl Condition {
    pub fn and(&mut self, term: &'static str, values: impl IntoIterator<Item = String>) {
        self.terms.push(term);
        self.values.extend(values.into_iter().map(Value::from));
    }

    /// One of the players has one of these alias keys.
    pub fn and_played_by(&mut self, keys: &[String]) -> Result<()> {
        let keys = serde_json::to_string(keys)?;
        self.and(
            "(white_alias IN (SELECT value FROM json_each(?)) OR black_alias IN (SELECT value FROM json_each(?)))",
            [keys.clone(), keys],
        );
        Ok(())
    }

    pub fn sql(&self) -> String {
        [&["listed"], &self.terms[..]].concat().join(" AND ")
    }
}

/// How freely the words are read. The first way that finds any game is the one meant.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Latitude {
    /// Names as far as the games spell them.
    Exact,
    /// Whole words alone, as in games played here, whose players are not people of the library.
    Words,
    /// "Fabiano Caruana" for "Caruana,F".
    Stretched,
    /// The last word is still being typed.
    Unfinished,
}

pub(super) fn condition(db: &Connection, people: &People, text: &str) -> Result<Condition> {
    let pieces: Vec<_> = text.split_whitespace().take(MOST_WORDS).collect();
    let mut found = Condition::default();
    for latitude in [
        Latitude::Exact,
        Latitude::Words,
        Latitude::Stretched,
        Latitude::Unfinished,
    ] {
        found = read(people, &pieces, latitude)?;
        let any = format!("SELECT 1 FROM games WHERE {}", found.sql());
        if db.prepare(&any)?.exists(params_from_iter(&found.values))? {
            break;
        }
    }
    Ok(found)
}

fn read(people: &People, mut pieces: &[&str], latitude: Latitude) -> Result<Condition> {
    let mut condition = Condition::default();
    while let [piece, rest @ ..] = pieces {
        let names = (1..=pieces.len().min(MOST_WORDS_IN_A_NAME))
            .rev()
            .find_map(|length| {
                let called =
                    people.called(&pieces[..length].join(" "), latitude >= Latitude::Stretched);
                (!called.is_empty()).then_some((length, called))
            });
        if let Some((length, called)) = names.filter(|_| latitude != Latitude::Words) {
            condition.and_played_by(&alias_keys(called))?;
            pieces = &pieces[length..];
            continue;
        }
        let mut words: Vec<_> = plain_words(piece).collect();
        if latitude >= Latitude::Stretched {
            // The column has "queen s" for "Queen's".
            let spelt = in_table_spelling(&words.join(" "))
                .replace("queens ", "queen s ")
                .replace("kings ", "king s ");
            words = spelt.split_whitespace().map(str::to_owned).collect();
        }
        if let Some(date) = date(piece) {
            condition.and("instr(date, ?) = 1", [date.to_string()]);
        } else if words.is_empty() && pieces.len() == 1 && condition.values.is_empty() {
            condition.and("instr(white || ' ' || black, ?)", [(*piece).to_owned()]);
        } else if !words.is_empty() {
            let end = if latitude == Latitude::Unfinished && rest.is_empty() {
                ""
            } else {
                " "
            };
            // "So,W" is its words side by side, so it cannot be one player's name and another's initial.
            condition.and("instr(search, ?)", [format!(" {}{end}", words.join(" "))]);
        }
        pieces = rest;
    }
    Ok(condition)
}

/// A month or a day, year first or as `06.11.2019`. A year alone is a word, which events have too.
fn date(piece: &str) -> Option<GameDate> {
    let mut parts: Vec<_> = piece
        .trim_end_matches(['.', '-', '/', '?'])
        .split('.')
        .collect();
    if parts.len() == 3 && parts[2].len() == 4 {
        parts.reverse();
    }
    let date: GameDate = parts.join(".").parse().ok()?;
    date.month.map(|_| date)
}

pub(super) fn position(text: &str) -> Option<Chess> {
    let fen: Fen = text.parse().ok()?;
    let position = fen.into_position(CastlingMode::Standard);
    position
        .or_else(PositionError::ignore_invalid_ep_square)
        .ok()
}
