//! Finding people and their games, the owner's among them.

use std::collections::BTreeMap;

use copychess_chess::side_name;
use copychess_games::{Alias, GameDate, People, Person, PlayerGame, Rating, prelude::*};
use rustc_hash::FxHashSet;
use shakmaty::Color;

use crate::{
    Library, Result, Summary,
    names::{NameId, NameRow},
    sql::{self, Json},
};

/// All the names of one person, or of the owner, who may be several.
#[derive(Clone, Debug, Default)]
pub struct Player(pub(crate) FxHashSet<NameId>);

/// What a player's newest game says of them.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// From the newest game that gives one.
    pub rating: Option<Rating>,
    pub title: Option<String>,
    pub federation: Option<String>,
    pub last: Option<GameDate>,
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

    /// As [`Self::player`], for an alias from outside, where a username is never a surname.
    pub fn recognise(self, alias: &Alias) -> Result<Option<(Player, Person)>> {
        let player = self.player(alias)?;
        let person = self
            .person(&player)?
            .filter(|it| it.alias.site == alias.site);
        Ok(person.map(|person| (player, person)))
    }

    /// None for nobody.
    pub fn person(self, player: &Player) -> Result<Option<Person>> {
        player
            .0
            .iter()
            .next()
            .map_or(Ok(None), |&name| self.person_of(name))
    }

    pub(crate) fn person_of(self, name: NameId) -> Result<Option<Person>> {
        let mut names = self.names_in(self.family_of(name)?)?;
        let person = names
            .iter()
            .find(|row| row.id == name)
            .map(|row| row.person);
        names.retain(|row| Some(row.person) == person);
        Ok(people_of(&names).players().first().cloned())
    }

    /// The newest games of `player`, up to `limit`, oldest first.
    pub fn read_games_of(self, player: &Player, limit: usize) -> Result<Vec<PlayerGame>> {
        let mut games = self.games_of(player)?;
        games.sort_by_key(|game| game.date_key);
        let newest = games[games.len().saturating_sub(limit)..].iter();
        let sides = newest.filter_map(|game| Some((game.id, player.side_in(game)?)));
        let read = |(id, side)| self.main_line(id).map(|game| PlayerGame { game, side });
        sides.map(read).collect()
    }

    /// The games of `player`, by id.
    pub fn games_of(self, player: &Player) -> Result<Vec<Summary>> {
        let mut ids = Vec::new();
        for &name in &player.0 {
            ids.extend(self.games_under(name)?);
        }
        self.summaries(ids)
    }

    pub fn standing(self, player: &Player) -> Result<Standing> {
        let query = "SELECT newest_game FROM names WHERE id IN (SELECT value FROM json_each(?))";
        let newest = |games: Vec<Summary>, is_wanted: fn(&Summary, Color) -> bool| {
            let sides = games
                .into_iter()
                .filter_map(|it| Some((it, player.side_in(&it)?)));
            let wanted = sides.filter(|(game, side)| is_wanted(game, *side));
            let found = wanted.max_by_key(|(game, _)| (game.date_key, game.id));
            let read =
                |(game, side): (Summary, Color)| self.main_line(game.id).map(|game| (game, side));
            found.map(read).transpose()
        };
        let candidates = self.summaries(sql::column(self.0, query, [Json(&player.0)])?)?;
        let Some((game, side)) = newest(candidates, |_, _| true)? else {
            return Ok(Standing::default());
        };
        let rating = match game.own_rating(side) {
            None => newest(self.games_of(player)?, |game, side| {
                *game.ratings.get(side) > 0
            })?
            .and_then(|(game, side)| game.own_rating(side)),
            known => known,
        };
        let tag = |ending| game.tags.known(&format!("{}{ending}", side_name(side)));
        Ok(Standing {
            rating,
            title: tag("Title").filter(|it| *it != "-").map(String::from),
            federation: ["Fed", "Federation", "Country"]
                .into_iter()
                .find_map(tag)
                .map(String::from),
            last: game.date().map(GameDate::without_time),
        })
    }

    /// The names and usernames that are the owner's, in the order that they were claimed.
    pub fn claims(self) -> Result<Vec<Alias>> {
        let claims = self.dated_claims()?.into_iter();
        Ok(claims.map(|(Json(alias), _)| alias).collect())
    }

    /// "This is me", or with `is_owner` false, not after all.
    pub fn claim(self, alias: &Alias, is_owner: bool) -> Result<()> {
        if is_owner && self.claims()?.contains(alias) {
            return Ok(());
        }
        self.drop_claims(|own| own.is(alias))?;
        self.put_claim(alias, is_owner.then(sql::now))
    }

    /// Each claim, with when it was made.
    pub fn dated_claims(self) -> Result<Vec<(Json<Alias>, i64)>> {
        let query = "SELECT alias, changed FROM claims ORDER BY changed, rowid";
        Ok(sql::rows(self.0, query, [])?)
    }

    /// Makes this very spelling the owner's `since` a time, or takes that back.
    pub fn put_claim(self, alias: &Alias, since: Option<i64>) -> Result<()> {
        self.drop_claims(|own| own == alias)?;
        if let Some(since) = since {
            sql::run(
                self.0,
                "INSERT INTO claims VALUES (?, ?)",
                (Json(alias), since),
            )?;
        }
        Ok(())
    }

    /// By their rows, as an earlier version may have written their JSON otherwise.
    fn drop_claims(self, is_meant: impl Fn(&Alias) -> bool) -> Result<()> {
        let claims: Vec<(i64, Json<Alias>)> =
            sql::rows(self.0, "SELECT rowid, alias FROM claims", [])?;
        for (row, _) in claims.iter().filter(|(_, Json(own))| is_meant(own)) {
            sql::run(self.0, "DELETE FROM claims WHERE rowid = ?", [row])?;
        }
        Ok(())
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
