//! The drills, and when each is next due.

use copychess_chess::{Game, PositionKey};
use copychess_coach::{Diagram, Digest};
use fsrs::{FSRS, MemoryState};
use jiff::{Span, civil::Date};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::{games::GameId, records::Json, rows};
use crate::{Error, Result, RivalId, play::MoveLine};

/// The chance of still knowing a drill on the day that it comes back.
const RETENTION: f32 = 0.9;
const NEW_A_DAY: u32 = 10;
const LONGEST_INTERVAL: f32 = 3650.0;

/// Stored as JSON: a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Exercise {
    Mistake {
        line: MoveLine,
        diagram: Box<Diagram>,
    },
    Repertoire {
        line: MoveLine,
        rival: Option<RivalId>,
        chance: f32,
    },
}

pub(crate) struct Row {
    pub id: u32,
    pub game: Option<GameId>,
    pub exercise: Exercise,
    pub is_new: bool,
}

/// A drill that is there already keeps its schedule.
pub(crate) fn put(
    db: &Connection,
    key: PositionKey,
    game: Option<GameId>,
    exercise: &Exercise,
    need: f32,
) -> Result<()> {
    let upsert = "INSERT INTO drills (position_key, kind, game_id, exercise, need) VALUES (?1, ?3 ->> 'kind', ?2, ?3, ?4)
                  ON CONFLICT DO UPDATE SET game_id = ?2, exercise = ?3, need = ?4";
    db.prepare_cached(upsert)?.execute((
        i64::from(key),
        game.map(|id| id.0),
        Json(exercise),
        need,
    ))?;
    Ok(())
}

/// Makes a game's drills those of its `digest`.
pub(crate) fn put_mistakes(
    db: &Connection,
    id: GameId,
    game: &Game,
    digest: &Digest,
) -> Result<()> {
    db.execute("UPDATE drills SET need = 0 WHERE game_id = ?", [id.0])?;
    for mistake in &digest.mistakes {
        if let Some((diagram, (position, _))) =
            mistake.drill.clone().zip(game.positions().nth(mistake.ply))
        {
            let mut line = MoveLine::of(game);
            line.moves.truncate(mistake.ply);
            let exercise = Exercise::Mistake {
                line,
                diagram: diagram.into(),
            };
            put(
                db,
                PositionKey::of(&position),
                Some(id),
                &exercise,
                mistake.loss,
            )?;
        }
    }
    Ok(())
}

fn row(row: &rusqlite::Row) -> Result<Row> {
    let (id, game, Json(exercise), is_new): (_, Option<u32>, _, _) = row.try_into()?;
    Ok(Row {
        id,
        game: game.map(GameId),
        exercise,
        is_new,
    })
}

pub(crate) fn get(db: &Connection, id: u32) -> Result<Row> {
    let found = rows(
        db,
        "SELECT id, game_id, exercise, due IS NULL FROM drills WHERE id = ?",
        [id],
        row,
    )?
    .pop();
    found.ok_or_else(|| Error::not_found("That drill has gone with its game."))
}

/// Those that are due, the most overdue first; then the day's new ones, each kind in turn: the
/// mistakes of the newest games, and the moves that are likeliest to be needed.
pub(crate) fn due(db: &Connection, today: Date) -> Result<Vec<Row>> {
    let known =
        "SELECT id, game_id, exercise, 0 FROM drills WHERE need > 0 AND due <= ? ORDER BY due, id";
    let new = "SELECT drills.id, game_id, exercise, 1 FROM drills LEFT JOIN games ON games.id = game_id WHERE need > 0 AND due IS NULL
               ORDER BY row_number() OVER (PARTITION BY kind ORDER BY date DESC, need DESC, drills.id), kind
               LIMIT max(0, ?2 - (SELECT count(*) FROM drills WHERE first_seen = ?1))";
    let mut all = rows(db, known, [today.to_string()], row)?;
    all.extend(rows(db, new, (today.to_string(), NEW_A_DAY), row)?);
    Ok(all)
}

/// How many drills there are, how many have been seen, and the first day after `today` on which one is due.
pub(crate) fn totals(db: &Connection, today: Date) -> Result<(u32, u32, Option<String>)> {
    let query = "SELECT count(*), count(due), min(iif(due IS NULL, date(?1, '+1 day'), due)) FILTER (WHERE due IS NULL OR due > ?1)
                 FROM drills WHERE need > 0";
    Ok(db.query_row(query, [today.to_string()], |row| row.try_into())?)
}

/// Schedules a drill by the day's first answer, and gives the days until it is due.
pub(crate) fn answer(db: &Connection, id: u32, today: Date, is_right: bool) -> Result<i32> {
    let query =
        "SELECT stability, difficulty, last_seen, due FROM drills WHERE id = ? AND due IS NOT NULL";
    let known: Option<(f32, f32, String, String)> =
        db.query_row(query, [id], |row| row.try_into()).optional()?;
    let days_until = |date: &str| {
        date.parse::<Date>()
            .map_or(0, |date| (date - today).get_days())
    };
    if let Some((.., due)) = known.as_ref().filter(|(.., due)| days_until(due) > 0) {
        return Ok(days_until(due));
    }
    let elapsed = known.as_ref().map_or(0, |(_, _, last, _)| {
        (-days_until(last)).max(0).unsigned_abs()
    });
    let memory = known.map(|(stability, difficulty, ..)| MemoryState {
        stability,
        difficulty,
    });
    let states = FSRS::default()
        .next_states(memory, RETENTION, elapsed)
        .map_err(Error::internal)?;
    let next = if is_right { states.good } else { states.again };
    let days = next.interval.round().clamp(1.0, LONGEST_INTERVAL) as i32;
    db.execute(
        "UPDATE drills SET stability = ?1, difficulty = ?2, first_seen = coalesce(first_seen, ?3), last_seen = ?3, due = ?4 WHERE id = ?5",
        (next.memory.stability, next.memory.difficulty, today.to_string(), today.saturating_add(Span::new().days(days)).to_string(), id),
    )?;
    Ok(days)
}
