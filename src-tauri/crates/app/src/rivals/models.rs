//! Finished models: stored, loaded, and carried between devices as one file.

use std::io::{Read, Write};

use copychess_imitation::{ModelError, PlayerModel, typical_rating};
use copychess_library::NewGame;
use rusqlite::Connection;

use super::{RivalSource, Rivals};
use crate::{
    Error, ErrorKind, Result, RivalId,
    library::rename_in_games,
    names::{LONGEST_NAME, tidy_name},
    store::{
        self,
        rivals::{self, Card, ModelRow},
        sources,
    },
};

const LARGEST_FILE: u64 = 256 << 20;

impl Rivals {
    /// The file takes the rival's present name and recipe.
    pub fn export_model(&self, id: RivalId, mut output: impl Write) -> Result<()> {
        let (name, mut model) = self.model(id)?;
        let recipe = (self.session.store())
            .read(|db| rivals::get(db, id))?
            .recipe;
        model.rename(name);
        model.set_recipe(recipe);
        Ok(output.write_all(&model.to_bytes())?)
    }

    /// Adds the model in a file as a new rival.
    pub fn import_model(&self, input: impl Read) -> Result<RivalId> {
        let mut file = Vec::new();
        input.take(LARGEST_FILE).read_to_end(&mut file)?;
        let model = parse(&file)?;
        let name: String = model.player().chars().take(LONGEST_NAME).collect();
        let name = tidy_name(&name).unwrap_or_else(|_| "Unnamed rival".into());
        let games = Vec::from_iter(model.games().iter().map(|played| NewGame::of(&played.game)));
        self.queue.change(|db| {
            let id = super::insert(db, &name, model.recipe(), false)?;
            // Its games are kept, so that it can be retrained like any other.
            let source = match model.games() {
                [] => RivalSource::Rating {
                    rating: model.own_rating(),
                },
                _ => RivalSource::ModelFile,
            };
            let source = sources::add(db, id, &source)?;
            for (game, played) in store::library(db)
                .keep_unlisted(&games)?
                .into_iter()
                .zip(model.games())
            {
                sources::point_to(db, source, game, played.side)?;
            }
            save(db, id, &model, &file, Vec::new())?;
            if is_outdated(&model) {
                self.queue.enqueue(db, &super::Train(id))?;
            } else {
                self.improve_if_draft(db, id)?;
            }
            Ok(id)
        })
    }

    /// A rival's name and finished model.
    pub(crate) fn model(&self, id: RivalId) -> Result<(String, PlayerModel)> {
        let found = (self.session.store()).read(|db| rivals::model_file(db, id))?;
        let (name, file) =
            found.ok_or_else(|| Error::not_found("That rival has no finished model."))?;
        Ok((name, parse(&file)?))
    }
}

fn card_of(model: &PlayerModel, prior_problem: Option<String>, left_out: Vec<String>) -> Card {
    Card {
        revision: rand::random(),
        likeness: model.likeness().cloned(),
        own_rating: Some(model.own_rating()),
        rating_estimated: model.is_rating_estimated(),
        prior: model.prior(),
        prior_problem,
        left_out,
    }
}

/// A model of the rival's present sources and filter.
pub(super) fn save(
    db: &Connection,
    id: RivalId,
    model: &PlayerModel,
    file: &[u8],
    left_out: Vec<String>,
) -> Result<()> {
    let row = ModelRow {
        rating: model.rating(),
        games: model.games().len() as u32,
        card: card_of(model, None, left_out),
        filter: rivals::get(db, id)?.recipe.filter,
    };
    rivals::save_model(db, id, &row, file)?;
    sources::end_pending(db, id, true)
}

/// A better model of the same games as the stored one.
pub(super) fn save_improved(
    db: &Connection,
    id: RivalId,
    model: &PlayerModel,
    file: &[u8],
    prior_problem: Option<String>,
) -> Result<()> {
    let mut row = rivals::get(db, id)?.model.ok_or_else(Error::cancelled)?;
    row.rating = model.rating();
    row.card = card_of(model, prior_problem, row.card.left_out);
    rivals::save_model(db, id, &row, file)
}

/// Works out again what the cards say of the models' games.
pub(crate) fn refresh_cards(db: &Connection) -> Result<()> {
    for rival in rivals::all(db)? {
        // A damaged model says so when it is next used.
        if let (Some(mut row), Some((_, file))) = (rival.model, rivals::model_file(db, rival.id)?)
            && let Ok(model) = parse(&file)
        {
            row.card.own_rating = Some(model.own_rating());
            row.card.rating_estimated = model.is_rating_estimated();
            rivals::save_model(db, rival.id, &row, &file)?;
        }
        rename_in_games(db, rival.id)?;
    }
    Ok(())
}

/// Whether it was fitted on another base, or plays at another rating than this version reads from its games.
pub(super) fn is_outdated(model: &PlayerModel) -> bool {
    let games = model.games();
    model.needs_retraining() || !games.is_empty() && model.rating() != typical_rating(games)
}

pub(super) fn parse(file: &[u8]) -> Result<PlayerModel> {
    PlayerModel::from_bytes(file).map_err(|error| match error {
        ModelError::Newer(_) => Error::sentence(ErrorKind::NewerVersion, error),
        _ => Error::sentence(ErrorKind::Damaged, error),
    })
}
