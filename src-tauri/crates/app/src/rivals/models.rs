//! Finished models: stored, loaded, and carried between devices as one file.

use std::io::{Read, Write};

use copychess_games::{Rating, RatingPool};
use copychess_imitation::{Likeness, ModelError, PlayerModel, PriorId, typical_rating};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::{Source, games, sources};
use crate::{
    Error, ErrorKind, Result, RivalId,
    names::{LONGEST_NAME, tidy_name},
    queue::Queue,
    rivals::Rivals,
    store::records::Json,
};

const LARGEST_FILE: u64 = 256 << 20;

/// What is shown of a model, kept beside it so that listing the rivals loads none.
#[derive(Serialize, Deserialize)]
pub(crate) struct Card {
    pub likeness: Likeness,
    /// On the scale of the games; none only in an old card whose model is damaged.
    pub own_rating: Option<Rating>,
    #[serde(default)]
    pub rating_estimated: bool,
    pub prior: Option<PriorId>,
    /// Why it was trained without the prior, though that was wanted.
    pub prior_problem: Option<String>,
    #[serde(default)]
    pub left_out: Vec<String>,
}

impl Card {
    /// `common` is the model's rating in Lichess blitz.
    pub fn rating(&self, common: u16) -> Rating {
        self.own_rating.unwrap_or(RatingPool::COMMON.rating(common))
    }
}

impl Rivals {
    /// The file takes the rival's present name and recipe.
    pub fn export_model(&self, id: RivalId, mut output: impl Write) -> Result<()> {
        let (name, mut model) = self.model(id)?;
        let (_, recipe) = (self.session.store()).read(|db| super::name_and_recipe(db, id))?;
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
        let is_outdated = model.needs_retraining() || is_misrated(&model);
        self.queue.change(|db| {
            let id = super::insert(db, &name, model.recipe())?;
            let source = sources::add(db, id, &Source::ModelFile)?;
            games::insert_from_model(db, source, model.games())?;
            store(db, id, &model, &file, None, Vec::new())?;
            if is_outdated {
                self.queue.enqueue(db, &super::Train(id))?;
            }
            Ok(id)
        })
    }

    /// A rival's name and finished model.
    pub(crate) fn model(&self, id: RivalId) -> Result<(String, PlayerModel)> {
        let (name, file) = self.model_file(id)?;
        Ok((name, parse(&file)?))
    }

    fn model_file(&self, id: RivalId) -> Result<(String, Vec<u8>)> {
        let query = "SELECT name, file FROM rivals JOIN models ON rival_id = id WHERE id = ?";
        let found = self.session.store().read(|db| {
            Ok(db
                .query_row(query, [id.0], |row| row.try_into())
                .optional()?)
        })?;
        found.ok_or_else(|| Error::not_found("That rival has no finished model."))
    }
}

pub(crate) fn store(
    db: &Connection,
    id: RivalId,
    model: &PlayerModel,
    file: &[u8],
    prior_problem: Option<String>,
    left_out: Vec<String>,
) -> Result<()> {
    let card = Card {
        likeness: model.likeness().clone(),
        own_rating: Some(model.own_rating()),
        rating_estimated: model.is_rating_estimated(),
        prior: model.prior(),
        prior_problem,
        left_out,
    };
    db.execute(
        "INSERT OR REPLACE INTO models (rival_id, rating, games, card, file) VALUES (?, ?, ?, ?, ?)",
        (id.0, model.rating(), model.games().len() as i64, Json(card), file),
    )?;
    db.execute(
        "UPDATE rivals SET trained_filter = recipe -> 'filter' WHERE id = ?",
        [id.0],
    )?;
    sources::settle_pending(db, id)
}

/// Works out again what the cards say of the models' games, and retrains the misrated.
pub(crate) fn refresh_cards(db: &Connection, queue: &Queue) -> Result<()> {
    for id in crate::store::rows(db, "SELECT rival_id FROM models", [], |row| {
        Ok(row.get::<_, u32>(0)?)
    })? {
        let query = "SELECT file FROM models WHERE rival_id = ?";
        // A damaged model says so when it is next used.
        if let Ok(model) = parse(&db.query_row(query, [id], |row| row.get::<_, Vec<u8>>(0))?) {
            db.execute(
                "UPDATE models SET card = json_set(card, '$.own_rating', json(?), '$.rating_estimated', json(?)) WHERE rival_id = ?",
                (Json(model.own_rating()), Json(model.is_rating_estimated()), id),
            )?;
            if is_misrated(&model) {
                queue.ensure(db, &super::Train(RivalId(id)))?;
            }
        }
        crate::store::games::rename_in_games(db, RivalId(id))?;
    }
    Ok(())
}

/// Whether it plays at another rating than this version reads from its games.
fn is_misrated(model: &PlayerModel) -> bool {
    model.rating() != typical_rating(model.games())
}

fn parse(file: &[u8]) -> Result<PlayerModel> {
    PlayerModel::from_bytes(file).map_err(|error| match error {
        ModelError::Newer(_) => Error::sentence(ErrorKind::NewerVersion, error),
        _ => Error::sentence(ErrorKind::Damaged, error),
    })
}
