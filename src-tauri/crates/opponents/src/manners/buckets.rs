//! The buckets of evaluation in which games are given up or agreed, and how often they were.

use copychess_chess::Game;
use copychess_engine::{Engine, Score};
use copychess_games::{PlayerGame, prelude::*};
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

/// The centipawns behind at which each degree of losing starts.
const DEFICITS: [i32; 4] = [250, 450, 700, 1000];
const LEVEL: i32 = 100;
const STAGES: usize = 4;
pub const BUCKETS: usize = DEFICITS.len() + STAGES;
/// The usual rates count as this many endings.
const TRUST: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvalBucket {
    /// By a degree from 0 to 3.
    Losing(usize),
    /// At a [`stage`].
    Level(usize),
}

impl EvalBucket {
    pub fn of(position: &Chess, eval: i32) -> Option<Self> {
        match DEFICITS.iter().rposition(|&deficit| -eval >= deficit) {
            Some(degree) => Some(Self::Losing(degree)),
            None => (eval.abs() <= LEVEL).then(|| Self::Level(stage(position))),
        }
    }

    pub fn index(self) -> usize {
        match self {
            Self::Losing(degree) => degree,
            Self::Level(stage) => DEFICITS.len() + stage,
        }
    }
}

/// The opening, the middlegame, a long game, or an ending with little left.
pub fn stage(position: &Chess) -> usize {
    match position.fullmoves().get() {
        _ if position.board().occupied().count() <= 8 => 3,
        ..15 => 0,
        15..30 => 1,
        30.. => 2,
    }
}

/// Centipawns for `side`, from a `score` for the side to move.
pub fn for_side(position: &Chess, side: Color, score: Score) -> i32 {
    if position.turn() == side {
        score
    } else {
        -score
    }
    .clamped()
}

/// For each bucket, the turns spent in it, and the games that ended there by choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct EndingCounts {
    pub turns: [f32; BUCKETS],
    pub endings: [f32; BUCKETS],
}

impl EndingCounts {
    /// The `usual` rates, moved toward these counts.
    pub fn rates(&self, usual: [f32; BUCKETS]) -> [f32; BUCKETS] {
        std::array::from_fn(|at| (self.endings[at] + TRUST) / (self.turns[at] + TRUST / usual[at]))
    }

    pub fn add(&mut self, PlayerGame { game, side }: &PlayerGame) {
        let Outcome::Known(outcome) = game.outcome() else {
            return;
        };
        if game.plies_chosen_by(*side).len() == 0 || game.is_cut_short() {
            return;
        }
        let mut engine = Engine::built_in();
        let mut bucket = |position: &Chess| {
            EvalBucket::of(
                position,
                for_side(position, *side, engine.quiescence_eval(position)),
            )
        };
        let chosen = game.positions().skip(game.given_plies());
        let own_turns = chosen.filter(|(at, _)| at.turn() == *side);
        for bucket in own_turns.filter_map(|(position, _)| bucket(&position)) {
            self.turns[bucket.index()] += 1.0;
        }
        let last = game.final_position();
        let ending = match outcome {
            _ if !ended_by_choice(game) => None,
            KnownOutcome::Draw => Some(EvalBucket::Level(stage(&last))),
            KnownOutcome::Decisive { winner } if winner == *side => None,
            KnownOutcome::Decisive { .. } => {
                bucket(&last).filter(|bucket| matches!(bucket, EvalBucket::Losing(_)))
            }
        };
        if let Some(bucket) = ending {
            self.turns[bucket.index()] += 1.0;
            self.endings[bucket.index()] += 1.0;
        }
    }
}

fn ended_by_choice(game: &Game) -> bool {
    let reason = game.termination();
    let forced = ["time", "abandon", "infraction", "unterminated"];
    game.board_ending().is_none() && !forced.iter().any(|word| reason.contains(word))
}
