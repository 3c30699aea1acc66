//! An item's versions, which tell a later change from one that was made meanwhile elsewhere.
//!
//! Each version knows the ids of all that it follows from, so no clock decides that. Joining two
//! histories keeps the versions that no other follows from, which gives the same in any order and
//! any number of times. What a device shows is a function of those versions alone. Ids are hashes,
//! so a restored backup or a copied folder cannot use one twice.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::item::{DERIVED, Item, State, encode, hash};

/// A value, with the id of the change that gave it.
#[derive(Clone, Serialize, Deserialize)]
struct Edit<T> {
    id: u64,
    value: T,
}

#[derive(Clone, Serialize, Deserialize)]
struct Version<Value> {
    id: u64,
    time: i64,
    /// The versions and the edits that it follows from.
    earlier: BTreeSet<u64>,
    /// Any work on the item counts as an edit of this, and so outweighs a deletion elsewhere.
    state: Edit<State>,
    fields: BTreeMap<String, Edit<Value>>,
}

/// The newest first. There are several after changes on two devices, until the next change.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct History<Value = ByteBuf>(Vec<Version<Value>>);

/// Each field's values that no later change has replaced, the newest first.
pub(crate) type Candidates<'a> = BTreeMap<&'a str, Vec<&'a ByteBuf>>;

/// Enough of an item to tell which of its fields have changed since.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    state: State,
    fields: BTreeMap<String, u64>,
}

/// A history as the store keeps it: without the values that the item itself has.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StoredHistory {
    shown: Fingerprint,
    history: History<Option<ByteBuf>>,
}

impl<Value> Default for History<Value> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl Fingerprint {
    pub fn of(item: &Item) -> Self {
        let field =
            |(name, value): (&String, &ByteBuf)| (name.clone(), hash(&[name.as_bytes(), value]));
        Self {
            state: item.state,
            fields: item.fields.iter().map(field).collect(),
        }
    }
}

impl<Value> History<Value> {
    /// The edits of one thing that no version has replaced or removed.
    fn standing<'a, T>(
        versions: impl Iterator<Item = &'a Version<Value>> + Clone,
        edit_in: impl Fn(&'a Version<Value>) -> Option<&'a Edit<T>>,
    ) -> Vec<&'a Edit<T>>
    where
        Value: 'a,
    {
        let is_replaced = |edit: &Edit<T>| {
            (versions.clone()).any(|other| {
                other.earlier.contains(&edit.id)
                    && edit_in(other).is_none_or(|own| own.id != edit.id)
            })
        };
        let mut standing = Vec::<&Edit<T>>::new();
        for edit in versions.clone().filter_map(&edit_in) {
            if !is_replaced(edit) && standing.iter().all(|known| known.id != edit.id) {
                standing.push(edit);
            }
        }
        standing
    }

    fn states(&self) -> Vec<&Edit<State>> {
        Self::standing(self.0.iter(), |version| Some(&version.state))
    }

    /// An erased version has no fields, and takes none from a version that was worked on meanwhile.
    fn with_fields(&self) -> impl Iterator<Item = &Version<Value>> + Clone {
        (self.0.iter()).filter(|version| version.state.value != State::Erased)
    }

    fn edits(&self, name: &str) -> Vec<&Edit<Value>> {
        Self::standing(self.with_fields(), |version| version.fields.get(name))
    }

    pub fn state(&self) -> State {
        let states = self.states().into_iter().map(|edit| edit.value);
        states.max().unwrap_or_default()
    }

    /// Whether it is erased, but a version still holds what it was.
    pub fn has_remains(&self) -> bool {
        self.state() == State::Erased && self.with_fields().next().is_some()
    }

    pub fn time(&self) -> i64 {
        self.0.first().map_or(0, |newest| newest.time)
    }

