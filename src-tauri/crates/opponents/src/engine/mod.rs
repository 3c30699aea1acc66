//! An engine as an opponent, at a chosen level.
//!
//! The level weakens the engine's listed lines, and human mode and the style choose among those.
//! Stockfish's own `UCI_Elo` would not do: it leaves the lines at full strength.

mod selection;

use std::{
    ops::RangeInclusive,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use copychess_chess::Game;
use copychess_engine::{Engine, Query, Score, budget, find_stockfish};
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};
use shakmaty::Move;
use ts_rs::TS;

use self::selection::Candidate;
pub use self::selection::PlayingStyle;
use crate::technique;

pub const ENGINE_LEVELS: RangeInclusive<u8> = 1..=10;

struct Level {
    nodes: u64,
    /// The standard deviation of the error added to each line's centipawns.
    blur: f32,
    lines: usize,
    /// That of the typical player who is about as strong.
    rating: u16,
}

const fn level(nodes: u64, blur: f32, lines: usize, rating: u16) -> Level {
    Level {
        nodes,
        blur,
        lines,
        rating,
    }
}

const LEVELS: [Level; 10] = [
    level(400, 290.0, 18, 600),
    level(500, 180.0, 14, 1000),
    level(600, 130.0, 10, 1250),
    level(800, 95.0, 8, 1450),
    level(1_000, 68.0, 7, 1600),
    level(1_500, 47.0, 5, 1800),
    level(2_500, 33.0, 4, 2250),
    level(3_000, 27.0, 4, 2350),
    level(12_000, 12.0, 4, 2800),
    level(100_000, 0.0, 4, 3350),
];

/// Past this lead the blur is dropped, or a won game would never be finished.
const WON: i32 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EngineProgram {
    BuiltIn,
    Stockfish,
    /// The UCI engine that the account has chosen.
    Chosen,
}

/// Stored as part of an opponent's description, so its fields keep their names and order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct EngineSettings {
    pub program: EngineProgram,
    /// From 1 to 10.
    pub level: u8,
    /// Draws among the best four moves, as a person might.
    pub human: bool,
    pub style: PlayingStyle,
}

impl Default for EngineSettings {
    fn default() -> Self {
        Self {
            program: EngineProgram::BuiltIn,
            level: *ENGINE_LEVELS.end(),
            human: false,
            style: PlayingStyle::Balanced,
        }
    }
}

impl EngineSettings {
    fn level(self) -> &'static Level {
        &LEVELS[usize::from(self.level).clamp(1, LEVELS.len()) - 1]
    }

    fn wants_stockfish(self) -> bool {
        self.program == EngineProgram::Stockfish
    }

    /// On the common scale, by matches with the built-in engine.
    pub fn rating(self) -> u16 {
        self.level().rating
    }
}

pub(crate) struct EnginePlayer {
    settings: EngineSettings,
    external: Option<Mutex<Engine>>,
}

impl EnginePlayer {
    pub fn new(settings: EngineSettings, program: Option<PathBuf>) -> Self {
        let program = program.or_else(|| settings.wants_stockfish().then(find_stockfish).flatten());
        Self {
            settings,
            external: program.map(|program| Mutex::new(Engine::uci(&program))),
        }
    }

    fn external(&self) -> Option<MutexGuard<'_, Engine>> {
        let locked = self.external.as_ref()?.lock();
        Some(locked.unwrap_or_else(PoisonError::into_inner))
    }

    pub fn name(&self) -> String {
        let working = self.external().filter(|engine| engine.failure().is_none());
        let engine = working.as_ref().map_or("Engine", |engine| engine.name());
        format!("{engine} level {}", self.settings.level)
    }

    pub fn problem(&self) -> Option<String> {
        let cause = match self.external() {
            Some(engine) => engine.failure()?.to_string(),
            None if self.settings.wants_stockfish() => "Stockfish is not installed".into(),
            None => return None,
        };
        Some(format!("The built-in engine is playing, as {cause}."))
    }

    pub fn choose(&self, so_far: &Game, query: &Query<'_>, rng: &mut impl Rng) -> Option<Move> {
        let level = self.settings.level();
        let finishes = technique::is_mopping_up(&so_far.final_position())
            && technique::comes_to_mind(level.rating, rng);
        let query = if finishes {
            query.with_nodes(level.nodes.max(budget::CHECK))
        } else {
            query.with_nodes(level.nodes).with_lines(level.lines)
        };
        let lines = match self.external() {
            Some(mut engine) => {
                engine.clear_hash();
                engine.analyse(&query)
            }
            None => Engine::built_in().analyse(&query),
        };
        let best = lines.first()?;
        if best.score.clamped() >= WON || matches!(best.score, Score::Mated(_)) {
            return Some(best.moves[0]);
        }
        let mut candidates: Vec<_> = lines
            .iter()
            .filter_map(|line| {
                let Score::Centipawns(score) = line.score else {
                    return None;
                };
                let error = level.blur * rng.sample::<f32, _>(StandardNormal);
                Some(Candidate {
                    mv: line.moves[0],
                    score: score.saturating_add(error as i32),
                })
            })
            .collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score));
        selection::choose(so_far, &candidates, self.settings, rng)
    }
}
