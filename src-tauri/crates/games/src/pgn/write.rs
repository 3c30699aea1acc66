//! Writing a game in PGN's export format: for other programs, or exactly as it is.

use std::iter;

use copychess_chess::{Game, MAX_TAG_BYTES, Ply, Tags, Variation, after_null_move};
use shakmaty::{
    Chess, EnPassantMode, Move, Position,
    fen::Fen,
    san::{San, SanPlus},
};

use super::{comment, quote};
use crate::date;

const LINE_WIDTH: usize = 79;

/// The tags that come first in every game, but for `Result`, with their unknown values.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Written from the game itself, so that they cannot disagree with it.
const DERIVED: [&str; 4] = ["Result", "SetUp", "FEN", "Variant"];

#[easy_ext::ext(ToPgn)]
pub impl Game {
    /// The game as other programs can read it, ending in a blank line so that games can be joined
    /// into a file. Dates and null moves that they would refuse come back when it is read here.
    fn to_pgn(&self) -> String {
        let mut tags = self.tags.clone();
        date::standardise(&mut tags);
        if tags.get("PlyCount").is_some() {
            tags.set("PlyCount", self.plies.len().to_string());
        }
        for (name, value) in self.tags.iter() {
            if !name.bytes().all(|c| c.is_ascii_alphabetic()) {
                tags.remove(name);
                let mut name = in_letters(name);
                while tags.get(&name).is_some() && name.len() < MAX_TAG_BYTES {
                    name.push('X');
                }
                tags.set(name, value);
            }
        }
        self.write(&tags, Form::Export)
    }

    /// The game exactly as it is.
    fn to_stored_pgn(&self) -> String {
        self.write(&self.tags, Form::Stored)
    }
}

#[easy_ext::ext]
impl Game {
    fn write(&self, tags: &Tags, form: Form) -> String {
        let mut text = Lines {
            form,
            ..Lines::default()
        };
        self.write_tags(tags, &mut text);
        text.end_line();
        text.comment(comment::words_in(&self.comment));
        text.plies(self.start.clone(), &self.plies, &[]);
        text.word(self.outcome().as_str());
        text.end_line();
        text.end_line();
        text.text
    }

    fn write_tags(&self, tags: &Tags, text: &mut Lines) {
        for (name, unknown) in ROSTER {
            text.tag(name, tags.known(name).unwrap_or(unknown));
        }
        text.tag("Result", self.outcome().as_str());
        let fen = |position| Fen::from_position(position, EnPassantMode::Legal);
        let standard = Chess::default();
        if fen(&self.start) != fen(&standard) {
            text.tag("SetUp", "1");
            text.tag("FEN", &fen(&self.start).to_string());
        }
        for (name, value) in tags.iter() {
            let mut written = ROSTER.iter().map(|(name, _)| name).chain(&DERIVED);
            if !written.any(|other| other.eq_ignore_ascii_case(name)) {
                text.tag(name, value);
            }
        }
    }
}

fn starts_with_pass<M: Copy + Into<Option<Move>>>(plies: &[Ply<M>]) -> bool {
    plies.first().is_some_and(|ply| ply.mv.into().is_none())
}

