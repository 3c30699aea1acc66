//! Why a move was an error, in sentences that are true of the board.

mod assets;
mod combination;
mod trade;

use copychess_chess::{BoardEnding, side_name, uci_of};
use copychess_engine::{
    Motif, Score, Tactic,
    material::{after, exchange},
};
use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position};
use ts_rs::TS;

pub(crate) use self::trade::{played_out, quiet_points};
use self::{
    combination::Combination,
    trade::{FORCED, settled},
};
use crate::{Diagram, NamedMove, judge::Judged, notation::numbered};

/// The plies of a line that can be played through, and that a reason shows if it names no point.
const PLAYABLE_PLIES: usize = 10;
const SHOWN_PLIES: usize = 3;
/// Material is the reason only if the scores differ by so many centipawns for each pawn of it.
const MIN_WORTH: i32 = 35;
/// The same for a line too long to be sure of by itself.
const MIN_WORTH_IF_LONG: i32 = 70;

/// What a move did about a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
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

fn first(line: &[Move], plies: usize) -> &[Move] {
    &line[..plies.min(line.len())]
}

impl Judged {
    /// The move, and the best play after it.
    fn line(&self) -> Vec<Move> {
        [&[self.played], self.reply.line.as_slice()].concat()
    }

    /// The centipawns between the best move and the one played.
    fn swing(&self) -> i32 {
        self.best.score.clamped() - self.after().clamped()
    }

    fn combination_in(&self, line: &[Move], score: Score) -> Option<Combination> {
        let is_answered = |taken: &Move| {
            line.iter()
                .step_by(2)
                .take(2)
                .any(|mv| mv.to() == taken.to())
        };
        let owed = self.previous.filter(is_answered).and_then(Move::capture);
        Combination::find(&self.position, self.previous, owed, line, score)
    }

    fn allowed(&self) -> Option<Combination> {
        let takes_on =
            |mv: Option<&Move>| mv.is_some_and(|mv| mv.is_capture() && mv.to() == self.played.to());
        // A recapture that stands has closed an earlier exchange.
        let is_closed = takes_on(self.previous.as_ref()) && !takes_on(self.reply.line.first());
        let owed = self.played.capture().filter(|_| !is_closed);
        let next = after(&self.position, self.played);
        let found = Combination::find(
            &next,
            Some(self.played),
            owed,
            &self.reply.line,
            self.reply.score,
        );
        // A plain recapture is no punishment.
        found.filter(|found| {
            found.gain.is_none()
                || exchange(&self.position, self.played) < 0
                || found.moves.len() > 1
                || owed.is_none()
        })
    }

    /// The combination that an error missed or allowed, whichever cost more.
    fn cause(&self) -> Option<(TacticRole, Combination)> {
        let [best, played] =
            [&self.best.line, &self.line()].map(|line| settled(&self.position, line));
        let difference = best.unwrap_or(0) - played.unwrap_or(0);
        let swing = self.swing();
        // Material is the reason only if about so much of it separates the two moves.
        let separates = |gain: i32, plies: usize| {
            let worth = if plies > SHOWN_PLIES + 1 {
                MIN_WORTH_IF_LONG
            } else {
                MIN_WORTH
            };
            difference > 0 && 2 * difference >= gain && swing >= worth * gain.min(difference)
        };
        let causes = [
            (TacticRole::Allowed, self.allowed()),
            // Last, so that it wins a tie: what was there to be taken comes before what follows from leaving it.
            (
                TacticRole::Missed,
                self.combination_in(&self.best.line, self.best.score),
            ),
        ];
        causes
            .into_iter()
            .filter_map(|(role, combination)| Some((role, combination?)))
            .filter(|(_, it)| it.gain.is_none_or(|gain| separates(gain, it.moves.len())))
            .max_by_key(|(_, combination)| combination.gain.unwrap_or(i32::MAX))
    }

    pub fn has_tactical_cause(&self) -> bool {
        self.cause().is_some()
    }

