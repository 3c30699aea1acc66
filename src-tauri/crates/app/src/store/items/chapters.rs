//! A chapter of a repertoire.

use copychess_chess::Tree;
use copychess_library::sql;
use rusqlite::Connection;

use super::games::MOVES;
use crate::{
    Result,
    store::pgn,
    sync::{
        item::{Item, Items, Kind},
        trees,
    },
};

/// Of a chapter, a rival or a saved position.
pub(crate) const NAME: &str = "name";

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    let query =
        "SELECT uid, side, name, pgn, study, is_edited, changed, deleted, place FROM chapters";
    type Row = (
        String,
        String,
        String,
        String,
        String,
        bool,
        i64,
        Option<i64>,
        i64,
    );
    for row in sql::rows::<Row>(db, query, [])? {
        let (uid, side, name, moves, study, is_edited, changed, deleted, place) = row;
        let mut item = Item::new(changed, deleted);
        item.set("side", &side);
        item.set(NAME, &name);
        item.set(MOVES, &moves);
        item.set("study", &study);
        item.set("place", &place);
        // Absent otherwise, so that an edit on either device counts.
        if is_edited {
            item.set("edited", &());
        }
        trees::set_parts(&mut item, &Tree::of(&pgn::parse(&moves)?));
        items.insert((Kind::Chapter, uid), item);
    }
    Ok(())
}

pub(super) fn write(db: &Connection, uid: &str, item: &Item) -> Result<()> {
    if item.is_erased() {
        sql::run(db, "DELETE FROM chapters WHERE uid = ?", [uid])?;
        return crate::repertoires::forget_undo(db);
    }
    let upsert = "REPLACE INTO chapters VALUES ((SELECT id FROM chapters WHERE uid = ?1), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)";
    let text = |name| item.get::<&str>(name);
    let values = (
        uid,
        text("side")?,
        text(NAME)?,
        text(MOVES)?,
        text("study")?,
        item.fields.contains_key("edited"),
        item.changed,
        item.state.deleted(),
        item.get::<i64>("place")?,
    );
    Ok(sql::run(db, upsert, values).map(drop)?)
}
