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
#[derive(Default)]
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

pub(crate) fn agenda(db: &Connection, today: Date) -> Result<Agenda> {
    let query = "SELECT id, position_key, game_id, exercise ->> '$.diagram.side' IS 'white', need,
                        (SELECT due FROM drill_answers AS log WHERE (log.position_key, log.kind) = (drills.position_key, drills.kind)
                         ORDER BY day DESC LIMIT 1)
                 FROM drills";
    type Drill = (u32, i64, Option<GameId>, bool, f32, Option<String>);
    let own = Library(db).own_games()?.into_iter();
    let own: HashMap<_, _> = own
        .map(|(game, side)| ((game.id, side.is_white()), game.date_key))
        .collect();
    let dated = |drill: Drill| {
        Some((
            drill.2.map_or(Some(&0), |game| own.get(&(game, drill.3)))?,
            drill,
        ))
    };
    let mut drills = Vec::from_iter(sql::rows(db, query, [])?.into_iter().filter_map(dated));
    drills.sort_by_key(|&(date, (id, _, _, _, need, _))| (Reverse((date, need.to_bits())), id));

    let (mut agenda, mut known, mut due, mut new) = (
        Agenda::default(),
        HashSet::new(),
        Vec::new(),
        [vec![], vec![]],
    );
    let urgent = drills
        .iter()
        .map(|it| &it.1)
        .filter(|it| it.2.is_none() && it.4 >= FOR_NEXT_GAME);
    let urgent = Vec::from_iter(urgent.map(|it| (it.0, it.4)));
    for (_, (id, key, game, _, _, day)) in drills {
        if known.insert((key, game.is_some())) {
            match day.and_then(|day| day.parse::<Date>().ok()) {
                Some(day) => due.push((day, id)),
                None => new[usize::from(game.is_none())].push(id),
            }
        }
    }
    due.sort_unstable();
    (agenda.total, agenda.seen) = (known.len() as u32, due.len() as u32);
    let later = due.split_off(due.partition_point(|&(day, _)| day <= today));
    agenda.due = due.into_iter().map(|(_, id)| id).collect();
    let tomorrow = today.tomorrow().ok().filter(|_| agenda.seen < agenda.total);
    agenda.next_due = tomorrow.or(later.first().map(|&(day, _)| day));

    let begun_today = "SELECT 1 FROM drill_answers GROUP BY position_key, kind HAVING min(day) = ?";
    let room =
        NEW_A_DAY.saturating_sub(sql::column::<u8>(db, begun_today, [today.to_string()])?.len());
    let in_turn = (0..room).flat_map(|place| new.iter().filter_map(move |kind| kind.get(place)));
    // The urgent ones take the room first, and a forgotten move needs none.
    let is_new = |id: &u32| new[1].contains(id);
    let first = urgent
        .iter()
        .filter(|it| is_new(&it.0))
        .enumerate()
        .filter(|(place, it)| *place < room || it.1 >= FORGOTTEN);
    agenda.new = first.map(|(_, it)| it.0).collect();
    let others = Vec::from_iter(
        in_turn
            .filter(|id| !agenda.new.contains(id))
            .take(room.saturating_sub(agenda.new.len())),
    );
    agenda.new.extend(others);
    agenda.urgent = urgent
        .iter()
        .map(|it| it.0)
        .find(|id| agenda.due.contains(id) || agenda.new.contains(id));
    Ok(agenda)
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
