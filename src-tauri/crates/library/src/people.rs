//! Finding people and their games, the owner's among them.

use std::{cmp::Reverse, collections::BTreeMap};

use copychess_games::{Alias, People, Person, plain_words};
use rustc_hash::{FxHashMap, FxHashSet};
use shakmaty::Color;

use crate::{
    GameId, Library, Result, Summary,
    names::{NameId, NameRow},
    sql::{self, Json},
};

/// All the names of one person, or of the owner, who may be several.
#[derive(Clone, Debug, Default)]
pub struct Player(pub(crate) FxHashSet<NameId>);

/// How many of some games each name has.
#[derive(Clone, Debug, Default)]
pub struct GameCounts(FxHashMap<NameId, u32>);

impl GameCounts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Player {
    pub fn is_nobody(&self) -> bool {
        self.0.is_empty()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }

    #[inline]
    pub fn side_in(&self, game: &Summary) -> Option<Color> {
        game.names.find(|name| self.0.contains(name))
    }

    /// For the owner, whose games here have no names.
    #[inline]
    pub fn own_side(&self, game: &Summary) -> Option<Color> {
        game.played_as.or_else(|| self.side_in(game))
    }
}

impl Summary {
    /// Under the one name that this game gives them.
    pub fn player(&self, side: Color) -> Player {
        Player(
            [*self.names.get(side)]
                .into_iter()
                .filter(|&name| name > 0)
                .collect(),
        )
    }
}

fn people_of(names: &[NameRow]) -> People {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for name in names.iter().filter(|name| name.games > 0) {
        groups
            .entry(name.person)
            .or_default()
            .push((name.alias.clone(), name.games));
    }
    groups.into_values().collect()
}

fn names_of<'a>(people: impl IntoIterator<Item = &'a Person>, names: &[NameRow]) -> Player {
    let aliases = FxHashSet::from_iter(people.into_iter().flat_map(Person::aliases));
    let theirs = names.iter().filter(|name| aliases.contains(&name.alias));
    Player(theirs.map(|name| name.id).collect())
}

