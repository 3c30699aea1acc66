//! Where a rival's games come from. A source names a player, and its games are whichever the
//! library has of theirs. It points only to games that it could not find so, such as a model file's.

use std::collections::BTreeMap;

use copychess_games::{Alias, Cursor, Handle, Rating};
use copychess_imitation::RivalSubject;
use copychess_library::{
    GameId, Library, Summary,
    sql::{self, Json},
};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::rivals::{self, RivalRow};
use crate::{Result, RivalId, services::SourceReport};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SourceId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum RivalSource {
    Online {
        handle: Handle,
        max_games: u32,
    },
    /// A frequent winner, whose own games deepen a nemesis.
    Winner {
        handle: Handle,
    },
    /// Someone's games in the library and among the reference games.
    Pgn {
        player: Alias,
    },
    /// The same as `Winner`, for someone in the library.
    LibraryWinner {
        player: Alias,
    },
    /// The games that came in a model file.
    ModelFile,
    /// No games, but a rating that stands in for as long as no game gives one.
    Rating {
        rating: Rating,
    },
}

impl RivalSource {
    pub(crate) fn alias(&self) -> Option<Alias> {
        match self {
            Self::Online { handle, .. } | Self::Winner { handle } => Some(handle.clone().into()),
            Self::Pgn { player } | Self::LibraryWinner { player } => Some(player.clone()),
            Self::ModelFile | Self::Rating { .. } => None,
        }
    }

    /// Whether a rival learns from those who beat this player, and not from the player.
    pub(crate) fn teaches_by_losses(&self, subject: RivalSubject) -> bool {
        subject != RivalSubject::Player && matches!(self, Self::Online { .. } | Self::Pgn { .. })
    }

    /// Tells it from a rival's other sources, in the same words on every device.
    pub(crate) fn identity(&self) -> String {
        let person = self.alias().map(|alias| match alias.fide_id {
            Some(id) => id.to_string(),
            None => sql::json(&(alias.site, alias.name.to_lowercase())),
        });
        let kind = serde_json::json!(self)["kind"].take();
        format!(
            "{}/{}",
            kind.as_str().unwrap_or_default(),
            person.unwrap_or_default()
        )
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && self
                .alias()
                .zip(other.alias())
                .is_none_or(|(a, b)| a.is(&b))
    }
}

pub(crate) struct SourceRow {
    pub id: SourceId,
    pub source: RivalSource,
    /// How far its downloads have come, and what they left out.
    pub cursor: Cursor,
    pub report: SourceReport,
    /// Whether the rival's next job downloads from it.
    pub is_due: bool,
}

/// Those that the next model is to learn from.
pub(crate) fn of(db: &Connection, rival: RivalId) -> Result<Vec<SourceRow>> {
    let query =
        "SELECT id, source, coalesce(cursor, '{}'), coalesce(report, '{}'), due FROM rival_sources
                 WHERE rival_id = ? AND pending IS NOT 'removed' ORDER BY id";
    let row = |(id, Json(source), Json(cursor), Json(report), is_due)| SourceRow {
        id: SourceId(id),
        source,
        cursor,
        report,
        is_due,
    };
    Ok(sql::rows(db, query, [rival.0])?
        .into_iter()
        .map(row)
        .collect())
}

pub(crate) fn save(db: &Connection, row: &SourceRow) -> Result<()> {
    let update =
        "UPDATE rival_sources SET source = ?, cursor = ?, report = ?, due = ? WHERE id = ?";
    let values = (
        Json(&row.source),
        Json(&row.cursor),
        Json(&row.report),
        row.is_due,
        row.id.0,
    );
    Ok(sql::run(db, update, values).map(drop)?)
}

/// Adds a source unless the rival has it. An online one with a new amount starts again.
pub(crate) fn add(db: &Connection, rival: RivalId, source: &RivalSource) -> Result<SourceId> {
    let Some(known) = of(db, rival)?
        .into_iter()
        .find(|known| known.source.is_same(source))
    else {
        let insert =
            "INSERT INTO rival_sources (rival_id, source, due, pending) VALUES (?, ?, 1, 'added')";
        sql::run(db, insert, (rival.0, Json(source)))?;
        return Ok(SourceId(db.last_insert_rowid() as u32));
    };
    if matches!(source, RivalSource::Online { .. }) && known.source != *source {
        let (source, (cursor, report)) = (source.clone(), Default::default());
        save(
            db,
            &SourceRow {
                source,
                cursor,
                report,
                is_due: true,
                ..known
            },
        )?;
    }
    Ok(known.id)
}

/// Leaves a source out of the next model. The present one's page has it until then.
pub(crate) fn remove(db: &Connection, id: SourceId) -> Result<()> {
    sql::run(
        db,
        "DELETE FROM rival_sources WHERE id = ? AND pending = 'added'",
        [id.0],
    )?;
    Ok(sql::run(
        db,
        "UPDATE rival_sources SET pending = 'removed' WHERE id = ?",
        [id.0],
    )
    .map(drop)?)
}

