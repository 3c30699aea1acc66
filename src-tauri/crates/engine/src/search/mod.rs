//! The built-in engine: iterative deepening around an alpha-beta search.

mod bonus;
mod evaluator;
mod ordering;
mod pvs;
mod table;

use shakmaty::Move;

pub use self::bonus::best_with_bonus;
use self::{ordering::MoveOrdering, pvs::Search, table::TranspositionTable};
use crate::{PvLine, Query, Score};

const MAX_PLY: usize = 96;
const MAX_DEPTH: i32 = 48;
const MATE: i32 = 30_000;
/// Scores at least this far from zero are forced mates.
const MATE_BOUND: i32 = MATE - 2 * MAX_PLY as i32;

/// Remembers its searches, so that a game's positions help one another.
pub(crate) struct BuiltInEngine {
    table: TranspositionTable,
    ordering: MoveOrdering,
}

struct RootMove {
    score: i32,
    moves: Vec<Move>,
}

impl RootMove {
    fn is_proved_mate(&self, depth: i32) -> bool {
        2 * (MATE - self.score.abs()) < depth
    }

    fn into_line(self) -> PvLine {
        PvLine {
            score: to_score(self.score),
            moves: self.moves,
        }
    }
}

impl BuiltInEngine {
    pub fn new() -> Self {
        Self::for_nodes(u64::MAX)
    }

    fn for_nodes(nodes: u64) -> Self {
        Self {
            table: TranspositionTable::new(nodes),
            ordering: MoveOrdering::new(),
        }
    }

    fn for_one(query: &Query<'_>) -> Self {
        Self::for_nodes(query.limit.nodes.unwrap_or(u64::MAX))
    }

    pub fn analyse(&mut self, query: &Query<'_>) -> Vec<PvLine> {
        let mut search = Search::new(&mut self.table, &mut self.ordering, query);
        let mut root_moves: Vec<RootMove> = search
            .root_moves()
            .into_iter()
            .map(|mv| RootMove {
                score: -MATE,
                moves: vec![mv],
            })
            .collect();
        let wanted = query.lines.max(1).min(root_moves.len());
        for depth in 1..=MAX_DEPTH {
            let finished = deepen(&mut search, &mut root_moves, wanted, depth);
            let mates_proved = root_moves[..wanted]
                .iter()
                .all(|line| line.is_proved_mate(depth));
            if !finished || mates_proved {
                break;
            }
            search.allow_stopping();
        }
        root_moves.truncate(wanted);
        root_moves.into_iter().map(RootMove::into_line).collect()
    }
}

/// The built-in engine's best lines, from a search that remembers no other.
pub fn analyse_afresh(query: &Query<'_>) -> Vec<PvLine> {
    BuiltInEngine::for_one(query).analyse(query)
}

/// Searches every root move to `depth`, keeping the `wanted` best in order at
/// the front. Returns false if the limit cut it short; the front then still
/// holds true scores, some from the depth before.
fn deepen(search: &mut Search<'_>, root_moves: &mut [RootMove], wanted: usize, depth: i32) -> bool {
    let mut finished = true;
    for index in 0..root_moves.len() {
        let to_beat = (index >= wanted).then(|| root_moves[wanted - 1].score);
        let RootMove {
            score: guess,
            ref moves,
        } = root_moves[index];
        let Some((score, moves)) = search.score_root_move(moves[0], depth, index, guess, to_beat)
        else {
            finished = false;
            break;
        };
        if to_beat.is_none_or(|to_beat| score > to_beat) {
            root_moves[index] = RootMove { score, moves };
            let scored = index.min(wanted);
            let place = root_moves[..scored].partition_point(|better| better.score >= score);
            root_moves[place..=index].rotate_right(1);
        }
    }
    root_moves[..wanted].sort_by_key(|line| -line.score);
    finished
}

fn to_score(score: i32) -> Score {
    if score.abs() < MATE_BOUND {
        Score::Centipawns(score)
    } else {
        Score::from_mate(score.signum() * ((MATE - score.abs() + 1) / 2))
    }
}
