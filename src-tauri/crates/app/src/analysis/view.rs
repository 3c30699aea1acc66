//! What the interface is told of the tree on the board.

use copychess_chess::{NodeId, PlayerSide, Tree, fen_of, opening_at, uci_of};
use copychess_games::prelude::*;
use serde::Serialize;
use shakmaty::{Position, san::SanPlus};
use ts_rs::TS;

use super::{BoardSubject, Open};
use crate::{OpponentId, play::lichess_url};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TreeView {
    pub subject: BoardSubject,
    /// To send with each edit.
    pub serial: u32,
    /// By id, from the root; null where a move was deleted.
    pub nodes: Vec<Option<BoardNode>>,
    /// The move that an edit leaves to be shown.
    pub cursor: NodeId,
    /// Says which moves no longer fit after that edit.
    pub warning: Option<String>,
    pub tags: Vec<(String, String)>,
    pub pgn: String,
    pub lichess_url: String,
    /// Whether its main line is a game that was played.
    pub is_record: bool,
    pub can_undo: bool,
    /// The side that the account's owner has, if either.
    pub side: Option<PlayerSide>,
    /// Who had the other side, in a game that was played here.
    pub opponent: Option<OpponentId>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct BoardNode {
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

impl TreeView {
    pub(super) fn of(open: &Open, cursor: NodeId, warning: Option<String>) -> Self {
        let (tree, mut nodes) = (&open.tree, vec![None; open.tree.size()]);
        for id in tree.ids() {
            let (node, before) = (&tree[id], &tree[tree[id].parent()].position);
            let pass = if id == Tree::ROOT { "" } else { "--" };
            nodes[id] = Some(BoardNode {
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
            nodes,
            cursor,
            warning,
            tags: tree
                .tags
                .iter()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            pgn: open.game.to_pgn(),
            lichess_url: lichess_url(&open.game),
            is_record: open.is_record(),
            can_undo: !open.undo.is_empty(),
            side: open.owner.map(PlayerSide::from),
            opponent: open.opponent,
        }
    }
}
