//! What is stored of each file or month, and what is shown of them together.

use std::hash::{DefaultHasher, Hash, Hasher};

use copychess_games::{Alias, Broadcasts, GameDate, ReadPlace};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Reference, Result};

pub(crate) const BROADCASTS: &str = "Lichess broadcasts";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Source {
    /// The folder that it came in, or else its own name.
    pub collection: String,
    pub name: String,
    /// Tells one file from another of the same name.
    pub version: String,
    /// Set for broadcasts.
    pub month: Option<GameDate>,
    /// If set, only these people's games were kept.
    pub players: Option<Vec<Alias>>,
    pub place: ReadPlace,
    pub is_done: bool,
    /// Some of its games may be gone.
    pub is_being_removed: bool,
    /// Those that other sources have too are counted.
    pub games: u32,
    pub engine_games: u32,
    pub skipped: u32,
    /// Why a part of it could not be read.
    pub problem: Option<String>,
}

/// A file, a folder or the broadcasts, which is removed as one.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Collection {
    pub name: String,
    pub files: u32,
    pub games: u32,
    /// These two are left out.
    pub engine_games: u32,
    pub skipped: u32,
    /// The first and the last, for broadcasts.
    pub months: Option<(GameDate, GameDate)>,
    pub is_of_chosen_players: bool,
    /// Adding or removing it was interrupted, or is under way.
    pub is_unfinished: bool,
    pub problem: Option<String>,
    pub credit: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Contents {
    /// Each is counted once.
    pub games: u32,
    #[ts(type = "number")]
    pub bytes: u64,
    pub sources: Vec<Collection>,
}

impl Collection {
    fn count(&mut self, source: Source) {
        self.files += 1;
        self.games += source.games;
        self.engine_games += source.engine_games;
        self.skipped += source.skipped;
        self.is_of_chosen_players |= source.players.is_some();
        self.is_unfinished |= !source.is_done;
        let problem = source.problem.map(|why| format!("{}: {why}", source.name));
        self.problem = self.problem.take().or(problem);
        if let Some(month) = source.month {
            let (first, last) = self.months.unwrap_or((month, month));
            self.months = Some((first.min(month), last.max(month)));
            self.credit = Some(Broadcasts::CREDIT);
        }
    }
}

impl Reference {
    /// Changes whenever games come or go. None while there are none.
    pub fn revision(&self) -> Result<Option<u64>> {
        let (sources, mut hasher) = (self.ask(|it| it.sources::<Source>())?, DefaultHasher::new());
        for (_, source) in &sources {
            (&source.name, &source.version, source.games).hash(&mut hasher);
        }
        Ok((!sources.is_empty()).then(|| hasher.finish()))
    }

    pub fn contents(&self) -> Result<Contents> {
        let (games, all) = self.ask(|it| Ok((it.count_games()?, it.sources::<Source>()?)))?;
        let mut sources = Vec::<Collection>::new();
        for (_, source) in all {
            let collection = match sources.iter().position(|it| it.name == source.collection) {
                Some(place) => &mut sources[place],
                None => sources.push_mut(Collection {
                    name: source.collection.clone(),
                    ..Collection::default()
                }),
            };
            collection.count(source);
        }
        Ok(Contents {
            games,
            bytes: self.bytes_on_disk(),
            sources,
        })
    }
}
