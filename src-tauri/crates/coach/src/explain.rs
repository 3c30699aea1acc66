//! Why a move was an error, in a sentence that is true of the board.

use copychess_engine::{
    Motif, Score, Tactic,
    material::{after, value},
};
use serde::Serialize;
use shakmaty::{Move, Position};
use ts_rs::TS;

use crate::{
    Diagram, NamedMove,
    combination::{Combination, gains},
    judge::Judged,
    notation::numbered,
};

/// What a move did about a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TacticRole {
    Found,
    Missed,
    Allowed,
}

impl TacticRole {
    pub(crate) fn name(self) -> &'static str {
        ["found", "missed", "allowed"][self as usize]
    }
}

impl Judged {
    /// What the engine's choice would have won.
    pub fn on_offer(&self) -> Option<Combination> {
        Combination::find(
            &self.position,
            self.previous,
            &self.best.line,
            self.best.score,
        )
    }

    /// The combination that an error missed or allowed, whichever cost more.
    fn cause(&self) -> Option<(TacticRole, Combination)> {
        let next = after(&self.position, self.played);
        let settled = |gains: Vec<i32>| gains.last().copied().unwrap_or(0);
        let kept = self.played.capture().map_or(0, value) - settled(gains(&next, &self.reply.line));
        // Material is the reason only if the better move comes out with more of it.
        let material_differs = settled(gains(&self.position, &self.best.line)) > kept;
        let allowed =
            Combination::find(&next, Some(self.played), &self.reply.line, self.reply.score);
        let causes = [
            (TacticRole::Missed, self.on_offer()),
            (TacticRole::Allowed, allowed),
        ];
        causes
            .into_iter()
            .filter_map(|(role, combination)| Some((role, combination?)))
            .filter(|(_, combination)| combination.gain.is_none() || material_differs)
            .max_by_key(|(_, combination)| combination.gain.unwrap_or(i32::MAX))
    }

    /// The tactics that the move found, missed or allowed, the most telling first.
    pub fn tactics(&self) -> Option<(TacticRole, Vec<Tactic>)> {
        let (role, combination) = if self.grade().is_error() {
            self.cause()?
        } else {
            let line = [&[self.played], self.reply.line.as_slice()].concat();
            let score = match self.after() {
                Score::Mates(moves) => Score::Mates(moves + 1),
                other => other,
            };
            let mut found = Combination::find(&self.position, self.previous, &line, score)?;
            // Later steps are the engine's find until the player makes them.
            found.tactics.retain(|tactic| tactic.ply == 0);
            (TacticRole::Found, found)
        };
        (!combination.tactics.is_empty()).then_some((role, combination.tactics))
    }

    pub fn main_tactic(&self) -> Option<(TacticRole, Motif)> {
        self.tactics()
            .map(|(role, tactics)| (role, tactics[0].motif))
    }

    /// Whether the error lies in what it passed up, so that there is nothing to punish.
    pub fn is_omission(&self) -> bool {
        matches!(self.cause(), Some((TacticRole::Missed, _)))
    }

    /// For a move that is an error.
    pub fn why(&self) -> String {
        let better = numbered(&self.position, &self.best.line[..1]);
        let next = after(&self.position, self.played);
        match (self.cause(), self.best.score, self.after()) {
            _ if next.is_stalemate() => format!("Gives stalemate. {better} was better."),
            (Some((TacticRole::Missed, missed)), ..) => format!("Misses {}.", missed.describe()),
            (Some((_, allowed)), ..) => {
                format!("Allows {}. {better} was better.", allowed.describe())
            }
            (None, _, Score::Mated(moves)) => {
                format!("Allows a forced mate in {moves}. {better} was better.")
            }
            (None, Score::Mates(moves), _) => {
                format!("Misses a forced mate in {moves}, starting with {better}.")
            }
            (None, before, now) => {
                let answer = self
                    .reply
                    .line
                    .get(..1)
                    .map(|reply| format!(" after {}", numbered(&next, reply)));
                format!(
                    "Winning chances fall from {:.0}% to {:.0}%{}. {better} was better.",
                    before.win_percent(),
                    now.win_percent(),
                    answer.unwrap_or_default()
                )
            }
        }
    }

    /// An error, with the better move and the refutation.
    pub fn diagram(&self, source: String) -> Diagram {
        let next = after(&self.position, self.played);
        let first = |line: &[Move], position| line.first().map(|&mv| NamedMove::new(position, mv));
        let mut choices: Vec<_> = self
            .position
            .legal_moves()
            .into_iter()
            .map(|mv| NamedMove::new(&self.position, mv))
            .collect();
        choices.sort_by(|a, b| a.text.cmp(&b.text));
        Diagram {
            better: first(&self.best.line, &self.position),
            refutation: first(&self.reply.line, &next).filter(|_| !self.is_omission()),
            choices,
            why: self.why(),
            ..Diagram::new(&self.position, self.played, source)
        }
    }
}
