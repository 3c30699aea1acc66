//! Lines in which a side passes. PGN has them only as variations.

use shakmaty::Move;

use super::{NodeId, Tree};
use crate::{Ply, after_null_move};

impl Tree {
    /// As [`Self::play`], for a pass. None in check.
    pub fn pass(&mut self, at: NodeId) -> Option<NodeId> {
        let mut children = self[at].children.iter().copied();
        children.find(|&id| self[id].ply.mv.is_none()).or_else(|| {
            let id = self.push(at, None, after_null_move(&self[at].position)?);
            self[at].children.push(id);
            Some(id)
        })
    }

    /// Puts another move above each pass of the main line. If there is none, the move before the
    /// pass is written twice or, at the start, `first_move` is added.
    pub fn keep_passes_off_main_line(&mut self, first_move: Option<Move>) {
        let is_pass = |tree: &Self, id: NodeId| tree[id].ply.mv.is_none();
        let first_pass =
            |tree: &Self| (tree.line_from(Self::ROOT).skip(1)).find(|&id| is_pass(tree, id));
        while let Some(pass) = first_pass(self) {
            let before = self[pass].parent;
            let other = (self[before].children.iter()).find(|&&id| !is_pass(self, id));
            let main = match (other, self[before].ply.mv, first_move) {
                (Some(&other), ..) => other,
                (None, Some(mv), _) => {
                    let node = self[before].clone();
                    self[before].ply = Ply::new(Some(mv));
                    self.add_copy(node.parent, &node)
                }
                (None, None, Some(mv)) => self.add(Self::ROOT, mv),
                (None, None, None) => return,
            };
            self.rank(main, 0);
        }
    }

    /// The first move of the main line.
    pub fn first_move(&self) -> Option<Move> {
        self[*self[Self::ROOT].children.first()?].ply.mv
    }
}
