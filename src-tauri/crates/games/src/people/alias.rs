//! How one game names one of its players.

use std::fmt;

use copychess_chess::Game;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{PlayerTally, name::Name, written::Written};
use crate::{Handle, Site, prelude::*};

/// What stands in place of a name.
const NOBODY: [&str; 7] = ["?", "-", "Anonymous", "Anon.", "NN", "N.N.", "Unknown"];
/// How the sites and the databases begin the names of their programs.
const PROGRAMS: [&str; 5] = [
    "lichess AI level",
    "Stockfish level",
    "Stockfish ",
    "Comp ",
    "Coach-",
];

/// A spelling, with the FIDE id that stood beside it; or a username, with its site.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Alias {
    pub name: String,
    pub fide_id: Option<u32>,
    pub site: Option<Site>,
}

/// What tells a person for certain, however their name is spelt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Fide(u32),
    Account(Site, String),
}

impl Alias {
    pub fn spelling(name: &str) -> Self {
        Self {
            name: Written::of(name).name.to_owned(),
            ..Self::default()
        }
    }

    pub fn handle(&self) -> Option<Handle> {
        self.site.map(|site| Handle {
            site,
            username: self.name.clone(),
        })
    }

    /// Whether both name one person, with no need to weigh spellings.
    pub fn is(&self, other: &Self) -> bool {
        self == other
            || self
                .identity()
                .is_some_and(|id| Some(id) == other.identity())
    }

    /// Whether they would be taken for one person, were no namesake known.
    pub fn may_be(&self, other: &Self) -> bool {
        let mut tally = PlayerTally::default();
        tally.count(self.clone(), 1);
        tally.count(other.clone(), 1);
        tally.people().players().len() == 1
    }

    /// Two aliases can be one person's only if they share one of these, or are linked by others
    /// that do. They are stored, but may change if the library works out its names again.
    pub fn family_keys(&self) -> Vec<String> {
        let key = |name: Name| {
            let (surname, initial) = name.family();
            // Without its e's and doubled letters, "Mueller" is "Müller".
            let mut letters =
                Vec::from_iter(surname.chars().filter(|&c| c != 'e' || initial.is_none()));
            letters.dedup_by(|a, b| a == b && initial.is_some());
            letters
                .into_iter()
                .chain(initial.into_iter().flat_map(|it| [',', it]))
                .collect()
        };
        let readings = Name::parse(&self.name).readings().into_iter();
        let mut keys = Vec::from_iter(readings.chain([Name::parse(&self.name)]).map(key));
        keys.extend(self.fide_id.map(|id| format!("fide {id}")));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    pub(super) fn identity(&self) -> Option<Identity> {
        // Both sites ignore case in usernames.
        let account = |site| Identity::Account(site, self.name.to_ascii_lowercase());
        (self.fide_id.map(Identity::Fide)).or_else(|| self.site.map(account))
    }
}

impl From<Handle> for Alias {
    fn from(Handle { site, username }: Handle) -> Self {
        Self {
            name: username,
            fide_id: None,
            site: Some(site),
        }
    }
}

impl fmt::Display for Alias {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.fide_id, self.site) {
            (Some(id), _) => write!(f, "{} (FIDE id {id})", self.name),
            (None, Some(site)) => write!(f, "{} on {site}", self.name),
            (None, None) => f.write_str(&self.name),
        }
    }
}

#[easy_ext::ext(GameAliases)]
pub impl Game {
    /// None for a player who is not named.
    fn alias(&self, side: Color) -> Option<Alias> {
        let name = Written::of(self.player(side)).name;
        if NOBODY.iter().any(|word| word.eq_ignore_ascii_case(name)) {
            return None;
        }
        let is_username = (name.bytes()).all(|c| c.is_ascii_alphanumeric() || b"_-".contains(&c));
        Some(Alias {
            name: name.to_owned(),
            fide_id: self.fide_id(side),
            site: is_username.then(|| self.site()).flatten(),
        })
    }

    fn fide_id(&self, side: Color) -> Option<u32> {
        let tag = self.tags.get(side.fold_wb("WhiteFideId", "BlackFideId"))?;
        tag.parse().ok().filter(|&id| id > 0)
    }

    /// Whether an engine, a bot or a model had this side.
    fn is_program(&self, side: Color) -> bool {
        let says = |tag, value| {
            (self.tags.get(tag)).is_some_and(|found: &str| found.eq_ignore_ascii_case(value))
        };
        let name = self.player(side);
        let is_numbered =
            |word| (name.strip_prefix(word)).is_some_and(|level: &str| level.parse::<u8>().is_ok());
        says(side.fold_wb("WhiteTitle", "BlackTitle"), "BOT")
            || says(side.fold_wb("WhiteType", "BlackType"), "program")
            || says(side.fold_wb("WhiteIsComp", "BlackIsComp"), "yes")
            || PROGRAMS.iter().any(|start| name.starts_with(start))
            || name.starts_with("BOT ")
            || name.ends_with("-BOT")
            || name.ends_with(" (model)")
            || (is_numbered("Computer") || is_numbered("Komodo"))
                && self.site() == Some(Site::ChessCom)
    }
}
