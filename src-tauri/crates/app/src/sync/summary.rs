//! Saying what a merge has changed.

use std::collections::{BTreeMap, BTreeSet};

use copychess_chess::listed;
use copychess_coach::notation::counted;

use super::item::{DERIVED, Item, Items, Kind, State};
use crate::store::{
    items::{chapters::NAME, games::REVIEW},
    records::{NEXT_GAME, VISUALISATION},
};

/// More than so many are counted, and not named.
const MAX_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Added,
    Updated,
    /// Of a game that is otherwise as it was.
    Reviewed,
    Deleted,
}

fn change(kind: Kind, before: &Item, after: &Item) -> Option<Change> {
    fn written(item: &Item) -> impl Iterator<Item = impl PartialEq> {
        (item.fields.iter()).filter(|(name, _)| !name.starts_with(DERIVED))
    }
    match (before.state == State::Kept, after.state == State::Kept) {
        (false, false) => None,
        (false, true) => Some(Change::Added),
        (true, false) => Some(Change::Deleted),
        _ if before.fields == after.fields => None,
        _ if kind != Kind::Game || written(before).ne(written(after)) => Some(Change::Updated),
        _ => (before.fields.get(REVIEW) != after.fields.get(REVIEW)).then_some(Change::Reviewed),
    }
}

/// `joint` is how many things were changed on both devices, and `copies` how many games were there twice.
pub(super) fn sentences(before: &Items, after: &Items, joint: usize, copies: usize) -> Vec<String> {
    let (none, mut changes) = (Item::default(), BTreeMap::<_, Vec<&str>>::new());
    let (mut said, mut others) = (Vec::new(), BTreeSet::new());
    for key @ (kind, id) in BTreeSet::from_iter(before.keys().chain(after.keys())) {
        let [before, after] = [before, after].map(|items| items.get(key).unwrap_or(&none));
        let Some(change) = change(*kind, before, after) else {
            continue;
        };
        let other = match (kind, &**id) {
            (Kind::Record, NEXT_GAME) => "your next game",
            (Kind::Record, VISUALISATION) => "your visualisation history",
            (Kind::Record | Kind::Claim, _) => "your settings",
            (Kind::Preparation, _) => "your preparation against the legends",
            (Kind::Drill, _) => "your answers to drills",
            _ => {
                let name = after.get(NAME).or_else(|_| before.get(NAME));
                changes
                    .entry((*kind, change))
                    .or_default()
                    .push(name.unwrap_or_default());
                continue;
            }
        };
        others.insert(other);
    }
    for ((kind, change), mut names) in changes {
        let noun = match kind {
            _ if change == Change::Reviewed => "review",
            Kind::Game => "game",
            Kind::Rival => "rival",
            Kind::Chapter => "chapter",
            _ => "saved position",
        };
        let verb = match change {
            Change::Added | Change::Reviewed => "Added",
            Change::Updated => "Updated",
            Change::Deleted => "Deleted",
        };
        names.sort_unstable();
        let named = match kind != Kind::Game && names.len() <= MAX_NAMED {
            true => format!(": {}", listed(names.iter().map(|name| format!("“{name}”")))),
            false => String::new(),
        };
        said.push(format!("{verb} {}{named}.", counted(names.len(), noun)));
    }
    if !others.is_empty() {
        said.push(format!("Updated {}.", listed(others)));
    }
    if joint > 0 {
        let things = if joint == 1 {
            "One thing was".into()
        } else {
            format!("{joint} things were")
        };
        said.push(format!(
            "{things} changed on both devices, and both changes are kept."
        ));
    }
    if copies > 0 {
        said.push(format!(
            "Both devices had their own copy of {}. The notes of both are kept, and the spare copy is in the bin.",
            counted(copies, "game")
        ));
    }
    said
}
