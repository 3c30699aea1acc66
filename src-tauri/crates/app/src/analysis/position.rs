//! Making a move in any position, outside a game.

use copychess_chess::{MoveLine, PlayerSide, fen_of, legal_position, uci_of};
use copychess_coach::notation::numbered;
use serde::Serialize;
use shakmaty::Position;
use ts_rs::TS;

use crate::{
    Result,
    play::{SuggestedMove, TypedMove, board_moves, read_move, words::armies},
};

/// The end of a line, ready for a move.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Playable {
    pub fen: String,
    pub turn: PlayerSide,
    pub check: bool,
    pub last_move: Option<String>,
    pub legal_moves: Vec<String>,
    /// The line, and the position in words.
    pub text: String,
    pub description: String,
}

/// What something typed can mean.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum MoveReading {
    Move { uci: String },
    Unsure { choices: Vec<SuggestedMove> },
    Refused { why: String },
}

pub fn playable(line: &MoveLine) -> Result<Playable> {
    let game = line.to_game()?;
    let end = game.final_position();
    Ok(Playable {
        fen: fen_of(&end),
        turn: end.turn().into(),
        check: end.is_check(),
        last_move: game.plies.last().map(|ply| uci_of(ply.mv)),
        legal_moves: board_moves(&end),
        text: numbered(&game.start, &game.moves()),
        description: armies(end.board()),
    })
}

pub fn read_typed(fen: &str, text: &str) -> Result<MoveReading> {
    let position = legal_position(fen)?;
    Ok(match read_move(&position, text) {
        TypedMove::Move(mv) => MoveReading::Move { uci: uci_of(mv) },
        TypedMove::Unsure(moves) => MoveReading::Unsure {
            choices: moves
                .into_iter()
                .map(|mv| SuggestedMove::unmarked(&position, mv))
                .collect(),
        },
        TypedMove::Illegal(why) => MoveReading::Refused {
            why: format!("Illegal move. {why}"),
        },
        TypedMove::NotAMove => MoveReading::Refused {
            why: "Type a move such as Nf3 or g1f3.".into(),
        },
    })
}
