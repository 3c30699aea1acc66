//! The game in progress: its rules and clocks, blindfold play, hints, and where it starts.

mod advice;
mod blindfold;
mod clock;
mod current;
mod entry;
mod following;
mod intents;
mod notation;
mod question;
mod replay;
mod stand_in;
mod start;
mod stored;
mod table;
mod turn;
mod unfinished;
mod view;

pub(crate) use self::{
    blindfold::{is_well_placed, piece_to_ask},
    entry::what_is_missing,
    notation::{Entry, TypedMove, read_move, words},
    replay::{lichess_url, moves_of},
    stand_in::typical,
    table::START_NOTE,
    view::board_moves,
};
use crate::{Session, library::Library, opponents::Opponents};
pub use advice::{Adviser, Hint, LikelyMove, Suggestion};
pub use blindfold::{AccuracyPoint, BlindfoldSetting, Quiz, Stage, Tally};
pub use clock::ClockSetting;
pub use current::NewGame;
pub(crate) use current::mark_given;
pub use entry::Typed;
pub use question::Question;
pub use replay::{MoveView, PositionView, Replay, replay, replay_line};
pub use start::{NamedOpening, find_openings};
use std::sync::{Arc, Mutex};
pub(crate) use turn::LONGEST_UNTIMED_PAUSE;
pub use view::{BoardView, ClocksView, GameView, ResultView};

/// The game in progress.
#[derive(Clone)]
pub struct Play {
    session: Session,
    library: Library,
    opponents: Opponents,
    table: Arc<Mutex<table::Table>>,
}

impl Play {
    pub(crate) fn new(session: &Session, library: &Library, opponents: &Opponents) -> Self {
        Self {
            session: session.clone(),
            library: library.clone(),
            opponents: opponents.clone(),
            table: Arc::default(),
        }
    }
}
