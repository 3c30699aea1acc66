//! The reports on one game.

use std::path::Path;

use copychess_chess::{BothSides, Game, Side};
use copychess_coach::{
    GAMES_MEASURED, GameStyle, Habits, History, Person, PlayedLike, Review, ReviewedMove, Reviewer,
};
use copychess_engine::find_stockfish;
use copychess_games::{PlayerGame, Rating, prelude::*};
use copychess_imitation::{Imitator, PlayerModel};
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{GameRef, Report, ReportJob, running::Tell};
use crate::{
    Error, ErrorKind, Opponent, Result, people::RatingOrigin, play::MoveLine, reports::Reports,
    store::analyses,
};

/// Raise this when a review's wording or shape changes, so that stored ones are made again.
const REVIEW_FORMAT: u32 = 1;

/// A review as it is stored and sent.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct StoredReview(#[ts(as = "ReviewReport")] pub serde_json::Value);

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ReviewReport {
    pub report: Report<Review>,
    pub annotated_pgn: String,
    pub played_like: Report<PlayedLike>,
}

/// A game, and what the account knows of its two players.
struct GameContext {
    game: Game,
    owner: Option<Color>,
    own_rating: Rating,
    own_games: Vec<PlayerGame>,
    opponent: Option<Opponent>,
}

impl GameContext {
    fn review(&self, engine: Option<&Path>, tell: Tell<'_>) -> Result<StoredReview> {
        let histories = BothSides::new(|side| self.history(side));
        let peers = BothSides::new(|side| Imitator::generic(histories.get(side).rating.common()));
        let people = BothSides::new(|side| Person {
            history: *histories.get(side),
            peers: peers.get(side),
            model: self
                .opponent(side)
                .map(|opponent| &*opponent.imitator as &dyn Habits),
        });
        let (reviewer, mut done) = (
            Reviewer {
                engine,
                ..Reviewer::default()
            },
            0,
        );
        let review = reviewer.review(&self.game, &people, |moves| {
            done += moves.len();
            tell(done as f32 / self.game.plies.len() as f32, moves)
        })?;
        // Through text, which keeps the figures short, and the same when they are read back.
        let text = serde_json::to_string(&ReviewReport {
            annotated_pgn: review.annotated(&self.game).to_pgn(),
            report: review.into(),
            played_like: PlayedLike::of(&self.game).into(),
        })?;
        Ok(StoredReview(text.parse()?))
    }

    fn opponent(&self, side: Color) -> Option<&Opponent> {
        self.opponent.as_ref().filter(|_| self.owner == Some(!side))
    }

    fn history(&self, side: Color) -> History<'_> {
        if let Some(opponent) = self.opponent(side) {
            let games = opponent
                .model
                .as_deref()
                .map_or(&[][..], PlayerModel::games);
            return History {
                rating: opponent.own_rating(),
                games,
            };
        }
        if self.owner != Some(side) {
            return History::from_tags(&self.game, side);
        }
        History {
            rating: self.own_rating,
            games: &self.own_games,
        }
    }
}

/// Grades the last move of `line`, with the built-in engine.
pub fn grade_move(line: &MoveLine) -> Result<ReviewedMove> {
    let graded = Reviewer::default().review_last_move(&line.to_game()?);
    graded.ok_or_else(|| Error::invalid("There is no move to grade."))
}

impl Reports {
    pub fn game_style(&self, game: GameRef) -> Result<Report<GameStyle>> {
        let context = self.context(game)?;
        Ok(GameStyle::of(&context.game, |side| context.history(side)).into())
    }

    /// The first time, this takes some seconds, and tells the moves as they are graded.
    pub fn review_game(&self, job: ReportJob, game: GameRef) -> Result<StoredReview> {
        self.memory
            .running
            .run(&self.session, job, |tell| self.review(game, tell))
    }

    /// Uses Stockfish if it is installed.
    pub(super) fn review(&self, game: GameRef, tell: Tell<'_>) -> Result<StoredReview> {
        let (stockfish, (text, owner, _)) = (find_stockfish(), self.resolve(game)?);
        let make = || self.context(game)?.review(stockfish.as_deref(), tell);
        let GameRef::Library { id } = game else {
            return self.memory.reviews.get_or_make(text.to_pgn(), make);
        };
        let (store, stamp) = (
            self.session.store(),
            self.stamp(stockfish.as_deref(), owner)?,
        );
        if let Some(stored) = store.read(|db| analyses::load(db, id, &stamp))? {
            return Ok(StoredReview(stored));
        }
        let review = make()?;
        // After an engine's failure, the stamp would name one that did not make it.
        if review.0["report"]["data"]["warning"].is_null() {
            // A full disk must not cost the review that has been made.
            let _ = store.write(|db| analyses::save(db, id, &stamp, &review.0));
        }
        Ok(review)
    }

    /// All that a review depends on but the game. A rating that only drifts with new games is left out.
    fn stamp(&self, engine: Option<&Path>, owner: Option<Color>) -> Result<String> {
        // A program is told by its file, so that it need not be started.
        let file = engine.and_then(|path| path.metadata().ok());
        let program = file.map(|file| (file.len(), file.modified().ok()));
        let me = self.people.me()?;
        let rating =
            (owner.is_some() && me.rating_origin == RatingOrigin::Set).then_some(me.rating);
        let built_in = (
            copychess_engine::signature(),
            copychess_imitation::signature(),
        );
        Ok(serde_json::to_string(&(
            REVIEW_FORMAT,
            built_in,
            program,
            owner.map(Side::from),
            rating,
        ))?)
    }

    fn context(&self, game: GameRef) -> Result<GameContext> {
        let (game, owner, opponent) = self.resolve(game)?;
        let mut own_games = self.library.own_games(GAMES_MEASURED as u32)?;
        own_games.retain(|own| !own.game.is_copy_of(&game));
        let opponent = match opponent
            .map(|id| self.opponents.opponent(id.in_process()))
            .transpose()
        {
            // A game outlives its rival, and is still worth a report.
            Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Damaged) => None,
            loaded => loaded?,
        };
        Ok(GameContext {
            game,
            owner,
            own_rating: self.people.me()?.rating,
            own_games,
            opponent,
        })
    }
}
