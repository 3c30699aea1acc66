//! The errors that a player makes again and again in the opening.

use std::cmp::Reverse;

use copychess_chess::{PositionKey, uci_of};
use copychess_engine::{Engine, budget};
use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::{Chess, Color};
use ts_rs::TS;

use super::openings::{MoveStats, Openings};
use crate::{
    Cancelled, Diagram, Grade, OnProgress, judge::Judged, notation::numbered, replay::Replay,
    workers::par_map_built_in,
};

/// How many of the commonest repeated moves are searched.
const SEARCHED: usize = 80;
const SHOWN: usize = 5;

#[derive(Clone, Debug, Serialize, TS)]
pub struct HabitualError {
    /// Its source is the line that leads to it.
    pub diagram: Diagram,
    /// From the start, the error included.
    pub moves: Vec<String>,
    pub grade: Grade,
    /// In win-percent points.
    pub loss: f32,
    /// How often it was played, in how many games that reached the position.
    pub times: usize,
    pub games: usize,
}

pub(super) fn habitual_errors(
    games: &[PlayerGame],
    openings: &Openings,
    side: Color,
    on_progress: OnProgress<'_>,
) -> Result<Vec<HabitualError>, Cancelled> {
    let is_ours = |record: &MoveStats| {
        games[record.latest.0].game.start == Chess::new()
            && Color::from_white(record.latest.1.is_multiple_of(2)) == side
    };
    let mut repeated: Vec<MoveStats> = openings.habits().filter(is_ours).collect();
    repeated.sort_by_key(|record| (Reverse(record.games), record.latest));
    repeated.truncate(SEARCHED);
    let search = |engine: &mut Engine, record: &MoveStats| {
        let (replay, ply) = (Replay::new(&games[record.latest.0].game), record.latest.1);
        let suspect = Judged::at(engine, &replay, ply, budget::PROBE)
            .grade()
            .is_error();
        let judged = suspect.then(|| Judged::proven(engine, &replay, ply))??;
        Some(HabitualError {
            diagram: judged.diagram(numbered(&replay.positions[0], &replay.moves[..=ply])),
            moves: replay.moves[..=ply].iter().copied().map(uci_of).collect(),
            grade: judged.grade(),
            loss: judged.loss(),
            times: record.games,
            games: openings.games_at(PositionKey::of(&judged.position)),
        })
    };
    let mut errors: Vec<_> = par_map_built_in(&repeated, search, on_progress)?
        .into_iter()
        .flatten()
        .collect();
    errors.sort_by(|a, b| (b.loss * b.times as f32).total_cmp(&(a.loss * a.times as f32)));
    errors.truncate(SHOWN);
    Ok(errors)
}
