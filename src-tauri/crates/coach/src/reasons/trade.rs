//! The material that changes hands in a line, counted where the line is quiet.

use copychess_engine::{
    Engine, Score,
    material::{balance, exchange, role_name, value},
};
use shakmaty::{Chess, Move, Position, Role};

use crate::{judge::Evaluation, notation::listed};

/// An engine's line is not trusted beyond so many plies.
const HORIZON: usize = 12;
/// The most plies in which a pawn, or anything more, counts as won by force.
pub(super) const FORCED: [usize; 2] = [5, 7];
/// After so many plies without a capture, an exchange is over.
const SETTLED: usize = 4;

/// `line` with each move after the first chosen by a search of its own, if anything is taken
/// in it. It ends at the horizon, or once it has been quiet for a while.
pub(crate) fn played_out(
    engine: &mut Engine,
    position: &Chess,
    line: &[Move],
    nodes: u64,
) -> Vec<Move> {
    let takes = |mv: &Move| mv.is_capture() || mv.is_promotion();
    if line.len() > SETTLED && !line.iter().any(takes) {
        return line.to_vec();
    }
    let mut played = Vec::from_iter(line.first().copied());
    while (1..HORIZON).contains(&played.len()) {
        let next = Evaluation::of(engine, position, &played, nodes);
        let is_settled = played.len() > SETTLED
            && (played
                .iter()
                .rev()
                .take(SETTLED)
                .chain(next.line.iter().take(2)))
            .all(|mv| !mv.is_capture());
        if is_settled || next.line.is_empty() || !matches!(next.score, Score::Centipawns(_)) {
            played.extend(next.line);
            break;
        }
        played.push(next.line[0]);
    }
    played
}

/// The places in `line` at which nothing is waiting to be taken, each as the plies played and the
/// pawns' worth gained by the side that began.
pub(crate) fn quiet_points(position: &Chess, line: &[Move]) -> Vec<(usize, i32)> {
    let (side, mut position) = (position.turn(), position.clone());
    let start = balance(position.board(), side);
    let mut points = Vec::new();
    for (ply, &mv) in line.iter().enumerate().take(HORIZON) {
        position.play_unchecked(mv);
        let changes_material = |mv: &Move| mv.is_capture() || mv.is_promotion();
        let goes_on = position.is_check()
            || line.get(ply + 1).is_some_and(changes_material)
            || (position.legal_moves().iter())
                .any(|mv| changes_material(mv) && exchange(&position, *mv) > 0);
        if !goes_on {
            points.push((ply + 1, balance(position.board(), side) - start));
        }
    }
    points
}

/// What the side to move has gained at the last quiet point of `line`.
pub(super) fn settled(position: &Chess, line: &[Move]) -> Option<i32> {
    quiet_points(position, line).last().map(|&(_, gain)| gain)
}

/// The first quiet point at which the side to move has the gain that the rest of `line` lets it keep.
pub(super) fn secured(position: &Chess, line: &[Move]) -> Option<(usize, i32)> {
    let points = quiet_points(position, line);
    let is_kept = |&(index, &(plies, gain)): &(usize, &(usize, i32))| {
        gain > 0
            && plies <= FORCED[usize::from(gain > 1)]
            // A pawn that goes at the far end of a line does not undo the win of a piece.
            && points[index..].iter().all(|later| later.1 >= gain - i32::from(gain >= 3))
    };
    let kept: Vec<_> = points
        .iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, &point)| point)
        .collect();
    let most = kept.iter().map(|&(_, gain)| gain).max()?;
    // A longer line is less sure, and is not worth it once a piece is won.
    kept.into_iter()
        .find(|&(_, gain)| gain == most || gain >= 3 && 2 * gain > most)
}

/// The first quiet point with the gain that `line` ends on, if that is more than a pawn. It takes in
/// the wins of which a part is given back for a while.
pub(super) fn kept_in_the_end(position: &Chess, line: &[Move]) -> Option<(usize, i32)> {
    let points = quiet_points(position, line);
    let &(_, kept) = points.last().filter(|&&(_, gain)| gain > 1)?;
    // A piece that is won and then trapped takes one more ply to show its price.
    let exact = points
        .iter()
        .find(|&&(plies, gain)| gain == kept && plies <= FORCED[1] + 1);
    exact
        .or(points
            .iter()
            .find(|&&(plies, gain)| gain > kept && plies <= FORCED[1]))
        .copied()
}

/// The men that one side wins and gives, without those that are simply traded.
pub(super) struct Trade {
    won: Vec<Role>,
    given: Vec<Role>,
    promotes: bool,
}

impl Trade {
    /// For the side that begins `moves`, which has just lost `owed`. None if the other side promotes.
    pub fn of(moves: &[Move], owed: Option<Role>) -> Option<Self> {
        let by = |side: usize| moves.iter().skip(side).step_by(2);
        if by(1).any(|mv| mv.is_promotion()) {
            return None;
        }
        let mut won: Vec<_> = by(0).filter_map(|mv| mv.capture()).collect();
        let mut given: Vec<_> = by(1).filter_map(|mv| mv.capture()).chain(owed).collect();
        let same: [fn(Role, Role) -> bool; 2] = [|a, b| a == b, |a, b| value(a) == value(b)];
        for is_even in same {
            won.retain(|&ours| {
                let theirs = given.iter().position(|&theirs| is_even(ours, theirs));
                theirs.map(|place| given.remove(place)).is_none()
            });
        }
        Some(Self {
            won,
            given,
            promotes: by(0).any(|mv| mv.is_promotion()),
        })
    }

    /// "winning a knight for a pawn".
    pub fn describe(&self) -> Option<String> {
        let price = (!self.given.is_empty()).then(|| format!(" for {}", men(&self.given)));
        let price = price.unwrap_or_default();
        Some(match (&self.won[..], &self.given[..], self.promotes) {
            ([], [], true) => "promoting the pawn".into(),
            ([], ..) => return None,
            ([Role::Rook], [Role::Knight | Role::Bishop], false) => "winning the exchange".into(),
            (won, _, false) => format!("winning {}{price}", men(won)),
            (won, _, true) => format!("promoting and winning {}{price}", men(won)),
        })
    }
}

fn men(roles: &[Role]) -> String {
    let named = Role::ALL.into_iter().rev().filter_map(|role| {
        let name = role_name(role);
        match roles.iter().filter(|&&taken| taken == role).count() {
            0 => None,
            1 if role == Role::Queen => Some("the queen".to_owned()),
            1 => Some(format!("a {name}")),
            many => Some(format!(
                "{} {name}s",
                ["two", "three", "four", "five", "six"].get(many - 2)?
            )),
        }
    });
    listed(named)
}
