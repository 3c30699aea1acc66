//! Reads a move as people type it: `nf3`, `Ng1f3`, `g1-f3`, `0-0`, `oo`, `ed5`, `h8q`.

use copychess_games::{WrittenSquares, figurine};
use shakmaty::{CastlingSide, Chess, File, Move, Position, Role, Square};

use super::illegal;

#[derive(Debug, PartialEq, Eq)]
pub enum Reading {
    Move(Move),
    /// The player has to say which of these they meant, if any.
    Unsure(Vec<Move>),
    Illegal(String),
    NotAMove,
}

/// What the text says of a move other than castling.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    /// None when the from-square alone names the piece.
    pub role: Option<Role>,
    pub squares: WrittenSquares,
    pub promotion: Option<Role>,
    pub takes: bool,
}

pub fn read_move(position: &Chess, text: &str) -> Reading {
    let (letters, takes) = essentials(text);
    let lower = letters.to_ascii_lowercase();
    match lower.replace('0', "o").as_str() {
        "oo" => return castle(position, CastlingSide::KingSide),
        "ooo" => return castle(position, CastlingSide::QueenSide),
        _ => {}
    }
    let mut rest = lower.chars();
    let role = rest.next().and_then(Role::from_char);
    let with_role = role.and_then(|role| Pattern::parse(Some(role), rest.as_str(), takes));
    // Only a leading "b" can be read both ways.
    match (with_role, Pattern::parse(None, &lower, takes)) {
        (Some(bishop), Some(plain)) => {
            let caps_lock = !letters.contains(|c: char| c.is_ascii_lowercase());
            if letters.starts_with('B') && !caps_lock {
                bishop.read(position)
            } else if plain.squares.origin().is_some() {
                plain.read(position)
            } else if plain
                .squares
                .from_file
                .is_some_and(|file| file.distance(plain.squares.to_file) != 1)
            {
                bishop.read(position)
            } else {
                bishop_or_pawn(position, bishop, plain, takes && !caps_lock)
            }
        }
        (Some(only), None) | (None, Some(only)) => only.read(position),
        (None, None) => Reading::NotAMove,
    }
}

/// The letters and digits that matter, and whether a capture was marked.
fn essentials(text: &str) -> (String, bool) {
    let text = text.trim();
    let numbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if numbered.starts_with('.') {
        numbered
    } else {
        text
    };
    let is_capture_mark = |c| "xX:×".contains(c);
    let letters: String = text
        .chars()
        .filter(|&c| !c.is_whitespace() && !is_capture_mark(c) && !"-–—=+#!?.,/()".contains(c))
        .map(|c| figurine(c).map_or(c, Role::upper_char))
        .collect();
    let letters = letters.strip_suffix("ep").unwrap_or(&letters).to_owned();
    (letters, text.contains(is_capture_mark))
}

fn castle(position: &Chess, side: CastlingSide) -> Reading {
    match position.castling_moves(side).first() {
        Some(&castling) => Reading::Move(castling),
        None => Reading::Illegal(illegal::why_no_castling(position, side)),
    }
}

/// Settles `bc4`, which is a bishop's move to those who type no capitals. `proper` is `bxc4`,
/// which is the pawn's by the rules of notation. A bishop never captures in a pawn's place unasked.
fn bishop_or_pawn(position: &Chess, bishop: Pattern, pawn: Pattern, proper: bool) -> Reading {
    let (by_bishop, by_pawn) = (bishop.moves(position), pawn.moves(position));
    if by_bishop.is_empty() && by_pawn.is_empty() && !proper {
        bishop.read(position)
    } else if by_bishop.is_empty() || (proper && !by_pawn.is_empty()) {
        pawn.read(position)
    } else if by_pawn.is_empty() && !pawn.takes && !by_bishop.iter().any(|mv| mv.is_capture()) {
        bishop.read(position)
    } else {
        Reading::Unsure([by_pawn, by_bishop].concat())
    }
}

impl Pattern {
    /// Reads `[file][rank] file rank [promotion]` from its end. `text` is in lower case.
    fn parse(role: Option<Role>, text: &str, takes: bool) -> Option<Self> {
        let mut rest: Vec<char> = text.chars().collect();
        let ends_after_rank = matches!(rest[..], [.., '1'..='8', 'a'..='z']);
        let promotion = if ends_after_rank {
            Some(Role::from_char(rest.pop()?)?)
        } else {
            None
        };
        let mut rest = &rest[..];
        let squares = WrittenSquares::pop(&mut rest)?;
        let role = role.or(squares.origin().is_none().then_some(Role::Pawn));
        // A pawn's capture can be given by its files alone: `ed`.
        let by_files = role == Some(Role::Pawn)
            && squares
                .from_file
                .is_some_and(|file| file != squares.to_file);
        (rest.is_empty() && (squares.to_rank.is_some() || by_files)).then_some(Self {
            role,
            squares,
            promotion,
            takes,
        })
    }

    /// Whether a pawn is meant to go straight ahead: `e4` is never `dxe4`.
    pub fn is_push(&self) -> bool {
        self.squares
            .from_file
            .map_or(!self.takes, |file| file == self.squares.to_file)
    }

    /// The castling that `e1g1` or `e1h1` stands for.
    fn castling(&self, position: &Chess) -> Option<CastlingSide> {
        let rank = position.turn().backrank();
        let home = Square::from_coords(File::E, rank);
        let by_king = self.squares.origin() == Some(home)
            && position.our(Role::King).contains(home)
            && self.role.is_none_or(|role| role == Role::King)
            && self.squares.to_rank == Some(rank)
            && self.promotion.is_none();
        match self.squares.to_file {
            File::G | File::H if by_king => Some(CastlingSide::KingSide),
            File::C | File::A if by_king => Some(CastlingSide::QueenSide),
            _ => None,
        }
    }

    fn moves(&self, position: &Chess) -> Vec<Move> {
        let fits = |mv: &Move| {
            !mv.is_castle()
                && self.role.is_none_or(|role| role == mv.role())
                && mv
                    .from()
                    .is_some_and(|from| self.squares.allows_origin(from))
                && self.squares.allows_target(mv.to())
                && self
                    .promotion
                    .is_none_or(|role| mv.promotion() == Some(role))
                && (mv.role() != Role::Pawn || mv.is_capture() != self.is_push())
        };
        position.legal_moves().into_iter().filter(fits).collect()
    }

    fn read(&self, position: &Chess) -> Reading {
        if let Some(side) = self.castling(position) {
            return castle(position, side);
        }
        let moves = self.moves(position);
        match moves[..] {
            [] => Reading::Illegal(illegal::why(position, self)),
            [only] => Reading::Move(only),
            _ => Reading::Unsure(moves),
        }
    }
}
