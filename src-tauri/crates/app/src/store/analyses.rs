//! A game's review, kept with the stamp of all that made it, so that it is computed once.

use copychess_coach::{Annotations, Digest, GameReview, PlayedLike, TacticRole};
use copychess_library::{GameId, sql};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Json;
use crate::{Result, reports::Report};

/// A review as it is stored and sent.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StoredReview {
    pub report: Report<GameReview>,
    #[ts(skip)]
    pub annotations: Annotations,
    pub played_like: Report<PlayedLike>,
    /// Whether it is the deeper look.
    #[serde(default)]
    pub is_deep: bool,
}

/// None for one of an earlier shape: a review can always be made again.
fn parse(json: &str) -> Option<StoredReview> {
    serde_json::from_str(json).ok()
}

/// None if there is none, or if it was made under another `stamp`.
pub(crate) fn load(db: &Connection, game: GameId, stamp: &str) -> Result<Option<StoredReview>> {
    let query = "SELECT json FROM analyses WHERE game_id = ? AND stamp = ?";
    let found: Vec<String> = sql::column(db, query, (game.0, stamp))?;
    Ok(found.first().and_then(|json| parse(json)))
}

pub(crate) fn save(
    db: &Connection,
    game: GameId,
    stamp: &str,
    review: &StoredReview,
) -> Result<()> {
    // A game that was deleted meanwhile needs none.
    let insert = "INSERT OR REPLACE INTO analyses (game_id, stamp, json) SELECT id, ?, ? FROM games WHERE id = ?";
    db.execute(insert, (stamp, Json(review), game.0))?;
    Ok(())
}

pub(crate) fn load_digest(db: &Connection, game: GameId, stamp: &str) -> Result<Option<Digest>> {
    let mut query = db.prepare_cached(
        "SELECT digest FROM analyses WHERE game_id = ? AND stamp = ? AND digest IS NOT NULL",
    )?;
    let found = query
        .query_row((game.0, stamp), |row| row.get(0))
        .optional()?;
    Ok(found.map(|Json(digest)| digest))
}

/// False if the review that it was made from is gone.
pub(crate) fn save_digest(
    db: &Connection,
    game: GameId,
    stamp: &str,
    digest: &Digest,
) -> Result<bool> {
    let update = "UPDATE analyses SET digest = ? WHERE game_id = ? AND stamp = ?";
    Ok(db.execute(update, (Json(digest), game.0, stamp))? > 0)
}

/// The plies at which a tactic was there to be played, by so many reviews chosen at random.
pub(crate) fn tactical_plies(db: &Connection, reviews: u32) -> Result<Vec<(GameId, usize)>> {
    let query = "SELECT game_id, json FROM analyses
                 WHERE game_id IN (SELECT game_id FROM analyses ORDER BY random() LIMIT ?)";
    let mut plies = Vec::new();
    for (game, json) in sql::rows::<(GameId, String)>(db, query, [reviews])? {
        let moves = (parse(&json).into_iter()).flat_map(|review| review.report.data.moves);
        plies.extend(moves.filter_map(|mv| {
            let is_reply = mv.tactic?.role == TacticRole::Allowed;
            Some((game, mv.ply + usize::from(is_reply)))
        }));
    }
    Ok(plies)
}

/// Each game that has a digest, with it.
pub(crate) fn digests(db: &Connection) -> Result<Vec<(GameId, Json<Digest>)>> {
    Ok(sql::rows(
        db,
        "SELECT game_id, digest FROM analyses WHERE digest IS NOT NULL",
        [],
    )?)
}