pub(crate) fn delete(db: &Connection, id: SourceId) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM rival_sources WHERE id = ?", [id.0]).map(drop)?)
}

/// Whether a source was added or removed since the rival's model was trained.
pub(crate) fn are_pending(db: &Connection, rival: RivalId) -> Result<bool> {
    let query = "SELECT 1 FROM rival_sources WHERE rival_id = ? AND pending IS NOT NULL";
    Ok(sql::value::<u8>(db, query, [rival.0])?.is_some())
}

/// Makes those changes final if a model `was_trained` on them, and else takes them back.
pub(crate) fn end_pending(db: &Connection, rival: RivalId, was_trained: bool) -> Result<()> {
    let gone = if was_trained { "removed" } else { "added" };
    sql::run(
        db,
        "DELETE FROM rival_sources WHERE rival_id = ? AND pending = ?",
        (rival.0, gone),
    )?;
    Ok(sql::run(
        db,
        "UPDATE rival_sources SET pending = NULL WHERE rival_id = ?",
        [rival.0],
    )
    .map(drop)?)
}

pub(crate) fn point_to(db: &Connection, source: SourceId, game: GameId, side: Color) -> Result<()> {
    let insert = "INSERT OR IGNORE INTO source_games (source_id, game_id, side) VALUES (?, ?, ?)";
    Ok(sql::run(db, insert, (source.0, game, side.to_string())).map(drop)?)
}

/// The games that any source points to, by id.
pub(crate) fn needed_games(db: &Connection) -> Result<Vec<GameId>> {
    Ok(sql::column(
        db,
        "SELECT DISTINCT game_id FROM source_games ORDER BY game_id",
        [],
    )?)
}

/// A source's games, by id, each with the side to learn from.
pub(crate) fn games(
    db: &Connection,
    row: &SourceRow,
    subject: RivalSubject,
) -> Result<Vec<(Summary, Color)>> {
    let library = Library(db);
    let query =
        "SELECT game_id, side = 'white' FROM source_games WHERE source_id = ? ORDER BY game_id";
    let kept: Vec<(GameId, bool)> = sql::rows(db, query, [row.id.0])?;
    let sides = kept
        .iter()
        .map(|&(_, is_white)| Color::from_white(is_white));
    let mut games = Vec::from_iter(
        library
            .summaries(kept.iter().map(|&(id, _)| id))?
            .into_iter()
            .zip(sides),
    );
    if let Some(alias) = row.source.alias() {
        let player = library.player(&alias)?;
        let is_beaten = row.source.teaches_by_losses(subject);
        games.extend(library.games_of(&player)?.into_iter().filter_map(|game| {
            let side = player.side_in(&game)? ^ is_beaten;
            (game.plies > 0 && (!is_beaten || game.outcome.winner() == Some(side)))
                .then_some((game, side))
        }));
    }
    // A bot can be a rival, but is no part of a nemesis.
    games.retain(|(game, side)| subject == RivalSubject::Player || !game.programs.get(*side));
    games.sort_by_key(|(game, _)| game.id);
    games.dedup_by_key(|(game, _)| game.id);
    Ok(games)
}

/// The games of all its sources, by id, each with the side of the source that came first.
pub(crate) fn rivals_games(db: &Connection, rival: &RivalRow) -> Result<Vec<(Summary, Color)>> {
    let mut all = BTreeMap::new();
    for source in of(db, rival.id)? {
        for (game, side) in games(db, &source, rival.recipe.subject)? {
            all.entry(game.id).or_insert((game, side));
        }
    }
    Ok(all.into_values().collect())
}

pub(crate) fn given_rating(db: &Connection, rival: RivalId) -> Result<Option<Rating>> {
    Ok(of(db, rival)?.into_iter().find_map(|row| match row.source {
        RivalSource::Rating { rating } => Some(rating),
        _ => None,
    }))
}

/// A trained rival who has learned from this person; one that is not made of the owner's games, if there is any.
pub(crate) fn rival_who_is(db: &Connection, alias: &Alias) -> Result<Option<RivalId>> {
    let (wanted, mut rivals) = (Library(db).player(alias)?, rivals::all(db)?);
    rivals.sort_by_key(|rival| rival.own);
    for rival in rivals.iter().filter(|rival| rival.model.is_some()) {
        let is_them = |row: &SourceRow| {
            !row.source.teaches_by_losses(rival.recipe.subject)
                && row
                    .source
                    .alias()
                    .is_some_and(|theirs| theirs.may_be(alias))
        };
        if of(db, rival.id)?.iter().any(is_them)
            || (rivals_games(db, rival)?.iter())
                .any(|(game, side)| wanted.side_in(game) == Some(*side))
        {
            return Ok(Some(rival.id));
        }
    }
    Ok(None)
}
