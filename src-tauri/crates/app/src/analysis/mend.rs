//! A game with a bad move, and the ways to mend it.

use copychess_chess::Game;
use copychess_coach::NamedMove;
use copychess_games::{BadMove, Repair, prelude::*};
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Error, Result,
    library::{GameId, Library},
    play::Replay,
};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Mending {
    /// "move 12, Nd7, is ambiguous".
    pub problem: String,
    /// The game up to the bad move.
    pub replay: Replay,
    /// How many moves are written after it.
    pub later: usize,
    pub repairs: Vec<MoveRepair>,
    /// The game as PGN, with the rest of its moves in a comment.
    pub cut_short: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveRepair {
    pub ply: usize,
    /// What it replaces.
    pub written: String,
    pub replacement: NamedMove,
    /// How many of the later moves are then legal.
    pub fits: usize,
    /// The whole text, mended.
    pub text: String,
}

/// None unless `text` is a single game with a bad move.
pub fn mend(text: &str) -> Option<Mending> {
    let bad = BadMove::find(text)?;
    let positions: Vec<_> = bad.before.every_position().collect();
    let view = |Repair {
                    ply,
                    written,
                    mv,
                    fits,
                    text,
                }| MoveRepair {
        ply,
        written,
        replacement: NamedMove::new(&positions[ply], mv),
        fits,
        text,
    };
    Some(Mending {
        problem: bad.reason.to_string(),
        replay: Replay::of(&bad.before),
        later: bad.later,
        repairs: bad.repairs.into_iter().map(view).collect(),
        cut_short: bad.cut_short,
    })
}

impl Library {
    /// None unless the game was cut short, and its last comment still has the rest.
    pub fn mend_game(&self, id: GameId) -> Result<Option<Mending>> {
        Ok(self.game(id)?.game.uncut_pgn().and_then(|text| mend(&text)))
    }

    /// Puts a text that [`Mending`] gave in place of the game that was cut short.
    pub fn save_mended(&self, id: GameId, text: &str) -> Result<()> {
        if !self.game(id)?.game.is_cut_short() {
            return Err(Error::invalid(
                "This game has been mended since. Open it again.",
            ));
        }
        let game = Game::from_pgn(text)
            .map_err(|reason| Error::invalid(format!("The game cannot be saved, as {reason}.")))?;
        self.store_edited(Some(id), &game).map(drop)
    }
}
