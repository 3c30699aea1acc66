//! Which files the reference games came from, so that each can be taken out again.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Filed, GameId, Library, NewGame, Result,
    sql::{self, Json},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceKey(u32);

/// Some games, at a bit each.
#[derive(Default)]
pub struct GameSet(Vec<u64>);

impl GameSet {
    /// False if it was there.
    pub fn insert(&mut self, GameId(id): GameId) -> bool {
        let word = id as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        let is_new = !self.contains(GameId(id));
        self.0[word] |= 1 << (id % 64);
        is_new
    }

    pub fn contains(&self, GameId(id): GameId) -> bool {
        (self.0.get(id as usize / 64)).is_some_and(|word| word >> (id % 64) & 1 > 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = GameId> {
        let ids = (0..64 * self.0.len() as u32).map(GameId);
        ids.filter(|&id| self.contains(id))
    }
}

/// Files a batch of games, as [`Library::import`] does.
type File<'a> = &'a mut dyn FnMut(&[NewGame]) -> Result<Vec<Filed>>;

impl Library<'_> {
    /// In the order that they were added.
    pub fn sources<S: DeserializeOwned>(self) -> Result<Vec<(SourceKey, S)>> {
        let rows = sql::rows(self.0, "SELECT id, state FROM sources ORDER BY id", [])?;
        let source = |(id, Json(state))| (SourceKey(id), state);
        Ok(rows.into_iter().map(source).collect())
    }

    /// Without a `key`, it is a new one.
    pub fn save_source(self, key: Option<SourceKey>, state: &impl Serialize) -> Result<SourceKey> {
        let values = (key.map(|key| key.0), Json(state));
        sql::run(self.0, "REPLACE INTO sources VALUES (?, ?)", values)?;
        Ok(SourceKey(self.0.last_insert_rowid() as u32))
    }

    /// Imports many batches as one change, which indexes each segment once.
    pub fn import_batches(self, work: &mut dyn FnMut(File) -> Result<()>) -> Result<()> {
        self.change(|change| work(&mut |games| games.iter().map(|it| change.import(it)).collect()))
    }

    /// The source must not have these `games` yet.
    pub fn add_to_source(self, key: SourceKey, mut games: Vec<GameId>) -> Result<()> {
        games.sort_unstable();
        for run in games.chunk_by(|a, b| a.0 + 1 == b.0) {
            let values = (key.0, run[0], run[run.len() - 1]);
            sql::run(self.0, "INSERT INTO source_games VALUES (?, ?, ?)", values)?;
        }
        Ok(())
    }

    pub fn games_from(self, sources: impl IntoIterator<Item = SourceKey>) -> Result<GameSet> {
        let mut games = GameSet::default();
        for key in sources {
            let query = "SELECT first, last FROM source_games WHERE source_id = ?";
            for (first, last) in sql::rows::<(u32, u32)>(self.0, query, [key.0])? {
                for id in first..=last {
                    games.insert(GameId(id));
                }
            }
        }
        Ok(games)
    }

    /// Forgets sources whose games have been erased, with all that only those games used.
    pub fn forget_sources(self, sources: &[SourceKey]) -> Result<()> {
        for key in sources {
            sql::run(
                self.0,
                "DELETE FROM source_games WHERE source_id = ?",
                [key.0],
            )?;
            sql::run(self.0, "DELETE FROM sources WHERE id = ?", [key.0])?;
        }
        sql::run(self.0, "DELETE FROM erased_games", [])?;
        self.drop_unused_labels()?;
        self.drop_unused_tag_sets()
    }
}
