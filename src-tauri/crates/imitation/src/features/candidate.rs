//! A shortlisted move, played out and searched.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};

use super::{
    NUMBERS,
    attack_maps::{AttackMaps, beside, in_front, king, passed_squares},
    context::Context,
    exchange::{exchange, gain},
    search::{MATE, QUIESCENCE, SearchResult, search, threat},
    squash,
};
use crate::position_context::path;

/// Plies of forcing play that are searched after a candidate.
const DEPTH: i8 = 3;

pub struct Candidate {
    pub mv: Move,
    pub from: Square,
    pub to: Square,
    pub after: Chess,
    pub maps: AttackMaps,
    /// The material it wins by static exchange, by quiescence and by the search.
    pub exchange: i32,
    pub shallow: i32,
    pub deep: i32,
    pub reply: SearchResult,
    pub threat: SearchResult,
}

impl Candidate {
    pub fn examine(context: &Context, mv: Move) -> Self {
        let mut after = context.position_context.position.clone();
        after.play_unchecked(mv);
        let (from, to) = path(mv);
        let reply = search(after.board(), !context.us, DEPTH);
        let value = |result: SearchResult| match result.score {
            score if score.abs() == MATE => -score,
            score => gain(mv) - score,
        };
        Self {
            mv,
            from,
            to,
            maps: AttackMaps::of(after.board()),
            exchange: exchange(context.board, context.us, mv),
            shallow: value(search(after.board(), !context.us, QUIESCENCE)),
            deep: value(reply),
            reply,
            threat: threat(after.board(), context.us),
            after,
        }
    }

    pub fn board(&self) -> &Board {
        self.after.board()
    }

    /// `before` is [`positional_terms`] before the move; `best` as for the global features.
    pub fn numbers(
        &self,
        context: &Context,
        before: &PositionalTerms,
        best: [i32; 2],
        log_probs: f32,
    ) -> [f32; NUMBERS] {
        let after = positional_terms(self.board(), &self.maps, context.us);
        let closer =
            |target: Square| self.from.distance(target) as f32 - self.to.distance(target) as f32;
        let mut numbers = super::padded([
            log_probs / 3.0 + 1.0,
            log_probs.exp() * 3.0,
            squash(self.exchange),
            squash(self.shallow),
            squash(self.deep),
            squash(self.shallow - best[0]),
            squash(self.deep - best[1]),
            squash(self.threat.score),
            squash(context.balance + self.deep) - squash(context.balance + best[1]),
            (self.reply.nodes as f32).sqrt() / 4.0,
            closer(context.their_king) / 2.0,
            closer(context.our_king) / 2.0,
        ]);
        let changes = after.as_flattened().iter().zip(before.as_flattened());
        for (number, (after, before)) in numbers[NUMBERS - 2 * MEASURES..].iter_mut().zip(changes) {
            *number = after - before;
        }
        numbers
    }
}

const MEASURES: usize = 10;

/// Positional measures of our side, then of theirs.
pub type PositionalTerms = [[f32; MEASURES]; 2];

pub fn positional_terms(board: &Board, maps: &AttackMaps, us: Color) -> PositionalTerms {
    [us, !us].map(|side: Color| {
        let own = board.by_color(side);
        let (reach, other) = (&maps.reach[side], &maps.reach[!side]);
        let count = |squares: Bitboard| squares.count() as f32;
        let weighted = |zone: Bitboard| count(reach.once & zone) + count(reach.twice & zone);
        let free = !(own | other.by_role.pawn);
        let mobility = |role: Role| count(reach.by_role[role] & free);
        let far_half = Bitboard(side.fold_wb(u64::MAX << 32, u64::MAX >> 32));
        let pawns = own & board.pawns();
        let pawn_files = pawns | in_front(pawns, side) | in_front(pawns, !side);
        let weak_pawns = pawns & (in_front(pawns, side) | !beside(pawn_files));
        let worst_loss = maps.en_prise(board, side).map(|(_, _, loss)| loss).max();
        [
            (mobility(Role::Knight) + mobility(Role::Bishop)) / 4.0,
            (mobility(Role::Rook) + mobility(Role::Queen) / 2.0) / 4.0,
            weighted(far_half) / 5.0,
            weighted(Bitboard::CENTER) / 2.0,
            weighted(attacks::king_attacks(king(board, !side))) / 2.0,
            weighted(board.by_color(!side)) / 2.0,
            count(own & !reach.once & !board.kings()) / 1.5,
            count(weak_pawns),
            count(pawns & passed_squares(board, side)),
            squash(worst_loss.unwrap_or(0)),
        ]
    })
}
