//! A game's moves and positions, ready to be drawn and stepped through.

use copychess_chess::{Game, MoveLine, PlayerSide, fen_of, uci_of};
use copychess_engine::material;
use serde::Serialize;
use shakmaty::{
    Chess, Color, Move, Position, Role,
    san::{San, SanPlus},
};
use ts_rs::TS;

use super::{notation::words::spoken, start::read_game};
use crate::Result;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Replay {
    pub white: String,
    pub black: String,
    pub line: MoveLine,
    pub moves: Vec<MoveView>,
    /// The start, then the position after each move.
    pub positions: Vec<PositionView>,
    pub lichess_url: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveView {
    pub number: u32,
    pub side: PlayerSide,
    pub san: String,
    pub spoken: String,
    pub capture: bool,
    pub check: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PositionView {
    pub fen: String,
    pub last_move: Option<String>,
    pub check: bool,
    /// The FEN letters of the pieces that each side has over the other.
    pub surplus: String,
    /// White's lead in material, in pawns.
    pub lead: i32,
}

/// Reads a PGN, bare moves or a FEN.
pub fn replay(text: &str) -> Result<Replay> {
    Ok(Replay::of(&read_game(text)?))
}

/// Checks a line, and gives its moves and positions.
pub fn replay_line(line: &MoveLine) -> Result<Replay> {
    Ok(Replay::of(&line.to_game()?))
}

impl Replay {
    pub(crate) fn of(game: &Game) -> Self {
        let (line, moves) = (MoveLine::of(game), moves_of(game));
        let after_each = game.positions().map(|(position, ply)| {
            PositionView::of(&material::after(&position, ply.mv), Some(ply.mv))
        });
        Self {
            white: game.player(Color::White).to_owned(),
            black: game.player(Color::Black).to_owned(),
            positions: [PositionView::of(&game.start, None)]
                .into_iter()
                .chain(after_each)
                .collect(),
            lichess_url: lichess_url(game),
            line,
            moves,
        }
    }
}

/// Lichess's analysis board takes moves from the usual start, or else one position.
pub(crate) fn lichess_url(game: &Game) -> String {
    /// It cuts longer moves off, even within one.
    const LONGEST_MOVES: usize = 5000;
    let sans = game
        .positions()
        .map(|(position, ply)| San::from_move(&position, ply.mv).to_string());
    let moves = Vec::from_iter(sans).join("_");
    let path = match (MoveLine::of(game).fen, moves.len()) {
        (None, 1..=LONGEST_MOVES) => format!("pgn/{moves}"),
        _ => fen_of(&game.final_position()).replace(' ', "_"),
    };
    format!("https://lichess.org/analysis/{path}")
}

pub(crate) fn moves_of(game: &Game) -> Vec<MoveView> {
    game.positions()
        .map(|(position, ply)| MoveView::of(position, ply.mv))
        .collect()
}

impl MoveView {
    fn of(position: Chess, mv: Move) -> Self {
        let (number, side) = (position.fullmoves().get(), position.turn().into());
        let san = SanPlus::from_move(position, mv);
        Self {
            number,
            side,
            san: san.to_string(),
            spoken: spoken(san),
            capture: mv.is_capture(),
            check: san.suffix.is_some(),
        }
    }
}

impl PositionView {
    fn of(position: &Chess, last_move: Option<Move>) -> Self {
        let mut view = Self {
            fen: fen_of(position),
            last_move: last_move.map(uci_of),
            check: position.is_check(),
            surplus: String::new(),
            lead: material::balance(position.board(), Color::White),
        };
        let counts = position.board().material();
        for role in Role::ALL.into_iter().rev() {
            let more = i32::from(*counts.white.get(role)) - i32::from(*counts.black.get(role));
            let letter = role.of(Color::from_white(more > 0)).char();
            view.surplus.extend((0..more.abs()).map(|_| letter));
        }
        view
    }
}
