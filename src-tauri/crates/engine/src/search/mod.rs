//! The built-in engine: iterative deepening around an alpha-beta search.

mod evaluator;
mod favourite;
mod ordering;
mod table;
mod tree;

use shakmaty::Move;

pub use self::favourite::favourite;
use self::{ordering::Ordering, table::Table, tree::Tree};
use crate::{Line, Query, Score};

const MAX_PLY: usize = 96;
const MAX_DEPTH: i32 = 48;
const MATE: i32 = 30_000;
/// Scores at least this far from zero are forced mates.
const MATE_BOUND: i32 = MATE - 2 * MAX_PLY as i32;

/// Remembers its searches, so that a game's positions help one another.
pub(crate) struct BuiltIn {
    table: Table,
    ordering: Ordering,
}

struct Candidate {
    score: i32,
    moves: Vec<Move>,
}

impl Candidate {
    fn is_proved_mate(&self, depth: i32) -> bool {
        2 * (MATE - self.score.abs()) < depth
    }

    fn into_line(self) -> Line {
        Line {
            score: to_score(self.score),
            moves: self.moves,
        }
    }
}

impl BuiltIn {
    pub fn new() -> Self {
        Self::for_nodes(u64::MAX)
    }

    fn for_nodes(nodes: u64) -> Self {
        Self {
            table: Table::new(nodes),
            ordering: Ordering::new(),
        }
    }

    fn for_one(query: &Query<'_>) -> Self {
        Self::for_nodes(query.limit.nodes.unwrap_or(u64::MAX))
    }

    pub fn analyse(&mut self, query: &Query<'_>) -> Vec<Line> {
        let mut tree = Tree::new(&mut self.table, &mut self.ordering, query);
        let mut candidates: Vec<Candidate> = tree
            .root_moves()
            .into_iter()
            .map(|mv| Candidate {
                score: -MATE,
                moves: vec![mv],
            })
            .collect();
        let wanted = query.lines.max(1).min(candidates.len());
        for depth in 1..=MAX_DEPTH {
            let finished = deepen(&mut tree, &mut candidates, wanted, depth);
            let mates_proved = candidates[..wanted]
                .iter()
                .all(|line| line.is_proved_mate(depth));
            if !finished || mates_proved {
                break;
            }
            tree.allow_stopping();
        }
        candidates.truncate(wanted);
        candidates.into_iter().map(Candidate::into_line).collect()
    }
}

/// The built-in engine's best lines, from a search that remembers no other.
pub fn analyse_afresh(query: &Query<'_>) -> Vec<Line> {
    BuiltIn::for_one(query).analyse(query)
}

/// Searches every candidate to `depth`, keeping the `wanted` best in order at
/// the front. Returns false if the limit cut it short; the front then still
/// holds true scores, some from the depth before.
fn deepen(tree: &mut Tree<'_>, candidates: &mut [Candidate], wanted: usize, depth: i32) -> bool {
    let mut finished = true;
    for index in 0..candidates.len() {
        let to_beat = (index >= wanted).then(|| candidates[wanted - 1].score);
        let Candidate {
            score: guess,
            ref moves,
        } = candidates[index];
        let Some((score, moves)) = tree.score_root_move(moves[0], depth, index, guess, to_beat)
        else {
            finished = false;
            break;
        };
        if to_beat.is_none_or(|to_beat| score > to_beat) {
            candidates[index] = Candidate { score, moves };
            let scored = index.min(wanted);
            let place = candidates[..scored].partition_point(|better| better.score >= score);
            candidates[place..=index].rotate_right(1);
        }
    }
    candidates[..wanted].sort_by_key(|line| -line.score);
    finished
}

fn to_score(score: i32) -> Score {
    if score.abs() < MATE_BOUND {
        Score::Centipawns(score)
    } else {
        Score::from_mate(score.signum() * ((MATE - score.abs() + 1) / 2))
    }
}
