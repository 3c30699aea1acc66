//! Bringing a database up to date. Each step is a transaction, so a kill costs only that step.

use copychess_library::{BATCH, Library, sql};
use rusqlite::Connection;

use crate::{Error, ErrorKind, Result};

/// Applied in order; `user_version` counts those done. A released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_first.sql"),
    include_str!("migrations/002_people_and_jobs.sql"),
    include_str!("migrations/003_preparation_and_drills.sql"),
    include_str!("migrations/004_old_games_aside.sql"),
    copychess_library::SCHEMA,
    include_str!("migrations/006_bin_and_answers.sql"),
    include_str!("migrations/007_old_games_gone.sql"),
    include_str!("migrations/008_chapters_and_plans.sql"),
    include_str!("migrations/009_sync.sql"),
];
/// The versions in which games are on their way from PGN into the library.
pub(super) const MOVING_GAMES: std::ops::RangeInclusive<u32> = 4..=6;

/// Refuses a database from a newer version.
pub(super) fn version(db: &Connection) -> Result<u32> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::new(
            ErrorKind::NewerVersion,
            "This was saved by a newer version of CopyChess. Update the app to open it; nothing was changed.",
        ));
    }
    Ok(version)
}

/// Changes only the tables. Foreign keys must be off, or dropping a table would empty others.
pub(super) fn to_version(db: &mut Connection, wanted: u32) -> Result<()> {
    for (number, migration) in (1..=wanted).zip(MIGRATIONS).skip(version(db)? as usize) {
        let step = db.transaction()?;
        step.execute_batch(migration)?;
        step.pragma_update(None, "user_version", number)?;
        step.commit()?;
    }
    Ok(())
}

/// `progress` is told the share that is done, whenever there are games to work through.
pub(super) fn to_newest(db: &mut Connection, progress: &dyn Fn(f32)) -> Result<()> {
    let mut moved = 0.0;
    if version(db)? <= *MOVING_GAMES.end() {
        to_version(db, *MOVING_GAMES.end())?;
        let games = sql::value(db, "SELECT count(*) FROM old_games", [])?.unwrap_or(0);
        in_batches(db, games, move_games, &|share| progress(share / 2.0))?;
        moved = if games > 0 { 0.5 } else { 0.0 };
    }
    to_version(db, MIGRATIONS.len() as u32)?;
    let (games, catch_up) = (Library(db).backlog()?, |db: &_| Ok(Library(db).catch_up()?));
    in_batches(db, games, catch_up, &|share| {
        progress(moved + (1.0 - moved) * share)
    })
}

fn in_batches(
    db: &mut Connection,
    mut left: u32,
    batch: fn(&Connection) -> Result<u32>,
    progress: &dyn Fn(f32),
) -> Result<()> {
    let all = left as f32;
    while left > 0 {
        let step = db.transaction()?;
        left = left.saturating_sub(batch(&step)?.max(1));
        step.commit()?;
        progress(1.0 - left as f32 / all);
    }
    Ok(())
}

fn move_games(db: &Connection) -> Result<u32> {
    let query = "SELECT id, coalesce(pgn, ''), own_side, opponent, listed
                 FROM old_games LEFT JOIN game_texts ON game_id = id ORDER BY id LIMIT ?";
    let games: Vec<(_, String, _, _, _)> = sql::rows(db, query, [BATCH as u32])?;
    let (count, last) = (games.len() as u32, games.last().map(|game| game.0));
    for (id, pgn, own_side, opponent, is_listed) in games {
        Library(db).take_over(id, &pgn, [own_side, opponent], is_listed)?;
    }
    sql::run(db, "DELETE FROM old_games WHERE id <= ?", [last])?;
    sql::run(db, "DELETE FROM game_texts WHERE game_id <= ?", [last])?;
    Ok(count)
}
