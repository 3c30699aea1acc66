//! Queuing a new rival, and changing its sources.

use copychess_games::Alias;
use copychess_imitation::MIN_GAMES;
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{Recipe, Source, SourceId, Subject, Train, games, name_and_recipe, sources};
use crate::{Error, ErrorKind, Result, RivalId, rivals::Rivals};

const MOST_DOWNLOADED: u32 = 10_000;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct RivalPlan {
    pub name: String,
    pub recipe: Recipe,
    pub sources: Vec<Source>,
}

impl Rivals {
    pub fn queue_rival(&self, plan: RivalPlan) -> Result<RivalId> {
        self.queue.change(|db| {
            let id = super::insert(db, &plan.name, &plan.recipe)?;
            self.add_and_queue(db, id, plan.sources)?;
            Ok(id)
        })
    }

    /// Merges more games into a rival, and retrains it.
    pub fn add_sources(&self, id: RivalId, sources: Vec<Source>) -> Result<()> {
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
            self.queue.enqueue(db, &Train(id))
        })
    }

    pub(super) fn add_and_queue(
        &self,
        db: &Connection,
        rival: RivalId,
        new: Vec<Source>,
    ) -> Result<()> {
        let (_, Recipe { subject, .. }) = name_and_recipe(db, rival)?;
        let mut downloads = false;
        for source in new {
            match source {
                Source::Pgn { player } => self.add_from_library(db, rival, subject, &player)?,
                Source::ModelFile => {
                    return Err(Error::invalid("Import a model file as a rival of its own."));
                }
                Source::Online { max_games, .. } if !(1..=MOST_DOWNLOADED).contains(&max_games) => {
                    return Err(Error::invalid(format!(
                        "Choose from 1 to {MOST_DOWNLOADED} games."
                    )));
                }
                online => {
                    sources::add(db, rival, &online)?;
                    downloads = true;
                }
            }
        }
        if !downloads {
            enough_games(games::count(db, rival)? as usize, subject)?;
        }
        self.queue.enqueue(db, &Train(rival))
    }

    fn add_from_library(
        &self,
        db: &Connection,
        rival: RivalId,
        subject: Subject,
        player: &Alias,
    ) -> Result<()> {
        let adopt = |alias: &Alias, subject| {
            let person = self.people.person(db, alias)?;
            // Their fullest spelling may have changed since they were first added.
            let earlier = sources::of(db, rival)?
                .into_iter()
                .find(|known| matches!(&known.source, Source::Pgn { player } if person.is(player)));
            let player = person.alias.clone();
            let source = match earlier {
                Some(known) => known.id,
                None => sources::add(db, rival, &Source::Pgn { player })?,
            };
            games::adopt(
                db,
                source,
                &games::played_by(db, &person)?,
                &person,
                subject,
            )?;
            Ok::<_, Error>(source)
        };
        let source = adopt(player, subject)?;
        if subject == Subject::DeepNemesis {
            for winner in games::frequent_winners(db, source, &*self.people.sorted(db)?)? {
                adopt(&winner, Subject::Player)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn enough_games(games: usize, subject: Subject) -> Result<()> {
    if games >= MIN_GAMES {
        return Ok(());
    }
    let kind = if subject == Subject::Player {
        "games"
    } else {
        "lost games"
    };
    Err(Error::new(
        if games == 0 {
            ErrorKind::NoGames
        } else {
            ErrorKind::TooFewGames
        },
        format!(
            "Too few {kind} to learn from: found {games}, and {MIN_GAMES} are needed. Add more games, or widen the filters."
        ),
    ))
}
