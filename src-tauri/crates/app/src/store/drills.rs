//! The drills, and the log of their answers, which says when each is next due.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use copychess_chess::{Game, MoveLine, PositionKey};
use copychess_coach::{Diagram, Digest};
use copychess_library::{
    GameId, Library,
    sql::{self, Json},
};
use fsrs::{FSRS, MemoryState};
use jiff::{Span, civil::Date};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, RivalId};

/// The chance of still knowing a drill on the day that it comes back.
const RETENTION: f32 = 0.9;
/// What is added to the need of a repertoire's drill, which is otherwise a chance.
pub(crate) const FOR_NEXT_GAME: f32 = 2.0;
pub(crate) const FORGOTTEN: f32 = 4.0;
const NEW_A_DAY: usize = 10;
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
}

/// The drills of the repertoires, and of the games that are the owner's now.
pub(crate) struct Agenda {
    /// Those that have come back, the most overdue first.
    pub due: Vec<u32>,
    /// Today's new ones, each kind in turn: the mistakes of the newest games, and the moves that are
    /// likeliest to be needed.
    pub new: Vec<u32>,
    /// Of those, the one to do first: a move that was forgotten, or is needed for the next game.
    pub urgent: Option<u32>,
    pub total: u32,
    pub seen: u32,
    /// The next day that has any.
    pub next_due: Option<Date>,
}

/// Takes the place of the drills of a game or, without one, of the repertoires. Their answers stay.
pub(crate) fn replace(
    db: &Connection,
    game: Option<GameId>,
    drills: impl IntoIterator<Item = (PositionKey, Exercise, f32)>,
) -> Result<()> {
    sql::run(db, "DELETE FROM drills WHERE game_id IS ?", [game])?;
    for (key, exercise, need) in drills {
        let insert = "INSERT INTO drills VALUES (NULL, ?1, ?3 ->> 'kind', ?2, ?3, ?4)";
        sql::run(db, insert, (i64::from(key), game, Json(exercise), need))?;
    }
    Ok(())
}

/// Makes a game's drills those of its `digest`.
pub(crate) fn put_mistakes(
    db: &Connection,
    id: GameId,
    game: &Game,
    digest: &Digest,
) -> Result<()> {
    let drills = digest.mistakes.iter().filter_map(|mistake| {
        let (diagram, (position, _)) = mistake
            .drill
            .clone()
            .zip(game.positions().nth(mistake.ply))?;
        let (line, diagram) = (MoveLine::of(&game.beginning(mistake.ply)), diagram.into());
        Some((
            PositionKey::of(&position),
            Exercise::Mistake { line, diagram },
            mistake.loss,
        ))
    });
    replace(db, Some(id), drills)
}

pub(crate) fn get(db: &Connection, id: u32) -> Result<Row> {
    let found = sql::rows(
        db,
        "SELECT game_id, exercise FROM drills WHERE id = ?",
        [id],
    )?
    .pop();
    let (game, Json(exercise)) =
        found.ok_or_else(|| Error::not_found("That drill has gone with its game."))?;
    Ok(Row { id, game, exercise })
}

/// A drill, as far as the agenda needs it.
struct Listed {
    id: u32,
    is_mistake: bool,
    need: f32,
    /// None until it has been answered.
    due: Option<Date>,
}

/// The mistakes of the newest games first, and then the moves that are likeliest to be needed.
/// One position is listed once for each kind.
fn listed(db: &Connection) -> Result<Vec<Listed>> {
    let query = "SELECT id, position_key, game_id, exercise ->> '$.diagram.side' IS 'white', need,
                        (SELECT due FROM drill_answers AS log WHERE (log.position_key, log.kind) = (drills.position_key, drills.kind)
                         ORDER BY day DESC LIMIT 1)
                 FROM drills";
    type Columns = (u32, i64, Option<GameId>, bool, f32, Option<String>);
    let own = Library(db).own_games()?.into_iter();
    let dates: HashMap<_, _> = own
        .map(|(game, side)| ((game.id, side.is_white()), game.date_key))
        .collect();
    let dated = |(id, key, game, is_white, need, due): Columns| {
        let date = *game.map_or(Some(&0), |game| dates.get(&(game, is_white)))?;
        let (is_mistake, due) = (game.is_some(), due.and_then(|day| day.parse().ok()));
        Some((
            date,
            key,
            Listed {
                id,
                is_mistake,
                need,
                due,
            },
        ))
    };
    let mut drills = Vec::from_iter(sql::rows(db, query, [])?.into_iter().filter_map(dated));
    drills.sort_by_key(|(date, _, it)| (Reverse((*date, it.need.to_bits())), it.id));
    let mut known = HashSet::new();
    drills.retain(|(_, key, it)| known.insert((*key, it.is_mistake)));
    Ok(drills.into_iter().map(|(.., drill)| drill).collect())
}

