//! Queuing a new rival, and changing its sources.

use copychess_chess::Game;
use copychess_games::{Alias, PlayerTally, prelude::*};
use copychess_imitation::PlayerModel;
use copychess_library::GameId;
use rusqlite::Connection;
use serde::Deserialize;
use ts_rs::TS;

use super::{RivalRecipe, RivalSource, RivalSubject, Rivals, SourceId, Train};
use crate::{
    Error, ErrorKind, Result, RivalId,
    opponents::check_rating,
    store::{
        self,
        rivals::{self, RivalRow},
        sources::{self, SourceRow},
    },
};

/// How many of the most frequent winners deepen a nemesis.
const DEEPENING_WINNERS: usize = 5;
const MAX_DOWNLOADED: u32 = 10_000;
/// With a rival's id, the note that says which moves of a game it was given to learn.
pub(crate) const LEARNED_NOTE: &str = "learned-by-";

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

    /// Has the rival who is `player` learn a game of theirs, once, and gives their name. The game of a
    /// pairing is the `paired` rival's, whatever name they had until then.
    pub(crate) fn learn_game(
        &self,
        id: GameId,
        game: &Game,
        player: Alias,
        paired: Option<RivalId>,
    ) -> Result<Option<String>> {
        let store = self.session.store();
        let is_them = |db: &Connection, rival: &RivalRow| -> Result<bool> {
            let is_one_person = !rival.own && rival.recipe.subject == RivalSubject::Player;
            let is_paired =
                paired == Some(rival.id) && Alias::spelling(&rival.name).may_be(&player);
            Ok(is_one_person
                && (is_paired
                    || sources::rivals_games(db, rival)?
                        .iter()
                        .any(|(game, _)| game.id == id)))
        };
        let found = store.read(|db| {
            let mut all = rivals::all(db)?
                .into_iter()
                .filter(|rival| rival.recipe.filter.accepts(game));
            all.find_map(|rival| {
                is_them(db, &rival)
                    .map(|is| is.then_some(rival))
                    .transpose()
            })
            .transpose()
        })?;
        let Some(rival) = found else {
            return Ok(None);
        };
        let (key, digest) = (format!("{LEARNED_NOTE}{}", rival.id.0), game.moves_digest());
        let has_it = |(_, model): (_, PlayerModel)| {
            model
                .games()
                .iter()
                .any(|own| own.game.moves_digest() == digest)
        };
        if store.ask(|library| library.note(id, &key))? != Some(digest)
            && !self.model(rival.id).is_ok_and(has_it)
        {
            self.queue.change(|db| {
                store::library(db).save_note(id, &key, &digest)?;
                let is_found = sources::rivals_games(db, &rival)?
                    .iter()
                    .any(|(game, _)| game.id == id);
                self.add_and_queue(
                    db,
                    rival.id,
                    Vec::from_iter((!is_found).then_some(RivalSource::Pgn { player })),
                )
            })?;
        }
        Ok(Some(rival.name))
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
                RivalSource::Pgn { player } => self.add_person(db, rival, subject, player)?,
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

    /// With the games that the library and the reference have of them, now and later.
    fn add_person(
        &self,
        db: &Connection,
        rival: RivalId,
        subject: RivalSubject,
        alias: Alias,
    ) -> Result<()> {
        let library = store::library(db);
        let person = library.person(&library.player(&alias)?)?;
        // Their fullest spelling may have changed since they were first added.
        let is_them = |known: &SourceRow| {
            matches!(&known.source, RivalSource::Pgn { player }
                if player.is(&alias) || person.as_ref().is_some_and(|it| it.is(player)))
        };
        if !sources::of(db, rival)?.iter().any(is_them) {
            sources::add(
                db,
                rival,
                &RivalSource::Pgn {
                    player: alias.clone(),
                },
            )?;
        }
        for source in sources::of(db, rival)?.into_iter().filter(is_them) {
            self.take_reference_games(db, &source, subject)?;
            if subject == RivalSubject::DeepNemesis {
                for player in frequent_winners(db, &source)? {
                    sources::add(db, rival, &RivalSource::LibraryWinner { player })?;
                }
            }
        }
        let is_winner = |row: &SourceRow| matches!(row.source, RivalSource::LibraryWinner { .. });
        (sources::of(db, rival)?.into_iter().filter(is_winner))
            .try_for_each(|winner| self.take_reference_games(db, &winner, subject))
    }
}

/// The people who won more than one of a nemesis's games from this source, most wins first.
pub(super) fn frequent_winners(db: &Connection, source: &SourceRow) -> Result<Vec<Alias>> {
    let (library, mut wins) = (store::library(db), PlayerTally::default());
    for (game, side) in sources::games(db, source, RivalSubject::Nemesis)? {
        // A game that only a rival has is under no name in the library.
        let winner = match library.person(&game.player(side))? {
            Some(winner) => Some(winner.alias),
            None => library.main_line(game.id)?.alias(side),
        };
        winner.into_iter().for_each(|winner| wins.count(winner, 1));
    }
    let winners = wins.people();
    let frequent = winners.players().iter().filter(|winner| winner.games > 1);
    Ok(frequent
        .take(DEEPENING_WINNERS)
        .map(|winner| winner.alias.clone())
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
