//! Positions that the owner spars from, and their score in each.

use copychess_chess::PositionKey;
use copychess_coach::Record;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::Prepare;
use crate::{
    OpponentId, Result,
    names::tidy_name,
    play::{MoveLine, START_NOTE, Side},
    store::{self, records::Json},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct SavedPosition {
    pub id: u32,
    pub name: String,
    pub line: MoveLine,
    /// The owner's.
    pub side: Side,
    pub opponent: OpponentId,
    /// In the library's games that began there, with that side and against that opponent.
    pub score: Record,
}

impl Prepare {
    /// Saving it again renames it.
    pub fn save_position(
        &self,
        name: &str,
        line: &MoveLine,
        side: Side,
        opponent: OpponentId,
    ) -> Result<()> {
        let key = i64::from(PositionKey::of(
            &line.to_unfinished_game()?.final_position(),
        ));
        let values = (
            key,
            Color::from(side).to_string(),
            tidy_name(name)?,
            Json(line),
            Json(opponent),
        );
        let insert = "INSERT INTO saved_positions (position_key, side, name, line, opponent) VALUES (?, ?, ?, ?, ?)
                      ON CONFLICT DO UPDATE SET name = excluded.name";
        self.session
            .store()
            .write(|db| Ok(db.execute(insert, values).map(drop)?))
    }

    pub fn forget_position(&self, id: u32) -> Result<()> {
        self.session.store().write(|db| {
            Ok(db
                .execute("DELETE FROM saved_positions WHERE id = ?", [id])
                .map(drop)?)
        })
    }

    /// The newest first.
    pub fn saved_positions(&self) -> Result<Vec<SavedPosition>> {
        let query = "SELECT saved.id, name, line, side = 'white', saved.opponent,
                            count(*) FILTER (WHERE result = iif(side = 'white', '1-0', '0-1')),
                            count(*) FILTER (WHERE result = '1/2-1/2'),
                            count(*) FILTER (WHERE result = iif(side = 'white', '0-1', '1-0'))
                     FROM saved_positions AS saved
                     LEFT JOIN games ON games.opponent = saved.opponent AND own_side = side AND EXISTS (
                         SELECT 1 FROM game_notes WHERE game_id = games.id AND key = ? AND json = CAST(position_key AS TEXT))
                     GROUP BY saved.id ORDER BY saved.id DESC";
        self.session.store().read(|db| {
            store::rows(db, query, [START_NOTE], |row| {
                let (id, name, Json(line), is_white, Json(opponent), wins, draws, losses) =
                    row.try_into()?;
                Ok(SavedPosition {
                    id,
                    name,
                    line,
                    side: Color::from_white(is_white).into(),
                    opponent,
                    score: Record {
                        wins,
                        draws,
                        losses,
                    },
                })
            })
        })
    }
}
