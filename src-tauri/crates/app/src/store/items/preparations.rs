//! The plans, notes and revised lines against one opponent. A rival's are fields of the rival, so
//! that work on them keeps the rival from being deleted elsewhere.

use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use shakmaty::Color;

use super::{entry, opponents};
use crate::{
    OpponentId, Result,
    prepare::{LineNote, Revised, StoredPlan},
    store::preparations,
    sync::item::{Item, Items, Kind},
};

pub(crate) const NOTE: &str = "note/";
pub(crate) const PLAN: &str = "derived/plan/";
const REVISED: &str = "revised/";

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    let query =
        "SELECT opponent, side, part, json, changed FROM preparations WHERE part != 'opened'";
    type Row = (Json<OpponentId>, String, String, String, i64);
    for (Json(opponent), side, part, json, changed) in sql::rows::<Row>(db, query, [])? {
        let kind = match opponent {
            OpponentId::Rival { .. } => Kind::Rival,
            _ => Kind::Preparation,
        };
        let item = entry(items, kind, opponents::portable(db, opponent)?, changed);
        match &*part {
            "plan" => item.set(format!("{PLAN}{side}"), &json),
            "notes" => {
                let notes: Vec<LineNote> = serde_json::from_str(&json)?;
                // By the position without its move counters, so that transpositions are one note.
                let position =
                    |note: &LineNote| Vec::from_iter(note.fen.split(' ').take(4)).join(" ");
                item.set_list(
                    &format!("{NOTE}{side}/"),
                    notes.iter().map(|note| (position(note), note)),
                );
            }
            _ => {
                for line in serde_json::from_str::<Revised>(&json)?.0 {
                    item.set(format!("{REVISED}{side}/{}", line.join(" ")), &line);
                }
            }
        }
    }
    Ok(())
}

pub(super) fn write(db: &Connection, opponent: OpponentId, item: &Item) -> Result<()> {
    sql::run(
        db,
        "DELETE FROM preparations WHERE opponent = ? AND part != 'opened'",
        [Json(opponent)],
    )?;
    for side in Color::ALL {
        if let Some(json) = item.optional(&format!("{PLAN}{side}"))? {
            preparations::save(
                db,
                opponent,
                side,
                &serde_json::from_str::<StoredPlan>(json)?,
            )?;
        }
        let notes = Vec::from_iter(
            item.list::<LineNote>(&format!("{NOTE}{side}/"))?
                .into_iter()
                .map(|it| it.1),
        );
        if !notes.is_empty() {
            preparations::save(db, opponent, side, &notes)?;
        }
        let lines = Vec::from_iter(
            item.under(&format!("{REVISED}{side}/"))?
                .into_iter()
                .map(|it| it.1),
        );
        if !lines.is_empty() {
            preparations::save(db, opponent, side, &Revised(lines))?;
        }
    }
    // The time of the last change by the owner, and not of this merge.
    let update = "UPDATE preparations SET changed = ? WHERE opponent = ?";
    Ok(sql::run(db, update, (item.changed, Json(opponent))).map(drop)?)
}
