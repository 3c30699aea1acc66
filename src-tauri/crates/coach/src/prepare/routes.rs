//! Where a game is likely to go, if one side keeps to a repertoire.

use std::collections::HashMap;

use copychess_chess::{Game, Ply, PositionKey};
use rayon::prelude::*;
use shakmaty::{Move, Position};

use super::Repertoire;
use crate::Policy;

/// The rival's model is asked about so many positions at most, the likeliest first, in waves.
const WAVES: usize = 32;
const WAVE: usize = 4;
/// Less likely lines are left out.
const MIN_PROBABILITY: f32 = 0.002;

/// A line from the start to the end of the repertoire, and the chance that the rival goes down it.
#[derive(Clone)]
pub struct Route {
    pub game: Game,
    pub probability: f32,
}

impl Route {
    fn repeats(&self) -> bool {
        let key = PositionKey::of(&self.game.final_position());
        (self.game.positions()).any(|(earlier, _)| PositionKey::of(&earlier) == key)
    }
}

impl Repertoire {
    /// The likeliest first. Only the main move is played where there are several, so they exclude each
    /// other. Those that end in one position are one, by the likeliest order of moves.
    pub fn routes(&self, rival: &dyn Policy) -> Vec<Route> {
        self.routes_after(Game::default(), rival, WAVES)
    }

    pub(super) fn routes_after(&self, game: Game, rival: &dyn Policy, waves: usize) -> Vec<Route> {
        let mut routes = Vec::<Route>::new();
        let mut places = HashMap::new();
        for route in self.every_order(game, rival, waves) {
            let place = *places
                .entry(PositionKey::of(&route.game.final_position()))
                .or_insert(routes.len());
            match routes.get_mut(place) {
                Some(same) => same.probability += route.probability,
                None => routes.push(route),
            }
        }
        routes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        routes
    }

    fn every_order(&self, game: Game, rival: &dyn Policy, waves: usize) -> Vec<Route> {
        let (mut open, mut ended) = (Vec::new(), Vec::new());
        let mut answer = |mut route: Route, open: &mut Vec<Route>| {
            let position = route.game.final_position();
            if position.turn() == self.side {
                route
                    .game
                    .plies
                    .extend(self.main_move(&position).map(Ply::new));
            }
            let position = route.game.final_position();
            if position.turn() != self.side && self.goes_on(&position) && !route.repeats() {
                open.push(route);
            } else if !route.game.plies.is_empty() {
                ended.push(route);
            }
        };
        let start = Route {
            game,
            probability: 1.0,
        };
        answer(start, &mut open);
        for _ in 0..waves {
            open.sort_by(|a, b| a.probability.total_cmp(&b.probability));
            let wave = open.split_off(open.len().saturating_sub(WAVE));
            let policies: Vec<_> = wave
                .par_iter()
                .map(|route| rival.policy(&route.game))
                .collect();
            for (route, policy) in wave.iter().zip(policies) {
                for (mv, odds) in policy
                    .into_iter()
                    .filter(|&(_, odds)| route.probability * odds >= MIN_PROBABILITY)
                {
                    let mut next = route.clone();
                    next.game.plies.push(Ply::new(mv));
                    next.probability *= odds;
                    answer(next, &mut open);
                }
            }
        }
        ended.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        ended
    }

    /// The positions in which the player will need a move of theirs, each with the likeliest moves
    /// that lead there and the chance of getting there by any.
    pub fn needs(&self, rival: &dyn Policy) -> HashMap<PositionKey, (Vec<Move>, f32)> {
        let mut needs = HashMap::new();
        for Route { game, probability } in self.every_order(Game::default(), rival, WAVES) {
            for (ply, (position, _)) in game
                .positions()
                .enumerate()
                .filter(|(_, (at, _))| at.turn() == self.side)
            {
                let need = needs.entry(PositionKey::of(&position));
                need.or_insert_with(|| (game.moves()[..ply].to_vec(), 0.0))
                    .1 += probability;
            }
        }
        needs
    }
}
