//! A rival: whom it copies, its sources, the games that it alone keeps, and its model.

use std::collections::BTreeSet;

use copychess_library::{
    GameId, Library, NewGame,
    sql::{self, Json},
};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use shakmaty::Color;

use super::{chapters::NAME, opponents, preparations};
use crate::{
    OpponentId, Result, RivalId,
    store::{
        rivals::Card,
        sources::{self, RivalSource, SourceId},
    },
    sync::item::{Item, Items, Kind},
};

pub(crate) const MODEL: &str = "derived/model";
pub(crate) const GAMES: &str = "derived/games/";
const SOURCE: &str = "source/";
const DOWNLOAD: &str = "derived/download/";

/// The games that a source points to, each packed, with whether White is the side to learn from.
pub(crate) type KeptGames = BTreeSet<(ByteBuf, bool)>;

/// The text is JSON.
#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    rating: u16,
    games: u32,
    card: String,
    filter: Option<String>,
    /// The identities of those that it learned from.
    sources: BTreeSet<String>,
    file: ByteBuf,
}

impl Model {
    /// The one that has learned from more games, and then the one that is finished.
    pub fn worth(&self) -> impl Ord + use<> {
        let is_measured =
            serde_json::from_str(&self.card).is_ok_and(|it: Card| it.likeness.is_some());
        (self.games, is_measured)
    }
}

/// Its id, the source, how far its downloads have come, and the change to it that the model lacks.
type SourceRow = (
    u32,
    Json<RivalSource>,
    Option<String>,
    Option<String>,
    bool,
    Option<String>,
);

fn sources_of(db: &Connection, rival: RivalId) -> Result<Vec<SourceRow>> {
    let query = "SELECT id, source, cursor, report, due, pending FROM rival_sources WHERE rival_id = ? ORDER BY id";
    Ok(sql::rows(db, query, [rival.0])?)
}

fn kept_games(db: &Connection, source: u32) -> Result<KeptGames> {
    let query = "SELECT game_id, side = 'white' FROM source_games WHERE source_id = ?";
    let packed =
        |(id, is_white): (GameId, bool)| Ok((Library(db).packed_main_line(id)?.into(), is_white));
    sql::rows(db, query, [source])?
        .into_iter()
        .map(packed)
        .collect()
}

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    let query =
        "SELECT id, name, recipe, own, trained_filter, changed, deleted FROM rivals ORDER BY id";
    type Row = (u32, String, String, bool, Option<String>, i64, Option<i64>);
    for (id, name, recipe, is_own, filter, changed, deleted) in sql::rows::<Row>(db, query, [])? {
        let mut item = Item::new(changed, deleted);
        item.set(NAME, &name);
        item.set("recipe", &recipe);
        item.set("own", &is_own);
        let (mut wanted, mut learned) = (Vec::new(), BTreeSet::new());
        for (row, Json(source), cursor, report, is_due, pending) in sources_of(db, RivalId(id))? {
            let identity = source.identity();
            if pending.as_deref() != Some("added") {
                learned.insert(identity.clone());
            }
            if pending.as_deref() != Some("removed") {
                item.set(format!("{DOWNLOAD}{identity}"), &(cursor, report, is_due));
                item.set(format!("{GAMES}{identity}"), &kept_games(db, row)?);
                wanted.push((identity, sql::json(&source)));
            }
        }
        item.set_list(SOURCE, wanted);
        let query = "SELECT rating, games, card, file FROM models WHERE rival_id = ?";
        if let Some((rating, games, card, file)) =
            sql::rows::<(_, _, _, Vec<u8>)>(db, query, [id])?.pop()
        {
            let (sources, file) = (learned, file.into());
            item.set(
                MODEL,
                &Model {
                    rating,
                    games,
                    card,
                    filter,
                    sources,
                    file,
                },
            );
        }
        items.insert((Kind::Rival, opponents::rival_uid(db, RivalId(id))?), item);
    }
    Ok(())
}

