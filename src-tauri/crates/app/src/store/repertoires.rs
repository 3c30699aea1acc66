//! The lines of the repertoires that are in the bin.

use copychess_library::sql;
use rusqlite::Connection;
use shakmaty::Color;

use crate::Result;

pub(crate) struct DeletedLine {
    pub id: u32,
    pub side: Color,
    pub title: String,
    pub pgn: String,
    pub deleted: i64,
}

pub(crate) fn bin_line(db: &Connection, side: Color, title: &str, pgn: &str) -> Result<()> {
    let insert = "INSERT INTO deleted_lines VALUES (NULL, ?, ?, ?, ?)";
    Ok(sql::run(db, insert, (side.to_string(), title, pgn, sql::now())).map(drop)?)
}

pub(crate) fn deleted_lines(db: &Connection) -> Result<Vec<DeletedLine>> {
    let query = "SELECT id, side = 'white', title, pgn, deleted FROM deleted_lines";
    let line = |(id, is_white, title, pgn, deleted)| DeletedLine {
        id,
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
