//! What to play: an answer where a repertoire has none, and the better of two where it has a choice.

use std::collections::HashMap;

use copychess_chess::{Game, Ply, PositionKey, uci_of};
use copychess_engine::{Engine, Score, budget};
use serde::Serialize;
use shakmaty::{Move, Position};
use ts_rs::TS;

use super::{PlanLine, Preparation, precedents::Precedents};
use crate::{
    Cancelled, NamedMove, grading::loss, judge::Evaluation, notation::counted, theory::crowd_moves,
    workers::par_map_built_in,
};

/// The crowd's move is suggested unless the engine thinks that it loses so many points.
const SLACK: f32 = 4.0;
const CROWD_MOVES: usize = 3;
const CROWD_GAMES: usize = 3;
/// A choice is weighed if the game gets there this often.
const MIN_REACH: f32 = 0.1;
const ALTERNATIVES: usize = 3;
/// How far each alternative is followed, and how many of its likeliest ends are searched.
const WAVES: usize = 6;
const ENDS: usize = 6;
/// One blunder of theirs must not decide an average.
const DECISIVE: i32 = 200;
/// Set by hand: the centipawns that each doubling of their experience of a move is taken to cost.
const EXPERIENCE: f32 = 8.0;
/// And those by which another move must be better for the main one to be given up.
const HABIT: f32 = 15.0;

#[derive(Clone, Serialize, TS)]
pub struct Answer {
    /// From the start, the answer included.
    pub moves: Vec<String>,
    pub played: NamedMove,
    /// Who suggests it, as a sentence.
    pub text: String,
}

pub(super) struct Alternative {
    pub mv: Move,
    /// For the player who prepares.
    pub expected: Score,
    /// The rival's games that have had it.
    pub seen: usize,
}

pub(super) struct Choice {
    pub before: Game,
    /// The best first.
    pub alternatives: Vec<Alternative>,
}

pub(super) fn then(game: &Game, mv: Move) -> Game {
    let mut game = game.clone();
    game.plies.push(Ply::new(mv));
    game
}

impl Answer {
    pub(super) fn at_end_of(game: &Game, engine: &mut Engine) -> Option<Self> {
        let position = game.final_position();
        let best = Evaluation::of(engine, &game.start, &game.moves(), budget::PROOF);
        let own = *best.line.first()?;
        let mut crowd = crowd_moves(&position)
            .into_iter()
            .take(CROWD_MOVES)
            .filter(|it| it.1 >= CROWD_GAMES);
        let sound = crowd.find(|&(mv, _)| {
            let mut reply =
                || Evaluation::of(engine, &game.start, &then(game, mv).moves(), budget::PROOF);
            mv == own || loss(best.score, -reply().score) < SLACK
        });
        let played = NamedMove::new(&position, sound.map_or(own, |(mv, _)| mv));
        let text = match sound {
            Some((mv, games)) => {
                let verdict = if mv == own {
                    "is the engine's choice too"
                } else {
                    "the engine finds it sound"
                };
                format!(
                    "{} was played in {}, and {verdict}.",
                    played.text,
                    counted(games, "tournament game")
                )
            }
            None => format!("The engine suggests {}.", played.text),
        };
        let moves = game
            .moves()
            .into_iter()
            .map(uci_of)
            .chain([played.uci.clone()])
            .collect();
        Some(Self {
            moves,
            played,
            text,
        })
    }
}

impl Preparation<'_> {
    /// The likeliest place on `lines` at which the repertoire has more than one move.
    pub(super) fn choice(
        &self,
        lines: &[PlanLine],
        precedents: &Precedents,
    ) -> Result<Option<Choice>, Cancelled> {
        let (repertoire, mut forks) = (self.repertoire, HashMap::new());
        for (place, line) in lines.iter().enumerate() {
            for (ply, (position, _)) in line.game.positions().enumerate() {
                if position.turn() == repertoire.side
                    && repertoire.moves(&position).nth(1).is_some()
                {
                    forks
                        .entry(PositionKey::of(&position))
                        .or_insert((0.0, ply, place))
                        .0 += line.probability;
                }
            }
        }
        let likeliest = forks
            .into_values()
            .filter(|it| it.0 >= MIN_REACH)
            .max_by(|a, b| f32::total_cmp(&a.0, &b.0).then(b.1.cmp(&a.1)));
        let Some((_, ply, place)) = likeliest else {
            return Ok(None);
        };
        let (before, mut alternatives) = (lines[place].game.beginning(ply), Vec::new());
        for mv in repertoire
            .moves(&before.final_position())
            .take(ALTERNATIVES)
        {
            let game = then(&before, mv);
            let seen = precedents.at(&game.final_position()).len();
            let mut ends = repertoire.routes_after(game, self.model, WAVES);
            ends.truncate(ENDS);
            let weighed = |engine: &mut Engine, end: &super::Route| {
                let score = Evaluation::of(
                    engine,
                    &end.game.start,
                    &end.game.moves(),
                    3 * budget::CHECK,
                )
                .score;
                let own = if end.game.final_position().turn() == repertoire.side {
                    score
                } else {
                    -score
                };
                end.probability * own.clamped().clamp(-DECISIVE, DECISIVE) as f32
            };
            let sum: f32 =
                par_map_built_in(&ends, weighed, &mut |_| std::ops::ControlFlow::Continue(()))?
                    .iter()
                    .sum();
            let reach: f32 = ends.iter().map(|end| end.probability).sum();
            alternatives.extend((reach > 0.0).then(|| Alternative {
                mv,
                seen,
                expected: Score::Centipawns((sum / reach) as i32),
            }));
        }
        let main = repertoire.main_move(&before.final_position());
        let worth = |it: &Alternative| {
            HABIT * f32::from(Some(it.mv) == main) + it.expected.clamped() as f32
                - EXPERIENCE * (1.0 + it.seen as f32).log2()
        };
        alternatives.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        Ok((alternatives.len() > 1).then_some(Choice {
            before,
            alternatives,
        }))
    }
}
