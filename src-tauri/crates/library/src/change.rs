//! Keeping all that is worked out from the games in step with them.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use copychess_games::Alias;
use rustc_hash::FxHashMap;
use shakmaty::Color;

use crate::{
    BATCH, GameId, Library, Result, Summary,
    description::Description,
    filing::CopyKeys,
    names::{NameId, Recount},
    packed::Packed,
    positions::SEGMENT,
    sql,
    summary::{BLOCK, Block},
};

/// Gathers what a run of writes has touched, and settles each part once at the end.
pub(crate) struct Change<'a> {
    pub library: Library<'a>,
    blocks: BTreeMap<u32, Block>,
    /// The names and labels that have been looked up.
    names: FxHashMap<Alias, NameId>,
    labels: FxHashMap<String, u32>,
    pub tag_sets: FxHashMap<String, u32>,
    recounted: BTreeMap<NameId, Recount>,
    /// The games whose moves are new.
    pub moved: Vec<GameId>,
}

impl<'a> Library<'a> {
    pub(crate) fn change<T>(self, work: impl FnOnce(&mut Change<'a>) -> Result<T>) -> Result<T> {
        let mut change = Change {
            library: self,
            blocks: BTreeMap::new(),
            names: FxHashMap::default(),
            labels: FxHashMap::default(),
            tag_sets: FxHashMap::default(),
            recounted: BTreeMap::new(),
            moved: Vec::new(),
        };
        let value = work(&mut change)?;
        let segments = change.blocks.keys().map(|number| number * BLOCK / SEGMENT);
        let segments = BTreeSet::from_iter(segments);
        for (number, block) in change.blocks {
            self.save_block(number, block)?;
        }
        (segments.into_iter()).try_for_each(|segment| self.save_facts(segment))?;
        self.regroup(&change.recounted)?;
        self.index_positions(&change.moved)?;
        Ok(value)
    }

    /// How many games [`Self::catch_up`] has yet to work through.
    pub fn backlog(self) -> Result<u32> {
        let query = "SELECT count(*) FROM games WHERE id > ?";
        Ok(sql::value(self.0, query, [self.last_summarised()?])?.unwrap_or(0))
    }

    /// Works out the people, words and positions of a batch of games that were copied in without
    /// them, and gives their number. Nothing else may be asked of the library until that is 0.
    pub fn catch_up(self) -> Result<u32> {
        let query = "SELECT id, packed, own_side = 'white', game_id IS NOT NULL
                     FROM games LEFT JOIN deleted_games ON game_id = id
                     WHERE id BETWEEN ?1 AND ?1 | ?2";
        let next = "SELECT id FROM games WHERE id > ? ORDER BY id LIMIT 1";
        let Some(first) = sql::value::<u32>(self.0, next, [self.last_summarised()?])? else {
            return Ok(0);
        };
        let rows: Vec<(_, Vec<u8>, Option<bool>, _)> =
            sql::rows(self.0, query, (first, BATCH as u32 - 1))?;
        self.change(|change| {
            for (id, packed, is_white, is_deleted) in &rows {
                // One that is damaged is listed without a name, and says so when it is opened.
                let game = Packed::read(packed)
                    .and_then(|it| it.main_line(self))
                    .unwrap_or_default();
                CopyKeys::of(&game).save(self, *id)?;
                let description = Description::of(&game, is_white.map(Color::from_white));
                change.describe(*id, &description, *is_deleted)?;
                change.moved.push(*id);
            }
            Ok(rows.len() as u32)
        })
    }
}

impl Change<'_> {
    fn slot(&mut self, GameId(id): GameId) -> Result<&mut [u8; 32]> {
        let block = match self.blocks.entry(id / BLOCK) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.library.block(id / BLOCK)?),
        };
        block.resize(BLOCK as usize, [0; 32]);
        Ok(&mut block[(id % BLOCK) as usize])
    }

    /// Takes a game out of its players' lists and of the summaries, and gives what it was there.
    pub fn forget(&mut self, id: GameId) -> Result<Option<Summary>> {
        let old = Summary::unpack(id.0, &std::mem::take(self.slot(id)?));
        for name in old
            .iter()
            .flat_map(|old| old.names)
            .filter(|&name| name > 0)
        {
            let delete = "DELETE FROM appearances WHERE name_id = ? AND game_id = ?";
            let removed = sql::run(self.library.0, delete, (name, id))?;
            self.recounted.entry(name).or_default().remove(id, removed);
        }
        Ok(old)
    }

    pub fn mark_deleted(&mut self, id: GameId) -> Result<()> {
        if let Some(old) = self.forget(id)? {
            let (names, event, opening) = Default::default();
            *self.slot(id)? = Summary {
                is_deleted: true,
                names,
                event,
                opening,
                ..old
            }
            .pack();
        }
        Ok(())
    }

    /// Lists a game under its players, and writes its summary.
    pub fn describe(&mut self, id: GameId, game: &Description, is_deleted: bool) -> Result<()> {
        self.forget(id)?;
        let mut summary = Summary {
            id,
            is_deleted,
            ..game.summary
        };
        if !is_deleted {
            for side in Color::ALL {
                if let Some(alias) = game.aliases.get(side) {
                    *summary.names.get_mut(side) = self.list_under(alias, &summary)?;
                }
            }
            summary.event = self.label(&game.event, None)?;
            summary.opening = self.label(&game.opening, game.family.as_deref())?;
        }
        *self.slot(id)? = summary.pack();
        Ok(())
    }

    fn list_under(&mut self, alias: &Alias, game: &Summary) -> Result<NameId> {
        let name = match self.names.get(alias) {
            Some(&name) => name,
            None => {
                let name = self.library.name_id(alias)?;
                self.names.insert(alias.clone(), name);
                name
            }
        };
        let insert = "INSERT OR IGNORE INTO appearances VALUES (?, ?)";
        let added = sql::run(self.library.0, insert, (name, game.id))?;
        self.recounted.entry(name).or_default().add(game, added);
        Ok(name)
    }

    fn label(&mut self, text: &str, family: Option<&str>) -> Result<u32> {
        if let Some(&id) = self.labels.get(text) {
            return Ok(id);
        }
        let db = self.library.0;
        let id = match sql::value(db, "SELECT id FROM labels WHERE text = ?", [text])? {
            Some(id) => id,
            None => {
                sql::run(
                    db,
                    "INSERT INTO labels (text, family) VALUES (?, ?)",
                    (text, family),
                )?;
                let id = db.last_insert_rowid();
                self.library.index_words(-id, text)?;
                id as u32
            }
        };
        self.labels.insert(text.into(), id);
        Ok(id)
    }
}
