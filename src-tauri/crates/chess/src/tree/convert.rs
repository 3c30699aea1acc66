//! Between a tree and a game, whose variations hang on the move that they replace.

use shakmaty::{Move, Position};

use super::{NodeId, Tree};
use crate::{Game, MAX_VARIATION_DEPTH, Ply, Variation, after_null_move};

/// Why a tree is no game that PGN can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeError {
    PassInMainLine,
    TooDeep,
}

fn with_move<A, B>(ply: &Ply<A>, mv: B) -> Ply<B> {
    Ply {
        mv,
        clock: ply.clock,
        eval: ply.eval,
        annotation: None,
    }
}

impl Tree {
    pub fn of(game: &Game) -> Self {
        let mut tree = Self::new(game.start.clone());
        tree.tags = game.tags.clone();
        tree[Self::ROOT].set_comment(&game.comment);
        tree.read_line(Self::ROOT, &game.plies);
        tree
    }

    fn read_line<M: Copy + Into<Option<Move>>>(&mut self, mut at: NodeId, plies: &[Ply<M>]) {
        for ply in plies {
            let (mv, mut position) = (ply.mv.into(), self[at].position.clone());
            match mv {
                Some(mv) => position.play_unchecked(mv),
                None => position = after_null_move(&position).unwrap_or(position),
            }
            let id = self.push(at, mv, position);
            self[at].children.push(id);
            self[id].ply = with_move(ply, mv);
            if let Some(theirs) = &ply.annotation {
                let ours = self[id].ply.annotate();
                ours.nags.clone_from(&theirs.nags);
                ours.comment.clone_from(&theirs.comment);
                ours.afterword.clone_from(&theirs.afterword);
            }
            for variation in ply.variations() {
                if variation.plies.is_empty() {
                    self[id].add_comment(&variation.comment);
                    continue;
                }
                let first = self.size();
                self.read_line(at, &variation.plies);
                self[first].preface.clone_from(&variation.comment);
                self[first].preface_nags.clone_from(&variation.nags);
            }
            at = id;
        }
    }

    pub fn to_game(&self) -> Result<Game, TreeError> {
        let root = &self[Self::ROOT];
        let main = self.write_line(root.children.first().copied(), 0)?;
        let played = |mut ply: Ply<Option<Move>>| {
            Ok(Ply {
                annotation: ply.annotation.take(),
                ..with_move(&ply, ply.mv.ok_or(TreeError::PassInMainLine)?)
            })
        };
        Ok(Game {
            tags: self.tags.clone(),
            start: root.position.clone(),
            comment: root.comment(),
            plies: main.into_iter().map(played).collect::<Result<_, _>>()?,
        })
    }

    fn write_line(
        &self,
        first: Option<NodeId>,
        depth: usize,
    ) -> Result<Vec<Ply<Option<Move>>>, TreeError> {
        if depth > MAX_VARIATION_DEPTH {
            return Err(TreeError::TooDeep);
        }
        let line = first.into_iter().flat_map(|first| self.line_from(first));
        let write = |id: NodeId| {
            let mut ply = self[id].ply.clone();
            if let [main, others @ ..] = self[self[id].parent].children()
                && *main == id
            {
                for &other in others {
                    ply.annotate().variations.push(Variation {
                        nags: self[other].preface_nags.clone(),
                        comment: self[other].preface.clone(),
                        plies: self.write_line(Some(other), depth + 1)?,
                    });
                }
            }
            ply.tidy();
            Ok(ply)
        };
        line.map(write).collect()
    }
}
