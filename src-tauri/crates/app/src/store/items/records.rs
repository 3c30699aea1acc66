//! The records that are the owner's. The others, such as the game in progress or a chosen folder,
//! belong to one device.

use copychess_chess::MoveLine;
use copychess_library::sql;
use rusqlite::Connection;
use shakmaty::Color;

use super::{entry, games, opponents};
use crate::{
    Result,
    prepare::NextGame,
    store::records::{
        self, CONTACT, FORGOTTEN_MOVES, MODEL_LIMIT, NEXT_GAME, OWN_CURSOR, OWN_RATING,
        VISUALISATION,
    },
    sync::item::{Item, Items, Kind, damaged},
    visualisation::History,
};

/// In the visualisation history, the depth that was reached on one day in one kind of exercise.
pub(crate) const HELD: &str = "held/";
const PLIES: &str = "plies/";
const LINE: &str = "line/";

/// The rival's uid, whether the owner has White, the event and the round.
type Pairing = (String, bool, String, String);

/// How a record is cut into fields.
enum Shape {
    NextGame,
    Visualisation,
    Lines,
    Whole,
}

impl Shape {
    /// None for a record that does not travel.
    fn of(key: &str) -> Option<Self> {
        match key {
            NEXT_GAME => Some(Self::NextGame),
            VISUALISATION => Some(Self::Visualisation),
            FORGOTTEN_MOVES => Some(Self::Lines),
            OWN_RATING | CONTACT | MODEL_LIMIT => Some(Self::Whole),
            _ => key.starts_with(OWN_CURSOR).then_some(Self::Whole),
        }
    }
}

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    for (key, json, changed) in sql::rows::<(String, String, _)>(db, "SELECT * FROM records", [])? {
        let mut item = Item::new(changed, None);
        match Shape::of(&key) {
            Some(Shape::NextGame) => {
                read_next_game(db, serde_json::from_str(&json)?, &mut item, items)?
            }
            Some(Shape::Visualisation) => {
                read_visualisation(serde_json::from_str(&json)?, &mut item)
            }
            Some(Shape::Lines) => {
                let lines: Vec<MoveLine> = serde_json::from_str(&json)?;
                item.set_list(LINE, lines.iter().map(|line| (sql::json(line), ())));
            }
            Some(Shape::Whole) => item.set("json", &json),
            None => continue,
        }
        items.insert((Kind::Record, key), item);
    }
    Ok(())
}

fn read_next_game(
    db: &Connection,
    next: NextGame,
    item: &mut Item,
    items: &mut Items,
) -> Result<()> {
    let uid = opponents::rival_uid(db, next.rival)?;
    let pairing: Pairing = (
        uid.clone(),
        Color::from(next.side).is_white(),
        next.event,
        next.round,
    );
    item.set("pairing", &pairing);
    // Apart, so that entering one round's game does not undo the next round's pairing elsewhere.
    if let Some((game, _)) = games::ids(db)?
        .iter()
        .find(|&(_, &id)| next.game == Some(id))
    {
        item.set("game", &(&pairing, game));
    }
    // Being paired with a rival keeps them from being deleted elsewhere.
    if items.contains_key(&(Kind::Rival, uid.clone())) {
        entry(items, Kind::Rival, uid, item.changed).set("pairing", &pairing);
    }
    Ok(())
}

fn next_game(db: &Connection, item: &Item) -> Result<NextGame> {
    let (pairing, known): (Pairing, _) = (item.get("pairing")?, games::ids(db)?);
    let game = item
        .optional::<(Pairing, &str)>("game")?
        .filter(|(its, _)| *its == pairing);
    let (rival, is_white, event, round) = pairing;
    Ok(NextGame {
        rival: opponents::rival_id(db, &rival)?,
        side: Color::from_white(is_white).into(),
        game: game.and_then(|(_, uid)| known.get(uid).copied()),
        event,
        round,
    })
}

fn read_visualisation(History { plies, days }: History<String>, item: &mut Item) {
    for (kind, plies) in plies {
        item.set(format!("{PLIES}{kind}"), &plies);
    }
    for (day, held) in days {
        for (kind, plies) in held {
            item.set(format!("{HELD}{day}/{kind}"), &plies);
        }
    }
}

fn visualisation(item: &Item) -> Result<History<&str>> {
    let mut history = History::default();
    history.plies.extend(item.under::<u32>(PLIES)?);
    for (name, plies) in item.under(HELD)? {
        let (day, kind) = name.split_once('/').ok_or_else(damaged)?;
        history
            .days
            .entry(day.into())
            .or_default()
            .insert(kind, plies);
    }
    Ok(history)
}

pub(super) fn write(db: &Connection, key: &str, item: &Item) -> Result<()> {
    let json = match Shape::of(key).ok_or_else(damaged)? {
        _ if item.is_erased() => return records::forget(db, key),
        Shape::NextGame => sql::json(&next_game(db, item)?),
        Shape::Visualisation => sql::json(&visualisation(item)?),
        Shape::Lines => {
            let lines = item
                .list::<()>(LINE)?
                .into_iter()
                .map(|(json, ())| serde_json::from_str(json));
            sql::json(&lines.collect::<Result<Vec<MoveLine>, _>>()?)
        }
        Shape::Whole => item.get("json")?,
    };
    Ok(sql::run(
        db,
        "REPLACE INTO records VALUES (?, ?, ?)",
        (key, json, item.changed),
    )
    .map(drop)?)
}
