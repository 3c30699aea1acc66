//! The records that are the owner's. The others, such as the game in progress or a chosen folder,
//! belong to one device.

use std::collections::BTreeMap;

use copychess_chess::MoveLine;
use copychess_library::sql;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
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
};

/// In the visualisation history, the depth that was reached on one day in one kind of exercise.
pub(crate) const HELD: &str = "held/";
const PLIES: &str = "plies/";

/// The rival's uid, whether the owner has White, the event and the round.
type Pairing = (String, bool, String, String);

#[derive(Default, Serialize, Deserialize)]
struct Visualisation {
    plies: BTreeMap<String, u32>,
    days: BTreeMap<String, BTreeMap<String, u32>>,
}

fn is_whole(key: &str) -> bool {
    [OWN_RATING, CONTACT, MODEL_LIMIT].contains(&key) || key.starts_with(OWN_CURSOR)
}

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    for (key, json, changed) in sql::rows::<(String, String, _)>(db, "SELECT * FROM records", [])? {
        let mut item = Item::new(changed, None);
        match &*key {
            NEXT_GAME => read_next_game(db, serde_json::from_str(&json)?, &mut item, items)?,
            VISUALISATION => {
                let Visualisation { plies, days } = serde_json::from_str(&json)?;
                (plies.iter()).for_each(|(kind, plies)| item.set(format!("{PLIES}{kind}"), plies));
                for (day, held) in days {
                    (held.iter())
                        .for_each(|(kind, plies)| item.set(format!("{HELD}{day}/{kind}"), plies));
                }
            }
            FORGOTTEN_MOVES => {
                let lines: Vec<MoveLine> = serde_json::from_str(&json)?;
                item.set_list("line/", lines.iter().map(|line| (sql::json(line), ())));
            }
            key if is_whole(key) => item.set("json", &json),
            _ => continue,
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

pub(super) fn write(db: &Connection, key: &str, item: &Item) -> Result<()> {
    let json = match key {
        _ if !is_whole(key) && ![NEXT_GAME, VISUALISATION, FORGOTTEN_MOVES].contains(&key) => {
            return Err(damaged());
        }
        _ if item.is_erased() => return records::forget(db, key),
        NEXT_GAME => sql::json(&next_game(db, item)?),
        VISUALISATION => {
            let mut history = Visualisation::default();
            (history.plies).extend(
                item.under(PLIES)?
                    .into_iter()
                    .map(|(kind, plies)| (kind.into(), plies)),
            );
            for (name, plies) in item.under(HELD)? {
                let (day, kind) = name.split_once('/').ok_or_else(damaged)?;
                history
                    .days
                    .entry(day.into())
                    .or_default()
                    .insert(kind.into(), plies);
            }
            sql::json(&history)
        }
        FORGOTTEN_MOVES => {
            let lines = item
                .list::<()>("line/")?
                .into_iter()
                .map(|(json, ())| serde_json::from_str(json));
            sql::json(&lines.collect::<Result<Vec<MoveLine>, _>>()?)
        }
        _ => item.get("json")?,
    };
    Ok(sql::run(
        db,
        "REPLACE INTO records VALUES (?, ?, ?)",
        (key, json, item.changed),
    )
    .map(drop)?)
}
