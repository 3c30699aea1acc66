//! Reads a move as people type it: `nf3`, `Ng1f3`, `g1-f3`, `0-0`, `ed5`, `h8q`, `knight to f3`.

use copychess_chess::{MovePattern, PieceLetters};
use copychess_engine::material::after;
use copychess_speech::{Grammar, Meaning, Phrase, SaidMove};
use shakmaty::{Chess, Move, Position, Role, attacks};

use super::illegal;

#[derive(Debug, PartialEq, Eq)]
pub enum TypedMove {
    Move(Move),
    /// The player has to say which of these they meant, if any.
    Unsure(Vec<Move>),
    Illegal(String),
    NotAMove,
}

/// Text that was typed or heard, and the phrase that it is, if any.
pub struct Entry {
    pub text: String,
    phrase: Option<Phrase>,
}

impl Entry {
    pub fn new(text: &str, grammar: Grammar) -> Self {
        Self {
            text: text.into(),
            phrase: Phrase::read_as(text, grammar),
        }
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        self.phrase.as_ref().map(|phrase| &phrase.meaning)
    }

    /// With "e5" for "echo five".
    pub fn plain(&self) -> String {
        (self.phrase.as_ref()).map_or_else(|| self.text.clone(), Phrase::to_string)
    }

    pub fn as_move(&self, position: &Chess) -> TypedMove {
        match self.in_words() {
            Some(said) => {
                let (pattern, moves) = said.resolve(position);
                outcome(position, pattern, moves)
            }
            None => in_notation(position, &self.text),
        }
    }

    /// A phrase has several words, or it would take `bc4` from the bishop.
    fn in_words(&self) -> Option<&SaidMove> {
        let Meaning::Move(said) = self.meaning()? else {
            return None;
        };
        let is_worded = self.text.trim().contains(' ')
            || MovePattern::parse(&self.text.to_lowercase(), PieceLetters::LOWER_CASE).is_empty();
        is_worded.then_some(said)
    }

    /// What to say if the text, which stands for `mv`, claims a capture or a check that is not there.
    pub fn wrong_picture(&self, position: &Chess, mv: Move) -> Option<String> {
        let (captures, checks) = match self.in_words() {
            Some(said) => (said.resolve(position).0.captures, said.checks),
            None => (
                self.text.contains(['x', 'X', '×', ':']),
                self.text.contains(['+', '#']),
            ),
        };
        let (to, is_check) = (mv.to(), after(position, mv).is_check());
        match (captures && !mv.is_capture(), checks && !is_check) {
            (true, true) => Some(format!(
                "There was nothing to take on {to}, and it was no check."
            )),
            (true, false) => Some(format!("There was nothing to take on {to}.")),
            (false, true) => Some("That was no check.".into()),
            (false, false) => None,
        }
    }
}

pub fn read_move(position: &Chess, text: &str) -> TypedMove {
    Entry::new(text, Grammar::Moves).as_move(position)
}

fn in_notation(position: &Chess, text: &str) -> TypedMove {
    let word = essentials(text);
    let caps_lock = !word.contains(|c: char| c.is_ascii_lowercase() && c != 'x');
    let lower = word.to_ascii_lowercase();
    // Only a leading "b" can be read both ways, and a capital that was meant settles it.
    if word.starts_with('B')
        && !caps_lock
        && let [bishop] =
            MovePattern::parse(&format!("B{}", &lower[1..]), PieceLetters::ENGLISH)[..]
    {
        return resolve(position, bishop);
    }
    match MovePattern::parse(&lower, PieceLetters::LOWER_CASE)[..] {
        [only] => resolve(position, only),
        [bishop, pawn] => bishop_or_pawn(position, bishop, pawn, pawn.captures && !caps_lock),
        _ => TypedMove::NotAMove,
    }
}

/// The text without its move number, spaces and punctuation.
fn essentials(text: &str) -> String {
    let text = text.trim();
    let numbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if numbered.starts_with('.') {
        numbered
    } else {
        text
    };
    text.replace(|c: char| c.is_whitespace() || "+#!?.,()".contains(c), "")
}

/// Settles `bc4`, which is a bishop's move to those who type no capitals. `proper` is `bxc4`,
/// which is the pawn's by the rules of notation. A bishop never moves unasked where a pawn
/// may have been meant: to take something, or to a square that the b-pawn attacks.
fn bishop_or_pawn(
    position: &Chess,
    bishop: MovePattern,
    pawn: MovePattern,
    proper: bool,
) -> TypedMove {
    let (by_bishop, by_pawn) = (bishop.matches(position), pawn.matches(position));
    let pawn_aims = pawn.to.square().is_some_and(|to| {
        let takers = attacks::pawn_attacks(!position.turn(), to) & position.our(Role::Pawn);
        takers.into_iter().any(|from| pawn.from.allows(from))
    });
    if by_bishop.is_empty() && by_pawn.is_empty() && !proper && !pawn_aims {
        resolve(position, bishop)
    } else if by_bishop.is_empty() || (proper && !by_pawn.is_empty()) {
        resolve(position, pawn)
    } else if !pawn_aims
        && by_pawn.is_empty()
        && !pawn.captures
        && !by_bishop.iter().any(|mv| mv.is_capture())
    {
        resolve(position, bishop)
    } else {
        TypedMove::Unsure([by_pawn, by_bishop].concat())
    }
}

fn resolve(position: &Chess, pattern: MovePattern) -> TypedMove {
    outcome(position, pattern, pattern.matches(position))
}

fn outcome(position: &Chess, pattern: MovePattern, moves: Vec<Move>) -> TypedMove {
    match moves[..] {
        [] => TypedMove::Illegal(illegal::why(position, &pattern)),
        [only] => TypedMove::Move(only),
        _ => TypedMove::Unsure(moves),
    }
}