impl Library<'_> {
    /// Whoever goes by `alias`, or by another spelling of it. It may be nobody.
    pub fn player(self, alias: &Alias) -> Result<Player> {
        let names = self.names_in(self.families_of(alias)?)?;
        let people = people_of(&names);
        if let Some(person) = people.of(alias) {
            return Ok(names_of([person], &names));
        }
        let mut tally = self.tally(&names)?;
        tally.count(alias.clone(), 0);
        let joined = tally.people();
        // A username's games may since have turned out to be over the board, where a name has no site.
        let without_site = Alias {
            site: None,
            ..alias.clone()
        };
        let found = joined.of(alias).filter(|person| person.games > 0);
        let by_name = || match people.called(&alias.name, false)[..] {
            [only] if alias.fide_id.is_none() => Some(only),
            _ => people.of(&without_site),
        };
        Ok(names_of(found.or_else(by_name), &names))
    }

    /// Those whose surname and given name, or initial, `text` gives. See [`People::called`].
    pub(crate) fn called(self, text: &str, stretched: bool) -> Result<Player> {
        let names = self.names_in(self.families_of(&Alias::spelling(text))?)?;
        Ok(names_of(people_of(&names).called(text, stretched), &names))
    }

    /// None for nobody.
    pub fn person(self, player: &Player) -> Result<Option<Person>> {
        player
            .0
            .iter()
            .next()
            .map_or(Ok(None), |&name| self.person_of(name))
    }

    fn person_of(self, name: NameId) -> Result<Option<Person>> {
        let mut names = self.names_in(self.family_of(name)?)?;
        let person = names
            .iter()
            .find(|row| row.id == name)
            .map(|row| row.person);
        names.retain(|row| Some(row.person) == person);
        Ok(people_of(&names).players().first().cloned())
    }

    /// The games of `player`, by id.
    pub fn games_of(self, player: &Player) -> Result<Vec<Summary>> {
        let mut ids = Vec::new();
        for &name in &player.0 {
            ids.extend(self.games_under(name)?);
        }
        self.summaries(ids)
    }

    pub fn game_counts(self, games: impl IntoIterator<Item = GameId>) -> Result<GameCounts> {
        let mut counts = GameCounts::default();
        for name in self
            .summaries(games)?
            .into_iter()
            .flat_map(|game| game.names)
        {
            *counts.0.entry(name).or_default() += 1;
        }
        counts.0.remove(&0);
        Ok(counts)
    }

    /// For choosing from a list: those whom `text` names, then those with words that begin so. Of
    /// each, the people with most games `among` come first, and then those with most in all.
    pub fn find_people(self, text: &str, among: &GameCounts, limit: usize) -> Result<Vec<Person>> {
        let starts = Vec::from_iter(plain_words(text).map(|word| format!("\"{word}\"*")));
        let (all, called) = (
            "SELECT id, person, games FROM names WHERE games > 0",
            self.called(text, true)?,
        );
        let mut found: Vec<(NameId, NameId, u32)> = match starts.join(" ") {
            words if words.is_empty() => sql::rows(self.0, all, [])?,
            words => {
                let matching = "SELECT rowid FROM words(?) UNION SELECT value FROM json_each(?)";
                sql::rows(
                    self.0,
                    &format!("{all} AND id IN ({matching})"),
                    (words, Json(&called.0)),
                )?
            }
        };
        found.sort_unstable_by_key(|&(_, person, _)| person);
        let rank = |names: &[(NameId, NameId, u32)]| {
            let is_called = names.iter().any(|(name, ..)| called.0.contains(name));
            let lately: u32 = names
                .iter()
                .filter_map(|(name, ..)| among.0.get(name))
                .sum();
            let games: u32 = names.iter().map(|(.., games)| games).sum();
            (Reverse((is_called, lately, games)), names[0].0)
        };
        let mut ranked = Vec::from_iter(found.chunk_by(|a, b| a.1 == b.1).map(rank));
        ranked.sort_unstable();
        let people = ranked
            .into_iter()
            .take(limit)
            .map(|(_, name)| self.person_of(name));
        people.filter_map(Result::transpose).collect()
    }

    /// The names and usernames that are the owner's, in the order that they were claimed.
    pub fn claims(self) -> Result<Vec<Alias>> {
        let query = "SELECT alias FROM claims WHERE deleted IS NULL ORDER BY rowid";
        Ok(sql::column(self.0, query, [])?
            .into_iter()
            .map(|Json(alias)| alias)
            .collect())
    }

    /// "This is me", or with `is_owner` false, not after all.
    pub fn claim(self, alias: &Alias, is_owner: bool) -> Result<()> {
        let (insert, now) = ("REPLACE INTO claims VALUES (?, ?, ?)", sql::now());
        // By its row, as an earlier version may have written its JSON otherwise.
        let claims: Vec<(i64, Json<Alias>)> =
            sql::rows(self.0, "SELECT rowid, alias FROM claims", [])?;
        for (row, _) in claims.iter().filter(|(_, Json(own))| own.is(alias)) {
            sql::run(self.0, "DELETE FROM claims WHERE rowid = ?", [row])?;
        }
        Ok(sql::run(
            self.0,
            insert,
            (Json(alias), now, (!is_owner).then_some(now)),
        )
        .map(drop)?)
    }

    pub fn owner(self) -> Result<Player> {
        let mut owner = Player::default();
        for alias in self.claims()? {
            owner.0.extend(self.player(&alias)?.0);
        }
        Ok(owner)
    }

    /// The owner's games with their side, played here or under one of their names, oldest first.
    pub fn own_games(self) -> Result<Vec<(Summary, Color)>> {
        let (owner, query) = (
            self.owner()?,
            "SELECT id FROM games WHERE opponent IS NOT NULL",
        );
        let mut games = self.games_of(&owner)?;
        games.extend(self.summaries(sql::column(self.0, query, [])?)?);
        games.retain(|game| !game.is_deleted);
        games.sort_unstable_by_key(|game| (game.date_key, game.id));
        Ok(games
            .into_iter()
            .filter_map(|game| Some((game, owner.own_side(&game)?)))
            .collect())
    }
}
