//! One side's game in figures.

use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::ReviewedMove;
use crate::{
    GamePhase, Grade, History,
    grading::{accuracy, volatility},
    notation::{counted, numbered},
    replay::Replay,
    scout::Openings,
};

/// White's winning chances at the start, by Lichess's +0.15.
const AT_THE_START: f32 = 51.4;
/// A position met in fewer games than this is no usual line.
const USUAL: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SideReview {
    pub name: String,
    /// The rating that the review took them to have, in Lichess blitz.
    pub rating: u16,
    pub moves: usize,
    /// From 0 to 100; missing if the side made no move.
    pub accuracy: Option<f32>,
    pub phases: Vec<PhaseAccuracy>,
    /// How many moves got each grade, from brilliant to blunder.
    pub grades: Vec<(Grade, usize)>,
    /// Where the side left its usual lines, if its other games are known.
    pub departure: Option<Departure>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PhaseAccuracy {
    pub phase: GamePhase,
    pub accuracy: f32,
    pub moves: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Departure {
    pub ply: usize,
    pub text: String,
}

impl SideReview {
    pub(super) fn of(
        replay: &Replay<'_>,
        moves: &[ReviewedMove],
        side: Color,
        history: History<'_>,
    ) -> Self {
        let chances: Vec<f32> = [AT_THE_START]
            .into_iter()
            .chain(moves.iter().map(|mv| mv.chances))
            .collect();
        let weights = volatility(&chances);
        let ours = || replay.plies_of(side).map(|ply| &moves[ply]);
        let weighed = |mv: &ReviewedMove| (mv.loss, weights[mv.ply]);
        let phases = GamePhase::ALL.into_iter().filter_map(|phase| {
            let within = || ours().filter(move |mv| mv.phase == phase);
            Some(PhaseAccuracy {
                phase,
                accuracy: accuracy(within().map(weighed))?,
                moves: within().count(),
            })
        });
        Self {
            name: replay.game.player(side).to_owned(),
            rating: history.rating.common(),
            moves: ours().count(),
            accuracy: accuracy(ours().map(weighed)),
            phases: phases.collect(),
            grades: Grade::ALL
                .map(|grade| (grade, ours().filter(|mv| mv.grade == grade).count()))
                .to_vec(),
            departure: departure(replay, side, history.games),
        }
    }
}

fn departure(replay: &Replay<'_>, side: Color, earlier: &[PlayerGame]) -> Option<Departure> {
    let openings = Openings::of(earlier, side);
    let usual = |ply: usize| openings.games_at(PositionKey::of(&replay.positions[ply])) >= USUAL;
    let ply = (replay.game.given_plies()..replay.moves.len())
        .rev()
        .find(|&ply| usual(ply))
        .filter(|&ply| !usual(ply + 1))?;
    let position = &replay.positions[ply];
    let (favourite, record) = *openings.moves(PositionKey::of(position)).first()?;
    let (played, games) = (
        numbered(position, &replay.moves[ply..=ply]),
        counted(openings.games_at(PositionKey::of(position)), "game"),
    );
    let text = if replay.moves[ply] == favourite {
        format!("Followed usual lines up to {played}, from a position met in {games}.")
    } else if replay.mover(ply) == side {
        format!(
            "Left usual lines with {played}; chose {} in {} of {games}.",
            numbered(position, &[favourite]),
            record.games
        )
    } else {
        format!("Was taken out of usual lines by {played}, from a position met in {games}.")
    };
    Some(Departure { ply, text })
}
