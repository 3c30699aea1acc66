//! A game: its tags, its moves, what features have noted of it, and its review.

use std::collections::{BTreeSet, HashMap};

use copychess_chess::{Tags, Tree};
use copychess_games::prelude::*;
use copychess_library::{GameId, Library, NewGame, Played, PortableGame, sql};
use rayon::prelude::*;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use shakmaty::Color;

use super::opponents;
use crate::{
    Result,
    prepare::{NextGame, next_game},
    rivals::LEARNED_NOTE,
    store::sources,
    sync::{
        item::{Item, Items, Key, Kind, State, damaged},
        trees,
    },
};

pub(crate) const MOVES: &str = "moves";
pub(crate) const TAG: &str = "tag/";
pub(crate) const REVIEW: &str = "derived/review";
const PLAYED: &str = "played";
const FEATURE: &str = "feature/";

#[derive(Serialize, Deserialize)]
pub(crate) struct Review {
    stamp: String,
    json: String,
    digest: Option<String>,
}

impl Review {
    /// The deeper look, and then the one that drills have been made from.
    pub fn worth(&self) -> impl Ord + use<> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Depth {
            is_deep: bool,
        }
        let is_deep = serde_json::from_str(&self.json).is_ok_and(|it: Depth| it.is_deep);
        (is_deep, self.digest.is_some())
    }
}

fn name(uid: u64) -> String {
    format!("{uid:016x}")
}

/// Each game's id, by the name of its item.
pub(super) fn ids(db: &Connection) -> Result<HashMap<String, GameId>> {
    Ok((Library(db)
        .uids()?
        .into_iter()
        .map(|(id, uid)| (name(uid), id)))
    .collect())
}

pub(super) fn read(db: &Connection, items: &mut Items) -> Result<()> {
    let mut games = Vec::new();
    for (uid, id) in ids(db)? {
        let game = Library(db).portable(id)?;
        let mut item = Item::new(game.changed, game.deleted);
        item.set_list(
            TAG,
            game.tags.iter().map(|(name, value)| (name.into(), value)),
        );
        item.set(MOVES, serde_bytes::Bytes::new(&game.moves));
        if let Some(Played { side, opponent }) = game.played {
            let opponent = opponents::portable(db, serde_json::from_str(&opponent)?)?;
            item.set(PLAYED, &(side.is_white(), opponent));
        }
        for (key, json) in Library(db).notes(id)? {
            if !key.starts_with(LEARNED_NOTE) {
                item.set(format!("{FEATURE}{key}"), &json);
            }
        }
        let query = "SELECT stamp, json, digest FROM analyses WHERE game_id = ?";
        if let Some((stamp, json, digest)) = sql::rows(db, query, [id])?.pop() {
            item.set(
                REVIEW,
                &Review {
                    stamp,
                    json,
                    digest,
                },
            );
        }
        games.push((uid, item, game.moves));
    }
    items.par_extend(games.into_par_iter().map(|(uid, mut item, moves)| {
        // A game whose notes cannot be read travels all the same.
        if let Ok(game) = Library::unpack(&moves) {
            trees::set_parts(&mut item, &Tree::of(&game));
        }
        ((Kind::Game, uid), item)
    }));
    Ok(())
}

fn games(items: &Items) -> impl Iterator<Item = (&Key, &Item)> {
    items.iter().filter(|((kind, _), _)| *kind == Kind::Game)
}

fn tags(item: &Item) -> Result<Tags> {
    let mut tags = Tags::default();
    (item.list::<String>(TAG)?.into_iter()).for_each(|(name, value)| tags.set(name, value));
    Ok(tags)
}

fn portable(db: &Connection, uid: &str, item: &Item) -> Result<PortableGame> {
    let played = |(is_white, opponent)| -> Result<_> {
        Ok(Played {
            side: Color::from_white(is_white),
            opponent: sql::json(&opponents::local(db, opponent)?),
        })
    };
    Ok(PortableGame {
        uid: u64::from_str_radix(uid, 16).map_err(|_| damaged())?,
        changed: item.changed,
        deleted: item.state.deleted(),
        played: item.optional(PLAYED)?.map(played).transpose()?,
        tags: tags(item)?,
        moves: item.get::<ByteBuf>(MOVES)?.into_vec(),
    })
}

