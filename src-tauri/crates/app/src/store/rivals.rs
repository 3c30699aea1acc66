//! The rivals, and their finished models. One that is in the bin is found only by [`deleted`].

use copychess_games::{GameFilter, Rating, RatingPool};
use copychess_imitation::{Likeness, MaiaId, RivalRecipe};
use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, RivalId};

pub(crate) struct RivalRow {
    pub id: RivalId,
    pub name: String,
    pub recipe: RivalRecipe,
    /// Whether it is made of the owner's own games.
    pub own: bool,
    pub model: Option<ModelRow>,
}

pub(crate) struct ModelRow {
    /// In Lichess blitz.
    pub rating: u16,
    pub games: u32,
    pub card: Card,
    /// The filter that it was trained under.
    pub filter: GameFilter,
}

/// What is shown of a model, kept beside it so that listing the rivals loads none.
#[derive(Serialize, Deserialize)]
pub(crate) struct Card {
    /// Tells one model of a rival from the next.
    #[serde(default)]
    pub revision: u32,
    pub likeness: Option<Likeness>,
    /// On the scale of the games; none only in an old card whose model is damaged.
    pub own_rating: Option<Rating>,
    #[serde(default)]
    pub rating_estimated: bool,
    pub prior: Option<MaiaId>,
    /// Why it was trained without the prior, though that was wanted.
    pub prior_problem: Option<String>,
    #[serde(default)]
    pub left_out: Vec<String>,
}

impl ModelRow {
    pub fn own_rating(&self) -> Rating {
        (self.card.own_rating).unwrap_or(RatingPool::COMMON.rating(self.rating))
    }
}

fn select(db: &Connection, id: Option<RivalId>) -> Result<Vec<RivalRow>> {
    let query = "SELECT id, name, recipe, own, coalesce(rating, 0), coalesce(games, 0), card, coalesce(trained_filter, '{}')
                 FROM rivals LEFT JOIN models ON rival_id = id
                 WHERE deleted IS NULL AND id = coalesce(?, id) ORDER BY name COLLATE NOCASE";
    let rival = |(id, name, Json(recipe), own, rating, games, card, Json(filter))| RivalRow {
        id: RivalId(id),
        name,
        recipe,
        own,
        model: Option::map(card, |Json(card)| ModelRow {
            rating,
            games,
            card,
            filter,
        }),
    };
    Ok(sql::rows(db, query, [id.map(|id| id.0)])?
        .into_iter()
        .map(rival)
        .collect())
}

/// By name.
pub(crate) fn all(db: &Connection) -> Result<Vec<RivalRow>> {
    select(db, None)
}

pub(crate) fn get(db: &Connection, id: RivalId) -> Result<RivalRow> {
    (select(db, Some(id))?.pop()).ok_or_else(|| Error::not_found("That rival no longer exists."))
}

pub(crate) fn insert(
    db: &Connection,
    name: &str,
    recipe: &RivalRecipe,
    own: bool,
) -> Result<RivalId> {
    let insert = "INSERT INTO rivals (name, recipe, own, changed) VALUES (?, ?, ?, ?)";
    sql::run(db, insert, (name, Json(recipe), own, sql::now()))?;
    Ok(RivalId(db.last_insert_rowid() as u32))
}

/// Saves its name and recipe. It also marks the time of a change to its sources.
pub(crate) fn update(db: &Connection, rival: &RivalRow) -> Result<()> {
    let update = "UPDATE rivals SET name = ?, recipe = ?, changed = ? WHERE id = ?";
    Ok(sql::run(
        db,
        update,
        (&rival.name, Json(&rival.recipe), sql::now(), rival.id.0),
    )
    .map(drop)?)
}

/// Puts it in the bin, or takes it out.
pub(crate) fn set_deleted(db: &Connection, id: RivalId, is_deleted: bool) -> Result<()> {
    let update = "UPDATE rivals SET changed = ?1, deleted = iif(?2, ?1, NULL) WHERE id = ?3";
    Ok(sql::run(db, update, (sql::now(), is_deleted, id.0)).map(drop)?)
}

/// The id and name of each in the bin, and when it was put there.
pub(crate) fn deleted(db: &Connection) -> Result<Vec<(u32, String, i64)>> {
    Ok(sql::rows(
        db,
        "SELECT id, name, deleted FROM rivals WHERE deleted IS NOT NULL",
        [],
    )?)
}

pub(crate) fn erase(db: &Connection, id: RivalId) -> Result<()> {
    Ok(sql::run(
        db,
        "DELETE FROM rivals WHERE id = ? AND deleted IS NOT NULL",
        [id.0],
    )
    .map(drop)?)
}

pub(crate) fn model_file(db: &Connection, id: RivalId) -> Result<Option<(String, Vec<u8>)>> {
    let query = "SELECT name, file FROM rivals JOIN models ON rival_id = id WHERE id = ? AND deleted IS NULL";
    Ok(sql::rows(db, query, [id.0])?.pop())
}

pub(crate) fn save_model(
    db: &Connection,
    id: RivalId,
    model: &ModelRow,
    file: &[u8],
) -> Result<()> {
    let values = (id.0, model.rating, model.games, Json(&model.card), file);
    sql::run(db, "REPLACE INTO models VALUES (?, ?, ?, ?, ?)", values)?;
    let update = "UPDATE rivals SET trained_filter = ? WHERE id = ?";
    Ok(sql::run(db, update, (Json(&model.filter), id.0)).map(drop)?)
}

pub(crate) fn delete_model(db: &Connection, id: RivalId) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM models WHERE rival_id = ?", [id.0]).map(drop)?)
}
