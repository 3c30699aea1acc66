//! The kinds of position in which games are given up or agreed, and how often they were.

use copychess_chess::Game;
use copychess_engine::{Limit, Query, analyse_afresh};
use copychess_games::PlayerGame;
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

/// The centipawns behind at which each degree of losing starts.
const DEFICITS: [i32; 4] = [250, 450, 700, 1000];
const LEVEL: i32 = 100;
const STAGES: usize = 4;
pub const PLIGHTS: usize = DEFICITS.len() + STAGES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plight {
    /// By a degree from 0 to 3.
    Losing(usize),
    /// At a [`stage`].
    Level(usize),
}

impl Plight {
    pub fn of(position: &Chess, standing: i32) -> Option<Self> {
        match DEFICITS.iter().rposition(|&deficit| -standing >= deficit) {
            Some(degree) => Some(Self::Losing(degree)),
            None => (standing.abs() <= LEVEL).then(|| Self::Level(stage(position))),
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

/// Centipawns for `side`. One node still plays out every move's captures.
pub fn standing(position: &Chess, side: Color, nodes: u64) -> Option<i32> {
    let query = Query {
        start: position,
        moves: &[],
        limit: Limit::nodes(nodes),
        lines: 1,
    };
    let score = analyse_afresh(&query).first()?.score.clamped();
    Some(if position.turn() == side {
        score
    } else {
        -score
    })
}

/// For each plight, the turns spent in it, and the games that ended there by choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub turns: [f32; PLIGHTS],
    pub endings: [f32; PLIGHTS],
}

impl Record {
    pub fn add(&mut self, PlayerGame { game, side }: &PlayerGame) {
        let Outcome::Known(outcome) = game.outcome() else {
            return;
        };
        if game.plies_chosen_by(*side).len() == 0 {
            return;
        }
        let plight = |position: &Chess| Plight::of(position, standing(position, *side, 1)?);
        let chosen = game.positions().skip(game.given_plies());
        let own_turns = chosen.filter(|(at, _)| at.turn() == *side);
        for plight in own_turns.filter_map(|(position, _)| plight(&position)) {
            self.turns[plight.index()] += 1.0;
        }
        let last = game.final_position();
        let ending = match outcome {
            _ if !ended_by_choice(game) => None,
            KnownOutcome::Draw => Some(Plight::Level(stage(&last))),
            KnownOutcome::Decisive { winner } if winner == *side => None,
            KnownOutcome::Decisive { .. } => {
                plight(&last).filter(|plight| matches!(plight, Plight::Losing(_)))
            }
        };
        if let Some(plight) = ending {
            self.turns[plight.index()] += 1.0;
            self.endings[plight.index()] += 1.0;
        }
    }
}

fn ended_by_choice(game: &Game) -> bool {
    // Chess.com's tag starts with the winner's name, which could hold any of these words.
    let reason = game.tags.get("Termination").unwrap_or_default();
    let reason = reason
        .rsplit(" won")
        .next()
        .unwrap_or(reason)
        .to_lowercase();
    let forced = ["time", "abandon", "infraction", "unterminated"];
    game.board_ending().is_none() && !forced.iter().any(|word| reason.contains(word))
}
