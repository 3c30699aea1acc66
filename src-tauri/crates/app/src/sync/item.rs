//! All that the owner has made, in the one shape in which devices exchange it. The kinds, the names
//! of their fields and the fields' encodings are a stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::Xxh3;

use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    Game,
    /// With its model, and the preparation against it.
    Rival,
    /// Against a legend.
    Preparation,
    Chapter,
    SavedPosition,
    /// The answers to one drill.
    Drill,
    /// A name or username that is the owner's.
    Claim,
    Record,
}

/// The same on every device.
pub(crate) type Key = (Kind, String);
pub(crate) type Items = BTreeMap<Key, Item>;

/// Where two devices disagree, the greatest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum State {
    #[default]
    Erased,
    /// Since this time.
    InBin(i64),
    Kept,
}

/// One thing, in fields that change apart from one another. The default is one that is not there.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Item {
    /// By the clock of the device that changed it. It only chooses between two changes of which
    /// one must give way.
    pub changed: i64,
    pub state: State,
    pub fields: BTreeMap<String, ByteBuf>,
}

/// Begins the name of a field that the app works out. A change to it is no work of the owner's, and
/// so undoes no deletion.
pub(crate) const DERIVED: &str = "derived/";

impl State {
    pub fn of(deleted: Option<i64>) -> Self {
        deleted.map_or(Self::Kept, Self::InBin)
    }

    pub fn deleted(self) -> Option<i64> {
        match self {
            Self::InBin(at) => Some(at),
            Self::Erased | Self::Kept => None,
        }
    }
}

impl Item {
    pub fn new(changed: i64, deleted: Option<i64>) -> Self {
        Self {
            changed,
            state: State::of(deleted),
            fields: BTreeMap::new(),
        }
    }

    pub fn is_erased(&self) -> bool {
        self.state == State::Erased
    }

    /// Whether a field is not as it was `before`. All are new in an item that was not there.
    pub fn is_new(&self, name: &str, before: Option<&Self>) -> bool {
        before.is_none_or(|was| was.fields.get(name) != self.fields.get(name))
    }

    pub fn set(&mut self, name: impl Into<String>, value: &(impl Serialize + ?Sized)) {
        self.fields.insert(name.into(), encode(value).into());
    }

    pub fn optional<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<Option<T>> {
        self.fields.get(name).map(|value| decode(value)).transpose()
    }

    pub fn get<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(damaged)
    }

    /// The fields whose names begin with `prefix`, by the rest of their names.
    pub fn under<T: DeserializeOwned>(&self, prefix: &str) -> Result<Vec<(&str, T)>> {
        (self.fields.iter())
            .filter_map(|(name, value)| Some((name.strip_prefix(prefix)?, value)))
            .map(|(name, value)| Ok((name, decode(value)?)))
            .collect()
    }

    /// Gives each entry of a list a field of its own, and keeps their order.
    pub fn set_list<T: Serialize>(
        &mut self,
        prefix: &str,
        list: impl IntoIterator<Item = (String, T)>,
    ) {
        let mut order = Vec::new();
        for (name, value) in list {
            self.set(format!("{prefix}{name}"), &value);
            order.push(name);
        }
        if order.len() > 1 {
            self.set(format!("{DERIVED}order/{prefix}"), &order);
        }
    }

    /// What [`Self::set_list`] was given. Entries that another device added come last.
    pub fn list<T: DeserializeOwned>(&self, prefix: &str) -> Result<Vec<(&str, T)>> {
        let order: Vec<&str> =
            (self.optional(&format!("{DERIVED}order/{prefix}"))?).unwrap_or_default();
        let mut list = self.under(prefix)?;
        list.sort_by_cached_key(|(name, _)| {
            order.iter().take_while(|known| *known != name).count()
        });
        Ok(list)
    }
}

pub(crate) fn encode(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always encodes")
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|_| damaged())
}

/// The same in every version, and on every device.
pub(crate) fn hash(parts: &[&[u8]]) -> u64 {
    let mut hasher = Xxh3::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.digest()
}

pub(crate) fn damaged() -> Error {
    Error::new(
        ErrorKind::Damaged,
        "This file is damaged or cut short, so nothing was merged. Send it again.",
    )
}
