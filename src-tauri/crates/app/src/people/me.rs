//! The account's owner: the names and usernames that are theirs, and their one rating.

use copychess_games::{Alias, RATINGS, Rating, RatingPool};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{keys, mark_changed};
use crate::{
    Account, Error, Result,
    queue::{self, Task},
    store::records::{self, Json},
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
    Assumed,
}

impl Account {
    pub fn me(&self) -> Result<Me> {
        let Claims { aliases, rating } = self.store().read(load)?;
        let (rating, rating_origin) = match rating {
            Some(rating) => (rating, RatingOrigin::Set),
            None => Rating::of(&self.own_rated_games(RATED_GAMES)?)
                .map_or((ASSUMED_RATING, RatingOrigin::Assumed), |rating| {
                    (rating, RatingOrigin::Games)
                }),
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
        self.change_rivals(|db| {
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
        self.change_rivals(|db| {
            if let Some(handle) = alias.handle() {
                queue::enqueue(self, db, Task::download(&handle))?;
            }
            let mut claims = load(db)?;
            claims.aliases.retain(|own| !own.is(&alias));
            claims.aliases.push(alias);
            self.save_claims(db, &claims)
        })
    }

    /// Undoes a claim. The games stay in the library, and leave the owner's own rivals.
    pub fn disclaim(&self, alias: &Alias) -> Result<()> {
        self.change_rivals(|db| {
            if let Some(handle) = alias.handle() {
                queue::remove(self, db, &Task::download(&handle))?;
                queue::forget_own_cursor(db, &handle)?;
            }
            self.drop_from_own_rivals(db, alias)?;
            let mut claims = load(db)?;
            claims.aliases.retain(|own| !own.is(alias));
            self.save_claims(db, &claims)
        })
    }

    /// Queues a download of the new games of each of the owner's usernames.
    pub fn fetch_own_games(&self) -> Result<()> {
        self.change_rivals(|db| {
            (own_aliases(db)?.iter().filter_map(Alias::handle))
                .try_for_each(|handle| queue::enqueue(self, db, Task::download(&handle)))
        })
    }

    fn save_claims(&self, db: &Connection, claims: &Claims) -> Result<()> {
        records::save(db, KEY, claims)?;
        mark_changed(db)?;
        self.mark_own_games(db)
    }

    /// Sets the owner's side in the imported games. New games can change who a spelling is.
    pub(crate) fn mark_own_games(&self, db: &Connection) -> Result<()> {
        let aliases = own_aliases(db)?;
        let mut own = Vec::new();
        if !aliases.is_empty() {
            let people = self.people(db)?;
            own = keys(aliases.iter().filter_map(|alias| people.of(alias)));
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

fn load(db: &Connection) -> Result<Claims> {
    Ok(records::load(db, KEY)?.unwrap_or_default())
}
