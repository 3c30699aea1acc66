//! A position with what the search asks of it at every visit.

use shakmaty::{
    Bitboard, ByColor, ByRole, Chess, Color, File, Move, Piece, Position, Role, Square, attacks,
    zobrist::{Zobrist64, ZobristValue},
};

use crate::material::after;

/// A move in 16 bits; 0 is no move.
pub(super) fn move_code(mv: Move) -> u16 {
    let from = mv.from().map_or(0, u16::from);
    from | u16::from(mv.to()) << 6 | mv.promotion().map_or(0, |role| role as u16) << 12
}

/// Captures, and promotions to a queen.
pub(super) fn is_noisy(mv: Move) -> bool {
    mv.promotion()
        .map_or(mv.is_capture(), |role| role == Role::Queen)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    pub pawns: u64,
    pub pieces: ByColor<u64>,
}

impl Keys {
    fn toggle(&mut self, square: Square, piece: Piece) {
        let key = Zobrist64::zobrist_for_piece(square, piece).0;
        match piece.role {
            Role::Pawn => self.pawns ^= key,
            _ => self.pieces[piece.color] ^= key,
        }
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub position: Chess,
    pub key: u64,
    pub keys: Keys,
    pub in_check: bool,
}

impl Node {
    pub fn new(position: Chess) -> Self {
        let mut keys = Keys::default();
        for (square, piece) in position.board() {
            keys.toggle(square, piece);
        }
        Self::with_keys(position, keys)
    }

    #[inline(always)]
    fn with_keys(position: Chess, keys: Keys) -> Self {
        let mut key = keys.pawns ^ keys.pieces.white ^ keys.pieces.black;
        if position.turn().is_white() {
            key ^= Zobrist64::zobrist_for_white_turn().0;
        }
        let rights = position.castles().castling_rights().0;
        key ^= (rights | rights >> 48).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if let Some(square) = position
            .maybe_ep_square()
            .and_then(|_| position.legal_ep_square())
        {
            key ^= Zobrist64::zobrist_for_en_passant_file(square.file()).0;
        }
        Self {
            in_check: position.is_check(),
            position,
            key,
            keys,
        }
    }

    #[inline(always)]
    pub fn child(&self, mv: Move) -> Self {
        let (position, us) = (after(&self.position, mv), self.turn());
        let Move::Normal {
            role,
            from,
            capture,
            to,
            promotion,
        } = mv
        else {
            return Self::new(position);
        };
        let mut keys = self.keys;
        keys.toggle(from, role.of(us));
        keys.toggle(to, promotion.unwrap_or(role).of(us));
        if let Some(victim) = capture {
            keys.toggle(to, victim.of(!us));
        }
        Self::with_keys(position, keys)
    }

    /// After a null move.
    pub fn passed(&self) -> Option<Self> {
        Some(Self::with_keys(
            self.position.clone().swap_turn().ok()?,
            self.keys,
        ))
    }

    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    /// The move of this code, if it is legal here.
    pub fn legal(&self, code: u16) -> Option<Move> {
        let [from, to] = [code, code >> 6].map(|bits| Square::new(u32::from(bits & 63)));
        let role = self.position.board().role_at(from).filter(|_| code != 0)?;
        let moves = if self.position.us().contains(to) {
            self.position.legal_moves()
        } else {
            self.position.san_candidates(role, to)
        };
        moves.iter().copied().find(|&mv| move_code(mv) == code)
    }

    /// The squares that the side not to move attacks.
    pub fn threats(&self) -> Bitboard {
        let (board, them) = (self.position.board(), self.position.them());
        let (pawns, occupied) = (board.pawns() & them, board.occupied());
        let ahead = pawns.shift(self.turn().fold_wb(-8, 8));
        let mut threats = (ahead & !Bitboard::from_file(File::A)).shift(-1)
            | (ahead & !Bitboard::from_file(File::H)).shift(1);
        (board.knights() & them).for_each(|from| threats |= attacks::knight_attacks(from));
        (board.kings() & them).for_each(|from| threats |= attacks::king_attacks(from));
        (board.bishops_and_queens() & them)
            .for_each(|from| threats |= attacks::bishop_attacks(from, occupied));
        (board.rooks_and_queens() & them)
            .for_each(|from| threats |= attacks::rook_attacks(from, occupied));
        threats
    }

    /// From where each kind of man of the side to move would give check.
    pub fn checks(&self) -> ByRole<Bitboard> {
        let (board, them) = (self.position.board(), !self.turn());
        let king = board.king_of(them).unwrap_or(Square::A1);
        let bishop = attacks::bishop_attacks(king, board.occupied());
        let rook = attacks::rook_attacks(king, board.occupied());
        ByRole {
            pawn: attacks::pawn_attacks(them, king),
            knight: attacks::knight_attacks(king),
            bishop,
            rook,
            queen: bishop | rook,
            king: Bitboard::EMPTY,
        }
    }

    /// Without any, zugzwang is common.
    pub fn has_pieces(&self) -> bool {
        let board = self.position.board();
        (self.position.us() & !board.pawns()).more_than_one()
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

    use super::*;

    #[test]
    fn keys_codes_and_threats_are_right_all_through_random_games() {
        let rng = &mut StdRng::seed_from_u64(1);
        for _ in 0..40 {
            let mut node = Node::new(Chess::new());
            for _ in 0..150 {
                let (board, moves) = (node.position.board(), node.position.legal_moves());
                assert_eq!(node.key, Node::new(node.position.clone()).key);
                assert!(
                    moves
                        .iter()
                        .all(|&mv| node.legal(move_code(mv)) == Some(mv))
                );
                let is_attacked = |&square: &Square| {
                    board
                        .attacks_to(square, !node.turn(), board.occupied())
                        .any()
                };
                assert_eq!(
                    node.threats(),
                    Square::ALL.into_iter().filter(is_attacked).collect()
                );
                let Some(&mv) = moves.choose(rng) else { break };
                node = node.child(mv);
            }
        }
    }
}
