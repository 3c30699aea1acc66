//! What was played in a position, by whatever order of moves it was reached.

use std::{cmp::Reverse, fmt};

use copychess_book::{Count, CrowdBook};
use copychess_chess::{Game, PositionKey, opening_at, uci_of};
use copychess_engine::material::after;
use copychess_games::{Continuation, GameDate, prelude::*};
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position, san::SanPlus};
use ts_rs::TS;

use crate::{ResultsRecord, notation::counted, results::points};

/// A game's first arrival in a position.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// None if the game ended there.
    pub next: Option<Move>,
    pub points: Option<f32>,
    pub date: Option<GameDate>,
}

impl Visit {
    /// The points are those of `side`.
    pub fn in_game(game: &Game, position: &Chess, side: Color) -> Option<Self> {
        let key = PositionKey::of(position);
        let is_there = |at: &Chess| at.board() == position.board() && PositionKey::of(at) == key;
        let next = match game.positions().find(|(at, _)| is_there(at)) {
            Some((_, ply)) => Some(ply.mv),
            // A forfeit was never in any position.
            None if !game.plies.is_empty() && is_there(&game.final_position()) => None,
            None => return None,
        };
        Some(Self {
            next,
            points: points(game.outcome(), side),
            date: game.date(),
        })
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Exploration {
    #[serde(flatten)]
    pub all: Outcomes,
    /// The commonest first, and then the latest.
    pub moves: Vec<ExploredMove>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ExploredMove {
    #[serde(rename = "move")]
    pub uci: String,
    pub san: String,
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    pub outcomes: Outcomes,
}

/// How some games went.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Outcomes {
    pub games: usize,
    /// Points a game, from 0 to 1; missing if none was finished.
    pub score: Option<f32>,
    pub record: ResultsRecord,
    pub last: Option<GameDate>,
}

impl From<Visit> for Continuation {
    fn from(Visit { next, points, date }: Visit) -> Self {
        let ResultsRecord {
            wins,
            draws,
            losses,
        } = points.into_iter().collect();
        Self {
            next,
            games: 1,
            wins,
            draws,
            losses,
            last: date,
        }
    }
}

impl Outcomes {
    pub(crate) fn of(all: impl Iterator<Item = impl Into<Continuation>>) -> Self {
        let (mut games, mut record, mut last) = (0, ResultsRecord::default(), None);
        for some in all.map(Into::into) {
            games += some.games as usize;
            record.wins += some.wins;
            record.draws += some.draws;
            record.losses += some.losses;
            last = last.max(some.last);
        }
        Self {
            games,
            score: record.score(),
            record,
            last: last.map(GameDate::without_time),
        }
    }
}

impl Exploration {
    /// The crowd book's tournament games that went on from `position`, with the scores of the side to move.
    pub fn of_book(position: &Chess) -> Self {
        let continuation = |count: &Count| {
            let won_by = |winner| {
                if count.winner == winner {
                    count.games
                } else {
                    0
                }
            };
            Continuation {
                next: Some(count.mv),
                games: count.games,
                wins: won_by(Some(position.turn())),
                draws: won_by(None),
                losses: won_by(Some(!position.turn())),
                last: None,
            }
        };
        let counts = CrowdBook::embedded().tournament_counts(position);
        Self::of(position, &Vec::from_iter(counts.iter().map(continuation)))
    }

    /// A move may come any number of times.
    pub fn of(position: &Chess, continuations: &[impl Into<Continuation> + Copy]) -> Self {
        let each = || continuations.iter().map(|&it| it.into());
        let of_move = |mv| Outcomes::of(each().filter(|it| it.next == Some(mv)));
        let all = Outcomes::of(each());
        let explored = position.legal_moves().into_iter().map(|mv| ExploredMove {
            uci: uci_of(mv),
            san: SanPlus::from_move(position.clone(), mv).to_string(),
            opening: opening_at(&after(position, mv)).map(|opening| opening.name),
            outcomes: of_move(mv),
        });
        let mut moves: Vec<_> = explored.filter(|mv| mv.outcomes.games > 0).collect();
        moves.sort_by_key(|mv| Reverse((mv.outcomes.games, mv.outcomes.last)));
        Self { all, moves }
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.games, "game"))?;
        if let Some(score) = self.score {
            write!(f, ", {} ({:.0}%)", self.record, 100.0 * score)?;
        }
        self.last.map_or(Ok(()), |last| write!(f, ", last {last}"))
    }
}

impl fmt::Display for Exploration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.all)?;
        (self.moves.iter()).try_for_each(|mv| writeln!(f, "  {:<8}{}", mv.san, mv.outcomes))
    }
}
