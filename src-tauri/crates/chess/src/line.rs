//! A position and moves from it, as the page and stored JSON give them.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, uci::UciMove};
use ts_rs::TS;

use crate::{Ending, Game, Illegal, Ply, fen_of, legal_position, uci_of};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MoveLine {
    /// None for the usual starting position.
    pub fen: Option<String>,
    /// In UCI.
    pub moves: Vec<String>,
}

impl From<Vec<String>> for MoveLine {
    fn from(moves: Vec<String>) -> Self {
        Self { fen: None, moves }
    }
}

impl MoveLine {
    pub fn of(game: &Game) -> Self {
        let fen = fen_of(&game.start);
        Self {
            fen: (fen != fen_of(&Chess::new())).then_some(fen),
            moves: game.plies.iter().map(|ply| uci_of(ply.mv)).collect(),
        }
    }

    pub fn to_game(&self) -> Result<Game, Illegal> {
        let start = self
            .fen
            .as_deref()
            .map_or(Ok(Chess::new()), legal_position)?;
        let mut position = start.clone();
        let mut plies = Vec::new();
        for uci in &self.moves {
            let mv = legal_move(&position, uci)?;
            position.play_unchecked(mv);
            plies.push(Ply::new(mv));
        }
        Ok(Game {
            start,
            plies,
            ..Game::default()
        })
    }

    /// A game that can be played on from.
    pub fn to_unfinished_game(&self) -> Result<Game, Illegal> {
        let game = self.to_game()?;
        match Ending::on_the_board(&game) {
            Some(ending) => Err(Illegal(format!(
                "That game is already over. {}.",
                ending.reason()
            ))),
            None => Ok(game),
        }
    }
}

pub fn legal_move(position: &Chess, uci: &str) -> Result<Move, Illegal> {
    let mv = uci
        .parse::<UciMove>()
        .ok()
        .and_then(|uci| uci.to_move(position).ok());
    mv.ok_or_else(|| Illegal(format!("{uci} is not a legal move in that position.")))
}