/// Gives its id, and whether its model has learned from other sources than it now has.
pub(super) fn write(
    db: &Connection,
    uid: &str,
    item: &Item,
    before: Option<&Item>,
) -> Result<(RivalId, bool)> {
    let id = opponents::rival_id(db, uid)?;
    if item.is_erased() {
        sql::run(db, "DELETE FROM rivals WHERE id = ?", [id.0])?;
        return Ok((id, false));
    }

    let model = item.optional::<Model>(MODEL)?;
    let upsert = "INSERT INTO rivals (id, name, recipe, own, trained_filter, changed, deleted)
                  VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
                  SET name = ?2, recipe = ?3, own = ?4, trained_filter = ?5, changed = ?6, deleted = ?7";
    let values = (
        id.0,
        item.get::<&str>(NAME)?,
        item.get::<&str>("recipe")?,
        item.get::<bool>("own")?,
        model.as_ref().and_then(|model| model.filter.as_ref()),
        item.changed,
        item.state.deleted(),
    );
    sql::run(db, upsert, values)?;
    let (wanted, known) = (item.list::<String>(SOURCE)?, sources_of(db, id)?);
    let row_of = |identity: &str| {
        known
            .iter()
            .find(|row| row.1.0.identity() == identity)
            .map(|row| row.0)
    };
    let mut rows = Vec::new();
    for (identity, source) in &wanted {
        let download = item.optional(&format!("{DOWNLOAD}{identity}"))?;
        let (cursor, report, is_due): (Option<&str>, Option<&str>, bool) =
            download.unwrap_or((None, None, true));
        let is_learned = model
            .as_ref()
            .is_some_and(|it| it.sources.contains(*identity));
        let upsert = "INSERT INTO rival_sources VALUES (?1, ?2, ?3, ?4, ?5, ?6, iif(?7, NULL, 'added')) ON CONFLICT DO UPDATE
                      SET source = ?3, cursor = ?4, report = ?5, due = ?6, pending = excluded.pending RETURNING id";
        let values = (
            row_of(identity),
            id.0,
            source,
            cursor,
            report,
            is_due,
            is_learned,
        );
        let row = SourceId(sql::column(db, upsert, values)?[0]);
        let games = format!("{GAMES}{identity}");
        if item.is_new(&games, before) {
            keep_games(db, row, &item.optional(&games)?.unwrap_or_default())?;
        }
        rows.push(row);
    }
    for row in known
        .iter()
        .map(|row| SourceId(row.0))
        .filter(|row| !rows.contains(row))
    {
        sources::delete(db, row)?;
    }
    if item.is_new(MODEL, before) {
        sql::run(db, "DELETE FROM models WHERE rival_id = ?", [id.0])?;
        if let Some(Model {
            rating,
            games,
            card,
            file,
            ..
        }) = &model
        {
            sql::run(
                db,
                "INSERT INTO models VALUES (?, ?, ?, ?, ?)",
                (id.0, rating, games, card, &file[..]),
            )?;
        }
    }
    preparations::write(db, OpponentId::Rival { id }, item)?;
    let identities = BTreeSet::from_iter(wanted.iter().map(|(identity, _)| identity.to_string()));
    Ok((id, model.is_none_or(|model| model.sources != identities)))
}

fn keep_games(db: &Connection, source: SourceId, kept: &KeptGames) -> Result<()> {
    let games = kept.iter().map(|(packed, _)| Library::unpack(packed));
    let games = games.collect::<Result<Vec<_>, _>>()?;
    let ids = Library(db).keep_unlisted(&Vec::from_iter(games.iter().map(NewGame::of)))?;
    sql::run(
        db,
        "DELETE FROM source_games WHERE source_id = ?",
        [source.0],
    )?;
    (ids.into_iter().zip(kept)).try_for_each(|(id, &(_, is_white))| {
        sources::point_to(db, source, id, Color::from_white(is_white))
    })
}
