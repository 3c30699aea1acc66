//! The engine's lines for the position on the board, which deepen as one watches.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use copychess_chess::{MoveLine, uci_of};
use copychess_coach::notation::numbered;
use copychess_engine::{Engine, Iteration, Limit, PvLine, Query};
use serde::Serialize;
use shakmaty::Position;
use ts_rs::TS;

use super::Analysis;
use crate::{Event, Result, jobs::JobId};

const LINES: usize = 3;
const PLIES_SHOWN: usize = 12;
/// A board that is left open must not drain a battery.
const MAX_NODES: u64 = 20_000_000;
/// Shallower lines come and go too fast to read.
const FIRST_DEPTH: u8 = 6;

#[derive(Clone, Debug, Serialize, TS)]
pub struct EngineLines {
    pub job: JobId,
    pub depth: u8,
    /// The best first; none if the game is over.
    pub lines: Vec<EngineLine>,
}

impl Event for EngineLines {
    const NAME: &'static str = "engine-lines";
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EngineLine {
    /// White's: `+0.4`, and from 0 to 100.
    pub score: String,
    pub chances: f32,
    pub moves: Vec<String>,
    pub text: String,
}

impl Analysis {
    /// Tells each depth, until the job is cancelled or has gone deep enough; then gives the last.
    pub fn analyse_position(&self, job: JobId, line: &MoveLine) -> Result<EngineLines> {
        let game = line.to_game()?;
        let (position, moves) = (game.final_position(), game.moves());
        let line = |PvLine { score, moves }: &PvLine| {
            let (score, moves) = (
                position.turn().fold_wb(*score, -*score),
                &moves[..moves.len().min(PLIES_SHOWN)],
            );
            EngineLine {
                score: score.to_string(),
                chances: score.win_percent(),
                moves: moves.iter().copied().map(uci_of).collect(),
                text: numbered(&position, moves),
            }
        };
        let view = |found: &Iteration| EngineLines {
            job,
            depth: found.depth,
            lines: found.lines.iter().map(line).collect(),
        };
        self.reports.queue.request(job, |job| {
            let stop = Arc::new(AtomicBool::new(false));
            let (cancelled, flag) = (job.stop.clone(), stop.clone());
            self.session.runtime().spawn(async move {
                cancelled.cancelled().await;
                flag.store(true, Ordering::Relaxed);
            });
            let query = Query {
                stop: Some(&stop),
                ..Query::new(&game.start, &moves, Limit::nodes(MAX_NODES)).with_lines(LINES)
            };
            Ok(view(&Engine::built_in().deepen(&query, |found| {
                if found.depth >= FIRST_DEPTH {
                    self.session.emit(&view(found));
                }
            })))
        })
    }
}
