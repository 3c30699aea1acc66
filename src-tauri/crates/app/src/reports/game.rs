//! The reports on one game.

use copychess_chess::{BothSides, Game, Side};
use copychess_coach::{
    GAMES_MEASURED, GameStyle, Habits, History, Person, PlayedLike, Review, ReviewedMove, Reviewer,
};
use copychess_engine::find_stockfish;
use copychess_games::{PlayerGame, Rating, prelude::*};
use copychess_imitation::{Imitator, PlayerModel};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{Report, ReportJob};
use crate::{Account, Error, ErrorKind, Opponent, OpponentId, Result, play::Line};

#[derive(Clone, Debug, Deserialize, TS)]
pub struct GameToReport {
    pub pgn: String,
    /// The side that the account's owner had, if either.
    pub side: Option<Side>,
    /// Who had the other side, in a game that was played here.
    pub opponent: Option<OpponentId>,
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ReviewReport {
    pub report: Report<Review>,
    pub annotated_pgn: String,
    pub played_like: Report<PlayedLike>,
}

/// A game, and what the account knows of its two players.
struct Sitting {
    game: Game,
    owner: Option<Color>,
    own_rating: Rating,
    own_games: Vec<PlayerGame>,
    opponent: Option<Opponent>,
}

impl Sitting {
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
pub fn grade_move(line: &Line) -> Result<ReviewedMove> {
    let graded = Reviewer::default().review_last_move(&line.to_game()?);
    graded.ok_or_else(|| Error::invalid("There is no move to grade."))
}

impl Account {
    pub fn game_style(&self, request: &GameToReport) -> Result<Report<GameStyle>> {
        let sitting = self.sitting(request)?;
        Ok(GameStyle::of(&sitting.game, |side| sitting.history(side)).into())
    }

    /// Takes some seconds, and tells the moves as they are graded. Uses Stockfish if it is installed.
    pub fn review_game(&self, job: ReportJob, request: &GameToReport) -> Result<ReviewReport> {
        let sitting = self.sitting(request)?;
        let histories = BothSides::new(|side| sitting.history(side));
        let known = histories
            .both()
            .map(|history| (history.rating, history.games.len()));
        self.run_report(
            job,
            (&request.pgn, sitting.owner, request.opponent, known),
            |tell| {
                let peers =
                    BothSides::new(|side| Imitator::generic(histories.get(side).rating.common()));
                let people = BothSides::new(|side| Person {
                    history: *histories.get(side),
                    peers: peers.get(side),
                    model: sitting
                        .opponent(side)
                        .map(|opponent| &*opponent.imitator as &dyn Habits),
                });
                let (stockfish, mut done) = (find_stockfish(), 0);
                let reviewer = Reviewer {
                    engine: stockfish.as_deref(),
                    ..Reviewer::default()
                };
                let review = reviewer.review(&sitting.game, &people, |moves| {
                    done += moves.len();
                    tell(done as f32 / sitting.game.plies.len() as f32, moves)
                })?;
                Ok(ReviewReport {
                    annotated_pgn: review.annotated(&sitting.game).to_pgn(),
                    report: review.into(),
                    played_like: PlayedLike::of(&sitting.game).into(),
                })
            },
        )
    }

    fn sitting(&self, request: &GameToReport) -> Result<Sitting> {
        let game = Game::from_pgn(&request.pgn)
            .map_err(|reason| Error::invalid(format!("This game cannot be read: {reason}.")))?;
        let mut own_games = self.own_games(GAMES_MEASURED as u32)?;
        own_games.retain(|own| !own.game.is_copy_of(&game));
        let opponent = match request
            .opponent
            .map(|id| self.opponent(id.in_process()))
            .transpose()
        {
            // A game outlives its rival, and is still worth a report.
            Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Damaged) => None,
            loaded => loaded?,
        };
        Ok(Sitting {
            game,
            owner: request.side.map(Color::from),
            own_rating: self.me()?.rating,
            own_games,
            opponent,
        })
    }
}
