//! Changing some chapters at once, and taking the last such change back.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Chapter, ChapterId, Repertoires};
use crate::{
    Error, Result,
    store::{
        records,
        repertoires::{self, ChapterRow},
    },
};

const KEY: &str = "repertoire-undo";

#[derive(Serialize, Deserialize)]
struct LastChange {
    /// What follows "Undo".
    title: String,
    /// Each chapter as it was, unless it is new, and as it became.
    rows: Vec<(Option<ChapterRow>, ChapterRow)>,
}

pub(crate) fn forget_undo(db: &Connection) -> Result<()> {
    records::forget(db, KEY)
}

impl Repertoires {
    /// Stores those of `chapters` that are new or differ.
    pub(super) fn commit(&self, title: String, chapters: Vec<Chapter>) -> Result<()> {
        self.session.store().write(|db| {
            let (known, mut rows) = (repertoires::chapters(db)?, Vec::new());
            for Chapter { mut row, .. } in chapters {
                let before = known.iter().find(|it| it.id == row.id);
                if before != Some(&row) {
                    row.id = repertoires::save(db, &row)?;
                    rows.push((before.cloned(), row));
                }
            }
            if !rows.is_empty() {
                records::save(db, KEY, &LastChange { title, rows })?;
            }
            Ok(())
        })
    }

    /// None once any of its chapters has changed again, as undoing it would take that work too.
    fn last_change(&self) -> Result<Option<LastChange>> {
        let rows = self.session.store().read(repertoires::chapters)?;
        let stands =
            |change: &LastChange| change.rows.iter().all(|(_, after)| rows.contains(after));
        Ok(self.session.load(KEY)?.filter(stands))
    }

    pub(super) fn undoable(&self) -> Result<Option<String>> {
        Ok(self.last_change()?.map(|change| change.title))
    }

    pub fn undo(&self) -> Result<()> {
        let change = self
            .last_change()?
            .ok_or_else(|| Error::invalid("There is nothing to undo."))?;
        self.session.store().write(|db| {
            for (before, after) in &change.rows {
                match before {
                    Some(before) => drop(repertoires::save(db, before)?),
                    None => repertoires::erase(db, after.id)?,
                }
            }
            forget_undo(db)
        })
    }

    /// What is erased for good must not stay in the means to undo it.
    pub(crate) fn erase_chapter(&self, id: ChapterId) -> Result<()> {
        self.session.store().erase(&[id], |db, _| {
            if repertoires::chapters(db)?
                .iter()
                .any(|row| row.id == id && row.deleted.is_some())
            {
                repertoires::erase(db, id)?;
            }
            forget_undo(db)
        })
    }
}
