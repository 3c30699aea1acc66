//! Queuing a new rival, and giving one more sources.

use copychess_imitation::MIN_GAMES;
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{Recipe, Source, Subject, games, name_and_recipe, sources};
use crate::{Account, Error, ErrorKind, Result, RivalId, library::Pool, queue};

const MOST_DOWNLOADED: u32 = 10_000;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct RivalPlan {
    pub name: String,
    pub recipe: Recipe,
    pub sources: Vec<Source>,
}

impl Account {
    pub fn queue_rival(&self, plan: RivalPlan) -> Result<RivalId> {
        self.change_rivals(|db| {
            let id = super::insert(db, &plan.name, &plan.recipe)?;
            self.add_and_queue(db, id, plan.sources)?;
            Ok(id)
        })
    }

    /// Merges more games into a rival, and retrains it.
    pub fn add_sources(&self, id: RivalId, sources: Vec<Source>) -> Result<()> {
        self.change_rivals(|db| self.add_and_queue(db, id, sources))
    }

    fn add_and_queue(&self, db: &Connection, rival: RivalId, new: Vec<Source>) -> Result<()> {
        let (_, Recipe { subject, .. }) = name_and_recipe(db, rival)?;
        let mut downloads = false;
        for source in new {
            match source {
                Source::Pgn { player } => {
                    add_from_pool(db, rival, subject, &self.last_import(), &player)?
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
        queue::enqueue(self, db, rival)
    }
}

fn add_from_pool(
    db: &Connection,
    rival: RivalId,
    subject: Subject,
    pool: &Pool,
    name: &str,
) -> Result<()> {
    let adopt = |name: &str, subject| {
        let player = pool.player(name)?;
        let share = sources::add(
            db,
            rival,
            &Source::Pgn {
                player: player.name.clone(),
            },
        )?;
        share
            .adopt(db, &pool.games, &player.spellings, subject)
            .map(|_| share)
    };
    let share = adopt(name, subject)?;
    if subject == Subject::DeepNemesis {
        for winner in share
            .frequent_winners(db)?
            .iter()
            .filter(|winner| pool.player(winner).is_ok())
        {
            adopt(winner, Subject::Player)?;
        }
    }
    Ok(())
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
