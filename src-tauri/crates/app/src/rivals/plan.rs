//! Queuing a new rival, and changing its sources.

use std::{cmp::Reverse, collections::HashMap};

use copychess_games::Alias;
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{RivalRecipe, RivalSource, RivalSubject, Rivals, SourceId, Train};
use crate::{
    Error, ErrorKind, Result, RivalId,
    opponents::check_rating,
    store::{
        self, rivals,
        sources::{self, SourceRow},
    },
};

/// How many of the most frequent winners deepen a nemesis.
const DEEPENING_WINNERS: usize = 5;
const MAX_DOWNLOADED: u32 = 10_000;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct RivalPlan {
    pub name: String,
    pub recipe: RivalRecipe,
    pub sources: Vec<RivalSource>,
}

impl Rivals {
    pub fn queue_rival(&self, plan: RivalPlan) -> Result<RivalId> {
        self.queue.change(|db| {
            let id = super::insert(db, &plan.name, &plan.recipe, false)?;
            self.add_and_queue(db, id, plan.sources)?;
            Ok(id)
        })
    }

    /// Merges more games into a rival, and retrains it.
    pub fn add_sources(&self, id: RivalId, sources: Vec<RivalSource>) -> Result<()> {
        self.queue.change(|db| self.add_and_queue(db, id, sources))
    }

    /// Takes a source's games out of a rival, and retrains it.
    pub fn remove_source(&self, id: RivalId, source: SourceId) -> Result<()> {
        self.queue.change(|db| {
            let known = sources::of(db, id)?;
            if !known.iter().any(|known| known.id == source) {
                return Err(Error::not_found("This rival no longer has those games."));
            }
            if known.len() == 1 {
                return Err(Error::invalid(
                    "These are its only games. Delete the rival instead.",
                ));
            }
            sources::remove(db, source)?;
            rivals::update(db, &rivals::get(db, id)?)?;
            self.queue.enqueue(db, &Train(id))
        })
    }

    pub(super) fn add_and_queue(
        &self,
        db: &Connection,
        rival: RivalId,
        new: Vec<RivalSource>,
    ) -> Result<()> {
        let row = rivals::get(db, rival)?;
        let subject = row.recipe.subject;
        let mut downloads = false;
        for source in new {
            match source {
                RivalSource::Pgn { player } => add_from_library(db, rival, subject, player)?,
                RivalSource::ModelFile => {
                    return Err(Error::invalid("Import a model file as a rival of its own."));
                }
                RivalSource::Rating { rating } => {
                    check_rating(rating.value, Some(rating.pool))?;
                    sources::add(db, rival, &source)?;
                }
                RivalSource::Online { max_games, .. }
                    if !(1..=MAX_DOWNLOADED).contains(&max_games) =>
                {
                    return Err(Error::invalid(format!(
                        "Choose from 1 to {MAX_DOWNLOADED} games."
                    )));
                }
                online => {
                    sources::add(db, rival, &online)?;
                    downloads = true;
                }
            }
        }
        if !downloads
            && sources::given_rating(db, rival)?.is_none()
            && sources::rivals_games(db, &row)?.is_empty()
        {
            return Err(no_games(subject, &[]));
        }
        rivals::update(db, &row)?;
        self.queue.enqueue(db, &Train(rival))
    }
}

fn add_from_library(
    db: &Connection,
    rival: RivalId,
    subject: RivalSubject,
    alias: Alias,
) -> Result<()> {
    let library = store::library(db);
    let player = library.player(&alias)?;
    let Some(person) = library.person(&player)? else {
        let message = format!("Your library has no games of {alias}. Open them again.");
        return Err(Error::new(ErrorKind::UnknownPlayer, message));
    };
    // Their fullest spelling may have changed since they were first added.
    let is_them = |known: &SourceRow| matches!(&known.source, RivalSource::Pgn { player } if person.is(player));
    if !sources::of(db, rival)?.iter().any(is_them) {
        sources::add(
            db,
            rival,
            &RivalSource::Pgn {
                player: person.alias.clone(),
            },
        )?;
    }
    if subject == RivalSubject::DeepNemesis
        && let Some(source) = sources::of(db, rival)?.into_iter().find(is_them)
    {
        for player in frequent_winners(db, &source)? {
            sources::add(db, rival, &RivalSource::LibraryWinner { player })?;
        }
    }
    Ok(())
}

/// The people who won more than one of a nemesis's games from this source, most wins first.
pub(super) fn frequent_winners(db: &Connection, source: &SourceRow) -> Result<Vec<Alias>> {
    let mut wins = HashMap::<_, u32>::new();
    for (game, side) in sources::games(db, source, RivalSubject::Nemesis)? {
        if let Some(winner) = store::library(db).person(&game.player(side))? {
            *wins.entry(winner.alias).or_default() += 1;
        }
    }
    let mut winners = Vec::from_iter(wins.into_iter().filter(|&(_, wins)| wins > 1));
    winners.sort_by_cached_key(|(alias, wins)| (Reverse(*wins), alias.name.clone()));
    Ok(winners
        .into_iter()
        .take(DEEPENING_WINNERS)
        .map(|(alias, _)| alias)
        .collect())
}

/// `left_out` are sentences on the games that the filter was unsure of.
pub(super) fn no_games(subject: RivalSubject, left_out: &[String]) -> Error {
    let kind = match subject {
        RivalSubject::Player => "games",
        _ => "lost games",
    };
    let message = format!("There are no {kind} to learn from. Add some, or widen the filters.");
    Error::new(
        ErrorKind::NoGames,
        [&[message], left_out].concat().join(" "),
    )
}
