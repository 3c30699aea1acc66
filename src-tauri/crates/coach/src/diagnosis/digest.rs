//! What one game's review says of one player, in the form that is kept and added up.

use copychess_chess::legal_move;
use copychess_engine::{Engine, Motif, budget};
use copychess_games::PlayerGame;
use serde::{Deserialize, Serialize};

use crate::{
    Cancelled, Diagram, GamePhase, OnProgress, ReviewedMove, TacticRole,
    grading::MISTAKE,
    judge::{Judged, is_beyond_doubt, judge},
    notation::title,
    replay::Replay,
    review::trusted_plies,
    workers::par_map_built_in,
};

/// A move that a short search gives so many lost points is looked at again.
const SUSPECT: f32 = 8.0;
/// So many of a game's mistakes, the worst first, may become drills.
const MAX_DRILLS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Digest {
    /// The player's winning chances after each ply, as far as the record can be trusted.
    pub(super) chances: Vec<u8>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mistake {
    pub ply: usize,
    /// As the review has it.
    pub loss: f32,
    pub phase: GamePhase,
    pub tactic: Option<(TacticRole, Motif)>,
    /// Only if a long search bore it out, and the game was not lost anyway.
    pub drill: Option<Diagram>,
}

impl Digest {
    /// From a review of every ply, whose costs and reasons it keeps.
    pub fn of(engine: &mut Engine, own: &PlayerGame, moves: &[ReviewedMove]) -> Self {
        let replay = Replay::new(&own.game);
        let moves = &moves[..moves.len().min(replay.moves.len())];
        let trusted = &moves[..trusted_plies(&replay, moves)];
        let own_moves = replay.plies_of(own.side).filter_map(|ply| trusted.get(ply));
        let mut errors = Vec::from_iter(own_moves.filter(|mv| mv.loss >= MISTAKE));
        errors.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let mut drill = |mv: &ReviewedMove| {
            let (diagram, position) = (
                mv.error.as_ref().filter(|it| it.is_drill)?,
                &replay.positions[mv.ply],
            );
            let better = legal_move(position, &diagram.better.as_ref()?.uci).ok()?;
            is_beyond_doubt(engine, position, [better, replay.moves[mv.ply]], mv.loss).then(|| {
                Diagram {
                    source: title(&own.game),
                    ..diagram.clone()
                }
            })
        };
        let mut mistakes =
            Vec::from_iter(errors.into_iter().enumerate().map(|(rank, mv)| Mistake {
                ply: mv.ply,
                loss: mv.loss,
                phase: mv.phase,
                tactic: mv.tactic.as_ref().map(|tactic| (tactic.role, tactic.motif)),
                drill: (rank < MAX_DRILLS).then(|| drill(mv)).flatten(),
            }));
        mistakes.sort_by_key(|mistake| mistake.ply);
        let own_chances =
            |mv: &ReviewedMove| own.side.fold_wb(mv.chances, 100.0 - mv.chances).round() as u8;
        Self {
            chances: trusted.iter().map(own_chances).collect(),
            mistakes,
        }
    }

    /// For games that have no review: a short search finds the moves that get a review's.
    pub fn of_each(
        games: &[PlayerGame],
        on_progress: OnProgress<'_>,
    ) -> Result<Vec<Self>, Cancelled> {
        let digest = |engine: &mut Engine, own: &PlayerGame| {
            let replay = Replay::new(&own.game);
            let quick = judge(engine, &replay, 0..replay.moves.len(), budget::PROBE);
            let moves = Vec::from_iter(quick.into_iter().enumerate().map(|(ply, judged)| {
                let judged = match replay.mover(ply) == own.side && judged.loss() >= SUSPECT {
                    true => Judged::at(engine, &replay, ply, budget::REVIEW),
                    false => judged,
                };
                ReviewedMove::new(&replay, ply, &judged)
            }));
            Self::of(engine, own, &moves)
        };
        par_map_built_in(games, digest, on_progress)
    }
}