    /// The tactics that the move found, missed or allowed, the most telling first.
    pub fn tactics(&self) -> Option<(TacticRole, Vec<Tactic>)> {
        let (role, combination) = if self.grade().is_error() {
            self.cause()?
        } else {
            let score = match self.after() {
                Score::Mates(moves) => Score::Mates(moves + 1),
                other => other,
            };
            let mut found = self.combination_in(&self.line(), score)?;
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
        self.draw.is_some() || matches!(self.cause(), Some((TacticRole::Missed, _)))
    }

    /// For a move that is an error.
    pub fn why(&self) -> String {
        let better = format!(
            "{} was better.",
            numbered(&self.position, &self.best.line[..1])
        );
        if let Some(draw) = self.draw {
            let what = match draw {
                BoardEnding::Repetition => {
                    "Allows a draw by repetition: the position stands for the third time"
                }
                BoardEnding::FiftyMoves => "Allows a draw by the fifty-move rule",
                BoardEnding::Stalemate => "Gives stalemate",
                _ => "Leaves too little material to mate",
            };
            return format!("{what}. {better}");
        }
        match (self.cause(), self.best.score, self.after()) {
            (Some((TacticRole::Missed, missed)), ..) => format!("Misses {}", missed.describe()),
            (Some((_, allowed)), ..)
                if allowed.gain.is_none() || !matches!(self.after(), Score::Mated(_)) =>
            {
                let verb = if self.was_threatened {
                    "Overlooks the threat of"
                } else {
                    "Allows"
                };
                format!("{verb} {} {better}", allowed.describe())
            }
            (_, _, Score::Mated(moves)) => format!("Allows a forced mate in {moves}. {better}"),
            (_, Score::Mates(moves), _) => format!(
                "Misses a forced mate in {moves}, starting with {}.",
                numbered(&self.position, &self.best.line[..1])
            ),
            _ if self.best.is_exact && self.reply.is_exact => {
                let [from, to] = [self.best.score, self.after()].map(|score| {
                    ["a loss", "a draw", "a win"][(score.clamped().signum() + 1) as usize]
                });
                format!("By the tablebases, this turns {from} into {to}. {better}")
            }
            _ => self
                .material_reason()
                .unwrap_or_else(|| self.positional_reason()),
        }
    }

    /// For lines that differ in material, though neither is a plain win of it: both may lose some.
    fn material_reason(&self) -> Option<String> {
        let end = |line: &[Move]| {
            let points = quiet_points(&self.position, line);
            let &(_, kept) = points.last()?;
            let &(plies, _) = points
                .iter()
                .find(|&&(plies, gain)| gain == kept && plies <= FORCED[1] + 1)?;
            Some((
                numbered(&self.position, first(line, plies.max(SHOWN_PLIES))),
                kept,
            ))
        };
        let ((best, most), (played, kept)) = (end(&self.best.line)?, end(&self.line())?);
        let (gap, swing) = (most - kept, self.swing());
        (gap > 1 && swing >= MIN_WORTH_IF_LONG * gap).then(|| {
            format!(
                "Loses material: {played} leaves {} with {gap} pawns' worth less than {best}.",
                side_name(self.position.turn())
            )
        })
    }

    /// Both lines, and what one of them leaves on the board that the other does not.
    fn positional_reason(&self) -> String {
        let (position, side, best, played) = (
            &self.position,
            self.position.turn(),
            &self.best.line,
            self.line(),
        );
        let text = |line: &[Move], plies| numbered(position, first(line, plies));
        let (before, now) = (self.best.score.win_percent(), self.after().win_percent());
        let fall = format!(
            "{}'s winning chances fall from {before:.0}% to {now:.0}%",
            side_name(side)
        );
        let swing = self.swing();
        let next = after(position, self.played);
        let is_forcing = |mv: &Move| mv.is_capture() || after(&next, *mv).is_check();
        if self.was_threatened && self.reply.line.first().is_some_and(is_forcing) {
            let threat = numbered(&next, first(&self.reply.line, SHOWN_PLIES));
            format!(
                "Overlooks the threat of {threat}, and {fall}. Better was {}.",
                text(best, SHOWN_PLIES)
            )
        } else if let Some((plies, asset)) = assets::gained(position, !side, &played, best, swing) {
            format!(
                "After {}, {asset}, and {fall}. Better was {}.",
                text(&played, plies),
                text(best, SHOWN_PLIES)
            )
        } else if let Some((plies, asset)) = assets::gained(position, side, best, &played, swing) {
            format!(
                "Better was {}, when {asset}. After {}, {fall}.",
                text(best, plies),
                text(&played, SHOWN_PLIES + 1)
            )
        } else {
            format!(
                "After {}, {fall}. Better was {}.",
                text(&played, SHOWN_PLIES + 1),
                text(best, SHOWN_PLIES)
            )
        }
    }

    /// An error, with the better move and the refutation.
    pub fn diagram(&self, source: String) -> Diagram {
        let next = after(&self.position, self.played);
        let named = |line: &[Move], position| line.first().map(|&mv| NamedMove::new(position, mv));
        let playable = |line: &[Move]| {
            first(line, PLAYABLE_PLIES)
                .iter()
                .copied()
                .map(uci_of)
                .collect()
        };
        Diagram {
            better: named(&self.best.line, &self.position),
            refutation: named(&self.reply.line, &next).filter(|_| !self.is_omission()),
            better_line: playable(&self.best.line),
            reply_line: playable(&self.reply.line),
            is_drill: self.is_worth_retrying(),
            why: self.why(),
            ..Diagram::new(&self.position, self.played, source)
        }
    }
}
