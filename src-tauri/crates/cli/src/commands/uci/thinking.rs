//! Answering one `go`.

use std::{
    io,
    time::{Duration, Instant},
};

use copychess_chess::Game;
use copychess_engine::{Engine, Iteration, Limit, Query, budget};
use copychess_opponents::{Constraints, Player};
use rand::rngs::StdRng;
use shakmaty::{Move, Position};

use super::{
    inbox::{Inbox, Interruption},
    options::Options,
    output,
    request::Go,
};

pub struct Turn<'a> {
    pub game: &'a Game,
    pub options: &'a Options,
    pub analyst: &'a mut Engine,
    pub inbox: &'a mut Inbox,
}

impl Turn<'_> {
    /// The analyst's best line; empty if there is no legal move.
    pub fn analyse(&mut self, go: &mut Go) -> io::Result<Vec<Move>> {
        let mut limit = Limit::NONE;
        if !go.is_pondering {
            if let Some(left) = self.time_left(go).filter(|_| !go.is_infinite) {
                let increment = go.increment[self.game.final_position().turn()];
                limit = Limit::clock(left, increment, go.moves_to_go);
            }
            limit = limit.within(go.move_time);
            (limit.nodes, limit.depth) = (go.nodes, go.depth);
        }
        let (only, is_endless) = (self.search_moves(go), limit == Limit::NONE);
        let stops = |interruption| is_endless || interruption != Interruption::Abandoned;
        let best = self.search(limit, &only, None, stops)?;
        if go.is_open_ended() {
            self.inbox.wait(None)?;
        }
        if go.is_pondering && self.inbox.interruption()? == Some(Interruption::PonderHit) {
            self.inbox.take_ponder_hit();
            go.is_pondering = false;
            return self.analyse(go);
        }
        Ok(best)
    }

    /// An opponent's move, after their pause.
    pub fn play(&mut self, player: &Player, go: &Go, rng: &mut StdRng) -> io::Result<Option<Move>> {
        let (asked, game, only) = (Instant::now(), self.game, self.search_moves(go));
        let own_time = self.time_left(go);
        // The first move has no clock reading before it.
        let haste = [
            go.move_time.map(|time| time * 3 / 4),
            own_time.map(|left| left / 40),
        ];
        let time = haste.into_iter().flatten().min();
        // A script that ends in `quit` still gets the move that its seed gives.
        let stops = |interruption| interruption == Interruption::Stop;
        let choice = self.inbox.during(stops, |stop| {
            let (only, stop) = (&only[..], Some(stop));
            player.choose_within(game, Constraints { time, only, stop }, rng)
        })?;
        let Some(choice) = choice else {
            return Ok(None);
        };
        let mut shown = vec![choice.mv];
        if self.options.lines > 1 {
            let likeliest = player
                .imitator()
                .policy(game)
                .into_iter()
                .map(|entry| entry.mv);
            let others =
                likeliest.filter(|mv| *mv != choice.mv && (only.is_empty() || only.contains(mv)));
            shown.extend(others.take(self.options.lines - 1));
        }
        if go.is_infinite {
            self.search(Limit::NONE, &shown, Some(choice.mv), |_| true)?;
        } else {
            let limit = Limit::nodes(budget::PROBE).within(time.map(|time| time / 5));
            self.search(limit, &shown, Some(choice.mv), stops)?;
        }
        let limits = [
            go.move_time.map(|time| time * 9 / 10),
            own_time.map(|left| left / 10),
            (go.nodes.is_some() || go.depth.is_some()).then_some(Duration::ZERO),
        ];
        let pause = limits
            .into_iter()
            .flatten()
            .fold(choice.pause, Duration::min);
        self.inbox
            .wait((!go.is_open_ended()).then(|| asked + pause))?;
        Ok(Some(choice.mv))
    }

    fn time_left(&self, go: &Go) -> Option<Duration> {
        let left = go.time_left[self.game.final_position().turn()]?;
        Some(left.saturating_sub(self.options.overhead))
    }

    fn search_moves(&self, go: &Go) -> Vec<Move> {
        let position = self.game.final_position();
        let legal = go.search_moves.iter().map(|uci| uci.to_move(&position));
        legal.flatten().collect()
    }

    /// Prints its lines as it goes, with that of a `chosen` move first, and returns the first.
    fn search(
        &mut self,
        limit: Limit,
        only: &[Move],
        chosen: Option<Move>,
        stops: impl Fn(Interruption) -> bool,
    ) -> io::Result<Vec<Move>> {
        let (started, options, moves) = (Instant::now(), self.options, self.game.moves());
        let print = |iteration: &Iteration| {
            let mut iteration = iteration.clone();
            iteration
                .lines
                .sort_by_key(|line| Some(line.moves[0]) != chosen);
            output::lines(&iteration, started, options.shows_wdl)?;
            Ok(iteration
                .lines
                .into_iter()
                .next()
                .map(|line| line.moves)
                .unwrap_or_default())
        };
        // An opponent's short search is only there to give the move a score.
        let shows_each_depth = chosen.is_none() || limit == Limit::NONE;
        self.inbox.during(stops, |stop| {
            let query = Query {
                only,
                stop: Some(stop),
                ..Query::new(&self.game.start, &moves, limit).with_lines(options.lines)
            };
            let mut printed = Iteration::default();
            let last = self.analyst.deepen(&query, |iteration| {
                if shows_each_depth && print(iteration).is_ok() {
                    printed.clone_from(iteration);
                }
            });
            match printed.lines.first() {
                Some(best) if printed == last => Ok(best.moves.clone()),
                _ => print(&last),
            }
        })?
    }
}
