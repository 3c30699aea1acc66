//! The items that are plain rows: saved positions, answers to drills, and the owner's names.

use copychess_library::{
    Library,
    sql::{self, Json},
};
use rusqlite::Connection;

use super::{chapters::NAME, entry, opponents};
use crate::{
    OpponentId, Result,
    sync::item::{Item, Items, Kind},
};

/// Whether it was right, FSRS's memory after it, and when the drill is due.
type Answer = (Option<bool>, f64, f64, String);

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    let query = "SELECT position_key, side, opponent, name, line, changed FROM saved_positions";
    type Position = (i64, String, Json<OpponentId>, String, String, i64);
    for (key, side, Json(opponent), name, line, changed) in sql::rows::<Position>(db, query, [])? {
        let id = sql::json(&(key, side, opponents::portable(db, opponent)?));
        let item = entry(items, Kind::SavedPosition, id, changed);
        item.set(NAME, &name);
        item.set("line", &line);
    }
    let query = "SELECT position_key, kind, day, is_right, stability, difficulty, due, changed FROM drill_answers";
    for row in sql::rows::<(i64, String, String, _, _, _, _, _)>(db, query, [])? {
        let (key, kind, day, is_right, stability, difficulty, due, changed) = row;
        let answer: Answer = (is_right, stability, difficulty, due);
        entry(items, Kind::Drill, sql::json(&(key, kind)), changed).set(day, &answer);
    }
    for (Json(alias), changed) in Library(db).dated_claims()? {
        entry(items, Kind::Claim, sql::json(&alias), changed).set("since", &changed);
    }
    Ok(())
}

pub(super) fn write_position(db: &Connection, id: &str, item: &Item) -> Result<()> {
    let (key, side, opponent): (i64, String, String) = serde_json::from_str(id)?;
    let opponent = Json(opponents::local(db, &opponent)?);
    if item.is_erased() {
        let delete = "DELETE FROM saved_positions WHERE (position_key, side, opponent) = (?, ?, ?)";
        return Ok(sql::run(db, delete, (key, side, opponent)).map(drop)?);
    }
    let upsert = "INSERT INTO saved_positions VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)
                  ON CONFLICT DO UPDATE SET name = ?3, line = ?4, changed = ?6";
    let (name, line) = (item.get::<&str>(NAME)?, item.get::<&str>("line")?);
    Ok(sql::run(db, upsert, (key, side, name, line, opponent, item.changed)).map(drop)?)
}

pub(super) fn write_answers(db: &Connection, id: &str, item: &Item) -> Result<()> {
    let (key, kind): (i64, String) = serde_json::from_str(id)?;
    sql::run(
        db,
        "DELETE FROM drill_answers WHERE (position_key, kind) = (?, ?)",
        (key, &kind),
    )?;
    for (day, (is_right, stability, difficulty, due)) in item.under::<Answer>("")? {
        let values = (
            key,
            &kind,
            day,
            is_right,
            stability,
            difficulty,
            due,
            item.changed,
        );
        sql::run(
            db,
            "INSERT INTO drill_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
    }
    Ok(())
}

pub(super) fn write_claim(db: &Connection, id: &str, item: &Item) -> Result<()> {
    Ok(Library(db).put_claim(&serde_json::from_str(id)?, item.optional("since")?)?)
}
