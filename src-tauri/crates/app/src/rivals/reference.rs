//! A rival's share of the reference games. It is copied into the account, out of sight, so that a
//! backup has it and the removal of a source does not take it.

use copychess_games::PlayerGame;
use copychess_library::NewGame;
use rusqlite::Connection;

use super::{RivalSource, RivalSubject, Rivals, Train, training::MAX_GAMES};
use crate::{
    Result,
    store::{
        self,
        rivals::{self, RivalRow},
        sources::{self, SourceRow},
    },
};

impl Rivals {
    pub(super) fn take_reference_games(
        &self,
        db: &Connection,
        source: &SourceRow,
        subject: RivalSubject,
    ) -> Result<()> {
        let (RivalSource::Pgn { player } | RivalSource::LibraryWinner { player }) = &source.source
        else {
            return Ok(());
        };
        let mut games = self.session.reference().games_of(player, MAX_GAMES)?;
        if source.source.teaches_by_losses(subject) {
            games = games
                .into_iter()
                .filter_map(PlayerGame::beaten_by)
                .collect();
        }
        let (library, mut lacking, mut sides) = (store::library(db), Vec::new(), Vec::new());
        for PlayerGame { game, side } in &games {
            let game = NewGame::of(game);
            match library.find_copy(&game)? {
                Some(id) => sources::point_to(db, source.id, id, *side)?,
                None => {
                    lacking.push(game);
                    sides.push(*side);
                }
            }
        }
        (library.keep_unlisted(&lacking)?.into_iter().zip(sides))
            .try_for_each(|(id, side)| sources::point_to(db, source.id, id, side))
    }

    /// Has it trained again if there are games that it lacked, and gives their number.
    pub(super) fn catch_up(&self, db: &Connection, rival: &RivalRow) -> Result<usize> {
        let wanted = || -> Result<usize> {
            let games = sources::rivals_games(db, rival)?.into_iter();
            Ok(games
                .filter(|(game, _)| rival.recipe.filter.admits(game.speed, game.date()))
                .count())
        };
        let before = wanted()?;
        for source in sources::of(db, rival.id)? {
            self.take_reference_games(db, &source, rival.recipe.subject)?;
        }
        let new = wanted()? - before;
        if new > 0 {
            self.queue.enqueue(db, &Train(rival.id))?;
        }
        Ok(new)
    }

    /// Gives the names of those with new games, and how many. The owner's own rivals go unnamed.
    pub(crate) fn learn_from_reference(&self, db: &Connection) -> Result<Vec<(String, usize)>> {
        let mut learning = Vec::new();
        for rival in rivals::all(db)? {
            if let (games @ 1.., false) = (self.catch_up(db, &rival)?, rival.own) {
                learning.push((rival.name, games));
            }
        }
        Ok(learning)
    }
}
