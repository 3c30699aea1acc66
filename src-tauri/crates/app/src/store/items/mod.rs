//! The store's rows as [items](Item), and items as rows again. No id of this device is in an item.

pub(crate) mod chapters;
pub(crate) mod games;
mod opponents;
pub(crate) mod preparations;
pub(crate) mod records;
pub(crate) mod rivals;
mod rows;

use copychess_library::{GameId, Library};
use rusqlite::Connection;

use crate::{
    Result, RivalId,
    sync::item::{Item, Items, Kind},
};

/// What `write` has stored.
pub(crate) struct Written {
    /// Those whose moves or review are new.
    pub games: Vec<GameId>,
    /// Each with whether its model is behind its sources.
    pub rivals: Vec<(RivalId, bool)>,
}

pub(crate) fn read(db: &Connection) -> Result<Items> {
    let mut items = Items::new();
    Library(db).make_uids_distinct()?;
    games::read(db, &mut items)?;
    rivals::read(db, &mut items)?;
    preparations::read(db, &mut items)?;
    chapters::read(db, &mut items)?;
    rows::read(db, &mut items)?;
    records::read(db, &mut items)?;
    Ok(items)
}

/// Stores the items that are no longer as they were `before`.
pub(crate) fn write(db: &Connection, changes: &Items, before: &Items) -> Result<Written> {
    let mut written = Written {
        games: games::write(db, changes, before)?,
        rivals: Vec::new(),
    };
    for (key @ (kind, id), item) in changes {
        match kind {
            Kind::Game => {}
            Kind::Rival => written
                .rivals
                .push(rivals::write(db, id, item, before.get(key))?),
            Kind::Preparation => preparations::write(db, opponents::local(db, id)?, item)?,
            Kind::Chapter => chapters::write(db, id, item)?,
            Kind::SavedPosition => rows::write_position(db, id, item)?,
            Kind::Drill => rows::write_answers(db, id, item)?,
            Kind::Claim => rows::write_claim(db, id, item)?,
            Kind::Record => records::write(db, id, item)?,
        }
    }
    // Last, as a game that a rival needs only goes out of sight.
    games::erase(db, changes)?;
    Ok(written)
}

/// The item with this key, which is added if it is new.
fn entry(items: &mut Items, kind: Kind, id: String, changed: i64) -> &mut Item {
    let item = items
        .entry((kind, id))
        .or_insert_with(|| Item::new(changed, None));
    item.changed = item.changed.max(changed);
    item
}
