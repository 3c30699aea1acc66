//! The game in progress: its rules and clocks, blindfold play, hints, and where it starts.

mod advice;
mod blindfold;
mod clock;
mod current;
mod entry;
mod following;
mod game_session;
mod intents;
mod notation;
mod question;
mod replay;
mod stand_in;
mod start;
mod stored;
mod turn;
mod unfinished;
mod view;

pub(crate) use self::{
    blindfold::{is_well_placed, piece_to_ask},
    entry::what_is_missing,
    game_session::START_NOTE,
    notation::{Entry, TypedMove, read_move, words},
    replay::{lichess_url, moves_of},
    stand_in::typical,
    view::board_moves,
};
use crate::{Session, library::Library, opponents::Opponents};
pub use advice::{Adviser, LikelyMove, MoveHint, SuggestedMove};
pub use blindfold::{
    AccuracyPoint, BlindfoldQuiz, BlindfoldSetting, BlindfoldStage, BlindfoldTally,
};
pub use clock::ClockSetting;
pub use current::NewGame;
pub(crate) use current::mark_given;
pub use entry::TypedOutcome;
pub use question::GameQuestion;
pub use replay::{MoveView, PositionView, Replay, replay, replay_line};
pub use start::{NamedOpening, find_openings};
use std::sync::{Arc, Mutex};
pub(crate) use turn::LONGEST_UNTIMED_PAUSE;
pub use view::{BoardView, ClocksView, GameResultView, GameView};

/// The game in progress.
#[derive(Clone)]
pub struct Play {
    session: Session,
    library: Library,
    opponents: Opponents,
    game: Arc<Mutex<game_session::GameSession>>,
}

impl Play {
    pub(crate) fn new(session: &Session, library: &Library, opponents: &Opponents) -> Self {
        Self {
            session: session.clone(),
            library: library.clone(),
            opponents: opponents.clone(),
            game: Arc::default(),
        }
    }
}
