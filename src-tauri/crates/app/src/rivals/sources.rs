//! Where a rival's games come from.

use copychess_games::{Alias, Handle};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::games;
use crate::{
    Result, RivalId,
    services::SourceReport,
    store::games as rows,
    store::{self, records::Json},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SourceId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
#[ts(rename = "RivalSource")]
pub enum Source {
    Online {
        handle: Handle,
        max_games: u32,
    },
    /// A frequent winner, whose own games deepen a nemesis.
    Winner {
        handle: Handle,
    },
    /// Someone's games in the library.
    Pgn {
        player: Alias,
    },
    /// The games that came in a model file.
    ModelFile,
}

impl Source {
    pub(super) fn alias(&self) -> Option<Alias> {
        match self {
            Self::Online { handle, .. } | Self::Winner { handle } => Some(handle.clone().into()),
            Self::Pgn { player } => Some(player.clone()),
            Self::ModelFile => None,
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && self
                .alias()
                .zip(other.alias())
                .is_none_or(|(a, b)| a.is(&b))
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceSummary {
    pub id: SourceId,
    pub source: Source,
    pub games: u32,
    pub report: SourceReport,
}

/// Those that the next model is to learn from.
pub(super) fn of(db: &Connection, rival: RivalId) -> Result<Vec<SourceSummary>> {
    let query = "SELECT id, source, coalesce(report, '{}') FROM rival_sources
                 WHERE rival_id = ? AND pending IS NOT 'removed' ORDER BY id";
    store::rows(db, query, [rival.0], |row| {
        let (id, Json(source), Json(report)) = row.try_into()?;
        Ok(SourceSummary {
            id: SourceId(id),
            source,
            games: games::count_from(db, SourceId(id))?,
            report,
        })
    })
}

/// Adds a source unless the rival has it. An online one with a new amount starts again.
pub(crate) fn add(db: &Connection, rival: RivalId, source: &Source) -> Result<SourceId> {
    let Some(known) = of(db, rival)?
        .into_iter()
        .find(|known| known.source.is_same(source))
    else {
        let insert = "INSERT INTO rival_sources (rival_id, source, due, pending) VALUES (?, ?, 1, 'added') RETURNING id";
        return Ok(SourceId(db.query_row(
            insert,
            (rival.0, Json(source)),
            |row| row.get(0),
        )?));
    };
    if matches!(source, Source::Online { .. }) && known.source != *source {
        db.execute(
            "UPDATE rival_sources SET source = ?, cursor = NULL, report = NULL, due = 1 WHERE id = ?",
            (Json(source), known.id.0),
        )?;
    }
    Ok(known.id)
}

/// Leaves a source out of the next model. The present one's page has it until then.
pub(super) fn remove(db: &Connection, id: SourceId) -> Result<()> {
    db.execute(
        "DELETE FROM rival_sources WHERE id = ? AND pending = 'added'",
        [id.0],
    )?;
    db.execute(
        "UPDATE rival_sources SET pending = 'removed' WHERE id = ?",
        [id.0],
    )?;
    rows::drop_unused(db)
}

pub(super) fn delete(db: &Connection, id: SourceId) -> Result<()> {
    db.execute("DELETE FROM rival_sources WHERE id = ?", [id.0])?;
    rows::drop_unused(db)
}

/// A model has been trained on the sources as they now stand.
pub(super) fn settle_pending(db: &Connection, rival: RivalId) -> Result<()> {
    end_pending(db, rival, "removed")
}

pub(super) fn undo_pending(db: &Connection, rival: RivalId) -> Result<()> {
    end_pending(db, rival, "added")
}

fn end_pending(db: &Connection, rival: RivalId, deleted: &str) -> Result<()> {
    db.execute(
        "DELETE FROM rival_sources WHERE rival_id = ? AND pending = ?",
        (rival.0, deleted),
    )?;
    db.execute(
        "UPDATE rival_sources SET pending = NULL WHERE rival_id = ?",
        [rival.0],
    )?;
    rows::drop_unused(db)
}

/// Has the rival's next job download from all its online sources.
pub(crate) fn make_due(db: &Connection, rival: RivalId) -> Result<()> {
    db.execute(
        "UPDATE rival_sources SET due = 1 WHERE rival_id = ?",
        [rival.0],
    )?;
    Ok(())
}
