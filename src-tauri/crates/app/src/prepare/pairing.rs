//! The next game, and what follows from a game once it is played.

use copychess_chess::{Game, PlayerSide, side_name};
use copychess_games::{Alias, prelude::*};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{Prepare, revising::Revised};
use crate::{
    OpponentId, Result, RivalId,
    library::GameId,
    repertoires::AfterGame,
    reports::GameRef,
    store::{self, preparations, records, rivals, sources},
};

/// Stored as JSON: a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct NextGame {
    pub rival: RivalId,
    /// The owner's.
    pub side: PlayerSide,
    pub event: String,
    pub round: String,
    /// Set once its scoresheet is in the library.
    pub game: Option<GameId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PostMortem {
    pub repertoire: Option<AfterGame>,
    /// The rival whose games this one has joined.
    pub joined: Option<String>,
}

/// None also once its rival has been deleted.
pub(crate) fn next_game(db: &Connection) -> Result<Option<NextGame>> {
    let next: Option<NextGame> = records::load(db, records::NEXT_GAME)?;
    let is_listed = |id: &GameId| {
        store::library(db)
            .summaries([*id])
            .is_ok_and(|it| it.iter().any(|it| !it.is_deleted))
    };
    Ok(next
        .filter(|next| rivals::get(db, next.rival).is_ok())
        .map(|next| NextGame {
            game: next.game.filter(is_listed),
            ..next
        }))
}

/// Writes a rival as the player of `side`, under the name by which their games are found.
pub(crate) fn rival_in_tags(
    db: &Connection,
    id: RivalId,
    game: &mut Game,
    side: Color,
) -> Result<()> {
    let rival = rivals::get(db, id)?;
    let known = sources::of(db, id)?
        .into_iter()
        .filter_map(|row| row.source.alias())
        .find(|alias| alias.site.is_none());
    let (alias, colour) = (
        known.unwrap_or(Alias::spelling(&rival.name)),
        side_name(side),
    );
    game.tags.set(colour, alias.name);
    if let Some(id) = alias.fide_id {
        game.tags.set(format!("{colour}FideId"), id.to_string());
    }
    let rated = rival
        .model
        .filter(|it| !it.card.rating_estimated && it.own_rating().pool == game.rating_pool());
    if let Some(model) = rated {
        game.tags
            .set(format!("{colour}Elo"), model.own_rating().value.to_string());
    }
    Ok(())
}

impl NextGame {
    pub(crate) fn save(&self, db: &Connection) -> Result<()> {
        records::save(db, records::NEXT_GAME, self)
    }
}

impl Prepare {
    pub fn next_game(&self) -> Result<Option<NextGame>> {
        self.session.store().read(next_game)
    }

    /// Another opponent, colour or round starts the revising afresh.
    pub fn set_next_game(&self, next: Option<NextGame>) -> Result<()> {
        self.session.store().write(|db| {
            let Some(next) = next else {
                return records::forget(db, records::NEXT_GAME);
            };
            rivals::get(db, next.rival)?;
            if next_game(db)?.is_none_or(|last| {
                last.game.is_some() || (last.rival, last.side) != (next.rival, next.side)
            }) {
                preparations::save(
                    db,
                    OpponentId::Rival { id: next.rival },
                    next.side.into(),
                    &Revised::default(),
                )?;
            }
            NextGame { game: None, ..next }.save(db)
        })
    }

    /// Who left the repertoire. A real game against a rival also joins their games.
    pub fn post_mortem(&self, id: GameId) -> Result<PostMortem> {
        let (game, Some(side), opponent) = self.reports.resolve(GameRef::Library { id })? else {
            return Ok(PostMortem {
                repertoire: None,
                joined: None,
            });
        };
        let is_real = opponent.is_none() && !game.is_from_app() && game.outcome().is_known();
        let joined = match game.alias(!side).filter(|_| is_real) {
            Some(alias) => {
                let paired = self
                    .next_game()?
                    .filter(|next| next.game == Some(id))
                    .map(|next| next.rival);
                self.rivals.learn_game(id, &game, alias, paired)?
            }
            None => None,
        };
        Ok(PostMortem {
            repertoire: self.repertoires.after_game(&game, side)?,
            joined,
        })
    }
}
