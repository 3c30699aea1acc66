//! Moves written in any algebraic style: short, long, UCI, figurines or another language's letters.

use shakmaty::{CastlingMode, CastlingSide, Chess, File, Move, Position, Role, uci::UciMove};

use super::{
    squares::{WrittenSquares, pop},
    symbols::{is_dash, is_move_char},
    text::as_text,
};

/// A language's letters for the knight, bishop, rook, queen and king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Letters([char; 5]);

pub const ENGLISH: Letters = Letters(['N', 'B', 'R', 'Q', 'K']);

pub const OTHER_LETTERS: [Letters; 9] = [
    Letters(['S', 'L', 'T', 'D', 'K']), // German and Scandinavian
    Letters(['C', 'F', 'T', 'D', 'R']), // French
    Letters(['C', 'A', 'T', 'D', 'R']), // Spanish and Italian
    Letters(['C', 'B', 'T', 'D', 'R']), // Portuguese
    Letters(['P', 'L', 'T', 'D', 'K']), // Dutch
    Letters(['S', 'G', 'W', 'H', 'K']), // Polish
    Letters(['J', 'S', 'V', 'D', 'K']), // Czech and Slovak
    Letters(['H', 'F', 'B', 'V', 'K']), // Hungarian
    Letters(['n', 'b', 'r', 'q', 'k']), // English typed in lower case
];

impl Letters {
    fn role(self, letter: char) -> Option<Role> {
        let index = self.0.iter().position(|&known| known == letter);
        index.map(|index| Role::ALL[index + 1]).or(figurine(letter))
    }

    /// Whether `word` moves a piece by one of these letters that cannot be read as English.
    pub fn is_needed_by(self, word: &str) -> bool {
        let is_foreign = |c: char| self.0.contains(&c) && !ENGLISH.0.contains(&c) && c != 'b';
        let promotes =
            |written: &Written| matches!(written, Written::Piece(p) if p.promotion.is_some());
        match Written::parse(word, self) {
            Some(written) if promotes(&written) => word.contains(is_foreign),
            Some(_) => word.starts_with(is_foreign),
            None => false,
        }
    }
}

pub fn figurine(c: char) -> Option<Role> {
    // Unicode runs from king to pawn, for White and then for Black.
    let index = u32::from(c)
        .checked_sub(u32::from('♔'))
        .filter(|&i| i < 12)?;
    Some(Role::ALL[5 - index as usize % 6])
}

/// Whether a word outside any game is a move, to tell pasted moves from prose.
pub fn looks_like_move(word: &[u8]) -> bool {
    let word = as_text(word);
    let mut languages = [ENGLISH].into_iter().chain(OTHER_LETTERS);
    languages.any(|letters| match Written::parse(&word, letters) {
        Some(Written::Piece(piece)) => piece.squares.to_rank.is_some(),
        other => other.is_some() && !word.starts_with('0'),
    })
}

/// Splits a word into the move and the marks after it.
pub fn split_marks(word: &str) -> (&str, &str) {
    let written = word.trim_end_matches(|c| !is_move_char(c) && c != ')');
    word.split_at(written.len())
}

/// What the text says of a move.
pub enum Written {
    Castle(CastlingSide),
    Piece(PieceMove),
}

#[derive(Clone, Copy)]
pub struct PieceMove {
    role: Option<Role>,
    squares: WrittenSquares,
    promotion: Option<Role>,
    /// In lower case, `bc4` is a pawn's capture or a bishop's move.
    may_be_bishop: bool,
}

impl Written {
    pub fn parse(word: &str, letters: Letters) -> Option<Self> {
        const LONGEST: usize = 24;
        let word = split_marks(word).0;
        if word.len() > LONGEST {
            return None;
        }
        let word = (["e.p", "ep", "ch", "mate"].iter())
            .find_map(|suffix| word.strip_suffix(suffix))
            .map_or(word, |word| split_marks(word).0);
        let is_filler = |c: &char| is_dash(*c) || "xX×:=/()\u{fe0e}\u{fe0f}".contains(*c);
        let chars: Vec<char> = word.chars().filter(|c| !is_filler(c)).collect();
        if chars.iter().all(|c| matches!(c, 'O' | 'o' | '0' | 'О')) {
            return match chars.len() {
                2 => Some(Self::Castle(CastlingSide::KingSide)),
                3 => Some(Self::Castle(CastlingSide::QueenSide)),
                _ => None,
            };
        }
        PieceMove::parse(&chars, letters).map(Self::Piece)
    }

    /// The legal moves that fit. Signs for check and capture are not held against a move.
    pub fn matches(&self, position: &Chess) -> Vec<Move> {
        let piece = match self {
            Self::Castle(side) => return position.castling_moves(*side).to_vec(),
            Self::Piece(piece) => piece,
        };
        let bishop = piece.may_be_bishop.then_some(PieceMove {
            role: Some(Role::Bishop),
            squares: WrittenSquares {
                from_file: None,
                ..piece.squares
            },
            ..*piece
        });
        let fits = |mv: &Move| piece.fits(*mv) || bishop.is_some_and(|bishop| bishop.fits(*mv));
        position.legal_moves().into_iter().filter(fits).collect()
    }
}

impl PieceMove {
    fn parse(mut chars: &[char], letters: Letters) -> Option<Self> {
        let promotion = match chars {
            [.., '1' | '8', _] => pop(&mut chars, |c| {
                letters.role(c).or(letters.role(c.to_ascii_uppercase()))
            }),
            _ => None,
        };
        let squares = WrittenSquares::pop(&mut chars)?;
        let role = pop(&mut chars, |c| {
            letters.role(c).or((c == 'P').then_some(Role::Pawn))
        });
        let is_short_capture =
            role.is_none() && squares.from_file.is_some() && squares.from_rank.is_none();
        // Old books leave the rank out of pawn captures: `exd`.
        let is_whole = chars.is_empty() && (squares.to_rank.is_some() || is_short_capture);
        is_whole.then_some(Self {
            role,
            squares,
            promotion,
            may_be_bishop: is_short_capture
                && squares.from_file == Some(File::B)
                && letters.role('b').is_some(),
        })
    }

    fn fits(&self, mv: Move) -> bool {
        let UciMove::Normal { from, to, .. } = mv.to_uci(CastlingMode::Standard) else {
            return false;
        };
        let squares = self.squares;
        let from_square = squares.origin().is_some();
        let role = self.role.or((!from_square).then_some(Role::Pawn));
        let pawn_file = (role == Some(Role::Pawn)).then_some(squares.to_file);
        // `bb6` is a bishop in lower case, never a pawn's step.
        let doubles_file = pawn_file.is_some() && squares.from_file == pawn_file && !from_square;
        !doubles_file && role.is_none_or(|role| role == mv.role())
            && squares.allows_origin(from)
            && (squares.from_file.is_some() || pawn_file.is_none_or(|file| file == from.file()))
            // Castling as a king's move needs both squares: `e1g1`, or `e1h1` from some engines.
            && (squares.allows_target(to) || squares.allows_target(mv.to()))
            && (from_square || !mv.is_castle())
            && self.promotion.is_none_or(|role| Some(role) == mv.promotion())
    }
}
