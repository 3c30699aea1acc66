//! Where a rival's games come from.

use std::collections::BTreeMap;

use copychess_games::Handle;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::games::Share;
use crate::{
    Result, RivalId,
    library::is_same_user,
    store::{self, records::Json},
};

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
    /// When queuing, a player of the last import.
    Pgn {
        player: String,
    },
}

/// What a source's downloads left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "SourceReport")]
pub struct Report {
    /// How many games were skipped for each reason.
    pub skipped: BTreeMap<String, u32>,
    /// Why the last download gave nothing.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceSummary {
    #[serde(skip)]
    id: u32,
    pub source: Source,
    pub games: u32,
    pub report: Report,
}

pub(super) fn of(db: &Connection, rival: RivalId) -> Result<Vec<SourceSummary>> {
    let query = "SELECT id, source, coalesce(report, '{}') FROM rival_sources WHERE rival_id = ? ORDER BY id";
    store::rows(db, query, [rival.0], |row| {
        let (id, Json(source), Json(report)) = row.try_into()?;
        Ok(SourceSummary {
            id,
            source,
            games: Share { rival, source: id }.count(db)?,
            report,
        })
    })
}

/// Adds a source unless the rival has it. An online one that it has starts again, with the new amount.
pub(crate) fn add(db: &Connection, rival: RivalId, source: &Source) -> Result<Share> {
    let mut renewed = None;
    for known in of(db, rival)? {
        match (&known.source, source) {
            (Source::Online { handle, .. }, Source::Online { handle: new, .. })
                if is_same_user(handle, new) =>
            {
                renewed = Some(known.id);
            }
            (old, new) if old == new => {
                return Ok(Share {
                    rival,
                    source: known.id,
                });
            }
            _ => {}
        }
    }
    let insert = "INSERT OR REPLACE INTO rival_sources (id, rival_id, source, due) VALUES (?, ?, ?, 1) RETURNING id";
    Ok(Share {
        rival,
        source: db.query_row(insert, (renewed, rival.0, Json(source)), |row| row.get(0))?,
    })
}

/// Has the rival's next job download from all its online sources.
pub(crate) fn make_due(db: &Connection, rival: RivalId) -> Result<()> {
    db.execute(
        "UPDATE rival_sources SET due = 1 WHERE rival_id = ?",
        [rival.0],
    )?;
    Ok(())
}
