//! What was played in a position, by whatever order of moves it was reached.

use std::{cmp::Reverse, fmt};

use copychess_book::{Count, CrowdBook};
use copychess_chess::{Game, PositionKey, opening_at, uci_of};
use copychess_engine::material::after;
use copychess_games::{GameDate, prelude::*};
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

impl Outcomes {
    pub(crate) fn of(visits: impl Iterator<Item = Visit> + Clone) -> Self {
        let record: ResultsRecord = visits.clone().filter_map(|visit| visit.points).collect();
        Self {
            games: visits.clone().count(),
            score: record.score(),
            record,
            last: visits
                .filter_map(|visit| visit.date)
                .max()
                .map(GameDate::without_time),
        }
    }
}

impl Exploration {
    pub fn of(position: &Chess, visits: &[Visit]) -> Self {
        let after = |mv| {
            Outcomes::of(
                visits
                    .iter()
                    .copied()
                    .filter(move |visit| visit.next == Some(mv)),
            )
        };
        Self::from_outcomes(position, Outcomes::of(visits.iter().copied()), after)
    }

    /// The crowd book's tournament games that went on from `position`, with the scores of the side to move.
    pub fn of_book(position: &Chess) -> Self {
        let counts = CrowdBook::embedded().tournament_counts(position);
        let of = |wanted: Option<Move>| {
            let games_won_by = |winner| {
                let is_counted =
                    |it: &&Count| it.winner == winner && wanted.is_none_or(|mv| mv == it.mv);
                counts.iter().filter(is_counted).map(|it| it.games).sum()
            };
            let record = ResultsRecord {
                wins: games_won_by(Some(position.turn())),
                draws: games_won_by(None),
                losses: games_won_by(Some(!position.turn())),
            };
            Outcomes {
                games: record.games() as usize,
                score: record.score(),
                record,
                last: None,
            }
        };
        Self::from_outcomes(position, of(None), |mv| of(Some(mv)))
    }

    pub fn from_outcomes(
        position: &Chess,
        all: Outcomes,
        of_move: impl Fn(Move) -> Outcomes,
    ) -> Self {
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
