//! Opponents by names that hold on every device: a rival's uid, and anyone else's JSON.

use copychess_imitation::{RivalRecipe, RivalSubject};
use copychess_library::sql;
use rusqlite::Connection;

use crate::{
    OpponentId, Result, RivalId,
    store::{Json, rivals, sources::RivalSource},
    sync::item::hash,
};

pub(super) fn portable(db: &Connection, opponent: OpponentId) -> Result<String> {
    match opponent {
        OpponentId::Rival { id } => rival_uid(db, id),
        other => Ok(sql::json(&other)),
    }
}

pub(super) fn local(db: &Connection, name: &str) -> Result<OpponentId> {
    Ok(match name.starts_with('{') {
        true => serde_json::from_str(name)?,
        false => OpponentId::Rival {
            id: rival_id(db, name)?,
        },
    })
}

/// It is made from whom the rival copies, so that one who was added on two devices is one rival.
pub(super) fn rival_uid(db: &Connection, id: RivalId) -> Result<String> {
    if let Some(uid) = sql::value(db, "SELECT uid FROM rival_uids WHERE id = ?", [id.0])? {
        return Ok(uid);
    }
    let query = "SELECT name, recipe, own, (SELECT source FROM rival_sources WHERE rival_id = rivals.id ORDER BY id)
                 FROM rivals WHERE id = ?";
    type Row = (String, Json<RivalRecipe>, bool, Option<Json<RivalSource>>);
    let row: Option<Row> = sql::rows(db, query, [id.0])?.pop();
    let whom = match row {
        Some((_, Json(recipe), true, _)) => sql::json(&(recipe.subject == RivalSubject::Player)),
        Some((name, Json(recipe), _, source)) => {
            let person = source.filter(|Json(it)| it.alias().is_some());
            sql::json(&(recipe, person.map_or(name, |Json(it)| it.identity())))
        }
        None => sql::json(&id),
    };
    let mut uid = hash(&[whom.as_bytes()]);
    while sql::run(
        db,
        "INSERT OR IGNORE INTO rival_uids VALUES (?, ?)",
        (id.0, format!("{uid:x}")),
    )? == 0
    {
        uid = uid.wrapping_add(1);
    }
    Ok(format!("{uid:x}"))
}

/// An unknown rival gets an id that no other will have, whether or not the rival follows.
pub(super) fn rival_id(db: &Connection, uid: &str) -> Result<RivalId> {
    if let Some(id) = sql::value(db, "SELECT id FROM rival_uids WHERE uid = ?", [uid])? {
        return Ok(RivalId(id));
    }
    let id = rivals::insert(db, "", &RivalRecipe::default(), false)?;
    sql::run(db, "DELETE FROM rivals WHERE id = ?", [id.0])?;
    sql::run(db, "INSERT INTO rival_uids VALUES (?, ?)", (id.0, uid))?;
    Ok(id)
}