impl Listed {
    fn is_urgent(&self) -> bool {
        !self.is_mistake && self.need >= FOR_NEXT_GAME
    }
}

/// The urgent ones take the `room` first, and a forgotten move needs none. Then each kind in turn.
fn new_today(drills: &[Listed], room: usize) -> Vec<u32> {
    let unseen = || drills.iter().filter(|it| it.due.is_none());
    let urgent = unseen().filter(|it| it.is_urgent()).enumerate();
    let first = urgent.filter(|(place, it)| *place < room || it.need >= FORGOTTEN);
    let mut new = Vec::from_iter(first.map(|(_, it)| it.id));
    let kinds =
        [true, false].map(|kind| Vec::from_iter(unseen().filter(|it| it.is_mistake == kind)));
    for drill in (0..room).flat_map(|place| kinds.iter().filter_map(move |kind| kind.get(place))) {
        if new.len() < room && !new.contains(&drill.id) {
            new.push(drill.id);
        }
    }
    new
}

pub(crate) fn agenda(db: &Connection, today: Date) -> Result<Agenda> {
    let drills = listed(db)?;
    let mut seen = Vec::from_iter(drills.iter().filter_map(|it| Some((it.due?, it.id))));
    seen.sort_unstable();
    let (due, later) = seen.split_at(seen.partition_point(|&(day, _)| day <= today));
    let due = Vec::from_iter(due.iter().map(|&(_, id)| id));
    let query = "SELECT 1 FROM drill_answers GROUP BY position_key, kind HAVING min(day) = ?";
    let begun_today = sql::column::<u8>(db, query, [today.to_string()])?.len();
    let new = new_today(&drills, NEW_A_DAY.saturating_sub(begun_today));
    let mut urgent = drills.iter().filter(|it| it.is_urgent()).map(|it| it.id);
    let tomorrow = today.tomorrow().ok().filter(|_| seen.len() < drills.len());
    Ok(Agenda {
        urgent: urgent.find(|id| due.contains(id) || new.contains(id)),
        total: drills.len() as u32,
        seen: seen.len() as u32,
        next_due: tomorrow.or(later.first().map(|&(day, _)| day)),
        due,
        new,
    })
}

/// Has a repertoire's drill come back today. What was answered today no longer counts.
pub(crate) fn make_due(db: &Connection, key: PositionKey, today: Date) -> Result<()> {
    let (values, its) = (
        (i64::from(key), today.to_string()),
        "position_key = ?1 AND kind = 'repertoire'",
    );
    sql::run(
        db,
        &format!("DELETE FROM drill_answers WHERE {its} AND day = ?2"),
        values.clone(),
    )?;
    Ok(sql::run(
        db,
        &format!("UPDATE drill_answers SET due = ?2 WHERE {its} AND due > ?2"),
        values,
    )
    .map(drop)?)
}

/// Logs the first answer of a day on which the drill is due, and gives the days until it is due again.
pub(crate) fn answer(db: &Connection, id: u32, today: Date, is_right: bool) -> Result<i32> {
    let query = "SELECT stability, difficulty, day, due FROM drills JOIN drill_answers USING (position_key, kind)
                 WHERE id = ? ORDER BY day DESC LIMIT 1";
    let known: Option<(f32, f32, String, String)> = sql::rows(db, query, [id])?.pop();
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
    let due = today.saturating_add(Span::new().days(days)).to_string();
    let log = "INSERT INTO drill_answers SELECT position_key, kind, ?, ?, ?, ?, ?, ? FROM drills WHERE id = ?";
    let MemoryState {
        stability,
        difficulty,
    } = next.memory;
    sql::run(
        db,
        log,
        (
            today.to_string(),
            is_right,
            stability,
            difficulty,
            due,
            sql::now(),
            id,
        ),
    )?;
    Ok(days)
}
