//! What the interface is told of the current game. Under a blindfold, that is no position.

use copychess_chess::{PlayerSide, uci_of};
use copychess_games::prelude::*;
use serde::Serialize;
use shakmaty::{Chess, Color, Position, uci::UciMove};
use ts_rs::TS;

use super::{
    BlindfoldQuiz, BlindfoldSetting, BlindfoldTally, GameQuestion, MoveView, Replay,
    current::CurrentGame, following::Following, notation::words::armies, replay::moves_of,
};
use crate::{Event, Opponent, OpponentId, library::GameId};

/// Emitted after every change to the game.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    /// Grows with every change, so that a view that arrives late can be dropped.
    pub revision: u64,
    /// The same for all the views of one game.
    pub game_number: u64,
    pub player: String,
    pub side: PlayerSide,
    pub opponent: OpponentId,
    pub opponent_name: String,
    pub opponent_rating: u16,
    pub following: Option<Following>,
    pub to_move: Option<PlayerSide>,
    pub board: BoardView,
    pub clocks: Option<ClocksView>,
    pub can_take_back: bool,
    /// Whether the opponent's offer of a draw stands.
    pub draw_offered: bool,
    pub question: Option<GameQuestion>,
    pub result: Option<GameResultView>,
    /// Something that went wrong in the background.
    pub problem: Option<String>,
}

impl Event for GameView {
    const NAME: &'static str = "game-changed";
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(
    tag = "kind",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum BoardView {
    Sighted {
        replay: Replay,
        /// In UCI; castling also as the king taking its rook. Empty unless it is the player's move.
        legal_moves: Vec<String>,
        /// The position in words, for a screen reader.
        description: String,
    },
    Blind {
        setting: BlindfoldSetting,
        visible_fen: String,
        moves: Vec<MoveView>,
        tally: BlindfoldTally,
        quiz: Option<BlindfoldQuiz>,
        /// The answer to the check so far: as a FEN's first field, and in words.
        placed: Option<(String, String)>,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ClocksView {
    pub white_ms: u64,
    pub black_ms: u64,
    pub initial_ms: u64,
    pub running: Option<PlayerSide>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameResultView {
    pub winner: Option<PlayerSide>,
    /// "1-0", "0-1" or "1/2-1/2".
    pub score: String,
    pub reason: String,
    pub pgn: String,
    pub game_id: GameId,
}

impl GameView {
    pub(super) fn of(
        current: &CurrentGame,
        opponent: &Opponent,
        revision: u64,
        game_number: u64,
        problem: Option<String>,
    ) -> Self {
        Self {
            revision,
            game_number,
            player: current.game.player(current.color()).to_owned(),
            side: current.side,
            opponent: current.opponent,
            opponent_name: current.opponent_name.clone(),
            opponent_rating: current.opponent_rating,
            following: Following::of(current, opponent),
            to_move: current.to_move().map(PlayerSide::from),
            board: BoardView::of(current),
            clocks: current.clocks.as_ref().map(|clocks| ClocksView {
                white_ms: clocks.left(Color::White).as_millis() as u64,
                black_ms: clocks.left(Color::Black).as_millis() as u64,
                initial_ms: u64::from(clocks.setting.initial_seconds) * 1000,
                running: clocks.running().map(PlayerSide::from),
            }),
            can_take_back: current.ending.is_none() && current.players_last_ply().is_some(),
            draw_offered: current.draw_offered,
            question: current.question.clone(),
            result: current
                .ending
                .zip(current.filed)
                .map(|(ending, game_id)| GameResultView {
                    winner: ending.winner().map(PlayerSide::from),
                    score: ending.outcome().to_string(),
                    reason: ending.reason(),
                    pgn: current.game.to_pgn(),
                    game_id,
                }),
            problem,
        }
    }
}

/// The legal moves in UCI, and castling also as the king taking its rook.
pub(crate) fn board_moves(position: &Chess) -> Vec<String> {
    let legal = position.legal_moves();
    let onto_rook = legal
        .iter()
        .filter(|mv| mv.is_castle())
        .map(|&mv| UciMove::from_chess960(mv).to_string());
    legal.iter().copied().map(uci_of).chain(onto_rook).collect()
}

impl BoardView {
    fn of(current: &CurrentGame) -> Self {
        if let Some(setting) = current.worn_blindfold() {
            let placed = &current.blindfold.draft.board;
            return Self::Blind {
                setting,
                visible_fen: setting.stage.visible_fen(current),
                moves: moves_of(&current.game),
                tally: current.blindfold.tally.clone(),
                quiz: current.blindfold.quiz,
                placed: current
                    .blindfold
                    .quiz
                    .map(|_| (placed.to_string(), armies(placed))),
            };
        }
        let position = current.game.final_position();
        Self::Sighted {
            replay: Replay::of(&current.game),
            legal_moves: current
                .players_turn()
                .as_ref()
                .map(board_moves)
                .unwrap_or_default(),
            description: armies(position.board()),
        }
    }
}
