//! The explorer: what a rival, the owner or anyone in the library has played in a position.

use std::collections::HashMap;

use copychess_coach::{Exploration, Visit, points};
use copychess_games::{GameDate, GameFilter, Speed};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Outcome, Position};
use ts_rs::TS;

use super::{GameId, GameRow, Library};
use crate::{
    Result, RivalId,
    play::{Side, legal_position},
    store::{self, positions, records::Json},
};

const GAMES_LISTED: usize = 30;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "ExplorerScope")]
pub enum Scope {
    Library,
    /// The owner's real games: sparring from one line again and again would drown them.
    Me,
    Rival {
        id: RivalId,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ExplorerQuery {
    pub fen: String,
    pub scope: Scope,
    /// The player's colour; none for both. The whole library has no player.
    pub side: Option<Side>,
    pub filter: GameFilter,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explored {
    /// Scores are the player's or, for the whole library, those of the side to move.
    pub exploration: Exploration,
    /// The newest that got here.
    pub games: Vec<GameRow>,
    /// How many games were not looked at, as they are still to be indexed.
    pub unsearched: u32,
}

impl Library {
    pub fn explore(&self, query: &ExplorerQuery) -> Result<Explored> {
        let position = legal_position(&query.fen)?;
        let (whose, rival) = match query.scope {
            // Games of nobody's with no result are analyses.
            Scope::Library => ("SELECT id, NULL AS side FROM games WHERE listed AND (result != '*' OR white != '?' OR black != '?') AND ?2 IS NULL", None),
            Scope::Me => ("SELECT id, own_side AS side FROM games WHERE listed AND own_side IS NOT NULL AND opponent IS NULL AND ?2 IS NULL", None),
            Scope::Rival { id } => (
                "SELECT game_id AS id, min(side) AS side FROM source_games JOIN rival_sources ON rival_sources.id = source_id
                 WHERE rival_id = ?2 AND pending IS NOT 'removed' GROUP BY game_id",
                Some(id.0),
            ),
        };
        let sql = format!(
            "SELECT games.id, side, result, date, speed FROM json_each(?1) AS found
             CROSS JOIN ({whose}) AS whose ON whose.id = found.value CROSS JOIN games ON games.id = found.value WHERE plies > 0"
        );
        let (mut visits, unsearched) = self.session.store().read(|db| {
            let (found, unsearched) = positions::find(db, &position, rival.is_some())?;
            let next: HashMap<_, _> = found
                .iter()
                .map(|found| (found.game.0, found.next))
                .collect();
            let visits = store::rows(
                db,
                &sql,
                (Json(Vec::from_iter(next.keys())), rival),
                |row| {
                    let (id, side, result, date, speed): (
                        u32,
                        Option<String>,
                        String,
                        String,
                        Option<Json<Speed>>,
                    ) = row.try_into()?;
                    let (side, date) = (
                        side.and_then(|side| side.parse::<Color>().ok()),
                        date.parse::<GameDate>().ok(),
                    );
                    let has_side = side
                        .zip(query.side)
                        .is_none_or(|(side, wanted)| side == wanted.into());
                    let visit = Visit {
                        next: next[&id].and_then(|uci| uci.to_move(&position).ok()),
                        points: points(
                            result.parse().unwrap_or(Outcome::Unknown),
                            side.unwrap_or(position.turn()),
                        ),
                        date,
                    };
                    Ok(
                        (has_side && query.filter.admits(speed.map(|Json(speed)| speed), date))
                            .then_some((id, visit)),
                    )
                },
            )?;
            Ok((Vec::from_iter(visits.into_iter().flatten()), unsearched))
        })?;
        visits.sort_by_key(|&(id, visit)| std::cmp::Reverse((visit.date, id)));
        let (ids, visits): (Vec<_>, Vec<_>) = visits
            .into_iter()
            .map(|(id, visit)| (GameId(id), visit))
            .unzip();
        Ok(Explored {
            exploration: Exploration::of(&position, &visits),
            games: self.game_rows(&ids[..ids.len().min(GAMES_LISTED)])?,
            unsearched,
        })
    }
}
