//! The reports on one game.

use copychess_chess::{BothSides, Game, MoveLine, PlayerSide, legal_move, legal_position};
use copychess_coach::{
    GAMES_MEASURED, GameStyle, History, Person, PlayedLike, Policy, Retry, RetryVerdict,
    ReviewedMove, Reviewer, style::ENOUGH_GAMES,
};
use copychess_engine::{Engine, find_stockfish};
use copychess_games::{PlayerGame, Rating, prelude::*};
use copychess_imitation::{Imitator, PlayerModel, draft};
use serde::Deserialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{GameRef, Report, Tell};
use crate::{
    Error, ErrorKind, Opponent, Result,
    jobs::JobId,
    reports::Reports,
    store::analyses::{self, StoredReview},
};

/// Raise this when a review's wording or shape changes, so that stored ones are made again.
const REVIEW_FORMAT: u32 = 3;
/// How many times longer a deeper look searches.
const DEEPER: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// By the built-in engine.
    Quick,
    /// By Stockfish, if it is installed.
    Usual,
    /// The same for longer, in place of any other review.
    Deep,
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
    /// `own_copy` is the owner's.
    fn with_people<T>(
        &self,
        own_copy: Option<&Imitator>,
        report: impl FnOnce(&BothSides<Person<'_>>) -> T,
    ) -> T {
        let peers = BothSides::new(|side| Imitator::generic(self.history(side).rating.common()));
        report(&BothSides::new(|side| {
            let theirs = self.opponent(side).map(|opponent| &*opponent.imitator);
            let model = theirs.or(own_copy.filter(|_| self.owner == Some(side)));
            Person {
                history: self.history(side),
                peers: peers.get(side),
                model: model.map(|it| it as &dyn Policy),
            }
        }))
    }

    fn review(&self, reviewer: Reviewer<'_>, tell: Tell<'_>) -> Result<StoredReview> {
        let mut done = 0;
        let mut review = self.with_people(None, |people| {
            reviewer.review(&self.game, people, |moves| {
                done += moves.len();
                tell(done as f32 / self.game.plies.len() as f32, moves)
            })
        })?;
        // The owner's opening is held against their repertoire, and not against their other games.
        if let Some(owner) = self.owner {
            owner
                .fold_wb(&mut review.sides.white, &mut review.sides.black)
                .departure = None;
        }
        Ok(StoredReview {
            is_deep: reviewer.nodes > Reviewer::default().nodes,
            annotations: review.annotations(),
            report: review.into(),
            played_like: PlayedLike::of(&self.game, Imitator::generic_by_pattern).into(),
        })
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

/// Another try at a position in which an error was made. Moves are in UCI.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct RetryAttempt {
    pub fen: String,
    pub played: String,
    pub better: String,
    pub tried: String,
    /// The name of the engine that found the error, if it was a review's.
    pub engine: Option<String>,
}

pub fn judge_attempt(attempt: &RetryAttempt) -> Result<RetryVerdict> {
    let position = &legal_position(&attempt.fen)?;
    let [played, better, tried] =
        [&attempt.played, &attempt.better, &attempt.tried].map(|uci| legal_move(position, uci));
    let built_in = Engine::built_in();
    let stockfish = find_stockfish().filter(|_| {
        attempt
            .engine
            .as_deref()
            .is_some_and(|name| name != built_in.name())
    });
    let retry = Retry {
        position,
        played: played?,
        better: better?,
    };
    Ok(retry.judge(
        &mut stockfish.as_deref().map_or(built_in, Engine::uci),
        tried?,
    ))
}

/// Names all that a review's grades depend on. The owner's rating is left out, as the odds say which
/// one they are for, and so are a game's notes, which can be edited without another review.
pub(super) fn stamp(game: &Game, owner: Option<Color>) -> Result<String> {
    let built_in = (
        copychess_engine::signature(),
        copychess_imitation::signature(),
    );
    let players = Color::ALL.map(|side| (game.player(side), game.own_rating(side)));
    let facts = (
        game.moves_digest(),
        game.given_plies(),
        players,
        game.outcome().as_str(),
        game.date(),
    );
    Ok(serde_json::to_string(&(
        REVIEW_FORMAT,
        built_in,
        facts,
        owner.map(PlayerSide::from),
    ))?)
}

impl Reports {
    pub fn game_style(&self, game: GameRef) -> Result<Report<GameStyle>> {
        let context = self.context(game)?;
        let own_games = Some(&context.own_games)
            .filter(|games| context.owner.is_some() && games.len() >= ENOUGH_GAMES);
        let own_copy = own_games.and_then(|games| draft(String::new(), games.clone()).ok());
        let own_copy = own_copy.map(|model| Imitator::of(&model, None));
        Ok(context
            .with_people(own_copy.as_ref(), |people| {
                GameStyle::of(&context.game, people)
            })
            .into())
    }

    /// The first time, this takes some seconds, and tells the moves as they are graded. It uses
    /// Stockfish if that is installed.
    pub fn review_game(&self, job: JobId, game: GameRef) -> Result<StoredReview> {
        self.run(job, |tell| self.review(game, Depth::Usual, tell))
    }

    /// A longer search, which takes the place of the game's review, and of its drills.
    pub fn review_deeper(&self, job: JobId, game: GameRef) -> Result<StoredReview> {
        let review = self.run(job, |tell| self.review(game, Depth::Deep, tell))?;
        if self.resolve(game)?.1.is_some() {
            self.review_own_games()?;
        }
        Ok(review)
    }

    /// The game as it now stands, with its review's grades and reasons.
    pub fn annotated_pgn(&self, job: JobId, game: GameRef) -> Result<String> {
        let annotations = self.review_game(job, game)?.annotations;
        Ok(annotations.added_to(&self.resolve(game)?.0).to_pgn())
    }

    /// A review that is stored stands, whichever engine made it, until a deep one is asked for.
    pub(super) fn review(
        &self,
        game: GameRef,
        depth: Depth,
        tell: Tell<'_>,
    ) -> Result<StoredReview> {
        let (text, owner, _) = self.resolve(game)?;
        let (store, stamp) = (self.session.store(), stamp(&text, owner)?);
        let make = || {
            let (engine, tablebases) = (
                find_stockfish().filter(|_| depth != Depth::Quick),
                self.tablebases(),
            );
            let reviewer = Reviewer {
                engine: engine.as_deref(),
                tablebases: tablebases.as_ref(),
                nodes: Reviewer::default().nodes * if depth == Depth::Deep { DEEPER } else { 1 },
            };
            self.context(game)?.review(reviewer, tell)
        };
        let GameRef::Library { id } = game else {
            return self
                .memory
                .reviews
                .get_or_make((stamp, depth == Depth::Deep), make);
        };
        let stored = || -> Result<_> {
            let review = store.read(|db| analyses::load(db, id, &stamp))?;
            Ok(review.filter(|review| review.is_deep || depth != Depth::Deep))
        };
        if let Some(review) = stored()? {
            return Ok(review);
        }
        let review = make()?;
        // The background job may have got there first, and the drills are made from its review.
        if let Some(review) = stored()? {
            return Ok(review);
        }
        // A warning of an engine's failure is for now, and not to be kept.
        if review.report.data.warning.is_none() {
            // A full disk must not cost the review that has been made.
            let _ = store.write(|db| analyses::save(db, id, &stamp, &review));
        }
        Ok(review)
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
