//! Counting what was played in a position.

use std::{cmp::Reverse, collections::BinaryHeap, ops::RangeInclusive};

use copychess_games::{Continuation, GameDate, GameFilter};
use serde::Deserialize;
use shakmaty::{Chess, Color, KnownOutcome, Move, Outcome, Position};
use ts_rs::TS;

use crate::{
    GameId, Library, Result,
    facts::Facts,
    positions::SEGMENT,
    summary::{date_key, date_of},
};

/// Games whose ratings are this near count as equally strong.
const RATING_STEP: u16 = 100;

/// The default accepts every game.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExplorerFilter {
    pub games: GameFilter,
    /// For the mean of the two ratings. Either one leaves out the games that lack a rating.
    pub min_rating: Option<u16>,
    pub max_rating: Option<u16>,
}

/// Which of the games that reach a position are listed, and how many.
#[derive(Clone, Copy, Debug)]
pub enum Listing {
    Newest(usize),
    /// Of equally strong games, the newest.
    Strongest(usize),
}

/// A filter in the terms of [`Facts`].
struct Bounds {
    /// A bit for each code.
    speeds: u8,
    ratings: RangeInclusive<u16>,
    dates: RangeInclusive<u64>,
    /// The year, the month and the day in which the dates begin: a game dated only so may be inside.
    vague_dates: [u64; 3],
}

impl Bounds {
    fn of(filter: &ExplorerFilter) -> Self {
        let GameFilter {
            speeds,
            since,
            until,
        } = &filter.games;
        let bits = speeds.iter().map(|&it| 1 << Facts::speed_code(Some(it)));
        let is_rated = filter.min_rating.or(filter.max_rating).is_some();
        let vague = |date: GameDate| {
            let day = GameDate { time: None, ..date };
            let month = GameDate { day: None, ..day };
            [
                GameDate {
                    month: None,
                    ..month
                },
                month,
                day,
            ]
            .map(date_key)
        };
        Self {
            speeds: bits.reduce(|a, b| a | b).unwrap_or(u8::MAX),
            ratings: filter.min_rating.unwrap_or(0).max(is_rated.into())
                ..=filter.max_rating.unwrap_or(u16::MAX),
            dates: since.map_or(until.is_some().into(), date_key)
                ..=until.map_or(u64::MAX, |until| date_key(until.latest())),
            vague_dates: since.map_or([u64::MAX; 3], vague),
        }
    }

    /// Without branches, which a filter would make unpredictable.
    #[inline]
    fn admit(&self, game: Facts) -> bool {
        let (date, [year, month, day]) = (game.date_key(), self.vague_dates);
        game.is_counted()
            & (self.speeds >> game.speed() & 1 > 0)
            & (game.rating() >= *self.ratings.start())
            & (game.rating() <= *self.ratings.end())
            & (date <= *self.dates.end())
            & ((date >= *self.dates.start()) | (date == year) | (date == month) | (date == day))
    }
}

struct Tally {
    bounds: Bounds,
    listing: Listing,
    all: Vec<Continuation>,
    listed: BinaryHeap<Reverse<(u64, GameId)>>,
    /// The rank that a game needs to be listed.
    cut: u64,
}

impl Tally {
    /// The results are those of `side`.
    fn add(
        &mut self,
        next: Option<Move>,
        side: Color,
        games: impl Iterator<Item = (GameId, Facts)>,
    ) {
        let (room, weight) = match self.listing {
            Listing::Newest(room) => (room, 0),
            Listing::Strongest(room) => (room, 1 << 40),
        };
        // A field of 16 bits for each outcome, as no call has more than a segment's games.
        let (mut by_outcome, mut last) = (0_u64, 0);
        for (id, game) in games {
            let is_wanted = u64::from(self.bounds.admit(game));
            by_outcome += is_wanted << (16 * game.outcome());
            last = last.max(is_wanted * game.date_key());
            let rank = u64::from(game.rating() / RATING_STEP) * weight + game.date_key();
            if is_wanted * (rank + 1) > self.cut {
                self.list(rank, id, room);
            }
        }
        if by_outcome == 0 {
            return;
        }
        let ended = |outcome| (by_outcome >> (16 * Facts::outcome_code(outcome))) as u16;
        let won_by = |side| u32::from(ended(Outcome::Known(KnownOutcome::from_winner(side))));
        let counts = match self.all.iter().position(|known| known.next == next) {
            Some(place) => &mut self.all[place],
            None => self.all.push_mut(Continuation {
                next,
                ..Continuation::default()
            }),
        };
        let [wins, draws, losses] = [Some(side), None, Some(!side)].map(won_by);
        counts.games += wins + draws + losses + u32::from(ended(Outcome::Unknown));
        counts.wins += wins;
        counts.draws += draws;
        counts.losses += losses;
        counts.last = counts.last.max(date_of(last));
    }

    #[cold]
    fn list(&mut self, rank: u64, id: GameId, room: usize) {
        if self.listed.len() < room {
            return self.listed.push(Reverse((rank, id)));
        }
        if let Some(mut lowest) = self.listed.peek_mut() {
            lowest.0 = lowest.0.max((rank, id));
        }
        self.cut = self.listed.peek().map_or(u64::MAX, |lowest| lowest.0.0);
    }
}

impl Library<'_> {
    /// What was played at `position`, and some of the games that got there. With `players`, which
    /// are by id, it is in those games and their results are that side's. Else it is in all but the
    /// analyses, and the results are those of the side to move.
    pub fn explore(
        self,
        position: &Chess,
        players: Option<&[(GameId, Color)]>,
        filter: &ExplorerFilter,
        listing: Listing,
    ) -> Result<(Vec<Continuation>, Vec<GameId>)> {
        let mut tally = Tally {
            bounds: Bounds::of(filter),
            listing,
            all: Vec::new(),
            listed: BinaryHeap::new(),
            cut: 0,
        };
        if let Some(players) = players {
            let ids = Vec::from_iter(players.iter().map(|&(id, _)| id));
            self.games_at(position, Some(&ids), |game, next| {
                if let (Ok(place), 1..) = (ids.binary_search(&game.id), game.plies) {
                    tally.add(
                        next,
                        players[place].1,
                        [(game.id, Facts::of(&game))].into_iter(),
                    );
                }
            })?;
        } else {
            let side = position.turn();
            let unsure = self.look_up(position, |segment, groups| {
                self.with_facts(segment, |facts| {
                    for (next, places) in groups {
                        let game = |place: u32| {
                            let bytes = facts.get(place as usize).copied().unwrap_or_default();
                            (GameId(segment * SEGMENT + place), Facts::from_bytes(bytes))
                        };
                        tally.add(*next, side, places.iter().rev().map(game));
                    }
                })
            })?;
            let found = self.play_through(unsure.into_iter(), position)?;
            self.summaries_of(
                &found,
                |it| it.0,
                |game, &(id, next)| {
                    if game.is_counted() {
                        tally.add(next, side, [(id, Facts::of(&game))].into_iter());
                    }
                },
            )?;
        }
        let listed = tally.listed.into_sorted_vec().into_iter();
        Ok((tally.all, listed.map(|Reverse((_, id))| id).collect()))
    }
}
