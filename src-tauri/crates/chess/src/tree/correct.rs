//! Correcting a move of a game's record. The later moves are carried over as they are written, not
//! by their squares: after `Bc4` becomes `Ba4`, a later `Bb3` is still that bishop's move.

use shakmaty::{Chess, Move, san::San};

use super::{NodeId, Tree};
use crate::{MovePattern, PieceLetters};

/// Stands before a variation that holds the game as it was, until all of it fits the game again.
pub(super) const BEFORE_CORRECTION: &str = "Before the correction:";

impl Tree {
    /// Puts another legal move in the place of the main line's `id`, and carries over what follows
    /// as far as it fits. The old line is kept until [`Self::rejoin_old_lines`] finds room for it.
    pub fn correct(&mut self, id: NodeId, mv: Move) -> NodeId {
        let parent = self[id].parent;
        let analysis = (self.child(parent, mv)).filter(|&twin| !self.is_old_line(twin));
        let new = self.add(parent, mv);
        self.rank(new, 0);
        self.rank(id, 1);
        self[id].preface = BEFORE_CORRECTION.into();
        self.carry(id, new);
        if let Some(twin) = analysis {
            let mut united = self.clone();
            united[new].take_notes_of(&self[twin]);
            united[new].add_comment(&self[twin].preface);
            // Analysis that goes on past the game's end must not lengthen the game.
            if united.graft(new, self, twin) && united.last_move() == self.last_move() {
                united.remove(twin);
                *self = united;
            }
        }
        new
    }

    /// Takes back into the game each line that a correction left over, if all of it fits now.
    /// Gives the first move that does not fit, of the first line that is left.
    pub fn rejoin_old_lines(&mut self) -> Option<NodeId> {
        let forks = self.line_from(Self::ROOT).map(|id| self[id].children());
        let old_lines: Vec<_> = forks
            .flat_map(|moves| moves.iter().map(|&id| (id, moves[0])))
            .filter(|&(id, _)| self.is_old_line(id))
            .collect();
        let mut first_misfit = None;
        for (old, main) in old_lines {
            let mut whole = self.clone();
            match whole.carry(old, main) {
                Some(misfit) => first_misfit = first_misfit.or(Some(misfit)),
                None => {
                    whole.remove(old);
                    *self = whole;
                }
            }
        }
        first_misfit
    }

    fn is_old_line(&self, id: NodeId) -> bool {
        self[id].preface == BEFORE_CORRECTION
    }

    /// Walks the line from `old` beside the main line from `main`, which takes its notes, its
    /// variations and, past its own end, its moves. Gives the first move that does not fit.
    fn carry(&mut self, old: NodeId, main: NodeId) -> Option<NodeId> {
        let before = self.clone();
        let (mut ours, mut misfit) = (main, None);
        for theirs in before.line_from(old) {
            self[ours].take_notes_of(&before[theirs]);
            let Some((&next, alternatives)) = before[theirs].children.split_first() else {
                break;
            };
            let follows = self[ours].children.first().copied().or_else(|| {
                let mv = before.as_written(next, &self[ours].position)?;
                Some(self.add(ours, mv))
            });
            let Some(follows) = follows else {
                return Some(next);
            };
            for &other in alternatives {
                if !self.graft_alternative(ours, &before, other) {
                    misfit = misfit.or(Some(other));
                }
            }
            ours = follows;
        }
        misfit
    }

    /// Takes in the variation that begins with `first` in `other`, as one after `at`.
    fn graft_alternative(&mut self, at: NodeId, other: &Self, first: NodeId) -> bool {
        let Some(mv) = other.as_written(first, &self[at].position) else {
            return false;
        };
        let mut known = self[at].children[1..].iter().copied();
        let id = known.find(|&id| self[id].ply.mv == Some(mv));
        let id = id.unwrap_or_else(|| self.add(at, mv));
        self[id].take_notes_of(&other[first]);
        self[id].preface.clone_from(&other[first].preface);
        self.graft(id, other, first)
    }

    /// The one move that the notation of `id` names in another position.
    pub(super) fn as_written(&self, id: NodeId, position: &Chess) -> Option<Move> {
        let (mv, before) = (self[id].ply.mv?, &self[self[id].parent].position);
        if before == position {
            return Some(mv);
        }
        let written = San::from_move(before, mv).to_string();
        let pattern = *MovePattern::parse(&written, PieceLetters::ENGLISH).first()?;
        match pattern.matches(position)[..] {
            [only] => Some(only),
            ref several => (several.iter().copied()).find(|other| other.from() == mv.from()),
        }
    }
}
