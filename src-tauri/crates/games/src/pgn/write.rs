//! Writing a game in PGN's export format.

use copychess_chess::{Game, Ply, Variation, after_null_move};
use shakmaty::{
    Chess, EnPassantMode, Move, Position,
    fen::Fen,
    san::{San, SanPlus},
};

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
        text.comment(comment::words_in(&self.comment));
        text.plies(self.start.clone(), &self.plies);
        text.word(self.outcome().as_str());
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

#[derive(Default)]
struct Lines {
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
            .extend(std::iter::repeat_n('(', std::mem::take(&mut self.opening)));
        self.text.push_str(word);
    }

    fn plies<M: Copy + Into<Option<Move>>>(&mut self, mut position: Chess, plies: &[Ply<M>]) {
        let mut follows_white = false;
        for ply in plies {
            let before = position.clone();
            let (number, white) = (position.fullmoves(), position.turn().is_white());
            let san = play(&mut position, ply.mv.into());
            self.word(&match (white, follows_white) {
                (true, _) => format!("{number}. {san}"),
                (false, false) => format!("{number}... {san}"),
                (false, true) => san.to_string(),
            });
            self.nags(ply.annotation.as_ref().map_or(&[], |notes| &notes.nags));
            let plain_end = self.text.len();
            self.comment(comment::words_of(ply));
            if let Some(notes) = &ply.annotation {
                for variation in &notes.variations {
                    self.variation(&before, variation);
                }
                self.comment(comment::words_in(&notes.afterword));
            }
            follows_white = white && self.text.len() == plain_end;
        }
    }

    fn variation(&mut self, start: &Chess, variation: &Variation) {
        self.opening += 1;
        self.nags(&variation.nags);
        self.comment(comment::words_in(&variation.comment));
        self.plies(start.clone(), &variation.plies);
        if self.opening > 0 {
            self.opening -= 1;
            return;
        }
        if self.text.len() - self.line_start >= LINE_WIDTH {
            self.end_line();
        }
        self.text.push(')');
    }

    fn nags(&mut self, nags: &[u8]) {
        for nag in nags {
            self.word(&format!("${nag}"));
        }
    }

    fn comment(&mut self, words: impl IntoIterator<Item = String>) {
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
