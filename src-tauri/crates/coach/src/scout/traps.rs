//! Sound lines in which a player is likely to go wrong.

use std::{collections::HashSet, fmt};

use copychess_chess::{Game, Ply, PositionKey, uci_of};
use copychess_engine::{Engine, Limit, Query, Score, budget};
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};
use ts_rs::TS;

use super::openings::Openings;
use crate::{
    Cancelled, Diagram, OnProgress, Policy, Repertoire,
    grading::{INACCURACY, MISTAKE, loss},
    judge::{Evaluation, Judged},
    likely::{Likely, weigh},
    notation::{chance, counted, numbered},
    replay::Replay,
    theory,
    workers::{par_map_built_in, part},
};

/// Positions are looked into in waves, each of the most promising so far.
const WAVES: usize = 26;
const WAVE: usize = 8;
const DEEPEST: usize = 20;
const CONFIRMED: usize = 12;
const SHOWN: usize = 4;
/// The share of the work that exploring is.
const EXPLORING: f32 = 0.55;
/// A move of ours is sound if it loses under this many points, and leaves these winning chances.
const SLACK: f32 = 4.0;
const PLAYABLE: f32 = 42.0;
/// A player who errs less often than this in a position has not fallen into a trap.
const MIN_CHANCE: f32 = 0.1;
/// How much a line counts that needs a move from outside the repertoire.
const STRAYING: f32 = 0.3;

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
    /// The one move of the trapper's that their repertoire does not have.
    pub stray: Option<String>,
}

impl Trap {
    fn worth(&self) -> f32 {
        self.reach * self.errs * self.cost * self.stray.as_ref().map_or(1.0, |_| STRAYING)
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reach, errs, games) = (
            chance(self.reach),
            chance(self.errs),
            counted(self.games, "game"),
        );
        writeln!(f, "  {}", self.diagram.source)?;
        writeln!(
            f,
            "    Gets here {reach} of the time ({games}), then errs {errs}, for {:.0}% in winning chances.",
            self.cost
        )?;
        writeln!(f, "    {}? {}", self.diagram.played.text, self.diagram.why)
    }
}

#[derive(Clone)]
struct Route {
    game: Game,
    reach: f32,
    /// How soon to look into it: its reach, less for each unfamiliar move of ours.
    promise: f32,
    stray: Option<String>,
}

impl Route {
    fn then(&self, mv: Move, probability: f32, promise: f32) -> Self {
        let mut game = self.game.clone();
        game.plies.push(Ply::new(mv));
        Self {
            game,
            reach: self.reach * probability,
            promise: self.promise * promise,
            stray: self.stray.clone(),
        }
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

pub(crate) struct TrapSearch<'a> {
    pub model: &'a dyn Policy,
    pub openings: &'a Openings,
    /// The player's.
    pub side: Color,
    /// Our own, which is kept to but for one move.
    pub against: Option<&'a Repertoire>,
}

impl TrapSearch<'_> {
    /// Explores the likeliest lines with short searches, then confirms the best with long ones.
    pub fn traps(&self, on_progress: OnProgress<'_>) -> Result<Vec<Trap>, Cancelled> {
        let suspects = self.explore(&mut part(on_progress, 0.0, EXPLORING))?;
        let confirm = |engine: &mut Engine, route: &Route| self.confirm(engine, route);
        let confirmed =
            par_map_built_in(&suspects, confirm, &mut part(on_progress, EXPLORING, 1.0))?;
        let mut traps: Vec<Trap> = confirmed.into_iter().flatten().collect();
        traps.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        traps.truncate(SHOWN);
        Ok(traps)
    }

    /// The routes at whose end the player stands to lose most.
    fn explore(&self, on_progress: OnProgress<'_>) -> Result<Vec<Route>, Cancelled> {
        let mut open = vec![Route {
            game: Game::default(),
            reach: 1.0,
            promise: 1.0,
            stray: None,
        }];
        let (mut seen, mut suspects) = (HashSet::new(), Vec::new());
        for wave in 0..WAVES {
            open.sort_by(|a, b| a.promise.total_cmp(&b.promise));
            let unseen = std::iter::from_fn(|| open.pop())
                .filter(|route| seen.insert(PositionKey::of(&route.game.final_position())));
            let routes: Vec<Route> = unseen.take(WAVE).collect();
            let [from, to] = [wave, wave + 1].map(|wave| wave as f32 / WAVES as f32);
            let found = par_map_built_in(
                &routes,
                |engine, route| self.look_into(engine, route),
                &mut part(on_progress, from, to),
            )?;
            for (route, (loss, onward)) in routes.into_iter().zip(found) {
                open.extend(
                    onward
                        .into_iter()
                        .filter(|next| next.game.plies.len() <= DEEPEST),
                );
                suspects.extend((loss > 0.0).then_some((route.reach * loss, route)));
            }
        }
        suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(suspects
            .into_iter()
            .take(CONFIRMED)
            .map(|(_, route)| route)
            .collect())
    }