/// Gives the games whose moves or review are new.
pub(super) fn write(db: &Connection, changes: &Items, before: &Items) -> Result<Vec<GameId>> {
    let mut changes = Vec::from_iter(games(changes).filter(|(_, item)| !item.is_erased()));
    // Games of one day are listed in the order that they came.
    changes.sort_by_key(|(_, item)| item.changed);
    let (known, mut remade) = (ids(db)?, Vec::new());
    let row =
        |&((_, uid), item): &(&Key, &Item)| Ok((known.get(uid).copied(), portable(db, uid, item)?));
    let ids = Library(db).put(changes.iter().map(row).collect::<Result<_>>()?)?;
    for (id, (key, item)) in ids.into_iter().zip(changes) {
        for (key, json) in item.under::<String>(FEATURE)? {
            Library(db).save_note(id, key, &serde_json::from_str::<serde_json::Value>(&json)?)?;
        }
        let is_new = |name| item.is_new(name, before.get(key));
        if is_new(REVIEW) {
            sql::run(db, "DELETE FROM analyses WHERE game_id = ?", [id])?;
            if let Some(Review {
                stamp,
                json,
                digest,
            }) = item.optional(REVIEW)?
            {
                sql::run(
                    db,
                    "INSERT INTO analyses VALUES (?, ?, ?, ?)",
                    (id, stamp, json, digest),
                )?;
            }
        }
        remade.extend((is_new(REVIEW) || is_new(MOVES)).then_some(id));
    }
    Ok(remade)
}

/// Also erases the games that were kept only for a rival who no longer needs them.
pub(super) fn erase(db: &Connection, changes: &Items) -> Result<()> {
    let (library, known, needed) = (Library(db), ids(db)?, sources::needed_games(db)?);
    let is_needed = |id: GameId| needed.binary_search(&id).is_ok();
    let erased = games(changes).filter(|(_, item)| item.is_erased());
    let mut ids = Vec::from_iter(erased.filter_map(|((_, uid), _)| known.get(uid).copied()));
    ids.extend(
        library
            .deleted_at(0)?
            .into_iter()
            .filter(|&id| !is_needed(id)),
    );
    if !ids.is_empty() {
        library.erase(&ids, is_needed)?;
        library.drop_unused_labels()?;
    }
    Ok(())
}

/// The names of each game that arrives and of this device's own copy of it, if the other device
/// never had that: a scoresheet, say, and the broadcast of the same game.
pub(crate) fn copies_among(
    db: &Connection,
    changes: &Items,
    before: &Items,
    only_here: &BTreeSet<&Key>,
) -> Result<Vec<[String; 2]>> {
    let is_real = |item: &Item| item.state == State::Kept && !item.fields.contains_key(PLAYED);
    let (known, mut copies) = (ids(db)?, Vec::new());
    let own = games(before).filter(|(key, item)| only_here.contains(key) && is_real(item));
    let mut own = HashMap::<_, _>::from_iter(own.map(|((_, uid), _)| (known[uid], uid)));
    for (key, item) in games(changes) {
        if !own.is_empty()
            && is_real(item)
            && !before.contains_key(key)
            && let Ok(mut game) = Library::unpack(item.get(MOVES)?)
            && !game.plies.is_empty()
        {
            game.tags = tags(item)?;
            let copy = Library(db).find_copy(&NewGame::of(&game))?;
            copies.extend(
                copy.and_then(|id| own.remove(&id))
                    .map(|uid| [key.1.clone(), uid.clone()]),
            );
        }
    }
    Ok(copies)
}

/// The copy with the lower uid takes in the other, so that every device keeps the same one.
pub(crate) fn unite_copies(db: &Connection, copies: &[[String; 2]]) -> Result<()> {
    let (library, known, now) = (Library(db), ids(db)?, sql::now());
    for [one, other] in copies {
        let [kept, spare] = [one.min(other), one.max(other)].map(|uid| known[uid]);
        let mut game = library.game(kept)?;
        if game.merge(&library.game(spare)?) {
            library.replace(kept, &game)?;
        }
        if let Some(next) = next_game(db)?.filter(|next| next.game == Some(spare)) {
            NextGame {
                game: Some(kept),
                ..next
            }
            .save(db)?;
        }
        library.delete(&[spare], now)?;
    }
    Ok(())
}
