//! A shortlisted move, played out and searched.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};

use super::{
    NUMBERS,
    exchange::{exchange, gain},
    outlook::Outlook,
    search::{MATE, QUIESCENCE, Verdict, search, threat},
    squash,
    survey::{Survey, beside, in_front, king, passed_squares},
};
use crate::moment::path;

/// Plies of forcing play that are searched after a candidate.
const DEPTH: i8 = 3;

pub struct Candidate {
    pub mv: Move,
    pub from: Square,
    pub to: Square,
    pub after: Chess,
    pub survey: Survey,
    /// The material it wins by static exchange, by quiescence and by the search.
    pub exchange: i32,
    pub shallow: i32,
    pub deep: i32,
    pub reply: Verdict,
    pub threat: Verdict,
}

impl Candidate {
    pub fn examine(outlook: &Outlook, mv: Move) -> Self {
        let mut after = outlook.moment.position.clone();
        after.play_unchecked(mv);
        let (from, to) = path(mv);
        let reply = search(after.board(), !outlook.us, DEPTH);
        let value = |verdict: Verdict| match verdict.score {
            score if score.abs() == MATE => -score,
            score => gain(mv) - score,
        };
        Self {
            mv,
            from,
            to,
            survey: Survey::of(after.board()),
            exchange: exchange(outlook.board, outlook.us, mv),
            shallow: value(search(after.board(), !outlook.us, QUIESCENCE)),
            deep: value(reply),
            reply,
            threat: threat(after.board(), outlook.us),
            after,
        }
    }

    pub fn board(&self) -> &Board {
        self.after.board()
    }

    /// `before` is [`standing`] before the move; `best` as for the scene.
    pub fn numbers(
        &self,
        outlook: &Outlook,
        before: &Standing,
        best: [i32; 2],
        log_odds: f32,
    ) -> [f32; NUMBERS] {
        let after = standing(self.board(), &self.survey, outlook.us);
        let closer =
            |target: Square| self.from.distance(target) as f32 - self.to.distance(target) as f32;
        let mut numbers = super::padded([
            log_odds / 3.0 + 1.0,
            log_odds.exp() * 3.0,
            squash(self.exchange),
            squash(self.shallow),
            squash(self.deep),
            squash(self.shallow - best[0]),
            squash(self.deep - best[1]),
            squash(self.threat.score),
            squash(outlook.balance + self.deep) - squash(outlook.balance + best[1]),
            (self.reply.nodes as f32).sqrt() / 4.0,
            closer(outlook.their_king) / 2.0,
            closer(outlook.our_king) / 2.0,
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
pub type Standing = [[f32; MEASURES]; 2];

pub fn standing(board: &Board, survey: &Survey, us: Color) -> Standing {
    [us, !us].map(|side: Color| {
        let own = board.by_color(side);
        let (reach, other) = (&survey.reach[side], &survey.reach[!side]);
        let count = |squares: Bitboard| squares.count() as f32;
        let weighted = |zone: Bitboard| count(reach.once & zone) + count(reach.twice & zone);
        let free = !(own | other.by_role.pawn);
        let mobility = |role: Role| count(reach.by_role[role] & free);
        let far_half = Bitboard(side.fold_wb(u64::MAX << 32, u64::MAX >> 32));
        let pawns = own & board.pawns();
        let pawn_files = pawns | in_front(pawns, side) | in_front(pawns, !side);
        let weak_pawns = pawns & (in_front(pawns, side) | !beside(pawn_files));
        let worst_loss = survey.en_prise(board, side).map(|(_, _, loss)| loss).max();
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
