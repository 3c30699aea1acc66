//! What one game's review says of one player, in the form that is kept and added up.

use copychess_engine::{Engine, Motif, budget, material::exchange};
use copychess_games::{PlayerGame, RatingScale, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use crate::{
    Cancelled, Diagram, GamePhase, OnProgress, ReviewedMove, TacticRole,
    judge::{Judged, PROVEN, judge},
    notation::title,
    replay::Replay,
    workers::par_map_built_in,
};

/// A move that a review gives so many lost points is looked at again.
const SUSPECT: f32 = 8.0;
/// So many of a game's mistakes, the worst first, get a long search.
const MAX_PROVEN: usize = 3;
/// Two moves in a row that each lose so many points, by ignoring a piece, are a sign of a bad record.
const OVERSIGHT: f32 = 15.0;
/// From this FIDE rating, that is a likelier cause than the players are.
const ATTENTIVE: u16 = 1700;

/// How a review saw one move.
#[derive(Clone, Copy)]
pub struct Graded {
    /// White's, after the move.
    pub chances: f32,
    pub loss: f32,
}

impl From<&ReviewedMove> for Graded {
    fn from(&ReviewedMove { chances, loss, .. }: &ReviewedMove) -> Self {
        Self { chances, loss }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Digest {
    /// The player's winning chances after each ply, as far as the record can be trusted.
    pub(super) chances: Vec<u8>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    pub ply: usize,
    pub loss: f32,
    pub phase: GamePhase,
    pub tactic: Option<(TacticRole, Motif)>,
    /// Only if two long searches bore it out, and the game was not lost anyway.
    pub drill: Option<Diagram>,
}

/// The ply from which a game over the board looks miscopied: both sides ignore a piece that hangs.
pub(crate) fn doubtful_from(replay: &Replay<'_>, losses: &[f32]) -> Option<usize> {
    let game = Some(replay.game).filter(|game| game.rating_scale() == RatingScale::Fide)?;
    let are_strong = Color::ALL
        .into_iter()
        .all(|side| game.rating(side).is_some_and(|rating| rating >= ATTENTIVE));
    let least = if are_strong { 2 } else { 6 };
    (1..losses.len())
        .find(|&ply| {
            let position = &replay.positions[ply];
            let is_ignored = position.legal_moves().iter().any(|&mv| {
                mv.to() != replay.moves[ply].to()
                    && mv.is_capture()
                    && exchange(position, mv) >= least
            });
            losses[ply - 1].min(losses[ply]) >= OVERSIGHT && is_ignored
        })
        .map(|ply| ply - 1)
}

impl Digest {
    /// From a review of every ply.
    pub fn of(engine: &mut Engine, own: &PlayerGame, graded: &[Graded]) -> Self {
        let replay = Replay::new(&own.game);
        let losses: Vec<_> = graded
            .iter()
            .take(replay.moves.len())
            .map(|mv| mv.loss)
            .collect();
        let mut trusted = doubtful_from(&replay, &losses).unwrap_or(losses.len());
        // An electronic board often records a last move that nobody made.
        let is_thrown_by_winner = |ply: usize| {
            own.game.outcome().winner() == Some(replay.mover(ply)) && losses[ply] >= OVERSIGHT
        };
        if trusted == losses.len()
            && own.game.is_over_the_board()
            && trusted.checked_sub(1).is_some_and(is_thrown_by_winner)
        {
            trusted -= 1;
        }
        let mut suspects: Vec<_> = replay
            .plies_of(own.side)
            .filter(|&ply| ply < trusted && losses[ply] >= SUSPECT)
            .collect();
        suspects.sort_by(|&a, &b| losses[b].total_cmp(&losses[a]));
        let examine = |(rank, ply): (usize, usize)| {
            let judged = match rank < MAX_PROVEN {
                true => Judged::proven(engine, &replay, ply)?,
                false => Some(Judged::at(engine, &replay, ply, budget::PROBE))
                    .filter(|judged| judged.loss() >= PROVEN)?,
            };
            Some(Mistake {
                ply,
                loss: judged.loss(),
                phase: replay.phases[ply],
                tactic: judged.main_tactic(),
                drill: (rank < MAX_PROVEN
                    && judged.is_worth_retrying()
                    && judged.is_beyond_doubt(engine))
                .then(|| judged.diagram(title(&own.game))),
            })
        };
        let mut mistakes: Vec<_> = suspects
            .into_iter()
            .enumerate()
            .filter_map(examine)
            .collect();
        mistakes.sort_by_key(|mistake| mistake.ply);
        let own_chances =
            |mv: &Graded| own.side.fold_wb(mv.chances, 100.0 - mv.chances).round() as u8;
        Self {
            chances: graded[..trusted].iter().map(own_chances).collect(),
            mistakes,
        }
    }

    /// For games that have no review: a short search finds the moves that get the long one.
    pub fn of_each(
        games: &[PlayerGame],
        on_progress: OnProgress<'_>,
    ) -> Result<Vec<Self>, Cancelled> {
        let digest = |engine: &mut Engine, own: &PlayerGame| {
            let replay = Replay::new(&own.game);
            let grade = |judged: &Judged| Graded {
                chances: judged
                    .position
                    .turn()
                    .fold_wb(judged.after(), -judged.after())
                    .win_percent(),
                loss: judged.loss(),
            };
            let graded: Vec<_> = judge(engine, &replay, 0..replay.moves.len(), budget::PROBE)
                .iter()
                .map(grade)
                .collect();
            Self::of(engine, own, &graded)
        };
        par_map_built_in(games, digest, on_progress)
    }
}
