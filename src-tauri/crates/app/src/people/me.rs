//! The account's owner: the names and usernames that are theirs, and their one rating.

use copychess_games::{Alias, PlayerGame, RATINGS, Rating, RatingPool};
use copychess_library::{Library, NewGame, Summary};
use rusqlite::Connection;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{Download, People};
use crate::{
    Error, Result,
    store::{self, records},
};

const ASSUMED_RATING: Rating = RatingPool::COMMON.rating(1500);
const RATED_GAMES: usize = 30;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Me {
    pub aliases: Vec<Alias>,
    pub rating: Rating,
    pub rating_origin: RatingOrigin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RatingOrigin {
    Set,
    Games,
    /// From their results against rated opponents.
    Estimated,
    Assumed,
}

impl People {
    pub fn me(&self) -> Result<Me> {
        let aliases = self.session.store().ask(|library| library.claims())?;
        let (rating, rating_origin) = match self.session.load(records::OWN_RATING)? {
            Some(rating) => (rating, RatingOrigin::Set),
            None => self.session.store().ask(rating_by_games)?,
        };
        Ok(Me {
            aliases,
            rating,
            rating_origin,
        })
    }

    /// Without a rating, the owner's newest games give it.
    pub fn set_own_rating(&self, rating: Option<Rating>) -> Result<()> {
        if rating.is_some_and(|rating| !RATINGS.contains(&rating.value)) {
            let (lowest, highest) = RATINGS.into_inner();
            return Err(Error::invalid(format!(
                "A rating is from {lowest} to {highest}."
            )));
        }
        let rating = rating
            .map(|Rating { value, pool }| RatingPool::new(pool.scale, pool.speed).rating(value));
        self.queue.change(|db| match rating {
            Some(rating) => records::save(db, records::OWN_RATING, &rating),
            None => records::forget(db, records::OWN_RATING),
        })
    }

    /// "This is me": the games of that person become the owner's. A username's are downloaded.
    pub fn claim(&self, alias: Alias) -> Result<()> {
        self.queue.change(|db| {
            if let Some(handle) = alias.handle() {
                self.queue.enqueue(db, &Download::of(handle))?;
            }
            store::library(db).claim(&alias, true)?;
            self.take_own_reference_games(db).map(drop)
        })
    }

    /// Copies the owner's reference games into the library, but none that they have deleted. Gives how many.
    pub(crate) fn take_own_reference_games(&self, db: &Connection) -> Result<usize> {
        let (library, mut taken) = (store::library(db), 0);
        for alias in library.claims()? {
            let (games, mut new) = (
                self.session.reference().games_of(&alias, usize::MAX)?,
                Vec::new(),
            );
            for game in games.iter().map(|own| NewGame::of(&own.game)) {
                if library.has_never_listed(&game)? {
                    new.push(game);
                }
            }
            taken += library.import(&new)?.len();
        }
        Ok(taken)
    }

    /// Undoes a claim. The games stay in the library.
    pub(crate) fn remove_claim(&self, db: &Connection, alias: &Alias) -> Result<()> {
        if let Some(download) = alias.handle().map(Download::of) {
            self.queue.remove(db, &download)?;
            records::forget(db, &download.cursor_key())?;
        }
        Ok(store::library(db).claim(alias, false)?)
    }

    /// Queues a download of the new games of each of the owner's usernames.
    pub fn fetch_own_games(&self) -> Result<()> {
        self.queue.change(|db| {
            (store::library(db)
                .claims()?
                .iter()
                .filter_map(Alias::handle))
            .try_for_each(|handle| self.queue.enqueue(db, &Download::of(handle)))
        })
    }
}

fn rating_by_games(library: Library) -> copychess_library::Result<(Rating, RatingOrigin)> {
    let own = library.own_games()?;
    let newest = |is_wanted: fn(&Summary, Color) -> bool| {
        let wanted = own
            .iter()
            .rev()
            .filter(|(game, side)| is_wanted(game, *side))
            .take(RATED_GAMES);
        let read = |&(game, side): &(Summary, Color)| {
            Ok(PlayerGame {
                game: library.main_line(game.id)?,
                side,
            })
        };
        Vec::from_iter(wanted)
            .into_iter()
            .rev()
            .map(read)
            .collect::<copychess_library::Result<Vec<_>>>()
    };
    if let Some(rating) = Rating::of(&newest(|game, side| *game.ratings.get(side) > 0)?) {
        return Ok((rating, RatingOrigin::Games));
    }
    // Games played here allow hints and takebacks.
    let against_rated =
        newest(|game, side| game.played_as.is_none() && *game.ratings.get(!side) > 0)?;
    Ok(match Rating::estimate(&against_rated, None) {
        Some(rating) => (rating, RatingOrigin::Estimated),
        None => (ASSUMED_RATING, RatingOrigin::Assumed),
    })
}
