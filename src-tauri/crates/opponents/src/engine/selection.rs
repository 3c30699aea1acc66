//! Choosing among an engine's best moves: human mode, and a style.

use copychess_chess::Game;
use copychess_engine::material::after;
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, File, Move, Position, Role};
use ts_rs::TS;

use super::EngineSettings;

const CONSIDERED: usize = 4;
/// In centipawns behind the best move, as are the next two.
const NEVER_PLAYED: i32 = 200;
const NEVER_PROMOTED: i32 = 80;
const MATTER_OF_TASTE: i32 = 30;
const LAST_OPENING_MOVE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PlayingStyle {
    Aggressive,
    Balanced,
    Defensive,
}

pub struct Candidate {
    pub mv: Move,
    /// In centipawns.
    pub score: i32,
}

/// `candidates` are best first, and none of them allows a mate that the engine has seen.
pub fn choose(
    so_far: &Game,
    candidates: &[Candidate],
    settings: EngineSettings,
    rng: &mut impl Rng,
) -> Option<Move> {
    let position = so_far.final_position();
    let best = candidates.first()?.score;
    // Each move with how far behind it is: in truth, and after the style's bonus.
    let options: Vec<(Move, i32, i32)> = candidates
        .iter()
        .take(CONSIDERED)
        .map(|&Candidate { mv, score }| (mv, best.saturating_sub(score)))
        .filter(|&(_, behind)| behind <= NEVER_PLAYED)
        .map(|(mv, behind)| match behind {
            ..=NEVER_PROMOTED => (mv, behind, behind - settings.style.bonus(&position, mv)),
            _ => (mv, behind, behind),
        })
        .collect();
    let &(first, _, least_behind) = options.iter().min_by_key(|(_, _, styled)| styled)?;
    if !settings.human {
        return Some(first);
    }
    let last = so_far.plies.last().map(|ply| ply.mv);
    let weight = |&(mv, behind, styled): &(Move, i32, i32)| match behind {
        ..=MATTER_OF_TASTE => closeness(styled - least_behind) * instinct(&position, last, mv),
        _ => closeness(styled - least_behind),
    };
    Some(options.choose_weighted(rng, weight).ok()?.0)
}

impl PlayingStyle {
    fn bonus(self, position: &Chess, mv: Move) -> i32 {
        let checks = after(position, mv).is_check();
        let likings = match self {
            Self::Aggressive => [
                (mv.is_capture(), 25),
                (checks, 30),
                (mv.role() == Role::Pawn && !mv.is_capture(), 5),
            ],
            Self::Balanced => return 0,
            Self::Defensive => [
                (!mv.is_capture() && !mv.is_promotion(), 15),
                (!checks, 8),
                (mv.is_castle(), 25),
            ],
        };
        let earned = likings.into_iter().filter(|&(applies, _)| applies);
        earned.map(|(_, bonus)| bonus).sum()
    }
}

fn closeness(behind: i32) -> f32 {
    match behind {
        ..=10 => 1.0,
        11..=30 => 0.55,
        31..=60 => 0.18,
        61..=100 => 0.05,
        101.. => 0.01,
    }
}

fn instinct(position: &Chess, last: Option<Move>, mv: Move) -> f32 {
    let early = position.fullmoves().get() <= LAST_OPENING_MOVE;
    let to_rim = matches!(mv.to().file(), File::A | File::H);
    let instincts = [
        (
            last.is_some_and(|last| last.is_capture() && last.to() == mv.to()),
            1.5,
        ),
        (mv.is_castle(), 1.25),
        (after(position, mv).is_check(), 1.1),
        (
            early && matches!(mv.role(), Role::Knight | Role::Bishop),
            1.18,
        ),
        (early && mv.role() == Role::Knight && to_rim, 0.55),
        (early && mv.role() == Role::Queen, 0.8),
    ];
    let felt = instincts.into_iter().filter(|&(applies, _)| applies);
    felt.map(|(_, factor)| factor).product()
}
