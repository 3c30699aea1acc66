//! Reads a move as people type it: `nf3`, `Ng1f3`, `g1-f3`, `0-0`, `ed5`, `h8q`, `knight to f3`.

use copychess_chess::{MovePattern, PieceLetters};
use copychess_engine::material::after;
use copychess_speech::{Meaning, Phrase, SaidMove};
use shakmaty::{Chess, Move, Position};

use super::illegal;

#[derive(Debug, PartialEq, Eq)]
pub enum TypedMove {
    Move(Move),
    /// The player has to say which of these they meant, if any.
    Unsure(Vec<Move>),
    Illegal(String),
    NotAMove,
}

pub fn read_move(position: &Chess, text: &str) -> TypedMove {
    if let Some(said) = in_words(text) {
        let (pattern, moves) = said.resolve(position);
        return outcome(position, pattern, moves);
    }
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

/// A phrase has several words, or it would take `bc4` from the bishop.
fn in_words(text: &str) -> Option<SaidMove> {
    let is_worded = text.trim().contains(' ')
        || MovePattern::parse(&text.to_lowercase(), PieceLetters::LOWER_CASE).is_empty();
    match Phrase::read(text).filter(|_| is_worded)?.meaning {
        Meaning::Move(said) => Some(said),
        _ => None,
    }
}

/// What to say if `text`, which stands for `mv`, claims a capture or a check that is not there.
pub fn wrong_picture(position: &Chess, text: &str, mv: Move) -> Option<String> {
    let (captures, checks) = match in_words(text) {
        Some(said) => (said.resolve(position).0.captures, said.checks),
        None => (
            text.contains(['x', 'X', '×', ':']),
            text.contains(['+', '#']),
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
/// which is the pawn's by the rules of notation. A bishop never captures in a pawn's place unasked.
fn bishop_or_pawn(
    position: &Chess,
    bishop: MovePattern,
    pawn: MovePattern,
    proper: bool,
) -> TypedMove {
    let (by_bishop, by_pawn) = (bishop.matches(position), pawn.matches(position));
    if by_bishop.is_empty() && by_pawn.is_empty() && !proper {
        resolve(position, bishop)
    } else if by_bishop.is_empty() || (proper && !by_pawn.is_empty()) {
        resolve(position, pawn)
    } else if by_pawn.is_empty() && !pawn.captures && !by_bishop.iter().any(|mv| mv.is_capture()) {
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
