//! What the words among the moves mean, and the language that they are in.

use copychess_chess::{MovePattern, PieceLetters, split_marks};
use shakmaty::{Chess, Move, Position, san::San};

use super::{SkipReason, excerpt, lexer::Token, plain_move, symbols, text::as_text};

/// Each comes with the glyph that was written, if any.
pub enum Word {
    Move(Move, Option<u8>),
    NullMove(Option<u8>),
    /// A glyph alone, or a remark that says nothing.
    Mark(Option<u8>),
}

#[inline(always)]
pub fn read_word(word: &[u8], letters: PieceLetters, position: &Chess) -> Result<Word, SkipReason> {
    if letters == PieceLetters::ENGLISH
        && let Some(mv) = plain_move::read(word, position)
    {
        return Ok(Word::Move(mv, None));
    }
    if let Ok(castle @ San::Castle(_)) = San::from_ascii(word)
        && let Ok(mv) = castle.to_move(position)
    {
        return Ok(Word::Move(mv, None));
    }
    read_loose_word(&as_text(word), letters, position)
}

#[cold]
fn read_loose_word(
    word: &str,
    letters: PieceLetters,
    position: &Chess,
) -> Result<Word, SkipReason> {
    let (unmarked, marks) = word.split_at(word.trim_end_matches(['!', '?']).len());
    if symbols::is_null_move(unmarked) {
        return Ok(Word::NullMove(symbols::nag(marks)));
    }
    let nag = symbols::nag(word);
    if nag.is_some() || symbols::is_aside(word) {
        return Ok(Word::Mark(nag));
    }
    // Annotated games are full of plain moves with a glyph.
    if letters == PieceLetters::ENGLISH
        && let Some(nag) = symbols::nag(marks)
        && let Some(mv) = plain_move::read(unmarked.as_bytes(), position)
    {
        return Ok(Word::Move(mv, Some(nag)));
    }
    let (number, written) = (position.fullmoves().get(), || excerpt(word));
    let mv = match moves_named(word, letters, position).as_deref() {
        Some(&[mv]) => mv,
        None => {
            return Err(SkipReason::NotAMove {
                number,
                written: written(),
            });
        }
        Some([]) => {
            return Err(SkipReason::IllegalMove {
                number,
                written: written(),
            });
        }
        Some(_) => {
            return Err(SkipReason::AmbiguousMove {
                number,
                written: written(),
            });
        }
    };
    let marks = split_marks(word).1;
    let past_check = || symbols::nag(marks.trim_start_matches(['+', '#']));
    Ok(Word::Move(mv, symbols::nag(marks).or_else(past_check)))
}

/// Adds a glyph once. Glyph 0 says nothing.
pub fn add_nag(nags: &mut Vec<u8>, nag: u8) {
    if nag > 0 && !nags.contains(&nag) {
        nags.push(nag);
    }
}

/// The legal moves that `word` can name, or none if it is no move at all.
fn moves_named(word: &str, letters: PieceLetters, position: &Chess) -> Option<Vec<Move>> {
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

/// The languages that have a move among `tokens` which is not English.
pub fn foreign_languages(tokens: &[Token]) -> impl Iterator<Item = PieceLetters> {
    PieceLetters::OTHERS.into_iter().filter(|&letters| {
        (tokens.iter()).any(
            |token| matches!(token, Token::Word(word) if needs_letters(&as_text(word), letters)),
        )
    })
}

/// Whether `word` moves a piece by one of these letters that cannot be read as English.
fn needs_letters(word: &str, letters: PieceLetters) -> bool {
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

/// Whether a word is of some human language, and neither a slip in a move nor a usual aside.
pub fn is_prose(word: &[u8]) -> bool {
    if word.iter().any(u8::is_ascii_digit) {
        return false;
    }
    let word = as_text(word);
    word.chars().filter(|c| c.is_alphabetic()).count() >= 3
        && MovePattern::parse(&word, PieceLetters::ENGLISH).is_empty()
        && !symbols::is_aside(&word)
        && !symbols::is_null_move(&word)
}

/// How many of `words` have the form of a move in this language.
pub fn moves_written<'a>(words: impl Iterator<Item = &'a [u8]>, letters: PieceLetters) -> usize {
    let is_move = |word: &&[u8]| !MovePattern::parse(&as_text(word), letters).is_empty();
    words.filter(is_move).count()
}
