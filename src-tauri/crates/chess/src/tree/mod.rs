//! A game as a tree of moves that can be edited.

mod convert;
mod correct;
mod passes;

use std::ops::{Index, IndexMut};

use shakmaty::{Chess, Move, Position};

pub use self::convert::TreeError;
use crate::{Ply, PositionKey, Tags, unite::unite_text};

/// A node keeps its id for as long as its tree lasts.
pub type NodeId = usize;

#[derive(Clone, Debug)]
pub struct Tree {
    pub tags: Tags,
    /// Those that were removed stay here, unlinked.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its annotation holds no variations. The root's move, and a pass, are `None`.
    pub ply: Ply<Option<Move>>,
    /// What is said before the first move of a variation.
    pub preface: String,
    preface_nags: Vec<u8>,
    /// After the move.
    pub position: Chess,
    parent: NodeId,
    children: Vec<NodeId>,
}

impl Node {
    /// The first is the main continuation.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The root is its own parent.
    pub fn parent(&self) -> NodeId {
        self.parent
    }

    pub fn nags(&self) -> &[u8] {
        self.ply.annotation.as_ref().map_or(&[], |said| &said.nags)
    }

    pub fn comment(&self) -> String {
        (self.ply.annotation.as_ref()).map_or_else(String::new, |said| said.text())
    }

    pub fn set_comment(&mut self, text: &str) {
        let said = self.ply.annotate();
        (said.comment, said.afterword) = (text.trim().to_owned(), String::new());
    }

    pub fn add_comment(&mut self, text: &str) {
        unite_text(&mut self.ply.annotate().comment, text);
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn new(start: Chess) -> Self {
        let mut tree = Self {
            tags: Tags::default(),
            nodes: Vec::new(),
        };
        tree.push(Self::ROOT, None, start);
        tree
    }

    fn push(&mut self, parent: NodeId, mv: Option<Move>, position: Chess) -> NodeId {
        self.nodes.push(Node {
            ply: Ply::new(mv),
            preface: String::new(),
            preface_nags: Vec::new(),
            position,
            parent,
            children: Vec::new(),
        });
        self.nodes.len() - 1
    }

    /// One more than the highest id.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The root and every move, each before its continuations, and main ones first.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![Self::ROOT];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// `id`, then its main continuation each time.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].children.first().copied())
    }

    /// The end of the main line, which is the root if there are no moves.
    pub fn last_move(&self) -> NodeId {
        self.line_from(Self::ROOT).last().unwrap_or(Self::ROOT)
    }

    /// `id`, then each move before it, without the root.
    pub fn back_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| id != Self::ROOT)
    }

    /// The first move of the innermost variation that holds `id`; none on the main line.
    pub fn variation_of(&self, id: NodeId) -> Option<NodeId> {
        (self.back_from(id)).find(|&id| self[self[id].parent].children[0] != id)
    }

    pub fn find(&self, position: &Chess) -> Option<NodeId> {
        let key = PositionKey::of(position);
        (self.ids()).find(|&id| PositionKey::of(&self[id].position) == key)
    }

    pub fn child(&self, at: NodeId, mv: Move) -> Option<NodeId> {
        let mut children = self[at].children.iter().copied();
        children.find(|&child| self[child].ply.mv == Some(mv))
    }

    /// Adds a legal move as the last continuation of `at`, even if it is there already.
    pub fn add(&mut self, at: NodeId, mv: Move) -> NodeId {
        let mut position = self[at].position.clone();
        position.play_unchecked(mv);
        let id = self.push(at, Some(mv), position);
        self[at].children.push(id);
        id
    }

    /// Adds a move of another tree, with its notes, after `at`, which has the same position as
    /// its parent there. What follows it is left out.
    pub fn add_copy(&mut self, at: NodeId, node: &Node) -> NodeId {
        let id = self.size();
        self.nodes.push(Node {
            parent: at,
            children: Vec::new(),
            ..node.clone()
        });
        self[at].children.push(id);
        id
    }

    /// The continuation of `at` with this legal move, which is added if it is new.
    pub fn play(&mut self, at: NodeId, mv: Move) -> NodeId {
        self.child(at, mv).unwrap_or_else(|| self.add(at, mv))
    }

    /// As [`Self::play`] for each of `moves`. Gives the last.
    pub fn play_line(&mut self, at: NodeId, moves: &[Move]) -> NodeId {
        moves.iter().fold(at, |at, &mv| self.play(at, mv))
    }

    /// Gives a move the place `rank` among its alternatives; 0 makes it the main one.
    pub fn rank(&mut self, id: NodeId, rank: usize) {
        let parent = self[id].parent;
        let siblings = &mut self[parent].children;
        siblings.retain(|&sibling| sibling != id);
        siblings.insert(rank.min(siblings.len()), id);
        self.settle_preface(parent);
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self[id].parent;
        self[parent].children.retain(|&child| child != id);
        self.settle_preface(parent);
    }

    /// A main move has nothing before it but the last move's comment.
    fn settle_preface(&mut self, parent: NodeId) {
        if let Some(&main) = self[parent].children.first() {
            let preface = std::mem::take(&mut self[main].preface);
            if preface != correct::BEFORE_CORRECTION {
                self[parent].add_comment(&preface);
            }
        }
    }

    /// Takes in what follows `from` in `other`, with its notes, as far as it is legal after `at`.
    /// False if a move had to be left out.
    pub fn graft(&mut self, at: NodeId, other: &Self, from: NodeId) -> bool {
        let (mut waiting, mut is_whole) = (vec![(at, from)], true);
        while let Some((ours, theirs)) = waiting.pop() {
            for &child in &other[theirs].children {
                let node = &other[child];
                let id = match node.ply.mv {
                    Some(_) => (other.as_written(child, &self[ours].position))
                        .map(|mv| self.play(ours, mv)),
                    None => self.pass(ours),
                };
                let Some(id) = id else {
                    is_whole = false;
                    continue;
                };
                self[id].take_notes_of(node);
                unite_text(&mut self[id].preface, &node.preface);
                waiting.push((id, child));
            }
            self.settle_preface(ours);
        }
        self.keep_passes_off_main_line(other.first_move());
        is_whole
    }
}

impl Node {
    fn take_notes_of(&mut self, other: &Self) {
        self.ply.clock = self.ply.clock.or(other.ply.clock);
        self.add_comment(&other.comment());
        crate::unite::unite_nags(&mut self.ply.annotate().nags, other.nags());
    }
}