    /// What the player is expected to lose at the end of `route`, and the ways on from there.
    fn look_into(&self, engine: &mut Engine, route: &Route) -> (f32, Vec<Route>) {
        let position = route.game.final_position();
        if position.turn() != self.side {
            return (0.0, self.own_moves(engine, route, &position));
        }
        let (errors, rest) = self.choices(engine, route, budget::PROBE);
        let onward = rest
            .iter()
            .map(|(likely, _)| route.then(likely.mv, likely.probability, likely.probability));
        (expected_loss(&errors), onward.collect())
    }

    fn own_moves(&self, engine: &mut Engine, route: &Route, position: &Chess) -> Vec<Route> {
        let Some(repertoire) = self.against else {
            return self.sound_moves(engine, route);
        };
        let prepared = Vec::from_iter(repertoire.moves(position));
        let mut onward = Vec::from_iter(prepared.iter().map(|&mv| route.then(mv, 1.0, 1.0)));
        if route.stray.is_none() {
            for mut other in self.sound_moves(engine, route) {
                let mv = other.game.plies[route.game.plies.len()].mv;
                other.promise *= if prepared.is_empty() { 1.0 } else { STRAYING };
                other.stray = Some(numbered(position, &[mv]));
                onward.extend((!prepared.contains(&mv)).then_some(other));
            }
        }
        onward
    }

    /// The player's likely moves with their losses: the mistakes, and the rest.
    fn choices(
        &self,
        engine: &mut Engine,
        route: &Route,
        nodes: u64,
    ) -> (Vec<Choice>, Vec<Choice>) {
        let odds = self.model.policy_in_play(&route.game);
        let likely = weigh(engine, &route.game, &odds, nodes);
        let best = Evaluation::of(engine, &route.game.start, &route.game.moves(), nodes).score;
        let choices = likely.into_iter().map(|likely| {
            let loss = loss(best, likely.score);
            let is_theory = theory::excuses(&route.game.final_position(), likely.mv, loss);
            (likely, if is_theory { 0.0 } else { loss })
        });
        choices.partition(|&(_, loss)| loss >= MISTAKE)
    }

    /// The engine's two best moves for us, and the two that the player has faced most, if sound.
    fn sound_moves(&self, engine: &mut Engine, route: &Route) -> Vec<Route> {
        let (start, moves) = (&route.game.start, route.game.moves());
        let lines = engine
            .analyse(&Query::new(start, &moves, Limit::nodes(2 * budget::PROBE)).with_lines(2));
        let mut candidates: Vec<(Move, Score)> = lines
            .iter()
            .map(|line| (line.moves[0], line.score))
            .collect();
        let faced = self
            .openings
            .moves(PositionKey::of(&route.game.final_position()));
        let familiar: Vec<Move> = faced.iter().take(2).map(|&(mv, _)| mv).collect();
        for &mv in &familiar {
            if candidates.iter().all(|&(known, _)| known != mv) {
                let reply = Evaluation::of(
                    engine,
                    start,
                    &[moves.as_slice(), &[mv]].concat(),
                    budget::PROBE,
                );
                candidates.push((mv, -reply.score));
            }
        }
        let sound = candidates.iter().filter(|&&(_, score)| {
            loss(lines[0].score, score) < SLACK && score.win_percent() >= PLAYABLE
        });
        // The model knows the player best where they have been before.
        let promise = |mv| if familiar.contains(&mv) { 1.0 } else { 0.5 };
        sound
            .map(|&(mv, _)| route.then(mv, 1.0, promise(mv)))
            .collect()
    }

    fn confirm(&self, engine: &mut Engine, route: &Route) -> Option<Trap> {
        let (errors, _) = self.choices(engine, route, budget::CHECK);
        let errs: f32 = errors.iter().map(|(likely, _)| likely.probability).sum();
        let (likeliest, _) = errors.first().filter(|_| errs >= MIN_CHANCE)?;
        let sprung = route.then(likeliest.mv, 1.0, 1.0).game;
        let (replay, moves) = (Replay::new(&sprung), route.game.moves());
        let judged = Judged::proven(engine, &replay, moves.len())?;
        let sound = |ply| Judged::at(engine, &replay, ply, budget::CHECK).loss() < INACCURACY;
        replay.plies_of(!self.side).all(sound).then(|| Trap {
            diagram: judged.diagram(numbered(&sprung.start, &moves)),
            moves: moves.into_iter().map(uci_of).collect(),
            stray: route.stray.clone(),
            reach: route.reach,
            errs,
            cost: expected_loss(&errors) / errs,
            games: self.openings.games_at(PositionKey::of(&judged.position)),
        })
    }
}