    /// The history once `item`, which was `before`, has become as it is `now`.
    fn followed_by(&self, item: &Item, before: &Fingerprint, now: &Fingerprint) -> History {
        let mut earlier = BTreeSet::new();
        for version in &self.0 {
            earlier.extend(version.earlier.iter().chain([&version.id]));
        }
        // A clock that is behind must not put a change before the one that it follows.
        let time = item.changed.max(self.time().saturating_add(1));
        let id = hash(&[&encode(&(&earlier, time, now))]);
        let is_same = |name: &str| before.fields.get(name) == now.fields.get(name);
        let has_come_back = self.with_fields().count() < self.0.len();
        let edit_id = |name: &str| match self.edits(name)[..] {
            // Two devices that each imported a game agree on where its fields began.
            _ if self.0.is_empty() => now.fields[name],
            [only] if is_same(name) && !has_come_back => only.id,
            _ => id,
        };
        let field = |(name, value): (&String, &ByteBuf)| {
            let (id, value) = (edit_id(name), value.clone());
            (name.clone(), Edit { id, value })
        };
        let fields = BTreeMap::from_iter(item.fields.iter().map(field));
        for (name, edit) in self.0.iter().flat_map(|version| &version.fields) {
            if !item.is_erased() && fields.get(name).is_none_or(|own| own.id != edit.id) {
                earlier.insert(edit.id);
            }
        }
        let is_work = before.state != now.state
            || (now.fields.keys()).any(|name| !name.starts_with(DERIVED) && !is_same(name));
        let state = Edit {
            id: match self.states()[..] {
                [only] if !is_work => only.id,
                _ => id,
            },
            value: item.state,
        };
        History(vec![Version {
            id,
            time,
            earlier,
            state,
            fields,
        }])
    }

    fn map<Other>(self, convert: impl Fn(&str, Value) -> Other) -> History<Other> {
        let field = |(name, Edit { id, value }): (String, _)| {
            let value = convert(&name, value);
            (name, Edit { id, value })
        };
        let version = |Version {
                           id,
                           time,
                           earlier,
                           state,
                           fields,
                       }: Version<Value>| Version {
            fields: fields.into_iter().map(field).collect(),
            id,
            time,
            earlier,
            state,
        };
        History(self.0.into_iter().map(version).collect())
    }
}

impl History {
    /// Takes in another device's versions. False if it had none that are new.
    pub fn join(&mut self, other: Self) -> bool {
        let mut has_grown = false;
        for theirs in other.0 {
            if (self.0.iter()).all(|own| own.id != theirs.id && !own.earlier.contains(&theirs.id)) {
                self.0.retain(|own| !theirs.earlier.contains(&own.id));
                self.0.push(theirs);
                has_grown = true;
            }
        }
        (self.0).sort_by_key(|version| std::cmp::Reverse((version.time, version.id)));
        has_grown
    }

    pub fn candidates(&self) -> Candidates<'_> {
        let mut candidates = Candidates::new();
        let names =
            BTreeSet::from_iter(self.with_fields().flat_map(|version| version.fields.keys()));
        for name in names {
            for Edit { value, .. } in self.edits(name) {
                let values = candidates.entry(name).or_default();
                if !values.contains(&value) {
                    values.push(value);
                }
            }
        }
        candidates
    }

    /// Lets go of what an erased item was.
    pub fn without_remains(&self) -> Self {
        self.followed_by(
            &Item::default(),
            &Fingerprint::default(),
            &Fingerprint::default(),
        )
    }
}

impl StoredHistory {
    pub fn new(history: History, item: &Item) -> Self {
        let unless_shown =
            |name: &str, value| Some(value).filter(|it| item.fields.get(name) != Some(it));
        Self {
            shown: Fingerprint::of(item),
            history: history.map(unless_shown),
        }
    }

    /// The whole history of `item`, with one more version if it has changed; and whether it has.
    pub fn caught_up(self, item: &Item) -> (History, bool) {
        let now = Fingerprint::of(item);
        if now != self.shown {
            return (self.history.followed_by(item, &self.shown, &now), true);
        }
        let or_shown =
            |name: &str, value: Option<_>| value.unwrap_or_else(|| item.fields[name].clone());
        (self.history.map(or_shown), false)
    }
}
