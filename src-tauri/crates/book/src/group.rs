//! The kinds of player whose moves are counted apart.

use copychess_chess::Game;
use copychess_games::prelude::*;
use shakmaty::Color;

/// Where each band but the first begins, on the common scale. Over the board, these are about
/// 2000, 2100, 2300 and 2500 FIDE.
const BOARD_BANDS: [u16; 4] = [2000, 2240, 2485, 2760];
const ONLINE_BANDS: [u16; 5] = [1000, 1400, 1700, 2000, 2300];
/// A typical rating in each band.
const BOARD_RATINGS: [u16; 5] = [1800, 2130, 2370, 2610, 2850];
const ONLINE_RATINGS: [u16; 6] = [850, 1250, 1550, 1830, 2120, 2450];
/// The first year of each period but the oldest.
const PERIODS: [u16; 2] = [2016, 2019];
const BOARD_GROUPS: usize = BOARD_RATINGS.len() * (PERIODS.len() + 1);
const WINNERS: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// A band of ratings online, or one over the board in some period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group(u8);

impl Group {
    /// A side without a rating is taken to match the other.
    pub(crate) fn of(game: &Game, side: Color) -> Option<Self> {
        let rating = game.common_rating(side).or(game.common_rating(!side))?;
        let rank = |starts: &[u16], value| starts.partition_point(|&start| start <= value);
        let index = if game.is_over_the_board() {
            let period = game.date().map_or(0, |date| rank(&PERIODS, date.year));
            period * BOARD_RATINGS.len() + rank(&BOARD_BANDS, rating)
        } else {
            BOARD_GROUPS + rank(&ONLINE_BANDS, rating)
        };
        Some(Self(index as u8))
    }

    pub fn is_over_the_board(self) -> bool {
        usize::from(self.0) < BOARD_GROUPS
    }

    /// Typical of the group, on the common scale.
    pub fn rating(self) -> u16 {
        match usize::from(self.0).checked_sub(BOARD_GROUPS) {
            Some(band) => ONLINE_RATINGS[band],
            None => BOARD_RATINGS[usize::from(self.0) % BOARD_RATINGS.len()],
        }
    }

    /// In periods of about three years, from 0 for the newest. Online games have one period.
    pub fn age(self) -> u8 {
        PERIODS
            .len()
            .saturating_sub(usize::from(self.0) / BOARD_RATINGS.len()) as u8
    }
}

/// A group and a result as one number, below 64.
pub(crate) fn to_cell(group: Group, winner: Option<Color>) -> u8 {
    group.0 * 3 + winner.map_or(0, |side| side.fold_wb(1, 2))
}

pub(crate) fn from_cell(cell: u8) -> (Group, Option<Color>) {
    (Group(cell / 3), WINNERS[usize::from(cell % 3)])
}
