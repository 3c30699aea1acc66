//! Sound lines in which a player is likely to go wrong.

use copychess_engine::{Analyst, Limit, Query, Score};
use copychess_games::{Game, Ply};
use serde::Serialize;
use shakmaty::{Color, Move};
use ts_rs::TS;

use super::repertoire::Repertoire;
use crate::{
    Diagram, Habits,
    grading::{INACCURACY, MISTAKE, loss},
    habits::{Likely, weigh},
    judge::{Judged, Verdict},
    notation::{key, numbered, uci},
    replay::Replay,
};

/// How many positions with the player to move are looked into.
const POSITIONS: usize = 120;
const DEEPEST: usize = 20;
const SHOWN: usize = 4;
const EXPLORING_NODES: u64 = 4_000;
const CONFIRMING_NODES: u64 = 30_000;
/// A move of ours is sound if it loses under this many points, and leaves these winning chances.
const SLACK: f32 = 4.0;
const PLAYABLE: f32 = 42.0;
/// A player who errs less often than this in a position has not fallen into a trap.
const LEAST_CHANCE: f32 = 0.1;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Trap {
    /// The player's likeliest error; its source is the line that leads there.
    pub diagram: Diagram,
    /// That line from the start, without the error.
    pub moves: Vec<String>,
    /// The chance that the player goes down the line.
    pub reach: f32,
    /// The chance that they then make a mistake or worse.
    pub errs: f32,
    /// The win-percent points that those errors lose on average.
    pub cost: f32,
    /// How many of their games reached the position.
    pub games: usize,
}

impl Trap {
    fn worth(&self) -> f32 {
        self.reach * self.errs * self.cost
    }
}

#[derive(Clone)]
struct Route {
    game: Game,
    reach: f32,
    /// How soon to look into it: its reach, less for each second-choice move of ours.
    promise: f32,
}

impl Route {
    fn then(&self, mv: Move, probability: f32, promise: f32) -> Self {
        let mut game = self.game.clone();
        game.plies.push(Ply::new(mv));
        Self {
            game,
            reach: self.reach * probability,
            promise: self.promise * promise,
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.game.plies.iter().map(|ply| ply.mv).collect()
    }
}

pub(super) struct Hunt<'a> {
    pub analyst: &'a mut Analyst,
    pub habits: &'a dyn Habits,
    pub repertoire: &'a Repertoire,
    /// The player's.
    pub side: Color,
}

impl Hunt<'_> {
    /// Explores the likeliest lines with short searches, then confirms the best with long ones.
    pub fn traps(&mut self) -> Vec<Trap> {
        let start = Route {
            game: Game::default(),
            reach: 1.0,
            promise: 1.0,
        };
        let mut open = if self.side.is_white() {
            vec![start]
        } else {
            self.sound_moves(&start)
        };
        let (mut seen, mut suspects) = (Vec::new(), Vec::new());
        while seen.len() < POSITIONS {
            open.sort_by(|a, b| a.promise.total_cmp(&b.promise));
            let Some(route) = open.pop() else { break };
            let key = key(&route.game.final_position());
            if seen.contains(&key) {
                continue;
            }
            seen.push(key);
            let (errors, rest) = self.choices(&route, EXPLORING_NODES);
            for (likely, _) in rest
                .into_iter()
                .filter(|_| route.game.plies.len() + 2 <= DEEPEST)
            {
                open.extend(self.sound_moves(&route.then(
                    likely.mv,
                    likely.probability,
                    likely.probability,
                )));
            }
            suspects.push((route.reach * expected_loss(&errors), route));
        }
        suspects.retain(|&(worth, _)| worth > 0.0);
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut traps: Vec<_> = suspects
            .iter()
            .take(3 * SHOWN)
            .filter_map(|(_, route)| self.confirm(route))
            .collect();
        traps.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        traps.truncate(SHOWN);
        traps
    }

    /// The player's likely moves with their losses: the mistakes, and the rest.
    fn choices(&mut self, route: &Route, nodes: u64) -> (Vec<Choice>, Vec<Choice>) {
        let likely = weigh(
            self.analyst,
            &route.game,
            &self.habits.odds(&route.game),
            nodes,
        );
        let best = Verdict::of(self.analyst, &route.game.start, &route.moves(), nodes).score;
        let choices = likely.into_iter().map(|likely| {
            let loss = loss(best, likely.score);
            (likely, loss)
        });
        choices.partition(|&(_, loss)| loss >= MISTAKE)
    }

    /// The engine's two best moves for us, and those that the player has often faced, if sound.
    fn sound_moves(&mut self, route: &Route) -> Vec<Route> {
        let (start, moves) = (&route.game.start, route.moves());
        let lines = self.analyst.analyse(&Query {
            start,
            moves: &moves,
            limit: Limit::nodes(2 * EXPLORING_NODES),
            lines: 2,
        });
        let mut candidates: Vec<(Move, Score)> = lines
            .iter()
            .map(|line| (line.moves[0], line.score))
            .collect();
        let faced = self.repertoire.moves(key(&route.game.final_position()));
        for &(mv, _) in faced.iter().take(2) {
            if candidates.iter().all(|&(known, _)| known != mv) {
                let reply = Verdict::of(
                    self.analyst,
                    start,
                    &[moves.as_slice(), &[mv]].concat(),
                    EXPLORING_NODES,
                );
                candidates.push((mv, -reply.score));
            }
        }
        let sound = candidates.iter().filter(|&&(_, score)| {
            loss(lines[0].score, score) < SLACK && score.win_percent() >= PLAYABLE
        });
        // The model knows the player best where they have been before.
        let promise = |mv| {
            if faced.iter().take(2).any(|&(known, _)| known == mv) {
                1.0
            } else {
                0.6
            }
        };
        sound
            .map(|&(mv, _)| route.then(mv, 1.0, promise(mv)))
            .collect()
    }

    fn confirm(&mut self, route: &Route) -> Option<Trap> {
        let (errors, _) = self.choices(route, CONFIRMING_NODES);
        let errs: f32 = errors.iter().map(|(likely, _)| likely.probability).sum();
        let (likeliest, _) = errors.first().filter(|_| errs >= LEAST_CHANCE)?;
        let sprung = route.then(likeliest.mv, 1.0, 1.0).game;
        let (replay, moves) = (Replay::new(&sprung), route.moves());
        let judged = Judged::at(self.analyst, &replay, moves.len(), CONFIRMING_NODES);
        let sound =
            |ply| Judged::at(self.analyst, &replay, ply, CONFIRMING_NODES / 2).loss() < INACCURACY;
        (judged.loss() >= MISTAKE && replay.plies_of(!self.side).all(sound)).then(|| Trap {
            diagram: judged.diagram(numbered(&sprung.start, &moves)),
            moves: moves.into_iter().map(uci).collect(),
            reach: route.reach,
            errs,
            cost: expected_loss(&errors) / errs,
            games: self.repertoire.games_at(key(&judged.position)),
        })
    }
}

/// A likely move, and the points that it loses.
type Choice = (Likely, f32);

fn expected_loss(choices: &[Choice]) -> f32 {
    choices
        .iter()
        .map(|(likely, loss)| likely.probability * loss)
        .sum()
}
