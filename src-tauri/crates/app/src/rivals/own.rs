//! The rivals that are made of the owner's own games: "Me", and "Those who beat me".

use copychess_games::{Alias, Rating};
use rusqlite::Connection;

use super::{Improve, RivalRecipe, RivalSource, RivalSubject, Rivals, Train, make_due};
use crate::{
    Error, Result, RivalId,
    people::RatingOrigin,
    store::{
        self,
        rivals::{self, RivalRow},
        sources,
    },
};

const OWN_GAMES: u32 = 500;
/// Only a player's losses teach a nemesis, so it needs twice the games.
const NEMESIS_GAMES: u32 = 2 * OWN_GAMES;

impl Rivals {
    /// Queues the copy of the owner, or of those who beat them. Asked again, it brings that one up to date.
    pub fn copy_me(&self, beaten_by: bool) -> Result<RivalId> {
        let (name, subject, max_games) = match beaten_by {
            true => ("Those who beat me", RivalSubject::Nemesis, NEMESIS_GAMES),
            false => ("Me", RivalSubject::Player, OWN_GAMES),
        };
        self.queue.change(|db| {
            let aliases = store::library(db).claims()?;
            if aliases.is_empty() {
                return Err(Error::invalid("Say first which name or username is yours."));
            }
            let is_it = |rival: &RivalRow| {
                rival.own && (rival.recipe.subject != RivalSubject::Player) == beaten_by
            };
            let id = match rivals::all(db)?.into_iter().find(is_it) {
                Some(rival) => rival.id,
                None => super::insert(
                    db,
                    name,
                    &RivalRecipe {
                        subject,
                        ..RivalRecipe::default()
                    },
                    true,
                )?,
            };
            let source = |player: Alias| match player.handle() {
                Some(handle) => RivalSource::Online { handle, max_games },
                None => RivalSource::Pgn { player },
            };
            let known = sources::of(db, id)?;
            // A username that the rival has keeps the number of games that was chosen for it.
            let known_or_new = |new: RivalSource| {
                let same = known.iter().find(|known| known.source.is_same(&new));
                same.map_or(new, |known| known.source.clone())
            };
            let wanted = aliases.into_iter().map(source).map(known_or_new).collect();
            make_due(db, id, None)?;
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
        let (library, person) = (store::library(db), store::library(db).player(alias)?);
        let is_theirs = |other: Alias| {
            other.is(alias) || library.player(&other).is_ok_and(|it| it.overlaps(&person))
        };
        for RivalRow { id, .. } in rivals::all(db)?.into_iter().filter(|rival| rival.own) {
            let (theirs, others): (Vec<_>, Vec<_>) = (sources::of(db, id)?.into_iter())
                .partition(|known| known.source.alias().is_some_and(is_theirs));
            if theirs.is_empty() {
                continue;
            }
            if others.is_empty() {
                self.drop_rival(db, id)?;
                rivals::erase(db, id)?;
                continue;
            }
            theirs
                .iter()
                .try_for_each(|known| sources::delete(db, known.id))?;
            self.queue.remove(db, &Improve(id))?;
            rivals::delete_model(db, id)?;
            self.queue.enqueue(db, &Train(id))?;
        }
        Ok(())
    }

    /// The rating that the owner has set, if this rival is their copy.
    pub(super) fn own_set_rating(&self, rival: &RivalRow) -> Result<Option<Rating>> {
        let is_own = rival.own && rival.recipe.subject == RivalSubject::Player;
        let me = self.people.me()?;
        Ok((is_own && me.rating_origin == RatingOrigin::Set).then_some(me.rating))
    }
}
