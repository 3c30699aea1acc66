//! Clock and engine readings whose meaning shows only in the whole game.

use std::time::Duration;

use copychess_chess::{Eval, Game, Ply};
use shakmaty::Position;

use super::comment::{read_into, time_spent};
use crate::prelude::*;

/// Assumed over the board where no tag says.
const CLASSICAL: Duration = Duration::from_secs(2 * 3600);
/// No clock shows hours and minutes in a shorter game than this.
const SHORTEST_IN_HOURS: Duration = Duration::from_secs(600);
/// Among whole numbers, a score of this size is not pawns.
const SURELY_CENTIPAWNS: u32 = 10;

/// The readings that were written without a unit, each with its ply.
#[derive(Default)]
pub struct Unsettled {
    /// Such as `1:30`, read as minutes and seconds.
    pub short_clocks: Vec<(usize, Duration)>,
    /// Such as `31`.
    pub whole_scores: Vec<(usize, i32)>,
}

impl Unsettled {
    /// Takes the readings from the comments of plies that a variation gave to the main line.
    pub fn gather(&mut self, plies: &mut [Ply], from: usize) {
        for (index, ply) in plies.iter_mut().enumerate().skip(from) {
            if let Some(notes) = &mut ply.annotation {
                let text = std::mem::take(&mut notes.comment);
                read_into(ply, Some((self, index)), false, text.as_bytes());
            }
        }
    }

    pub fn settle(&self, game: &mut Game) {
        self.settle_scores(game);
        self.settle_clocks(game);
        count_down(game);
    }

    /// They are pawns beside scores with a decimal point.
    fn settle_scores(&self, game: &mut Game) {
        let mut scores = self.whole_scores.iter();
        let in_centipawns = scores.any(|(_, score)| score.unsigned_abs() >= SURELY_CENTIPAWNS)
            && !(game.plies.iter()).any(|ply| matches!(ply.eval, Some(Eval::Centipawns(_))));
        let unit = if in_centipawns { 1 } else { 100 };
        for &(ply, score) in &self.whole_scores {
            game.plies[ply].eval = Some(Eval::Centipawns(score.saturating_mul(unit)));
        }
    }

    /// A clock shows hours and minutes, and may go over to minutes and seconds when it runs low.
    fn settle_clocks(&self, game: &mut Game) {
        let Some(&(first, _)) = self.short_clocks.first() else {
            return;
        };
        let initial = (game.time_control().map(|control| control.initial))
            .or(game.is_over_the_board().then_some(CLASSICAL))
            .unwrap_or_default();
        let has_long_clocks = game.plies[..first].iter().any(|ply| ply.clock.is_some());
        let mut in_hours = [initial >= SHORTEST_IN_HOURS && !has_long_clocks; 2];
        for &(ply, reading) in &self.short_clocks {
            let in_hours = &mut in_hours[ply % 2];
            *in_hours &= reading * 60 <= initial * 2;
            game.plies[ply].clock = Some(if *in_hours { reading * 60 } else { reading });
        }
    }
}

/// Gives clocks to a game that has only the time that each move took.
fn count_down(game: &mut Game) {
    let lacks_clock = |ply: &Ply| ply.clock.is_none() && time_spent(ply).is_some();
    let Some(last) = game.plies.iter().rposition(lacks_clock) else {
        return;
    };
    // Exporters leave out the time of a move made at once, but most moves must have one.
    let is_timed = |ply: &&Ply| ply.clock.or_else(|| time_spent(ply)).is_some();
    let is_mostly_timed = 2 * game.plies[..=last].iter().filter(is_timed).count() > last;
    let from_the_start = game.start.fullmoves().get() == 1;
    let Some(control) = (game.time_control()).filter(|_| is_mostly_timed && from_the_start) else {
        return;
    };
    // The next period adds time, so the count holds only until then.
    let period = game.moves_in_first_period().map(|moves| 2 * moves as usize);
    let plies = period.unwrap_or(usize::MAX).min(last + 1);
    let mut clocks = [Some(control.initial); 2];
    for (index, ply) in game.plies[..plies].iter_mut().enumerate() {
        let left = &mut clocks[index % 2];
        let spent = time_spent(ply).unwrap_or_default();
        *left = (ply.clock).or_else(|| ((*left)? + control.increment).checked_sub(spent));
        ply.clock = *left;
    }
}
