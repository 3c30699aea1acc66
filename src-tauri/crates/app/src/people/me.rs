//! The account's owner: the names and usernames that are theirs, and their one rating.

use copychess_games::{Alias, PlayerGame, RATINGS, Rating, RatingPool};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::Download;
use crate::{
    Error, Result,
    people::People,
    store::{
        self,
        games::{self, GameId, alias_keys, mark_aliases_changed},
        records::{self, Json},
    },
};

const KEY: &str = "me";
const ASSUMED_RATING: Rating = RatingPool::COMMON.rating(1500);
const RATED_GAMES: u32 = 30;

#[derive(Default, Serialize, Deserialize)]
struct Claims {
    aliases: Vec<Alias>,
    rating: Option<Rating>,
}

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
        let Claims { aliases, rating } = self.session.store().read(load)?;
        let (rating, rating_origin) = match rating {
            Some(rating) => (rating, RatingOrigin::Set),
            None => self.session.store().read(rating_by_games)?,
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
        self.queue.change(|db| {
            records::save(
                db,
                KEY,
                &Claims {
                    rating,
                    ..load(db)?
                },
            )
        })
    }

    /// "This is me": the games of that person become the owner's. A username's are downloaded.
    pub fn claim(&self, alias: Alias) -> Result<()> {
        self.queue.change(|db| {
            if let Some(handle) = alias.handle() {
                self.queue.enqueue(db, &Download::of(handle))?;
            }
            let mut claims = load(db)?;
            claims.aliases.retain(|own| !own.is(&alias));
            claims.aliases.push(alias);
            self.save_claims(db, &claims)
        })
    }

    /// Undoes a claim. The games stay in the library.
    pub(crate) fn remove_claim(&self, db: &Connection, alias: &Alias) -> Result<()> {
        if let Some(download) = alias.handle().map(Download::of) {
            self.queue.remove(db, &download)?;
            records::forget(db, &download.cursor_key())?;
        }
        let mut claims = load(db)?;
        claims.aliases.retain(|own| !own.is(alias));
        self.save_claims(db, &claims)
    }

    /// Queues a download of the new games of each of the owner's usernames.
    pub fn fetch_own_games(&self) -> Result<()> {
        self.queue.change(|db| {
            (own_aliases(db)?.iter().filter_map(Alias::handle))
                .try_for_each(|handle| self.queue.enqueue(db, &Download::of(handle)))
        })
    }

    fn save_claims(&self, db: &Connection, claims: &Claims) -> Result<()> {
        records::save(db, KEY, claims)?;
        mark_aliases_changed(db)?;
        self.mark_own_games(db)
    }

    /// Sets the owner's side in the imported games. New games can change who a spelling is.
    pub(crate) fn mark_own_games(&self, db: &Connection) -> Result<()> {
        let aliases = own_aliases(db)?;
        let mut own = Vec::new();
        if !aliases.is_empty() {
            let people = self.sorted(db)?;
            own = alias_keys(aliases.iter().filter_map(|alias| people.of(alias)));
        }
        db.execute(
            "WITH own AS (SELECT value FROM json_each(?)),
                  sides AS (SELECT id, CASE WHEN white_alias IN own THEN 'white' WHEN black_alias IN own THEN 'black' END AS side
                            FROM games WHERE opponent IS NULL)
             UPDATE games SET own_side = side FROM sides WHERE games.id = sides.id AND own_side IS NOT side",
            [Json(own)],
        )?;
        Ok(())
    }
}

pub(crate) fn own_aliases(db: &Connection) -> Result<Vec<Alias>> {
    Ok(load(db)?.aliases)
}

fn rating_by_games(db: &Connection) -> Result<(Rating, RatingOrigin)> {
    let rated = newest_games(db, "iif(own_side = 'white', white_rating, black_rating)")?;
    if let Some(rating) = Rating::of(&rated) {
        return Ok((rating, RatingOrigin::Games));
    }
    // Games played here allow hints and takebacks.
    let against_rated = "opponent IS NULL AND iif(own_side = 'white', black_rating, white_rating)";
    Ok(
        match Rating::estimate(&newest_games(db, against_rated)?, None) {
            Some(rating) => (rating, RatingOrigin::Estimated),
            None => (ASSUMED_RATING, RatingOrigin::Assumed),
        },
    )
}

/// The owner's newest games that meet `condition`, oldest first.
fn newest_games(db: &Connection, condition: &str) -> Result<Vec<PlayerGame>> {
    let query = format!(
        "SELECT id, own_side = 'white' FROM games WHERE own_side IS NOT NULL AND listed AND {condition}
         ORDER BY date DESC, id DESC LIMIT ?"
    );
    let mut rated = store::rows(db, &query, [RATED_GAMES], |row| {
        Ok(PlayerGame {
            game: games::read(db, GameId(row.get(0)?))?,
            side: Color::from_white(row.get(1)?),
        })
    })?;
    rated.reverse();
    Ok(rated)
}

fn load(db: &Connection) -> Result<Claims> {
    Ok(records::load(db, KEY)?.unwrap_or_default())
}
