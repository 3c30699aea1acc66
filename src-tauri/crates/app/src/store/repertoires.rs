//! The chapters of the repertoires, and the lines of them that are in the bin.

use copychess_chess::PlayerSide;
use copychess_games::Study;
use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ChapterId(pub u32);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChapterRow {
    /// 0 until it is stored.
    pub id: ChapterId,
    pub side: PlayerSide,
    pub name: String,
    pub pgn: String,
    pub study: Option<Study>,
    pub is_edited: bool,
    /// When it was put in the bin.
    pub deleted: Option<i64>,
}

pub(crate) struct DeletedLine {
    pub id: u32,
    pub chapter: Option<ChapterId>,
    pub side: Color,
    pub title: String,
    pub pgn: String,
    pub deleted: i64,
}

/// In order, and with those in the bin.
pub(crate) fn chapters(db: &Connection) -> Result<Vec<ChapterRow>> {
    let query = "SELECT id, side = 'white', name, pgn, study, is_edited, deleted FROM chapters ORDER BY place, uid";
    let chapter = |(id, is_white, name, pgn, Json(study), is_edited, deleted)| ChapterRow {
        id: ChapterId(id),
        side: Color::from_white(is_white).into(),
        name,
        pgn,
        study,
        is_edited,
        deleted,
    };
    Ok(sql::rows(db, query, [])?.into_iter().map(chapter).collect())
}

pub(crate) fn save(db: &Connection, row: &ChapterRow) -> Result<ChapterId> {
    let upsert = "INSERT INTO chapters VALUES (nullif(?1, 0), hex(randomblob(8)), ?2, ?3, ?4, ?5, ?6, ?7, ?8,
                      (SELECT coalesce(max(place), 0) + 1 FROM chapters))
        ON CONFLICT DO UPDATE SET side = ?2, name = ?3, pgn = ?4, study = ?5, is_edited = ?6, changed = ?7, deleted = ?8
        RETURNING id";
    let side = Color::from(row.side).to_string();
    let values = (
        row.id.0,
        side,
        &row.name,
        &row.pgn,
        Json(&row.study),
        row.is_edited,
        sql::now(),
        row.deleted,
    );
    Ok(ChapterId(sql::column(db, upsert, values)?[0]))
}

pub(crate) fn erase(db: &Connection, id: ChapterId) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM chapters WHERE id = ?", [id.0]).map(drop)?)
}

pub(crate) fn bin_line(
    db: &Connection,
    chapter: &ChapterRow,
    title: &str,
    pgn: &str,
) -> Result<()> {
    let insert = "INSERT INTO deleted_lines VALUES (NULL, ?, ?, ?, ?, ?)";
    let values = (
        Color::from(chapter.side).to_string(),
        title,
        pgn,
        sql::now(),
        chapter.id.0,
    );
    Ok(sql::run(db, insert, values).map(drop)?)
}

pub(crate) fn deleted_lines(db: &Connection) -> Result<Vec<DeletedLine>> {
    let query = "SELECT id, chapter_id, side = 'white', title, pgn, deleted FROM deleted_lines";
    let line = |(id, chapter, is_white, title, pgn, deleted)| DeletedLine {
        id,
        chapter: Option::map(chapter, ChapterId),
        side: Color::from_white(is_white),
        title,
        pgn,
        deleted,
    };
    Ok(sql::rows(db, query, [])?.into_iter().map(line).collect())
}

pub(crate) fn erase_line(db: &Connection, id: u32) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM deleted_lines WHERE id = ?", [id]).map(drop)?)
}
