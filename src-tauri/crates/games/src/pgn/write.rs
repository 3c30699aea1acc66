//! Writing a game in PGN's export format.

use copychess_chess::Game;
use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::SanPlus};

use super::comment;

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
    /// The game as PGN, ending in a blank line so that games can be joined into a file.
    fn to_pgn(&self) -> String {
        let mut text = Lines::default();
        self.write_tags(&mut text);
        text.end_line();
        self.write_moves(&mut text);
        text.end_line();
        text.end_line();
        text.text
    }
}

#[easy_ext::ext]
impl Game {
    fn write_tags(&self, text: &mut Lines) {
        for (name, unknown) in ROSTER {
            text.tag(name, self.tags.known(name).unwrap_or(unknown));
        }
        text.tag("Result", self.outcome().as_str());
        let fen = |position| Fen::from_position(position, EnPassantMode::Legal);
        let standard = Chess::default();
        if fen(&self.start) != fen(&standard) {
            text.tag("SetUp", "1");
            text.tag("FEN", &fen(&self.start).to_string());
        }
        for (name, value) in self.tags.iter() {
            let mut written = ROSTER.iter().map(|(name, _)| name).chain(&DERIVED);
            if !written.any(|other| other.eq_ignore_ascii_case(name)) {
                text.tag(name, value);
            }
        }
    }

    fn write_moves(&self, text: &mut Lines) {
        let mut position = self.start.clone();
        let mut follows_white = false;
        for ply in &self.plies {
            let (number, white) = (position.fullmoves(), position.turn().is_white());
            let san = SanPlus::from_move_and_play_unchecked(&mut position, ply.mv);
            text.word(&match (white, follows_white) {
                (true, _) => format!("{number}. {san}"),
                (false, false) => format!("{number}... {san}"),
                (false, true) => san.to_string(),
            });
            for nag in ply.annotation.iter().flat_map(|notes| &notes.nags) {
                text.word(&format!("${nag}"));
            }
            let comment = comment::words_of(ply);
            follows_white = white && comment.is_empty();
            text.comment(comment);
        }
        text.word(self.outcome().as_str());
    }
}

#[derive(Default)]
struct Lines {
    text: String,
    line_start: usize,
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
            width if width + 1 + word.len() > LINE_WIDTH => self.end_line(),
            _ => self.text.push(' '),
        }
        self.text.push_str(word);
    }

    fn comment(&mut self, words: Vec<String>) {
        let mut words = words.into_iter();
        let Some(first) = words.next() else {
            return;
        };
        let mut unbroken = format!("{{{first}");
        for word in words {
            // At the start of a line, other readers take these for a tag or an escape.
            if word.starts_with(['[', '%']) {
                unbroken.extend([" ", &word]);
            } else {
                self.word(&std::mem::replace(&mut unbroken, word));
            }
        }
        self.word(&(unbroken + "}"));
    }
}
