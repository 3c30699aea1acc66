//! Moves, questions and commands in words, whether typed, dictated or heard.

mod grammar;
mod lexicon;
mod placing;
mod said_move;

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

pub use self::{
    grammar::Grammar,
    placing::{Placing, Spot},
    said_move::SaidMove,
};
use self::{grammar::Kind, lexicon::Word};

/// Longer text is no phrase.
const LONGEST_BYTES: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SpokenCommand {
    Repeat,
    ReadMoves,
    Clock,
    TakeBack,
    OfferDraw,
    Resign,
    Yes,
    No,
    Why,
    Skip,
    /// The position has been rebuilt.
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Move(SaidMove),
    /// Only where squares are asked for.
    Placing(Placing),
    /// Where pieces are, or what is on a square.
    Question,
    Command(SpokenCommand),
}

/// It is shown in plain words: "knight to f3" for "Night 2 Foxtrot three."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    words: Vec<Word>,
    pub meaning: Meaning,
}

impl Phrase {
    pub fn read(text: &str) -> Option<Self> {
        Self::read_as(text, Grammar::Moves)
    }

    pub fn read_as(text: &str, grammar: Grammar) -> Option<Self> {
        if text.len() > LONGEST_BYTES {
            return None;
        }
        let parses = grammar::parses(&lexicon::words_in(&text.to_lowercase())?, grammar);
        // "Bravo two golf two" is two squares, even if it is spelled "b to g2".
        let placing = parses.iter().find(|(kind, _)| *kind == Kind::Placing);
        let (kind, first) = placing.or(parses.first())?;
        let first = if placing.is_some() {
            said_once(first)
        } else {
            first
        };
        Some(Self {
            words: first.iter().map(|&(word, _)| word).collect(),
            meaning: match *kind {
                Kind::Move => Meaning::Move(SaidMove::of(parses.iter().map(|(_, parse)| parse))),
                Kind::Placing => Meaning::Placing(Placing::of(first)),
                Kind::Question => Meaning::Question,
                Kind::Command(command) => Meaning::Command(command),
            },
        })
    }

    /// The words that make one question differ from another.
    pub(crate) fn gist(&self) -> Vec<Word> {
        let is_filler = |word| matches!(word, "is" | "are" | "s" | "the");
        self.words
            .iter()
            .copied()
            .filter(|&word| !is_filler(word))
            .collect()
    }
}

/// Whisper often writes a list of squares down twice.
fn said_once<T: PartialEq>(words: &[T]) -> &[T] {
    let is_period = |&length: &usize| words.chunks(length).all(|part| part == &words[..length]);
    &words[..(1..words.len()).find(is_period).unwrap_or(words.len())]
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for (index, &word) in self.words.iter().enumerate() {
            let before = index.checked_sub(1).map_or("", |before| self.words[before]);
            let is_rank = word.starts_with(|c: char| c.is_ascii_digit());
            text += match (before, word) {
                ("", _) | ("king" | "queen", "side") | ("check", "mate") => "",
                (_, "s") => "'",
                _ if is_rank && lexicon::FILES.contains(&before) => "",
                _ => " ",
            };
            text += word;
        }
        if self.meaning == Meaning::Question && self.words.contains(&"are") && !text.ends_with('s')
        {
            text += "s";
        }
        f.write_str(
            &text
                .replace("takes back", "take back")
                .replace("last moves", "last move"),
        )
    }
}

/// Whether a token, in lower case, can be part of any phrase.
pub(crate) fn can_contain(piece: &str) -> bool {
    piece
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || " ,.-?!'".contains(c))
        && lexicon::runs(piece).all(lexicon::is_within_a_word)
}

/// Lower-case text with one space between its words, and one at the end if the last is finished.
pub(crate) fn tidied(text: &str) -> String {
    let is_finished = !text.ends_with(char::is_alphanumeric);
    Vec::from_iter(lexicon::runs(text).chain(is_finished.then_some(""))).join(" ")
}

/// Whether [`tidied`] text is the start of a phrase.
pub(crate) fn can_begin(text: &str, grammar: Grammar) -> bool {
    let (finished, open) = text.rsplit_once(' ').unwrap_or(("", text));
    lexicon::words_in(finished).is_some_and(|words| match open {
        "" => grammar::can_begin(&words, grammar),
        _ => lexicon::completions(open)
            .any(|more| grammar::can_begin(&[&words, more].concat(), grammar)),
    })
}
