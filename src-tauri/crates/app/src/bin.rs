//! The bin: deleted games, rivals, chapters and lines wait here, and can be brought back.

use copychess_chess::side_name;
use copychess_library::{BATCH, sql};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use crate::{
    Account, Result, RivalId,
    repertoires::ChapterId,
    store::{self, repertoires, rivals},
};

const DAYS_KEPT: i64 = 30;
const DAY_MS: i64 = 86_400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BinItem {
    /// Those that one action deleted, at this time.
    Games {
        at: i64,
    },
    Rival {
        id: RivalId,
    },
    Line {
        id: u32,
    },
    Chapter {
        id: ChapterId,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BinEntry {
    pub item: BinItem,
    pub title: String,
    pub days_left: i64,
    #[serde(skip)]
    deleted: i64,
}

impl Account {
    /// The last to be deleted first.
    pub fn bin(&self) -> Result<Vec<BinEntry>> {
        let (store, mut entries) = (self.session.store(), Vec::new());
        let mut add = |item, title, deleted: i64| {
            let days_left = DAYS_KEPT - (sql::now() - deleted).max(0) / DAY_MS;
            entries.push(BinEntry {
                item,
                title,
                days_left,
                deleted,
            });
        };
        for deletion in store.ask(|library| library.deletions())? {
            let title = match deletion.games {
                1 => {
                    let game = store.ask(|library| library.main_line(deletion.first))?;
                    Color::ALL.map(|side| game.player(side)).join(" – ")
                }
                games => format!("{games} games"),
            };
            add(BinItem::Games { at: deletion.at }, title, deletion.at);
        }
        for (id, name, deleted) in store.read(rivals::deleted)? {
            add(BinItem::Rival { id: RivalId(id) }, name, deleted);
        }
        for line in store.read(repertoires::deleted_lines)? {
            if self.repertoires.has_line(&line)? {
                self.erase_from_bin(BinItem::Line { id: line.id })?;
            } else {
                let title = format!("As {}: {}", side_name(line.side), line.title);
                add(BinItem::Line { id: line.id }, title, line.deleted);
            }
        }
        for row in store.read(repertoires::chapters)? {
            if let Some(deleted) = row.deleted {
                add(
                    BinItem::Chapter { id: row.id },
                    format!("As {}: {}", side_name(row.side.into()), row.name),
                    deleted,
                );
            }
        }
        entries.sort_by_key(|entry| -entry.deleted);
        Ok(entries)
    }

    pub fn bring_back(&self, item: BinItem) -> Result<()> {
        let store = self.session.store();
        match item {
            BinItem::Games { at } => (store.ask(|library| library.deleted_at(at))?.chunks(BATCH))
                .try_for_each(|batch| store.write(|db| Ok(store::library(db).bring_back(batch)?))),
            BinItem::Rival { id } => self.rivals.bring_back(id),
            BinItem::Chapter { id } => self.repertoires.bring_back_chapter(id),
            BinItem::Line { id } => {
                for line in store
                    .read(repertoires::deleted_lines)?
                    .into_iter()
                    .filter(|line| line.id == id)
                {
                    self.repertoires.bring_back_line(&line)?;
                }
                self.erase_from_bin(item)
            }
        }
    }

    /// For good. Its space goes back to the disk.
    pub fn erase_from_bin(&self, item: BinItem) -> Result<()> {
        let store = self.session.store();
        match item {
            BinItem::Games { at } => self
                .library
                .erase_games(&store.ask(|library| library.deleted_at(at))?),
            BinItem::Chapter { id } => self.repertoires.erase_chapter(id),
            BinItem::Line { id } => store.erase(&[id], |db, _| repertoires::erase_line(db, id)),
            BinItem::Rival { id } => {
                store.erase(&[id], |db, _| rivals::erase(db, id))?;
                self.erase_from_bin(BinItem::Games { at: 0 })
            }
        }
    }

    pub(crate) fn erase_expired(&self) -> Result<()> {
        let mut expired = self.bin()?.into_iter().filter(|entry| entry.days_left <= 0);
        expired.try_for_each(|entry| self.erase_from_bin(entry.item))
    }
}
