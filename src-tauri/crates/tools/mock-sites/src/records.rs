//! The accounts and games that both sites serve.

use std::{collections::HashMap, ops::Range};

use copychess_chess::Game;
use copychess_games::{Speed, prelude::*};
use jiff::{Timestamp, civil, tz::Offset};
use shakmaty::Color;

/// The start of 2020, when games without a date are played.
const FIRST_SECOND: i64 = 1_577_836_800;
const SECONDS_BETWEEN_GAMES: i64 = 600;
const GAME_MS: i64 = 60_250;

pub struct ServedGame {
    pub id: String,
    /// When it began.
    pub time: Timestamp,
    pub last_move: Timestamp,
    pub speed: Speed,
    pub game: Game,
}

pub struct Account {
    pub name: String,
    pub closed: bool,
}

#[derive(Default)]
pub struct Records {
    /// By lower-case name.
    pub accounts: HashMap<String, Account>,
    /// By file name: the PGN, and whether it is private.
    pub studies: HashMap<String, (String, bool)>,
    /// In the order that they were added.
    games: Vec<ServedGame>,
}

impl Records {
    pub fn account_mut(&mut self, name: &str) -> &mut Account {
        self.accounts.entry(name.to_lowercase()).or_insert(Account {
            name: name.to_owned(),
            closed: false,
        })
    }

    /// Adds a game that begins after the one added last.
    pub fn add(&mut self, game: Game) {
        let last = self.games.last().map(|last| last.time.as_second());
        let earliest = last.map_or(0, |last| last + SECONDS_BETWEEN_GAMES);
        let second = tagged_second(&game).unwrap_or(FIRST_SECOND).max(earliest);
        self.add_timed(game, second * 1000..second * 1000 + GAME_MS);
    }

    pub fn add_timed(&mut self, mut game: Game, milliseconds: Range<i64>) {
        let moment = |at| Timestamp::from_millisecond(at).unwrap_or(Timestamp::MAX);
        for side in Color::ALL {
            self.account_mut(game.player(side));
        }
        if game.tags.get("TimeControl").is_none() {
            game.tags.set("TimeControl", "300+0");
        }
        self.games.push(ServedGame {
            id: format!("g{:07}", self.games.len()),
            time: moment(milliseconds.start),
            last_move: moment(milliseconds.end),
            speed: game.speed().unwrap_or(Speed::Correspondence),
            game,
        });
    }

    /// In the order that they ended.
    pub fn games_of(&self, account: &Account) -> Vec<&ServedGame> {
        let plays = |record: &&ServedGame| record.side_of(account).is_some();
        let mut games: Vec<_> = self.games.iter().filter(plays).collect();
        games.sort_by_key(|record| record.last_move);
        games
    }
}

/// How many of `games` there are, and the account's rating in the last of them.
pub fn count_and_rating(games: &[&ServedGame], account: &Account) -> (usize, u16) {
    let rating = games
        .last()
        .and_then(|last| last.game.rating(last.side_of(account)?));
    (games.len(), rating.unwrap_or(1500))
}

impl ServedGame {
    fn side_of(&self, account: &Account) -> Option<Color> {
        let plays = |side: &Color| self.game.player(*side).eq_ignore_ascii_case(&account.name);
        Color::ALL.into_iter().find(plays)
    }
}

fn tagged_second(game: &Game) -> Option<i64> {
    let date = game.date().filter(|date| date.year > 2013)?;
    let day = civil::Date::new(date.year as i16, date.month? as i8, date.day? as i8).ok()?;
    let midnight = Offset::UTC.to_timestamp(day.into()).ok()?;
    Some(midnight.as_second() + i64::from(date.time.unwrap_or(0)))
}
