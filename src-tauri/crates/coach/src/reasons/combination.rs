//! What a line of best play wins, and by which tactic.

use copychess_engine::{
    Motif, Score, Tactic,
    material::{after, exchange, role_name, value},
    tactics,
};
use shakmaty::{Chess, Move, Position, Role, Square};

use super::trade::{Trade, kept_in_the_end, secured};
use crate::notation::{last_numbered, listed, numbered};

/// A longer mate is no tactic that a person could be said to have missed.
const LONGEST_MATE: u32 = 5;

/// The start of a line, up to the mate or to the quiet position in which material is won.
pub(crate) struct Combination {
    position: Chess,
    pub moves: Vec<Move>,
    /// The pawns' worth won; `None` for a mate.
    pub gain: Option<i32>,
    /// What follows the line: "winning a rook".
    outcome: String,
    pub tactics: Vec<Tactic>,
}

pub(super) fn end_of(position: &Chess, moves: &[Move]) -> Chess {
    (moves.iter()).fold(position.clone(), |position, &mv| after(&position, mv))
}

impl Combination {
    /// The combination in the engine's `line`, if it mates soon or wins material. `owed` is what
    /// `previous` took as a part of the same exchange.
    pub fn find(
        position: &Chess,
        previous: Option<Move>,
        owed: Option<Role>,
        line: &[Move],
        score: Score,
    ) -> Option<Self> {
        let mates = matches!(score, Score::Mates(..=LONGEST_MATE))
            && line.len() < 2 * LONGEST_MATE as usize
            && end_of(position, line).is_checkmate();
        let (moves, gain, outcome) = if mates {
            (line, None, String::new())
        } else {
            let (plies, gain) =
                secured(position, line).or_else(|| kept_in_the_end(position, line))?;
            let (moves, net) = (&line[..plies], gain - owed.map_or(0, value));
            let outcome = match owed {
                Some(_) if net <= 0 => {
                    let taken = line[0]
                        .capture()
                        .filter(|_| previous.map(Move::to) == Some(line[0].to()))?;
                    return Some(Self {
                        position: position.clone(),
                        moves: line[..1].to_vec(),
                        gain: Some(gain),
                        outcome: format!("taking back the {}", role_name(taken)),
                        tactics: Vec::new(),
                    })
                    .filter(|_| value(taken) <= gain + 1);
                }
                _ => Trade::of(moves, owed)?.describe()?,
            };
            (moves, Some(net), outcome)
        };
        // The classifier wants a line that ends with the attacker's move.
        let mut tactics = tactics(position, previous, &moves[..(moves.len() - 1) | 1]);
        tactics
            .retain(|tactic| gain.is_none_or(|gain| is_the_point(tactic, position, moves, gain)));
        Some(Self {
            position: position.clone(),
            moves: moves.to_vec(),
            gain,
            outcome,
            tactics,
        })
    }

    pub fn motif(&self) -> Option<Motif> {
        self.tactics.first().map(|tactic| tactic.motif)
    }

    /// What follows "Allows" or "Misses", to the end of its sentences.
    pub fn describe(&self) -> String {
        let line = numbered(&self.position, &self.moves);
        if self.gain.is_none() {
            let kind = match self.motif() {
                Some(Motif::BackRankMate) => "a back-rank mate",
                _ => "mate",
            };
            return format!("{kind} in {}: {line}.", self.moves.len().div_ceil(2));
        }
        let how = self
            .tactics
            .first()
            .and_then(|tactic| self.describe_tactic(tactic));
        format!("{line}, {}.{}", self.outcome, how.unwrap_or_default())
    }

    fn describe_tactic(&self, tactic: &Tactic) -> Option<String> {
        let moves = &self.moves[..=tactic.ply];
        let scene = match tactic.motif {
            Motif::HangingPiece => self.position.clone(),
            _ => end_of(&self.position, moves),
        };
        let name = |&square: &Square| {
            Some(format!(
                "{} on {square}",
                role_name(scene.board().role_at(square)?)
            ))
        };
        let targets = listed(
            tactic
                .targets
                .iter()
                .filter_map(name)
                .map(|man| format!("the {man}")),
        );
        let mv = last_numbered(&self.position, moves);
        Some(match tactic.motif {
            Motif::HangingPiece => {
                format!(" The {} is undefended.", name(tactic.targets.first()?)?)
            }
            Motif::Fork => format!(" {mv} forks {targets}."),
            Motif::Skewer => format!(" {mv} skewers {targets}."),
            Motif::DiscoveredAttack => format!(" {mv} uncovers an attack on {targets}."),
            Motif::TrappedPiece => format!(" {mv} traps {targets}."),
            Motif::Pin => format!(" After {mv} {targets} is pinned."),
            _ => return None,
        })
    }
}

/// Whether a motif that turns up in a line is what wins the material.
fn is_the_point(tactic: &Tactic, position: &Chess, moves: &[Move], gain: i32) -> bool {
    let scene = end_of(position, &moves[..=tactic.ply]);
    let falls = |&target: &Square| {
        let mut square = target;
        moves[tactic.ply + 1..].chunks(2).any(|pair| {
            if pair[0].from() == Some(square) {
                square = pair[0].to();
            }
            pair.get(1).is_some_and(|capture| capture.to() == square)
        })
    };
    // A pawn won at the end of a long line is seldom the doing of a motif on the way.
    (gain > 1 || tactic.ply == 0)
        && match tactic.motif {
            Motif::Fork | Motif::Skewer => tactic.targets.iter().any(falls),
            Motif::TrappedPiece => (tactic.targets.iter())
                .all(|target| falls(target) && cannot_be_saved(&scene, *target)),
            _ => true,
        }
}

/// By any move at all: taking the attacker, or standing in its way, saves a piece too.
fn cannot_be_saved(position: &Chess, square: Square) -> bool {
    position.legal_moves().into_iter().all(|mv| {
        let (next, moved) = (after(position, mv), mv.from() == Some(square));
        let (now_on, taken) = if moved {
            (mv.to(), mv.capture().map_or(0, value))
        } else {
            (square, 0)
        };
        // A check only puts the loss off.
        next.is_check()
            || (next.legal_moves().iter())
                .any(|&reply| reply.to() == now_on && exchange(&next, reply) > taken)
    })
}