fn play(position: &mut Chess, mv: Option<Move>) -> SanPlus {
    if let Some(mv) = mv {
        return SanPlus::from_move_and_play_unchecked(position, mv);
    }
    if let Some(next) = after_null_move(position) {
        *position = next;
    }
    SanPlus {
        san: San::Null,
        suffix: None,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Stored,
    /// Only what Lichess, python-chess and pgn-extract all read.
    Export,
    /// Inside a comment.
    Quoted,
}

/// Lichess refuses a game that has anything but letters in the name of a tag.
fn in_letters(name: &str) -> String {
    const DIGITS: [&str; 10] = [
        "Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine",
    ];
    let mut letters = String::new();
    for c in name.replace('_', "X").chars() {
        match c.to_digit(10) {
            Some(digit) => letters.push_str(DIGITS[digit as usize]),
            None => letters.push(c),
        }
    }
    letters
}

#[derive(Default)]
struct Lines {
    form: Form,
    text: String,
    line_start: usize,
    /// Variations that open with the next word.
    opening: usize,
}

impl Lines {
    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    fn tag(&mut self, name: &str, value: &str) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        self.text.extend(["[", name, " \"", &value, "\"]"]);
        self.end_line();
    }

    fn word(&mut self, word: &str) {
        match self.text.len() - self.line_start {
            0 => {}
            width if width + 1 + self.opening + word.len() > LINE_WIDTH => self.end_line(),
            _ => self.text.push(' '),
        }
        self.text
            .extend(iter::repeat_n('(', std::mem::take(&mut self.opening)));
        self.text.push_str(word);
    }

    /// `late_nags` follow the first move's own.
    fn plies<M: Copy + Into<Option<Move>>>(
        &mut self,
        mut position: Chess,
        plies: &[Ply<M>],
        mut late_nags: &[u8],
    ) {
        let mut follows_white = false;
        for (index, ply) in plies.iter().enumerate() {
            let before = position.clone();
            let (number, white) = (position.fullmoves(), position.turn().is_white());
            let san = play(&mut position, ply.mv.into());
            self.word(&match (white, follows_white) {
                (true, _) => format!("{number}. {san}"),
                (false, false) => format!("{number}... {san}"),
                (false, true) => san.to_string(),
            });
            let nags = ply.annotation.as_ref().map_or(&[][..], |notes| &notes.nags);
            self.nags(nags);
            self.nags(
                std::mem::take(&mut late_nags)
                    .iter()
                    .filter(|nag| !nags.contains(nag)),
            );
            let plain_end = self.text.len();
            self.comment(comment::words_of(ply));
            let rest = &plies[index + 1..];
            let ends_here = self.form == Form::Export && starts_with_pass(rest);
            if ends_here {
                self.quoted_line(|quoted| quoted.variation(&position, &[], "", rest));
            }
            if let Some(notes) = &ply.annotation {
                self.variations(&before, &notes.variations);
                self.comment(comment::words_in(&notes.afterword));
            }
            if ends_here {
                break;
            }
            follows_white = white && self.text.len() == plain_end;
        }
    }

    fn variations(&mut self, start: &Chess, all: &[Variation]) {
        let write = |text: &mut Self, line: &Variation| {
            text.variation(start, &line.nags, &line.comment, &line.plies);
        };
        let is_export = self.form == Form::Export;
        let is_comment = |line: &&Variation| {
            is_export && (line.plies.is_empty() || starts_with_pass(&line.plies))
        };
        // Lichess stops reading at a variation that follows a comment which follows another.
        for line in all
            .iter()
            .filter(|line| is_comment(line) && line.plies.is_empty())
        {
            self.comment(comment::words_in(&quote::without_commands(&line.comment)));
        }
        for line in all
            .iter()
            .filter(|line| is_comment(line) && !line.plies.is_empty())
        {
            self.quoted_line(|quoted| write(quoted, line));
        }
        for line in all.iter().filter(|line| !is_comment(line)) {
            write(self, line);
        }
    }

    #[inline(never)]
    fn quoted_line(&mut self, write: impl FnOnce(&mut Self)) {
        let mut quoted = Self {
            form: Form::Quoted,
            ..Self::default()
        };
        write(&mut quoted);
        let words = comment::words_in(&quoted.text);
        self.comment(iter::once(quote::NULL_MOVE_LINE.to_owned()).chain(words));
    }

    fn variation<M: Copy + Into<Option<Move>>>(
        &mut self,
        start: &Chess,
        nags: &[u8],
        preface: &str,
        plies: &[Ply<M>],
    ) {
        self.opening += 1;
        // Lichess refuses a glyph before a variation's first move.
        let (early, late) = nags.split_at(if self.form == Form::Export {
            0
        } else {
            nags.len()
        });
        self.nags(early);
        self.comment(comment::words_in(preface));
        self.plies(start.clone(), plies, late);
        if self.opening > 0 {
            self.opening -= 1;
            return;
        }
        if self.text.len() - self.line_start >= LINE_WIDTH {
            self.end_line();
        }
        self.text.push(')');
    }

    fn nags<'a>(&mut self, nags: impl IntoIterator<Item = &'a u8>) {
        for nag in nags {
            self.word(&format!("${nag}"));
        }
    }

    fn comment(&mut self, words: impl IntoIterator<Item = String>) {
        let mut words = words.into_iter();
        let Some(first) = words.next() else {
            return;
        };
        if self.form == Form::Quoted {
            return self.word(&quote::quoted_comment(iter::once(first).chain(words)));
        }
        let mut unbroken = format!("{{{first}");
        for word in words {
            // At the start of a line, other readers take these for a tag or an escape.
            if word == comment::BREAK {
                self.word(&std::mem::take(&mut unbroken));
                self.text.push_str(comment::HARD_BREAK);
                self.end_line();
            } else if word.starts_with(['[', '%']) {
                unbroken.extend([" ", &word]);
            } else if unbroken.is_empty() {
                unbroken = word;
            } else {
                self.word(&std::mem::replace(&mut unbroken, word));
            }
        }
        self.word(&(unbroken + "}"));
    }
}
