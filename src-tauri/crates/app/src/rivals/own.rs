//! The rivals that are made of the owner's own games: "Me", and "Those who beat me".

use copychess_games::{Alias, PlayerGame, Rating, prelude::*};
use rusqlite::{Connection, OptionalExtension};

use super::{Recipe, Source, Subject, Train, sources};
use crate::{
    Error, Result, RivalId,
    people::{RatingOrigin, own_aliases},
    rivals::Rivals,
    store,
};

const OWN_GAMES: u32 = 500;
/// Only a player's losses teach a nemesis, so it needs twice the games.
const NEMESIS_GAMES: u32 = 2 * OWN_GAMES;

impl Rivals {
    /// Queues the copy of the owner, or of those who beat them. Asked again, it brings that one up to date.
    pub fn copy_me(&self, beaten_by: bool) -> Result<RivalId> {
        let (name, subject, max_games) = match beaten_by {
            true => ("Those who beat me", Subject::Nemesis, NEMESIS_GAMES),
            false => ("Me", Subject::Player, OWN_GAMES),
        };
        self.queue.change(|db| {
            let aliases = own_aliases(db)?;
            if aliases.is_empty() {
                return Err(Error::invalid("Say first which name or username is yours."));
            }
            let query =
                "SELECT id FROM rivals WHERE own AND (recipe ->> 'subject' != 'player') = ?";
            let id = match db
                .query_row(query, [beaten_by], |row| row.get(0))
                .optional()?
            {
                Some(id) => RivalId(id),
                None => super::insert(
                    db,
                    name,
                    &Recipe {
                        subject,
                        ..Recipe::default()
                    },
                )?,
            };
            db.execute("UPDATE rivals SET own = 1 WHERE id = ?", [id.0])?;
            let source = |player: Alias| match player.handle() {
                Some(handle) => Source::Online { handle, max_games },
                None => Source::Pgn { player },
            };
            let known = sources::of(db, id)?;
            // A username that the rival has keeps the number of games that was chosen for it.
            let known_or_new = |new: Source| {
                let same = known.iter().find(|known| known.source.is_same(&new));
                same.map_or(new, |known| known.source.clone())
            };
            let wanted = aliases.into_iter().map(source).map(known_or_new).collect();
            sources::make_due(db, id)?;
            self.add_and_queue(db, id, wanted)?;
            Ok(id)
        })
    }

    /// Undoes "this is me". The games stay in the library, and leave the owner's own rivals.
    pub fn disclaim(&self, alias: &Alias) -> Result<()> {
        self.queue.change(|db| {
            self.drop_from_own_rivals(db, alias)?;
            self.people.remove_claim(db, alias)
        })
    }

    /// A model that learned from someone else is no copy of the owner, so it goes at once.
    fn drop_from_own_rivals(&self, db: &Connection, alias: &Alias) -> Result<()> {
        let person = self.people.person(db, alias)?;
        let query = "SELECT id FROM rivals WHERE own";
        for id in store::rows(db, query, [], |row| Ok(RivalId(row.get(0)?)))? {
            let (theirs, others): (Vec<_>, Vec<_>) = (sources::of(db, id)?.into_iter())
                .partition(|known| known.source.alias().is_some_and(|alias| person.is(&alias)));
            if theirs.is_empty() {
                continue;
            }
            if others.is_empty() {
                self.drop_rival(db, id)?;
                continue;
            }
            theirs
                .iter()
                .try_for_each(|known| sources::delete(db, known.id))?;
            db.execute("DELETE FROM models WHERE rival_id = ?", [id.0])?;
            self.queue.enqueue(db, &Train(id))?;
        }
        Ok(())
    }

    /// Where the owner's games give no rating, their copy takes the one that they set.
    pub(super) fn rate_own_games(&self, rival: RivalId, games: &mut [PlayerGame]) -> Result<()> {
        let query = "SELECT 1 FROM rivals WHERE id = ? AND own AND recipe ->> 'subject' = 'player'";
        let is_own = self
            .session
            .store()
            .read(|db| Ok(db.prepare(query)?.exists([rival.0])?))?;
        let me = self.people.me()?;
        if is_own && me.rating_origin == RatingOrigin::Set && Rating::of(games).is_none() {
            for PlayerGame { game, side } in games {
                game.set_rating(*side, me.rating);
            }
        }
        Ok(())
    }
}
