//! The built-in engine: iterative deepening around an alpha-beta search.

mod history;
mod meter;
mod node;
mod picker;
mod pvs;
mod quiescence;
mod root;
mod selectivity;
mod state;
mod table;

use std::thread;

use shakmaty::Chess;

use self::{
    history::History,
    meter::{Meter, Progress},
    quiescence::Melee,
    root::Root,
    state::Search,
    table::TranspositionTable,
};
use crate::{Iteration, Limit, Query, Score, nnue::Accumulators};

const MAX_PLY: usize = 128;
const MAX_DEPTH: u8 = 100;
const MATE: i32 = 30_000;
/// Scores at least this far from zero are forced mates.
const MATE_BOUND: i32 = MATE - 2 * MAX_PLY as i32;
/// Puts the network's values on the scale of Lichess's evaluations since 2023.
const UNITS_PER_PAWN: i32 = 300;
/// Clearing a whole table would take longer than a short search, so it grows with the limit.
const TABLE_BYTES_PER_NODE: u64 = 16;
const MIN_TABLE_BYTES: u64 = 1 << 17;
/// The deepest line's frames fit several times over.
const THREAD_STACK_BYTES: usize = 4 << 20;

/// What the built-in engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub hash_megabytes: usize,
    /// With more than one, the same query no longer gives the same answer.
    pub threads: usize,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            hash_megabytes: 16,
            threads: 1,
        }
    }
}

/// What one thread keeps from search to search.
struct Memory {
    history: History,
    accumulators: Accumulators,
}

/// Remembers its searches, so that a game's positions help one another.
pub(crate) struct BuiltInEngine {
    pub resources: Resources,
    table: TranspositionTable,
    memories: Vec<Memory>,
}

impl BuiltInEngine {
    pub fn new(resources: Resources) -> Self {
        Self {
            resources,
            table: TranspositionTable::default(),
            memories: Vec::new(),
        }
    }

    /// Takes the memory that a search needs, unless it has it.
    pub fn prepare(&mut self, limit: Limit) {
        let wanted = limit
            .nodes
            .unwrap_or(u64::MAX)
            .saturating_mul(TABLE_BYTES_PER_NODE);
        let bytes = wanted.min((self.resources.hash_megabytes as u64) << 20);
        self.table.prepare(bytes.max(MIN_TABLE_BYTES) as usize);
        self.memories
            .resize_with(self.resources.threads.max(1), || Memory {
                history: History::new(),
                accumulators: Accumulators::new(),
            });
    }

    /// Further threads search the same moves, and help only through the table (lazy SMP).
    pub fn deepen(&mut self, query: &Query<'_>, seen: &mut dyn FnMut(&Iteration)) -> Iteration {
        let progress = Progress::new();
        self.prepare(query.limit);
        let run = |memory, seen: &mut dyn FnMut(&Iteration)| {
            let search = Search::new(query, &self.table, memory, Meter::new(query, &progress));
            Root::new(query, search).run(query, seen)
        };
        let (own, helpers) = self.memories.split_at_mut(1);
        thread::scope(|scope| {
            for memory in helpers {
                let builder = thread::Builder::new().stack_size(THREAD_STACK_BYTES);
                // A helper that the system refuses is merely missed.
                drop(builder.spawn_scoped(scope, || run(memory, &mut |_| {})));
            }
            let last = run(&mut own[0], seen);
            progress.end();
            last
        })
    }

    pub fn quiescence_eval(&mut self, position: &Chess) -> Score {
        self.prepare(Limit::nodes(0));
        let (query, progress) = (Query::new(position, &[], Limit::NONE), Progress::new());
        let meter = Meter::new(&query, &progress);
        let (mut search, root) = Search::new(&query, &self.table, &mut self.memories[0], meter);
        to_score(search.quiesce(&root, -MATE - 1, MATE + 1, 0, Melee::default()))
    }
}

fn to_score(score: i32) -> Score {
    if score.abs() < MATE_BOUND {
        Score::Centipawns(score * 100 / UNITS_PER_PAWN)
    } else {
        Score::from_mate(score.signum() * ((MATE - score.abs() + 1) / 2))
    }
}
