//! The rows of names, and sorting them into people. Only names of one family can be one person, so
//! a change sorts again only the families that it touches.

use std::collections::{BTreeMap, BTreeSet};

use copychess_games::{Alias, PlayerTally};
use rustc_hash::FxHashMap;

use crate::{
    GameId, Library, Result, Summary,
    sql::{self, Json},
};

pub(crate) type NameId = u32;

pub(crate) struct NameRow {
    pub id: NameId,
    pub alias: Alias,
    pub games: usize,
    /// The same in all the names of one person, and the id of one of them.
    pub person: NameId,
}

/// What one change has done to the games of a name.
#[derive(Default)]
pub(crate) struct Recount {
    gained: i32,
    /// Of those that were added, with its date's key.
    newest: (u64, u32),
    removed: Vec<GameId>,
}

impl Recount {
    pub fn add(&mut self, game: &Summary, rows: usize) {
        self.gained += rows as i32;
        self.newest = self.newest.max((game.date_key, game.id.0));
    }

    pub fn remove(&mut self, game: GameId, rows: usize) {
        self.gained -= rows as i32;
        self.removed.push(game);
    }
}

impl Library<'_> {
    pub(crate) fn find_name(self, alias: &Alias) -> Result<Option<NameId>> {
        let query = "SELECT id FROM names WHERE name = ? AND fide_id = ? AND site = ?";
        let values = (&alias.name, alias.fide_id.unwrap_or(0), Json(alias.site));
        Ok(sql::value(self.0, query, values)?)
    }

    /// Adds the name if it is new. It then joins, and makes one, the families that it could be of.
    pub(crate) fn name_id(self, alias: &Alias) -> Result<NameId> {
        if let Some(id) = self.find_name(alias)? {
            return Ok(id);
        }
        let insert = "INSERT INTO names VALUES (NULL, ?, ?, ?, 0, 0, 0, 0, 0)";
        sql::run(
            self.0,
            insert,
            (&alias.name, alias.fide_id.unwrap_or(0), Json(alias.site)),
        )?;
        let (id, families) = (
            self.0.last_insert_rowid() as NameId,
            self.families_of(alias)?,
        );
        let family = families.first().copied().unwrap_or(id);
        for other in families.into_iter().skip(1).chain([0]) {
            sql::run(
                self.0,
                "UPDATE names SET family = ? WHERE family = ?",
                (family, other),
            )?;
        }
        for key in alias.family_keys() {
            sql::run(
                self.0,
                "INSERT OR IGNORE INTO family_keys VALUES (?, ?)",
                (key, id),
            )?;
        }
        let fide_id = alias.fide_id.map(|id| id.to_string()).unwrap_or_default();
        self.index_words(id.into(), &format!("{} {fide_id}", alias.name))?;
        Ok(id)
    }

    pub(crate) fn families_of(self, alias: &Alias) -> Result<BTreeSet<NameId>> {
        let query = "SELECT family FROM family_keys JOIN names ON id = name_id WHERE key = ?";
        let family = |key| sql::value(self.0, query, [key]).transpose();
        Ok(alias
            .family_keys()
            .into_iter()
            .filter_map(family)
            .collect::<Result<_, _>>()?)
    }

    pub(crate) fn family_of(self, name: NameId) -> Result<Option<NameId>> {
        Ok(sql::value(
            self.0,
            "SELECT family FROM names WHERE id = ?",
            [name],
        )?)
    }

    pub(crate) fn names_in(
        self,
        families: impl IntoIterator<Item = NameId>,
    ) -> Result<Vec<NameRow>> {
        let query =
            "SELECT id, name, nullif(fide_id, 0), site, games, person FROM names WHERE family = ?";
        let mut names = Vec::new();
        for family in families {
            for (id, name, fide_id, Json(site), games, person) in
                sql::rows(self.0, query, [family])?
            {
                let (alias, games) = (
                    Alias {
                        name,
                        fide_id,
                        site,
                    },
                    u32::try_into(games).unwrap_or(0),
                );
                names.push(NameRow {
                    id,
                    alias,
                    games,
                    person,
                });
            }
        }
        Ok(names)
    }

    pub(crate) fn games_under(self, name: NameId) -> Result<Vec<GameId>> {
        Ok(sql::column(
            self.0,
            "SELECT game_id FROM appearances WHERE name_id = ?",
            [name],
        )?)
    }

    /// The names with their games, and with which of them have played each other.
    pub(crate) fn tally(self, names: &[NameRow]) -> Result<PlayerTally> {
        let (mut tally, mut seen) = (PlayerTally::default(), FxHashMap::default());
        let is_unsure = |name: &NameRow| name.alias.fide_id.is_none() && name.alias.site.is_none();
        let may_be_confused = names.len() > 1 && names.iter().any(is_unsure);
        for name in names.iter().filter(|name| name.games > 0) {
            tally.count(name.alias.clone(), name.games);
            for game in if may_be_confused {
                self.games_under(name.id)?
            } else {
                Vec::new()
            } {
                if let Some(opponent) = seen.insert(game, &name.alias) {
                    tally.meet(opponent, &name.alias);
                }
            }
        }
        Ok(tally)
    }

    /// Gives the name's family.
    fn recount(self, name: NameId, change: &Recount) -> Result<Option<NameId>> {
        let query = "SELECT family, newest_date, newest_game FROM names WHERE id = ?";
        let Some((family, date, game)) = sql::rows::<(_, i64, _)>(self.0, query, [name])?.pop()
        else {
            return Ok(None);
        };
        let mut newest = change.newest.max((date as u64, game));
        if change.removed.contains(&GameId(newest.1)) {
            let games = self.summaries(self.games_under(name)?)?.into_iter();
            newest = (games.map(|game| (game.date_key, game.id.0)).max()).unwrap_or_default();
        }
        let update =
            "UPDATE names SET games = games + ?, newest_date = ?, newest_game = ? WHERE id = ?";
        sql::run(
            self.0,
            update,
            (change.gained, newest.0 as i64, newest.1, name),
        )?;
        Ok(Some(family))
    }

    /// Counts the games of these names again, and sorts their families into people.
    pub(crate) fn regroup(self, recounted: &BTreeMap<NameId, Recount>) -> Result<()> {
        let mut families = BTreeSet::new();
        for (&name, change) in recounted {
            families.extend(self.recount(name, change)?);
        }
        for family in families {
            match &self.names_in([family])?[..] {
                names if names.iter().all(|name| name.games == 0) => self.drop_names(names)?,
                [only] => self.set_person(only, only.id)?,
                names => {
                    let by_alias =
                        FxHashMap::from_iter(names.iter().map(|name| (&name.alias, name)));
                    for person in self.tally(names)?.people().players() {
                        let own =
                            Vec::from_iter(person.aliases().iter().map(|alias| by_alias[alias]));
                        let first = own.iter().map(|name| name.id).min().unwrap_or(family);
                        own.iter()
                            .try_for_each(|name| self.set_person(name, first))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn set_person(self, name: &NameRow, person: NameId) -> Result<()> {
        if name.person != person {
            sql::run(
                self.0,
                "UPDATE names SET person = ? WHERE id = ?",
                (person, name.id),
            )?;
        }
        Ok(())
    }

    fn drop_names(self, names: &[NameRow]) -> Result<()> {
        for name in names {
            sql::run(self.0, "DELETE FROM names WHERE id = ?", [name.id])?;
            sql::run(self.0, "DELETE FROM words WHERE rowid = ?", [name.id])?;
            for key in name.alias.family_keys() {
                sql::run(self.0, "DELETE FROM family_keys WHERE key = ?", [key])?;
            }
        }
        Ok(())
    }
}
