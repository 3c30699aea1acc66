//! The players who come with the program: statistical imitations, made from their published games.

use copychess_imitation::PlayerModel;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Legend {
    Fischer,
    Carlsen,
    Kasparov,
    Tal,
    Karpov,
    Capablanca,
    Morphy,
    Polgar,
}

struct Entry {
    key: &'static str,
    name: &'static str,
    about: &'static str,
    file: &'static [u8],
}

macro_rules! entry {
    ($key:literal, $name:literal, $about:literal) => {
        Entry {
            key: $key,
            name: $name,
            about: $about,
            file: include_bytes!(concat!("../legends/", $key, ".model")),
        }
    };
}

/// In the order of the variants. A static, so that each file is in the program once.
static ENTRIES: [Entry; 8] = [
    entry!(
        "fischer",
        "Bobby Fischer",
        "World champion from 1972 to 1975"
    ),
    entry!(
        "carlsen",
        "Magnus Carlsen",
        "World champion from 2013 to 2023"
    ),
    entry!(
        "kasparov",
        "Garry Kasparov",
        "World champion from 1985 to 2000"
    ),
    entry!("tal", "Mikhail Tal", "World champion from 1960 to 1961"),
    entry!(
        "karpov",
        "Anatoly Karpov",
        "World champion from 1975 to 1985"
    ),
    entry!(
        "capablanca",
        "José Raúl Capablanca",
        "World champion from 1921 to 1927"
    ),
    entry!("morphy", "Paul Morphy", "The best player of the late 1850s"),
    entry!("polgar", "Judit Polgar", "Eighth in the world in 2005"),
];

impl Legend {
    pub const ALL: [Self; 8] = [
        Self::Fischer,
        Self::Carlsen,
        Self::Kasparov,
        Self::Tal,
        Self::Karpov,
        Self::Capablanca,
        Self::Morphy,
        Self::Polgar,
    ];

    fn entry(self) -> &'static Entry {
        &ENTRIES[self as usize]
    }

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        self.entry().key
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn about(self) -> &'static str {
        self.entry().about
    }

    /// An ordinary model file.
    pub fn file(self) -> &'static [u8] {
        self.entry().file
    }

    pub fn model(self) -> PlayerModel {
        PlayerModel::from_bytes(self.file()).expect("a test opens every embedded model")
    }
}
