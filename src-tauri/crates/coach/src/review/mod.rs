//! The review of a game: a grade for each move, and why.

mod miscopy;
mod moves;
mod summary;
mod text;

use std::{
    ops::{ControlFlow, Range},
    path::Path,
    sync::{Arc, OnceLock},
};

use copychess_chess::{BothSides, Game, OpeningName, fen_of, opening_of};
use copychess_engine::{Engine, Tablebases, budget};
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};
use ts_rs::TS;

pub(crate) use self::miscopy::{doubtful_from, trusted_plies};
use self::{moves::MoveContext, summary::SideReview};
pub use self::{moves::ReviewedMove, text::Annotations};
use crate::{
    Cancelled, History, Policy,
    judge::{Judged, judge, skim},
    replay::Replay,
    workers::par_map,
};

/// The plies that one thread reviews in a row, and that appear together.
const STRETCH: usize = 8;

/// One of the two players of a game.
#[derive(Clone, Copy)]
pub struct Person<'a> {
    pub history: History<'a>,
    /// What players of their rating would play.
    pub peers: &'a dyn Policy,
    /// What this very player would play, if there is a model of them.
    pub model: Option<&'a dyn Policy>,
}

/// How a game is searched.
#[derive(Clone, Copy, Debug)]
pub struct Reviewer<'a> {
    /// A UCI engine to use instead of the built-in one.
    pub engine: Option<&'a Path>,
    pub tablebases: Option<&'a Arc<Tablebases>>,
    /// For each position; three times as many more around a move that seems an error.
    pub nodes: u64,
}

impl Default for Reviewer<'_> {
    fn default() -> Self {
        Self {
            engine: None,
            tablebases: None,
            nodes: budget::REVIEW,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameReview {
    /// The FEN of the first position.
    pub start: String,
    pub moves: Vec<ReviewedMove>,
    pub sides: BothSides<SideReview>,
    pub opening: Option<OpeningName>,
    pub engine: String,
    /// Set when the engine failed and the built-in one took over.
    pub warning: Option<String>,
    /// The ply from which the moves look miscopied.
    pub doubtful_from: Option<usize>,
}

impl Reviewer<'_> {
    fn start_engine(&self) -> Engine {
        (self.engine.map_or_else(Engine::built_in, Engine::uci))
            .with_tablebases(self.tablebases.cloned())
    }

    /// Reviews `game` on every core. `seen` gets stretches of moves as they are ready.
    pub fn review(
        &self,
        game: &Game,
        people: &BothSides<Person<'_>>,
        mut seen: impl FnMut(&[ReviewedMove]) -> ControlFlow<()>,
    ) -> Result<GameReview, Cancelled> {
        let replay = Replay::new(game);
        let plies = replay.moves.len();
        let stretches: Vec<_> = (0..plies)
            .step_by(STRETCH)
            .map(|from| from..plies.min(from + STRETCH))
            .collect();
        let (name, failure) = (OnceLock::new(), OnceLock::new());
        let work = |engine: &mut Engine, stretch: &Range<usize>| {
            let judged = judge(engine, &replay, stretch.clone(), self.nodes);
            let reviewed = stretch.clone().zip(&judged).map(|(ply, judged)| {
                let side = replay.mover(ply);
                MoveContext {
                    replay: &replay,
                    ply,
                    judged,
                    mover: people.get(side),
                    opponent: people.get(!side),
                    nodes: self.nodes,
                }
                .review(engine)
            });
            let reviewed: Vec<_> = reviewed.collect();
            name.get_or_init(|| engine.name().to_owned());
            if let Some(cause) = engine.failure() {
                failure.get_or_init(|| format!("The built-in engine took over, as {cause}."));
            }
            reviewed
        };
        let moves = par_map(
            &stretches,
            || self.start_engine(),
            work,
            |moves| seen(moves),
        )?
        .concat();

        Ok(GameReview {
            doubtful_from: doubtful_from(&replay, &moves),
            start: fen_of(&game.start),
            sides: BothSides::new(|side| {
                SideReview::of(&replay, &moves, side, people.get(side).history)
            }),
            moves,
            opening: opening_of(game),
            engine: name.into_inner().unwrap_or_default(),
            warning: failure.into_inner(),
        })
    }

    /// Reviews a game between strangers, who are known only by its tags. `typical` gives the
    /// policy of a rating.
    pub fn review_by_tags<P: Policy>(
        &self,
        game: &Game,
        typical: impl Fn(u16) -> P,
    ) -> Result<GameReview, Cancelled> {
        let peers = BothSides::new(|side| typical(History::from_tags(game, side).rating.common()));
        let people = BothSides::new(|side| Person {
            history: History::from_tags(game, side),
            peers: peers.get(side),
            model: None,
        });
        self.review(game, &people, |_| ControlFlow::Continue(()))
    }

    /// Grades the last move of `so_far` by the engine alone, so never as brilliant.
    pub fn review_last_move(&self, so_far: &Game) -> Option<ReviewedMove> {
        let (replay, ply) = (Replay::new(so_far), so_far.plies.len().checked_sub(1)?);
        Some(ReviewedMove::new(
            &replay,
            ply,
            &Judged::at(&mut self.start_engine(), &replay, ply, self.nodes),
        ))
    }
}

/// Each side's accuracy from 0 to 100, by a shorter search than a review's: about a second.
pub fn accuracy_by_side(game: &Game) -> ByColor<Option<f32>> {
    let replay = Replay::new(game);
    let judged = skim(
        &mut Engine::built_in(),
        &replay,
        0..replay.moves.len(),
        budget::CHECK,
    );
    let moves: Vec<_> = judged
        .iter()
        .enumerate()
        .map(|(ply, judged)| ReviewedMove::new(&replay, ply, judged))
        .collect();
    ByColor::new_with(|side: Color| {
        SideReview::of(&replay, &moves, side, History::from_tags(game, side)).accuracy
    })
}
