//! A shallow search over forcing moves: captures, checks and double attacks.
//!
//! It counts material only, so that a difference between two moves is always a
//! tactic. The network's inputs depend on it, so it is frozen with the weights.

use shakmaty::{Board, Color, Move, Role};

use super::{
    attack_maps::{AttackMaps, king, screens},
    exchange::{VALUES, gain, value},
    forcing::{self, MoveStack, checkers},
};

pub const MATE: i32 = 3000;

/// The depth at which only captures are followed and threats are not weighed.
pub const QUIESCENCE: i8 = -1;

const MAX_PLY: u8 = 8;
const MAX_NODES: u32 = 80;

#[derive(Clone, Copy, Default)]
pub struct SearchResult {
    /// The material that the side to move gains from here.
    pub score: i32,
    /// None when no forcing move beats a quiet one.
    pub best: Option<Move>,
    pub nodes: u32,
}

/// `depth` is the number of plies that may be checks or double attacks.
pub fn search(board: &Board, turn: Color, depth: i8) -> SearchResult {
    let mut search = Search {
        result: SearchResult::default(),
        stack: MoveStack::new(),
        ply: 0,
    };
    let score = search
        .visit(board, turn, depth, -MATE, MATE)
        .clamp(-MATE, MATE);
    SearchResult {
        score,
        ..search.result
    }
}

/// What `side`, which has just moved, would win if it could move again.
pub fn threat(board: &Board, side: Color) -> SearchResult {
    if checkers(board, !side).any() {
        SearchResult::default()
    } else {
        search(board, side, 1)
    }
}

struct Search {
    result: SearchResult,
    stack: MoveStack,
    ply: u8,
}

impl Search {
    fn visit(&mut self, board: &Board, us: Color, depth: i8, alpha: i32, beta: i32) -> i32 {
        self.result.nodes += 1;
        let exhausted = self.ply >= MAX_PLY || self.result.nodes > MAX_NODES;
        let checkers = checkers(board, us);
        let first = self.stack.moves.len();
        let mut checks = None;
        let mut best = -2 * MATE;
        if checkers.any() {
            self.stack.add_evasions(board, us, checkers);
        } else {
            // Standing pat never scores above zero, so a threat need not be weighed below it.
            let maps = (depth > 0 || (depth == 0 && alpha < 0)).then(|| AttackMaps::of(board));
            best = maps
                .as_ref()
                .map_or(0, |maps| -unavoidable_loss(board, us, maps));
            if best >= beta || exhausted {
                return best;
            }
            match maps.as_ref().filter(|_| depth > 0) {
                Some(maps) => checks = Some(self.stack.add_attacks(board, us, maps)),
                None => self.stack.add_captures_above(board, us, alpha.max(best)),
            }
        }

        let next_depth = if checkers.any() { depth } else { depth - 1 };
        while let Some(mv) = self.stack.pop_best(board, first) {
            let is_sound = checkers.any()
                || checks.as_ref().is_some_and(|it| it.may_hold(board, us, mv))
                || VALUES.loses_nothing(board, us, mv);
            if !is_sound {
                continue;
            }
            let Some(next) = forcing::play(board, us, mv) else {
                continue;
            };
            let (won, floor) = (gain(mv), alpha.max(best));
            self.ply += 1;
            let lost = if exhausted {
                0
            } else {
                self.visit(&next, !us, next_depth, won - beta, won - floor)
            };
            self.ply -= 1;
            if won - lost > best {
                best = won - lost;
                if self.ply == 0 {
                    self.result.best = Some(mv);
                }
                if best >= beta || exhausted {
                    break;
                }
            }
        }
        self.stack.moves.truncate(first);
        best
    }
}

/// What the side to move loses even after tending to one threat: the second
/// greatest, or a piece that is attacked by a cheaper one and cannot leave.
#[inline(always)]
fn unavoidable_loss(board: &Board, us: Color, maps: &AttackMaps) -> i32 {
    let (mut worst, mut unavoidable) = (0, 0);
    let harassed = maps.harassed(board, us);
    if harassed.is_empty() & !maps.exposed(board, us).more_than_one() {
        return 0;
    }
    for (square, role, loss) in maps.en_prise(board, us) {
        unavoidable = unavoidable.max(loss.min(worst));
        worst = worst.max(loss);
        if harassed.contains(square) {
            let exits = board.attacks_from(square) & maps.safe_for(board, us, role);
            if exits.is_empty() || screens(board, king(board, us), !us).contains(square) {
                unavoidable = unavoidable.max(loss.min(value(role) - value(Role::Pawn)));
            }
        }
    }
    unavoidable
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;
    use crate::testing::position;

    fn best(fen: &str, depth: i8) -> (String, i32) {
        let result = search(position(fen).board(), Color::White, depth);
        let uci = result
            .best
            .map(|mv| mv.to_uci(shakmaty::CastlingMode::Standard).to_string());
        (uci.unwrap_or_default(), result.score)
    }

    #[test]
    fn takes_a_free_piece_and_leaves_a_guarded_pawn() {
        assert_eq!(
            best("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", QUIESCENCE),
            ("d1d5".into(), 300)
        );
        assert_eq!(
            best("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", QUIESCENCE),
            (String::new(), 0)
        );
    }

    #[test]
    fn finds_a_back_rank_mate_only_with_depth() {
        let fen = "6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1";
        assert_eq!(best(fen, QUIESCENCE).1, 0);
        assert_eq!(best(fen, 1), ("d1d8".into(), MATE));
    }

    #[test]
    fn finds_a_quiet_fork_that_wins_a_knight_for_a_pawn() {
        let (mv, score) = best("6k1/5ppp/2n1n3/8/3P4/8/5PPP/3R2K1 w - - 0 1", 1);
        assert_eq!((mv.as_str(), score), ("d4d5", 200));
    }
}
