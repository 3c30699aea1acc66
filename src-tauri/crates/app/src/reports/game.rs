//! The reports on one game.

use copychess_coach::{
    BothSides, GAMES_MEASURED, GameStyle, Habits, History, Person, Review, ReviewedMove, Reviewer,
    Side,
};
use copychess_engine::find_stockfish;
use copychess_games::{Game, PlayerGame};
use copychess_imitation::{Imitator, typical_rating};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{Report, ReportJob};
use crate::{
    Account, Error, ErrorKind, Opponent, OpponentId, Result,
    play::{Line, Replay, replay_line},
};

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
}

/// A game, and what the account knows of its two players.
struct Sitting {
    game: Game,
    owner: Option<Color>,
    own_games: Vec<PlayerGame>,
    opponent: Option<Opponent>,
}

impl Sitting {
    fn opponent(&self, side: Color) -> Option<&Opponent> {
        self.opponent.as_ref().filter(|_| self.owner == Some(!side))
    }

    fn history(&self, side: Color) -> History<'_> {
        let tagged = History::from_tags(&self.game, side).rating;
        if let Some(opponent) = self.opponent(side) {
            let games = opponent
                .model
                .as_ref()
                .map_or(&[][..], |model| model.games());
            return History {
                rating: opponent.rating,
                games,
            };
        }
        let games = if self.owner == Some(side) {
            self.own_games.as_slice()
        } else {
            &[]
        };
        let is_rated = |own: &PlayerGame| own.game.rating(own.side).is_some();
        let known_elsewhere = self.game.rating(side).is_none() && games.iter().any(is_rated);
        History {
            rating: if known_elsewhere {
                typical_rating(games)
            } else {
                tagged
            },
            games,
        }
    }
}

/// Grades the last move of `line`, with the built-in engine.
pub fn grade_move(line: &Line) -> Result<ReviewedMove> {
    let Replay {
        positions, moves, ..
    } = replay_line(line)?;
    let movetext: Vec<_> = moves.into_iter().map(|mv| mv.san).collect();
    let pgn = format!("[FEN \"{}\"]\n\n{} *", positions[0].fen, movetext.join(" "));
    let graded =
        Reviewer::default().review_last_move(&Game::from_pgn(&pgn).map_err(Error::internal)?);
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
                let peers = BothSides::new(|side| Imitator::generic(histories.get(side).rating));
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
                })
            },
        )
    }

    fn sitting(&self, request: &GameToReport) -> Result<Sitting> {
        let game = Game::from_pgn(&request.pgn)
            .map_err(|reason| Error::invalid(format!("This game cannot be read: {reason}.")))?;
        let mut own_games = self.own_games(GAMES_MEASURED as u32)?;
        let this_game = game.duplicate_key();
        own_games.retain(|own| own.game.duplicate_key() != this_game);
        let opponent = match request.opponent.map(|id| self.opponent(id)).transpose() {
            // A game outlives its rival, and is still worth a report.
            Err(error) if matches!(error.kind, ErrorKind::NotFound | ErrorKind::Damaged) => None,
            loaded => loaded?,
        };
        Ok(Sitting {
            game,
            owner: request.side.map(Color::from),
            own_games,
            opponent,
        })
    }
}
