//! A search with a liking for some moves.

use shakmaty::Move;

use super::{BuiltIn, Candidate, MATE, MAX_DEPTH, tree::Tree};
use crate::{Line, Query};

/// Past this lead, in centipawns, a further pawn matters less and less.
const KNEE: f32 = 300.0;

fn felt(score: i32) -> f32 {
    KNEE * (score as f32 / KNEE).asinh()
}

fn score_felt_as(felt: f32) -> i32 {
    ((KNEE * (felt / KNEE).sinh()) as i32).clamp(-MATE, MATE)
}

/// Of the legal moves in `liked`, the one whose score and bonus, in centipawns, have the highest
/// sum. The line has its score without the bonus. Only that move needs an exact score, so this
/// costs no more than an ordinary search.
pub fn favourite(query: &Query<'_>, liked: &[(Move, f32)]) -> Option<Line> {
    let mut engine = BuiltIn::for_one(query);
    let mut tree = Tree::new(&mut engine.table, &mut engine.ordering, query);
    let mut order = liked.to_vec();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut best = Candidate {
        score: 0,
        moves: vec![order.first()?.0],
    };
    for depth in 1..=MAX_DEPTH {
        for index in 0..order.len() {
            let (mv, bonus) = order[index];
            let to_beat = (index > 0).then(|| score_felt_as(felt(best.score) + order[0].1 - bonus));
            if to_beat == Some(MATE) {
                continue;
            }
            let Some((score, moves)) = tree.score_root_move(mv, depth, index, best.score, to_beat)
            else {
                return Some(best.into_line());
            };
            if to_beat.is_none_or(|to_beat| score > to_beat) {
                best = Candidate { score, moves };
                order[..=index].rotate_right(1);
            }
        }
        if best.is_proved_mate(depth) {
            break;
        }
        tree.allow_stopping();
    }
    Some(best.into_line())
}
