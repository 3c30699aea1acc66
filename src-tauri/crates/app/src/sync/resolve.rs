//! What an item is, given its versions. Where two devices changed one field, both changes are kept
//! if it can hold both, and else the newer.

use std::{cmp::Reverse, collections::BTreeSet};

use copychess_chess::{Game, Tree};
use copychess_games::prelude::*;
use copychess_library::{Library, pack_moves};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use super::{
    history::{Candidates, History},
    item::{Item, Kind, State, damaged, decode},
    trees::{self, joined},
};
use crate::{
    Result,
    prepare::{LineNote, StoredPlan},
    store::{
        items::{
            chapters::NAME,
            games::{MOVES, REVIEW, Review, TAG},
            preparations::{NOTE, PLAN},
            records::HELD,
            rivals::{GAMES, KeptGames, MODEL, Model},
        },
        pgn,
    },
};

/// The item, and whether it holds changes that were made to the same part of it on two devices.
pub(super) fn resolve(kind: Kind, history: &History) -> Result<(Item, bool)> {
    let mut item = Item {
        changed: history.time(),
        state: history.state(),
        ..Item::default()
    };
    if item.state == State::Erased {
        return Ok((item, false));
    }
    let (candidates, mut is_joint) = (history.candidates(), false);
    for (&name, values) in &candidates {
        item.fields
            .entry(name.into())
            .or_insert_with(|| values[0].clone());
        if values.len() > 1 && !trees::is_part(name) {
            is_joint |= keep_both(&mut item, kind, name, &candidates)?;
            keep_best(&mut item, name, values)?;
        }
    }
    Ok((item, is_joint))
}

fn all<'a, T: Deserialize<'a>>(values: &[&'a ByteBuf]) -> Result<Vec<T>> {
    values.iter().map(|value| decode(value)).collect()
}

/// False if the field is not of the owner's writing.
fn keep_both(item: &mut Item, kind: Kind, name: &str, candidates: &Candidates) -> Result<bool> {
    let values = &candidates[name];
    let merged = |games: Result<Vec<Game>>| {
        let trees = Vec::from_iter(games?.iter().map(Tree::of));
        Ok::<_, crate::Error>(trees::merged(&trees, candidates)?.to_game()?)
    };
    match (kind, name) {
        (Kind::Game, MOVES) => {
            let games = all(values)?
                .into_iter()
                .map(|packed| Ok(Library::unpack(packed)?));
            item.set(name, &ByteBuf::from(pack_moves(&merged(games.collect())?)));
        }
        (Kind::Chapter, MOVES) => {
            let games = all(values)?.into_iter().map(pgn::parse);
            item.set(name, &merged(games.collect())?.to_stored_pgn());
        }
        (Kind::Chapter, NAME) => item.set(name, &joined(&all(values)?, " / ")),
        _ if name.starts_with(NOTE) => {
            let notes = all::<LineNote>(values)?;
            let text = joined(
                &Vec::from_iter(notes.iter().map(|it| it.text.clone())),
                "\n\n",
            );
            item.set(
                name,
                &LineNote {
                    text,
                    ..notes[0].clone()
                },
            );
        }
        _ => {
            let Some(tag) = name.strip_prefix(TAG) else {
                return Ok(false);
            };
            let mut known = all::<String>(values)?;
            known.sort_by_key(|value| matches!(&**value, "" | "?" | "*"));
            item.set(name, &known.remove(0));
            known.retain(|value| !matches!(&**value, "" | "?" | "*"));
            if known.is_empty() {
                return Ok(false);
            }
            // A tag has one value, so the other goes into a tag beside it.
            let other = format!("{TAG}{tag}Also");
            known.extend(
                candidates
                    .get(&*other)
                    .map_or(Ok(Vec::new()), |it| all(it))?,
            );
            item.set(other, &joined(&known, " / "));
        }
    }
    Ok(true)
}

/// For what the app has worked out on both devices.
fn keep_best(item: &mut Item, name: &str, values: &[&ByteBuf]) -> Result<()> {
    fn best<T, Rank: Ord>(all: Vec<T>, rank: impl Fn(&T) -> Rank) -> Result<T> {
        (all.into_iter().min_by_key(|it| Reverse(rank(it)))).ok_or_else(damaged)
    }
    match name {
        REVIEW => item.set(name, &best(all(values)?, Review::worth)?),
        MODEL => item.set(name, &best(all(values)?, Model::worth)?),
        _ if name.starts_with(PLAN) => item.set(
            name,
            &best(all::<&str>(values)?, |json| StoredPlan::worth(json))?,
        ),
        _ if name.starts_with(GAMES) => {
            let games = all::<KeptGames>(values)?.into_iter().flatten();
            item.set(name, &BTreeSet::from_iter(games));
        }
        _ if name.starts_with(HELD) => item.set(name, &best(all::<u32>(values)?, |it| *it)?),
        _ => {}
    }
    Ok(())
}
