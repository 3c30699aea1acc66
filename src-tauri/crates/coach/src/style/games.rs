//! Traits that are read from a game's course and clock.

use std::{collections::HashMap, time::Duration};

use copychess_chess::PositionKey;
use copychess_engine::material::balance;
use copychess_games::prelude::*;
use shakmaty::{Color, Move, Position};

use super::tally::Tally;
use crate::{replay::Replay, results::points};

/// A lead of this many pawns, held for this many plies, should win.
const DECISIVE_LEAD: i32 = 3;
const LEAD_HELD_FOR: usize = 6;
const OPENING_MOVES: usize = 15;
const REPERTOIRE_MOVES: usize = 6;

/// The first position from which `side` holds a decisive lead in material.
pub(super) fn lead_from(replay: &Replay<'_>, side: Color) -> Option<usize> {
    let leads = |position: &shakmaty::Chess| balance(position.board(), side) >= DECISIVE_LEAD;
    replay
        .positions
        .windows(LEAD_HELD_FOR)
        .position(|held| held.iter().all(leads))
}

/// The points that `side` scored after `leader` had a decisive lead.
fn score_after_lead(replay: &Replay<'_>, side: Color, leader: Color) -> Option<Tally> {
    let points = points(replay.game.outcome(), side)?;
    let from = lead_from(replay, leader)?;
    Some(Tally::one(
        points,
        replay.plies_of(side).find(|&ply| ply >= from)?,
    ))
}

pub(super) fn converting(replay: &Replay<'_>, side: Color) -> Option<Tally> {
    score_after_lead(replay, side, side)
}

pub(super) fn defending(replay: &Replay<'_>, side: Color) -> Option<Tally> {
    score_after_lead(replay, side, !side)
}

pub(super) fn playing_on(replay: &Replay<'_>, side: Color) -> Option<Tally> {
    let lost = replay.game.outcome().winner() == Some(!side) && !replay.game.is_cut_short();
    let mated = replay.positions.last()?.is_checkmate();
    lost.then_some(Tally::one(f32::from(mated), replay.plies_of(side).last()?))
}

/// Each of `side`'s plies that has a clock reading, with the time left.
fn clocks<'a>(replay: &'a Replay<'_>, side: Color) -> impl Iterator<Item = (usize, Duration)> + 'a {
    replay
        .plies_of(side)
        .map_while(|ply| Some((ply, replay.game.plies[ply].clock?)))
}

pub(super) fn opening_time(replay: &Replay<'_>, side: Color) -> Option<Tally> {
    // Given moves took none of the player's time.
    let control = (replay.game.time_control_of(side)).filter(|_| replay.game.given_plies() == 0)?;
    let (ply, left) = clocks(replay, side).nth(OPENING_MOVES - 1)?;
    let given =
        control.initial.as_secs_f32() + OPENING_MOVES as f32 * control.increment.as_secs_f32();
    (given > 0.0).then(|| Tally::one((1.0 - left.as_secs_f32() / given).max(0.0), ply))
}

pub(super) fn time_trouble(replay: &Replay<'_>, side: Color) -> Option<Tally> {
    let short = replay.game.time_control_of(side)?.initial / 10;
    Some(
        clocks(replay, side)
            .map(|(ply, left)| Tally::one(f32::from(left < short), ply))
            .sum(),
    )
}

/// The move that a player last chose in each opening position.
#[derive(Default)]
pub(super) struct LastChoices(HashMap<PositionKey, Move>);

impl LastChoices {
    /// Counts the choices in this game that differ from last time, and remembers them.
    pub fn changes(&mut self, replay: &Replay<'_>, side: Color) -> Tally {
        let known = replay
            .plies_of(side)
            .take_while(|&ply| ply < 2 * REPERTOIRE_MOVES)
            .filter_map(|ply| {
                let last = self
                    .0
                    .insert(PositionKey::of(&replay.positions[ply]), replay.moves[ply])?;
                Some(Tally::one(f32::from(last != replay.moves[ply]), ply))
            });
        known.sum()
    }
}
