//! What a line of best play wins, and by which tactic.

use copychess_engine::{
    Motif, Score, Tactic,
    material::{after, balance},
    tactics,
};
use shakmaty::{Chess, Move, Position, Square};

use crate::notation::{counted, numbered};

/// A longer mate is no tactic that a person could be said to have missed.
const LONGEST_MATE: u32 = 5;
/// Material is counted this deep into a line, and on until the captures end.
const HORIZON: usize = 6;

/// The start of a line, up to the move that mates or wins material.
pub(crate) struct Combination {
    position: Chess,
    moves: Vec<Move>,
    /// The pawns' worth won; `None` for a mate.
    pub gain: Option<i32>,
    pub tactics: Vec<Tactic>,
}

/// The pawns' worth that the side to move has gained once `line` has settled,
/// after each ply up to there.
pub(crate) fn gains(position: &Chess, line: &[Move]) -> Vec<i32> {
    let (side, mut position) = (position.turn(), position.clone());
    let start = balance(position.board(), side);
    let unsettled = line.iter().enumerate().map_while(|(ply, &mv)| {
        let goes_on = ply < HORIZON || mv.is_capture() || mv.is_promotion() || position.is_check();
        position.play_unchecked(mv);
        goes_on.then(|| balance(position.board(), side) - start)
    });
    unsettled.collect()
}

impl Combination {
    /// The combination in the engine's `line`, if it mates soon or wins more than `previous` took.
    pub fn find(
        position: &Chess,
        previous: Option<Move>,
        line: &[Move],
        score: Score,
    ) -> Option<Self> {
        let mates = matches!(score, Score::Mates(..=LONGEST_MATE))
            && line.len() < 2 * LONGEST_MATE as usize
            && line
                .iter()
                .fold(position.clone(), |position, &mv| after(&position, mv))
                .is_checkmate();
        let (plies, gain) = if mates {
            (line.len(), None)
        } else {
            let gains = gains(position, line);
            let owed = previous
                .and_then(Move::capture)
                .map_or(0, copychess_engine::material::value);
            let gain = Some(gains.last()? - owed).filter(|&gain| gain > 0)?;
            let enough = owed + gain.min(2);
            let keeps = |ply: usize| gains[ply..].iter().take(2).all(|&ahead| ahead >= enough);
            (
                (0..gains.len()).step_by(2).find(|&ply| keeps(ply))? + 1,
                Some(gain),
            )
        };
        let moves = line[..plies].to_vec();
        let mut tactics = tactics(position, previous, &moves);
        // A pawn won at the end of a long line is seldom the doing of a motif on the way.
        tactics.retain(|tactic| gain != Some(1) || (tactic.ply == 0 && plies <= 3));
        Some(Self {
            position: position.clone(),
            moves,
            gain,
            tactics,
        })
    }

    pub fn motif(&self) -> Option<Motif> {
        self.tactics.first().map(|tactic| tactic.motif)
    }

    /// A phrase that can follow "Allows" or "Misses".
    pub fn describe(&self) -> String {
        let line = numbered(&self.position, &self.moves);
        let Some(gain) = self.gain else {
            let kind = if self.motif() == Some(Motif::BackRankMate) {
                "a back-rank mate"
            } else {
                "mate"
            };
            return format!("{kind} in {}: {line}", self.moves.len().div_ceil(2));
        };
        match self.tactics.first() {
            Some(tactic) => self.describe_tactic(tactic),
            None if gain == 1 => format!("{line}, winning a pawn's worth"),
            None => format!(
                "{line}, which goes on to win {}' worth",
                counted(gain as usize, "pawn")
            ),
        }
    }

    fn describe_tactic(&self, tactic: &Tactic) -> String {
        let moves = &self.moves[..=tactic.ply];
        let played = if tactic.motif == Motif::HangingPiece {
            &[]
        } else {
            moves
        };
        let scene = played
            .iter()
            .fold(self.position.clone(), |position, &mv| after(&position, mv));
        let name = |&square: &Square| {
            let role = scene.board().role_at(square)?;
            Some(format!(
                "the {} on {square}",
                ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
            ))
        };
        let targets = tactic
            .targets
            .iter()
            .filter_map(name)
            .collect::<Vec<_>>()
            .join(" and ");
        let effect = match tactic.motif {
            Motif::HangingPiece => format!("taking {targets}, which is undefended"),
            Motif::Fork => format!("forking {targets}"),
            Motif::Skewer => format!("with a skewer of {targets}"),
            Motif::DiscoveredAttack => format!("with a discovered attack on {targets}"),
            Motif::TrappedPiece => format!("when {targets} is trapped"),
            Motif::Pin => format!("winning material, with {targets} pinned"),
            _ => "promoting the pawn".to_owned(),
        };
        format!("{}, {effect}", numbered(&self.position, moves))
    }
}
