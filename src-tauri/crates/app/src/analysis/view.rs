//! What the interface is told of the tree on the board.

use std::collections::BTreeMap;

use copychess_chess::{BothSides, NodeId, PlayerSide, Tree, fen_of, opening_at, uci_of};
use copychess_games::{Rating, prelude::*};
use serde::Serialize;
use shakmaty::{Position, san::SanPlus};
use ts_rs::TS;

use super::{BoardSubject, Open, Tried};
use crate::{OpponentId, play::lichess_url};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TreeView {
    pub subject: BoardSubject,
    /// To send with each edit.
    pub serial: u32,
    /// By id: all of them at first, and after an edit those that differ. Null for one that was deleted.
    pub nodes: Vec<(NodeId, Option<BoardNode>)>,
    /// The move that an edit leaves to be shown.
    pub cursor: NodeId,
    /// Says which moves no longer fit after that edit.
    pub warning: Option<String>,
    pub tags: Vec<(String, String)>,
    /// The name of a chapter, which has no `pgn` or `lichessUrl` here.
    pub chapter: Option<String>,
    pub pgn: String,
    pub lichess_url: String,
    /// Whether its main line is a game that was played.
    pub is_record: bool,
    pub can_undo: bool,
    /// The side that the account's owner has, if either.
    pub side: Option<PlayerSide>,
    /// Who had the other side, in a game that was played here.
    pub opponent: Option<OpponentId>,
    pub ratings: BothSides<Option<Rating>>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BoardNode {
    /// It is on the board, but not in the chapter.
    pub is_tried: bool,
    pub parent: NodeId,
    /// The main continuation first.
    pub children: Vec<NodeId>,
    /// Null for the root, and for a pass.
    pub uci: Option<String>,
    pub san: String,
    pub number: u32,
    /// Who made the move.
    pub side: PlayerSide,
    /// The position after it.
    pub fen: String,
    pub check: bool,
    pub opening: Option<&'static str>,
    pub nags: Vec<u8>,
    /// What is said before the move, and after it.
    pub preface: String,
    pub comment: String,
}

/// The moves that were added, removed or changed.
pub(super) fn changed_nodes(before: (&Tree, &Tried), after: (&Tree, &Tried)) -> Vec<NodeId> {
    let size = before.0.size().max(after.0.size());
    let [was, is] = [before.0, after.0].map(|tree| {
        let mut is_there = vec![false; size];
        tree.ids().for_each(|id| is_there[id] = true);
        is_there
    });
    let differs =
        |id: NodeId| before.0[id] != after.0[id] || before.1.contains(&id) != after.1.contains(&id);
    (0..size)
        .filter(|&id| was[id] != is[id] || is[id] && differs(id))
        .collect()
}

impl TreeView {
    pub(super) fn whole(open: &Open) -> Self {
        Self::of(open, open.tree.ids().collect(), Tree::ROOT, None)
    }

    pub(super) fn of(
        open: &Open,
        ids: Vec<NodeId>,
        cursor: NodeId,
        warning: Option<String>,
    ) -> Self {
        let (tree, mut nodes) = (
            &open.tree,
            BTreeMap::from_iter(ids.into_iter().map(|id| (id, None))),
        );
        let game = open
            .chapter
            .is_none()
            .then(|| tree.to_game().ok())
            .flatten();
        for id in tree.ids() {
            let Some(view) = nodes.get_mut(&id) else {
                continue;
            };
            let (node, before) = (&tree[id], &tree[tree[id].parent()].position);
            let pass = if id == Tree::ROOT { "" } else { "--" };
            *view = Some(BoardNode {
                is_tried: open.tried.contains(&id),
                parent: node.parent(),
                children: node.children().to_vec(),
                uci: node.ply.mv.map(uci_of),
                san: node.ply.mv.map_or(pass.into(), |mv| {
                    SanPlus::from_move(before.clone(), mv).to_string()
                }),
                number: before.fullmoves().get(),
                side: (!node.position.turn()).into(),
                fen: fen_of(&node.position),
                check: node.position.is_check(),
                opening: opening_at(&node.position).map(|opening| opening.name),
                nags: node.nags().to_vec(),
                preface: node.preface.clone(),
                comment: node.comment(),
            });
        }
        Self {
            subject: open.subject.clone(),
            serial: open.serial,
            nodes: nodes.into_iter().collect(),
            chapter: open.chapter.as_ref().map(|(name, _)| name.clone()),
            cursor,
            warning,
            tags: tree
                .tags
                .iter()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            pgn: game.as_ref().map(ToPgn::to_pgn).unwrap_or_default(),
            lichess_url: game.as_ref().map(lichess_url).unwrap_or_default(),
            is_record: open.is_record(),
            can_undo: !open.undo.is_empty(),
            side: open.owner.map(PlayerSide::from),
            opponent: open.opponent,
            ratings: BothSides::new(|side| open.game.own_rating(side)),
        }
    }
}
