//! How Maia-1 sees a position and numbers its moves.

use copychess_chess::Game;
use rustc_hash::FxHashSet;
use shakmaty::{
    CastlingSide, Chess, Color, EnPassantMode, Move, Position, Role, Square, zobrist::Zobrist64,
};

use super::resnet::MOVE_PLANES;

pub const PLANES: usize = 112;
const BOARDS: usize = 8;
const PLANES_A_BOARD: usize = 13;

/// Each position of a game, the last included, and whether it had occurred before.
pub struct History(Vec<(Chess, bool)>);

impl History {
    pub fn of(game: &Game) -> Self {
        let mut seen = FxHashSet::default();
        let positions = game.every_position();
        let marked = positions.map(|position| {
            let is_new = seen.insert(position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal));
            (position, !is_new)
        });
        Self(marked.collect())
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.0[ply].0.turn()
    }

    /// The planes before `ply`, square by square.
    pub fn planes(&self, ply: usize) -> [[f32; PLANES]; 64] {
        let (position, us) = (&self.0[ply].0, self.mover(ply));
        let may_castle = |side, wing| f32::from(position.castles().has(side, wing));
        let mut everywhere = [0.0; PLANES];
        everywhere[BOARDS * PLANES_A_BOARD..].copy_from_slice(&[
            may_castle(us, CastlingSide::QueenSide),
            may_castle(us, CastlingSide::KingSide),
            may_castle(!us, CastlingSide::QueenSide),
            may_castle(!us, CastlingSide::KingSide),
            f32::from(us.is_black()),
            position.halfmoves().min(255) as f32,
            0.0,
            1.0,
        ]);
        let recent = || self.0[..=ply].iter().rev().take(BOARDS).enumerate();
        for (age, (_, repeated)) in recent() {
            everywhere[age * PLANES_A_BOARD + 12] = f32::from(*repeated);
        }
        let mut squares = [everywhere; 64];
        for (age, (earlier, _)) in recent() {
            for (square, piece) in earlier.board() {
                let plane =
                    age * PLANES_A_BOARD + 6 * usize::from(piece.color != us) + piece.role as usize
                        - 1;
                squares[seen_by(us, square)][plane] = 1.0;
            }
        }
        squares
    }
}

fn seen_by(side: Color, square: Square) -> usize {
    square as usize ^ side.fold_wb(0, 56)
}

/// Where a move's score is among a board's `[64, MOVE_PLANES]`.
pub fn move_index(mover: Color, mv: Move) -> usize {
    const RAYS: [(i32, i32); 8] = [
        (0, 1),
        (1, 1),
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
        (-1, 0),
        (-1, 1),
    ];
    const JUMPS: [(i32, i32); 8] = [
        (1, 2),
        (2, 1),
        (2, -1),
        (1, -2),
        (-1, -2),
        (-2, -1),
        (-2, 1),
        (-1, 2),
    ];
    const PROMOTIONS: [Role; 3] = [Role::Rook, Role::Bishop, Role::Queen];

    // Castling is the king's move onto its rook, for shakmaty as for lc0.
    let [from, to] =
        [mv.from().unwrap_or(mv.to()), mv.to()].map(|square| seen_by(mover, square) as i32);
    let (files, ranks) = (to % 8 - from % 8, to / 8 - from / 8);
    let plane = if let Some(piece) = PROMOTIONS
        .iter()
        .position(|&role| mv.promotion() == Some(role))
    {
        64 + (files + 1) as usize * 3 + piece
    } else if let Some(jump) = JUMPS.iter().position(|&jump| jump == (files, ranks)) {
        56 + jump
    } else {
        let ray = RAYS
            .iter()
            .position(|&ray| ray == (files.signum(), ranks.signum()));
        ray.unwrap_or(0) * 7 + files.abs().max(ranks.abs()) as usize - 1
    };
    from as usize * MOVE_PLANES + plane
}
