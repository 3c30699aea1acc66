//! Blindfold play: what is hidden, and what is counted.

mod intents;
mod questions;
mod quiz;
mod report;

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Color, Position};
use ts_rs::TS;

pub(super) use questions::answer;
pub use quiz::{Quiz, QuizResult};
pub use report::{AccuracyPoint, BlindfoldReport};

use super::current::CurrentGame;

/// The library note that holds a game's [`Tally`].
pub(super) const TALLY_NOTE: &str = "blindfold";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BlindfoldStage")]
pub enum Stage {
    Discs,
    RivalHidden,
    MineHidden,
    EmptyBoard,
    NoBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BlindfoldSetting {
    pub stage: Stage,
    /// Moves between the checks of the player's picture of the board; 0 for none.
    pub check_every: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(rename = "BlindfoldTally")]
pub struct Tally {
    pub blind_moves: u32,
    pub sighted_moves: u32,
    pub peeks: u32,
    pub questions: u32,
    pub illegal_tries: u32,
    pub checks_passed: u32,
    pub checks_failed: u32,
    pub checks_skipped: u32,
    /// The number of the move at which the player first tried an illegal move or failed a check.
    pub first_failure: Option<u32>,
}

impl Tally {
    /// Whether the game counts as a blindfold game.
    fn mostly_blind(&self) -> bool {
        self.blind_moves > self.sighted_moves
    }

    fn fail(&mut self, position: &Chess) {
        self.first_failure.get_or_insert(position.fullmoves().get());
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Blindfold {
    pub setting: Option<BlindfoldSetting>,
    pub tally: Tally,
    pub quiz: Option<Quiz>,
    /// Whether each of the player's moves was made blindfold, for taking it back.
    #[serde(default)]
    worn: Vec<bool>,
    /// The tally before the last thing that was heard, until the next move.
    #[serde(skip)]
    pub if_misheard: Option<Tally>,
}

impl Blindfold {
    pub fn new(setting: Option<BlindfoldSetting>) -> Self {
        Self {
            setting,
            tally: Tally::default(),
            quiz: None,
            worn: Vec::new(),
            if_misheard: None,
        }
    }

    pub fn was_mostly_on(&self) -> bool {
        self.tally.mostly_blind()
    }

    pub fn count_move(&mut self) {
        self.if_misheard = None;
        self.worn.push(self.setting.is_some());
        match self.setting {
            Some(_) => self.tally.blind_moves += 1,
            None => self.tally.sighted_moves += 1,
        }
    }

    pub fn uncount_move(&mut self) {
        self.if_misheard = None;
        let tally = &mut self.tally;
        // Version 0.1.0 kept only the totals.
        let likely = tally.sighted_moves == 0 || self.setting.is_some() && tally.blind_moves > 0;
        let moves = match self.worn.pop().unwrap_or(likely) {
            true => &mut tally.blind_moves,
            false => &mut tally.sighted_moves,
        };
        *moves = moves.saturating_sub(1);
    }

    pub fn count_illegal_try(&mut self, position: &Chess) {
        if self.setting.is_some() {
            self.tally.illegal_tries += 1;
            self.tally.fail(position);
        }
    }

    pub fn count_question(&mut self) {
        self.tally.questions += u32::from(self.setting.is_some());
    }

    /// Takes back what the last thing heard added to the tally, if anything.
    pub fn withdraw_misheard(&mut self) -> bool {
        let Some(before) = self.if_misheard.take() else {
            return false;
        };
        let withdrawn = Tally {
            peeks: self.tally.peeks,
            ..before
        };
        std::mem::replace(&mut self.tally, withdrawn) != self.tally
    }

    /// Every third check is of the whole position.
    pub fn set_quiz_if_due(&mut self, board: &Board, player: Color) {
        let (Some(BlindfoldSetting { stage, check_every }), moves) =
            (self.setting, self.tally.blind_moves)
        else {
            return;
        };
        if moves > 0 && moves.is_multiple_of(check_every) {
            let whole = (moves / check_every).is_multiple_of(3);
            self.quiz = Some(if whole {
                Quiz::Rebuild
            } else {
                Quiz::place(board, stage.hidden(board, player))
            });
        }
    }
}

impl Stage {
    /// The squares whose piece the player cannot tell.
    fn hidden(self, board: &Board, player: Color) -> Bitboard {
        match self {
            Self::RivalHidden => board.by_color(!player),
            Self::MineHidden => board.by_color(player),
            Self::Discs | Self::EmptyBoard | Self::NoBoard => board.occupied(),
        }
    }

    /// Whether changing to `next` shows something that this stage hides.
    fn is_eased_by(self, next: Option<Self>) -> bool {
        next != Some(self) && !matches!(next, Some(Self::EmptyBoard | Self::NoBoard))
    }

    /// A FEN of what the player may see. A disc is a pawn, whatever it stands for.
    pub(super) fn visible_fen(self, current: &CurrentGame) -> String {
        let position = current.game.final_position();
        let hidden = self.hidden(position.board(), current.color());
        let mut visible = Board::empty();
        for (square, piece) in position.board().iter() {
            if !hidden.contains(square) {
                visible.set_piece_at(square, piece);
            } else if self == Self::Discs {
                visible.set_piece_at(square, piece.color.pawn());
            }
        }
        format!("{visible} {}", position.turn().char())
    }
}
