//! Moves in any algebraic style: short, long, UCI, figurines or another language's letters.

use shakmaty::{CastlingSide, File, Rank, Role};

use super::{MovePattern, PieceLetters, SquarePattern, letters::figurine};

const LONGEST_BYTES: usize = 24;
const CAPTURE_SIGNS: [char; 4] = ['x', 'X', '×', ':'];
const SUFFIXES: [&str; 4] = ["e.p", "ep", "ch", "mate"];

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Whether a character can be part of a move, as opposed to a mark on one.
pub fn is_move_char(c: char) -> bool {
    c.is_alphanumeric() || figurine(c).is_some()
}

/// Splits a word into the move and the marks after it.
pub fn split_marks(word: &str) -> (&str, &str) {
    let written = word.trim_end_matches(|c| !is_move_char(c) && c != ')');
    word.split_at(written.len())
}

impl MovePattern {
    /// What a word can mean: nothing if it is no move. Only in lower case are there ever two
    /// meanings, as of `bc4`: the bishop's move, and then the pawn's.
    pub fn parse(word: &str, letters: PieceLetters) -> Vec<Self> {
        let word = split_marks(word).0;
        if word.len() > LONGEST_BYTES {
            return Vec::new();
        }
        let word = (SUFFIXES.iter())
            .find_map(|suffix| word.strip_suffix(suffix))
            .map_or(word, |word| split_marks(word).0);
        let is_filler = |c: &char| {
            is_dash(*c) || CAPTURE_SIGNS.contains(c) || "=/()\u{fe0e}\u{fe0f}".contains(*c)
        };
        let chars: Vec<char> = word.chars().filter(|c| !is_filler(c)).collect();
        if chars.iter().all(|c| matches!(c, 'O' | 'o' | '0' | 'О')) {
            return Vec::from_iter(Self::castling(chars.len()));
        }
        let mut chars = &chars[..];
        let promotion = match chars {
            [.., '1'..='8', _] => pop(&mut chars, |c| {
                letters.role(c).or(letters.role(c.to_ascii_uppercase()))
            }),
            _ => None,
        };
        let signs = Self {
            captures: word.contains(CAPTURE_SIGNS),
            promotion,
            ..Self::default()
        };
        let lettered = chars.split_first().and_then(|(&letter, squares)| {
            signs.with_squares(Some(letters.role(letter)?), squares)
        });
        match (lettered, signs.with_squares(None, chars)) {
            // `b1c3` is from b1.
            (_, Some(plain)) if plain.role.is_none() => vec![plain],
            (Some(bishop), Some(pawn)) if pawn.files_crossed() != Some(1) => vec![bishop],
            (lettered, plain) => lettered.into_iter().chain(plain).collect(),
        }
    }

    fn castling(circles: usize) -> Option<Self> {
        let side = match circles {
            2 => CastlingSide::KingSide,
            3 => CastlingSide::QueenSide,
            _ => return None,
        };
        Some(Self {
            castles: Some(side),
            ..Self::default()
        })
    }

    /// Reads `[file][rank] file [rank]`, which must be all of `chars`.
    fn with_squares(self, role: Option<Role>, mut chars: &[char]) -> Option<Self> {
        let (to, from) = (pop_square(&mut chars), pop_square(&mut chars));
        let role = role.or(from.square().is_none().then_some(Role::Pawn));
        let pattern = Self {
            role,
            from,
            to,
            ..self
        };
        let is_pawn_by_file = role == Some(Role::Pawn) && from.rank.is_none();
        let is_whole = match pattern.files_crossed().filter(|_| is_pawn_by_file) {
            // `bb6` and `dd4` are pieces in lower case, never a pawn's step.
            Some(0) => false,
            // Old books leave the rank out of pawn captures: `exd`.
            Some(_) => true,
            None => to.square().is_some(),
        };
        (chars.is_empty() && is_whole).then_some(pattern)
    }

    fn files_crossed(&self) -> Option<u32> {
        Some(self.from.file?.distance(self.to.file?))
    }
}

fn pop_square(chars: &mut &[char]) -> SquarePattern {
    let rank = pop(chars, Rank::from_char);
    let file = pop(chars, File::from_char);
    SquarePattern { file, rank }
}

/// Takes the last character if `read` knows it.
fn pop<T>(chars: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = chars.split_last()?;
    let value = read(last)?;
    *chars = rest;
    Some(value)
}
