//! The words of a game that are not plain SAN, and the language that they are in.

use copychess_chess::{MovePattern, PieceLetters};
use shakmaty::{Chess, Move};

use super::text::as_text;

/// The legal moves that `word` can name, or none if it is no move at all.
pub fn moves_named(word: &str, letters: PieceLetters, position: &Chess) -> Option<Vec<Move>> {
    let patterns = MovePattern::parse(word, letters);
    // A wrong sign for a capture is not held against a move.
    let matches = |pattern: &MovePattern| {
        let unsigned = MovePattern {
            captures: false,
            ..*pattern
        };
        unsigned.matches(position)
    };
    (!patterns.is_empty()).then(|| patterns.iter().flat_map(matches).collect())
}

/// Whether `word` moves a piece by one of these letters that cannot be read as English.
pub fn needs_letters(word: &str, letters: PieceLetters) -> bool {
    let is_foreign = |c| letters.contains(c) && !PieceLetters::ENGLISH.contains(c) && c != 'b';
    word.contains(is_foreign)
        && (MovePattern::parse(word, letters).iter())
            .any(|pattern| pattern.promotion.is_some() || word.starts_with(is_foreign))
}

/// Whether a word outside any game is a move, to tell pasted moves from prose.
pub fn looks_like_move(word: &[u8]) -> bool {
    let word = as_text(word);
    let languages = [PieceLetters::ENGLISH]
        .into_iter()
        .chain(PieceLetters::OTHERS);
    let mut patterns = languages.flat_map(|letters| MovePattern::parse(&word, letters));
    patterns.any(|pattern| {
        pattern.to.rank.is_some() || pattern.castles.is_some() && !word.starts_with('0')
    })
}
