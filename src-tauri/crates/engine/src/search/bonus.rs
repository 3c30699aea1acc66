//! A search in which each root move has a bonus.

use shakmaty::Move;

use super::{BuiltInEngine, MATE, MAX_DEPTH, RootMove, pvs::Search};
use crate::{PvLine, Query};

/// Past this lead, in centipawns, a further pawn matters less and less.
const KNEE: f32 = 300.0;

fn compressed(score: i32) -> f32 {
    KNEE * (score as f32 / KNEE).asinh()
}

fn expanded(compressed: f32) -> i32 {
    ((KNEE * (compressed / KNEE).sinh()) as i32).clamp(-MATE, MATE)
}

/// Of the legal moves in `bonuses`, the one whose score and bonus, in centipawns, have the highest
/// sum. The line has its score without the bonus. Only that move needs an exact score, so this
/// costs no more than an ordinary search.
pub fn best_with_bonus(query: &Query<'_>, bonuses: &[(Move, f32)]) -> Option<PvLine> {
    let mut engine = BuiltInEngine::for_one(query);
    let mut search = Search::new(&mut engine.table, &mut engine.ordering, query);
    let mut order = bonuses.to_vec();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut best = RootMove {
        score: 0,
        moves: vec![order.first()?.0],
    };
    for depth in 1..=MAX_DEPTH {
        for index in 0..order.len() {
            let (mv, bonus) = order[index];
            let to_beat =
                (index > 0).then(|| expanded(compressed(best.score) + order[0].1 - bonus));
            if to_beat == Some(MATE) {
                continue;
            }
            let Some((score, moves)) =
                search.score_root_move(mv, depth, index, best.score, to_beat)
            else {
                return Some(best.into_line());
            };
            if to_beat.is_none_or(|to_beat| score > to_beat) {
                best = RootMove { score, moves };
                order[..=index].rotate_right(1);
            }
        }
        if best.is_proved_mate(depth) {
            break;
        }
        search.allow_stopping();
    }
    Some(best.into_line())
}
