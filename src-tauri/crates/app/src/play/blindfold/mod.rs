//! Blindfold play: what is hidden, and what is counted.

mod answering;
mod intents;
mod questions;
mod quiz;
mod report;

use copychess_chess::{Game, Tags};
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Color, Position};
use ts_rs::TS;

pub(super) use questions::answer;
pub use quiz::BlindfoldQuiz;
pub(crate) use quiz::{is_well_placed, piece_to_ask};
pub use report::AccuracyPoint;

use self::answering::Draft;
use super::current::CurrentGame;

/// The library note that holds a game's [`BlindfoldTally`].
pub(super) const TALLY_NOTE: &str = "blindfold";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BlindfoldStage {
    Discs,
    RivalHidden,
    MineHidden,
    EmptyBoard,
    NoBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BlindfoldSetting {
    pub stage: BlindfoldStage,
    /// Moves between the checks of the player's picture of the board; 0 for none.
    pub check_every: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct BlindfoldTally {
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

impl BlindfoldTally {
    /// Whether the game counts as a blindfold game.
    fn mostly_blind(&self) -> bool {
        self.blind_moves > self.sighted_moves
    }

    fn was_worn(&self) -> bool {
        self.blind_moves + self.illegal_tries + self.peeks + self.questions > 0
    }

    /// Records the counts in a game's PGN, unless it was played wholly by sight.
    pub(super) fn write_tags(&self, tags: &mut Tags) {
        for (name, count) in [
            ("BlindfoldMoves", self.blind_moves),
            ("BlindfoldPeeks", self.peeks),
            ("BlindfoldQuestions", self.questions),
            ("BlindfoldIllegalTries", self.illegal_tries),
        ] {
            if self.was_worn() {
                tags.set(name, count.to_string());
            } else {
                tags.remove(name);
            }
        }
    }

    fn fail(&mut self, position: &Chess) {
        self.first_failure.get_or_insert(position.fullmoves().get());
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Blindfold {
    pub setting: Option<BlindfoldSetting>,
    pub tally: BlindfoldTally,
    pub quiz: Option<BlindfoldQuiz>,
    /// Whether each of the player's moves was made blindfold, for taking it back.
    #[serde(default)]
    worn: Vec<bool>,
    #[serde(skip)]
    pub draft: Draft,
    /// What a "no" to the words that were just read back restores.
    #[serde(skip)]
    pub if_misheard: Option<(BlindfoldTally, Draft)>,
}

impl Blindfold {
    pub fn new(setting: Option<BlindfoldSetting>) -> Self {
        Self {
            setting,
            tally: BlindfoldTally::default(),
            quiz: None,
            worn: Vec::new(),
            draft: Draft::default(),
            if_misheard: None,
        }
    }

    pub fn was_mostly_on(&self) -> bool {
        self.tally.mostly_blind()
    }

    pub fn count_move(&mut self) {
        self.worn.push(self.setting.is_some());
        match self.setting {
            Some(_) => self.tally.blind_moves += 1,
            None => self.tally.sighted_moves += 1,
        }
    }

    pub fn uncount_move(&mut self) {
        let tally = &mut self.tally;
        // Version 0.1.0 kept only the totals.
        let likely = tally.sighted_moves == 0 || self.setting.is_some() && tally.blind_moves > 0;
        let moves = match self.worn.pop().unwrap_or(likely) {
            true => &mut tally.blind_moves,
            false => &mut tally.sighted_moves,
        };
        *moves = moves.saturating_sub(1);
    }

    pub fn count_illegal_try(&mut self, position: &Chess, may_be_withdrawn: bool) {
        if self.counts(may_be_withdrawn) {
            self.tally.illegal_tries += 1;
            self.tally.fail(position);
        }
    }

    pub fn count_question(&mut self, may_be_withdrawn: bool) {
        if self.counts(may_be_withdrawn) {
            self.tally.questions += 1;
        }
    }

    fn counts(&mut self, may_be_withdrawn: bool) -> bool {
        if self.setting.is_some() && may_be_withdrawn {
            self.allow_withdrawal();
        }
        self.setting.is_some()
    }

    fn allow_withdrawal(&mut self) {
        self.if_misheard = Some((self.tally.clone(), self.draft.clone()));
    }

    /// Goes back to `before` some words that were misheard, and gives what to say.
    pub fn withdraw(&mut self, before: (BlindfoldTally, Draft)) -> &'static str {
        (self.tally, self.draft) = before;
        match self.quiz {
            Some(_) => "Undone.",
            None => "Sorry. That is not counted.",
        }
    }

    /// Every third check is of the whole position.
    pub fn set_quiz_if_due(&mut self, game: &Game, player: Color) {
        let (Some(BlindfoldSetting { stage, check_every }), moves) =
            (self.setting, self.tally.blind_moves)
        else {
            return;
        };
        if moves > 0 && moves.is_multiple_of(check_every) {
            let whole = (moves / check_every).is_multiple_of(3);
            let plies = game.plies.len();
            let since_last = plies.saturating_sub(2 * check_every as usize)..plies;
            let hidden = stage.hidden(game.final_position().board(), player);
            self.draft = Draft::default();
            self.quiz = Some(match piece_to_ask(game, since_last, hidden) {
                Some(piece) if !whole => BlindfoldQuiz::Place {
                    piece: piece.char(),
                },
                _ => BlindfoldQuiz::Rebuild,
            });
        }
    }

    /// False if no check was waiting.
    pub fn skip_quiz(&mut self) -> bool {
        // Rust 1.95, from level 2 up, loses the count if one bool is both added and branched on.
        if self.quiz.take().is_none() {
            return false;
        }
        self.tally.checks_skipped += 1;
        true
    }
}

impl BlindfoldStage {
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
