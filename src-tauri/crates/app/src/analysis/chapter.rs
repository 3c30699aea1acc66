//! A chapter on the board. Only the moves that are kept are stored.

use copychess_chess::{Game, NodeId, Tree};

use super::{Analysis, BoardSubject, Open, Tried};
use crate::{Result, repertoires::ChapterId};

impl Analysis {
    pub(super) fn open_chapter(&self, id: ChapterId) -> Result<Open> {
        let chapter = self.repertoires.chapter(id)?;
        Ok(Open {
            owner: Some(chapter.row.side.into()),
            chapter: Some((chapter.row.name, chapter.row.pgn)),
            ..Open::new(
                BoardSubject::Chapter { id },
                Tree::clone(&chapter.tree),
                Game::default(),
            )
        })
    }

    /// `deleted` is a move of the tree as it was.
    pub(super) fn save_chapter(
        &self,
        id: ChapterId,
        open: &mut Open,
        (tree, tried): (&Tree, &Tried),
        deleted: Option<NodeId>,
    ) -> Result<()> {
        // Trying a move, which is most edits, leaves nothing to store.
        let is_only_tried = tree.size() > open.tree.size()
            && (open.tree.size()..tree.size()).all(|id| tried.contains(&id));
        if is_only_tried {
            return Ok(());
        }
        let mut kept = tree.clone();
        tried.iter().for_each(|&id| kept.remove(id));
        let deleted = deleted
            .filter(|at| !open.tried.contains(at))
            .map(|at| (&open.tree, at));
        let pgn = self
            .repertoires
            .save_edited(self.repertoires.chapter(id)?, kept, deleted)?;
        open.chapter = open.chapter.take().map(|(name, _)| (name, pgn));
        Ok(())
    }
}
