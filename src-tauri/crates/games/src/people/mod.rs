//! Who is who: the people behind the names in some games.

mod alias;
mod fide_id;
mod lookup;
mod name;
mod tally;
pub(crate) mod written;

use copychess_chess::Game;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use self::name::{Name, Umlauts};

pub use self::{
    alias::{Alias, GameAliases},
    fide_id::fide_id_in,
    lookup::{Named, UnknownPlayer, Wanted},
    name::{plain_words, spelt_out},
    tally::PlayerTally,
};
use crate::prelude::*;

/// A game and the side to imitate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerGame {
    pub game: Game,
    pub side: Color,
}

/// Someone under all their spellings, or one account on a site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Person {
    /// The fullest spelling, with the FIDE id or the site. [`People::of`] finds them by it.
    #[serde(flatten)]
    pub alias: Alias,
    /// Every spelling, the fullest first.
    pub spellings: Vec<String>,
    pub games: usize,
    #[serde(skip)]
    #[ts(skip)]
    aliases: Vec<Alias>,
    /// The aliases, parsed.
    #[serde(skip)]
    #[ts(skip)]
    names: Vec<Name>,
}

/// The people of some games, most games first.
#[derive(Clone, Debug, Default)]
pub struct People {
    all: Vec<Person>,
    umlauts: Umlauts,
}

impl Person {
    pub fn aliases(&self) -> &[Alias] {
        &self.aliases
    }

    pub fn is(&self, alias: &Alias) -> bool {
        self.aliases.iter().any(|own| own.is(alias))
    }

    pub fn side_in(&self, game: &Game) -> Option<Color> {
        let is_theirs = |side: &Color| game.alias(*side).is_some_and(|alias| self.is(&alias));
        [Color::White, Color::Black].into_iter().find(is_theirs)
    }
}

impl People {
    fn new(mut all: Vec<Person>, umlauts: Umlauts) -> Self {
        all.sort_by(|a, b| (b.games.cmp(&a.games)).then_with(|| a.alias.name.cmp(&b.alias.name)));
        Self { all, umlauts }
    }

    pub fn in_games(games: &[Game]) -> Self {
        let mut tally = PlayerTally::default();
        games.iter().for_each(|game| tally.add(game));
        tally.people()
    }

    /// Those who have games.
    pub fn players(&self) -> &[Person] {
        &self.all[..self.all.partition_point(|person| person.games > 0)]
    }

    pub fn of(&self, alias: &Alias) -> Option<&Person> {
        self.all.iter().find(|person| person.is(alias))
    }
}

impl PlayerGame {
    /// The winner's side of a game that this player lost to a human being.
    pub fn beaten_by(self) -> Option<Self> {
        let Self { game, side } = self;
        (game.outcome().winner() == Some(!side) && !game.is_program(!side))
            .then_some(Self { game, side: !side })
    }
}

/// The games that `name` played under any spelling, oldest first.
pub fn games_of(games: Vec<Game>, name: &str) -> Result<Vec<PlayerGame>, UnknownPlayer> {
    let mut wanted = Wanted::new(name);
    games.iter().for_each(|game| wanted.count(game));
    let named = wanted.find()?;
    let mut played: Vec<_> = games
        .into_iter()
        .filter_map(|game| named.claim(game))
        .collect();
    played.sort_by_cached_key(|played| played.game.date());
    Ok(played)
}
