//! What can be done to a tree on the board.

use copychess_chess::{MOVE_GLYPHS, NodeId, Tree, legal_move};
use serde::Deserialize;
use shakmaty::Move;
use ts_rs::TS;

use super::tags;
use crate::{Error, Result};

const LONGEST_COMMENT: usize = 10_000;
const LONGEST_LINE: usize = 200;
/// From `=` to `-+`, of which a position has one.
const POSITION_GLYPHS: std::ops::RangeInclusive<u8> = 10..=19;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BoardEdit {
    /// Plays a line in UCI, and shows the position after the first `shown` of its moves.
    Play {
        moves: Vec<String>,
        shown: usize,
    },
    /// Moves the variation up by one level.
    Promote,
    /// Deletes the move and all that follows it.
    Delete,
    Comment {
        text: String,
    },
    /// Sets a numeric annotation glyph, or takes it off if it is there.
    Glyph {
        nag: u8,
    },
    /// An empty value removes its tag.
    Tags {
        tags: Vec<(String, String)>,
    },
    /// Keeps what was only tried: the line to this move in a chapter, and else all of it, in the library.
    Keep,
    Undo,
}

/// What an edit may do to the main line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MainLine {
    /// It is one line among others.
    Free,
    /// It is the record of a game, and stays as it is.
    Kept,
    /// It is such a record, and a move after its end is the game's next.
    Unfinished,
    /// It is such a record, and another move in it replaces the one written.
    Corrected,
}

impl MainLine {
    fn is_protected(self) -> bool {
        matches!(self, Self::Kept | Self::Unfinished)
    }
}

impl BoardEdit {
    /// What is written about a move must not be lost with it.
    pub(super) fn keeps(&self) -> bool {
        matches!(
            self,
            Self::Keep | Self::Comment { .. } | Self::Glyph { .. } | Self::Tags { .. }
        )
    }

    /// Gives the move to show afterwards.
    pub(super) fn apply(self, tree: &mut Tree, at: NodeId, main: MainLine) -> Result<NodeId> {
        let kept = || {
            Error::invalid(
                "That would change the moves that were played. To do so, choose Correct the moves.",
            )
        };
        match self {
            Self::Play { moves, .. } if moves.len() > LONGEST_LINE => {
                return Err(Error::invalid(format!(
                    "Add {LONGEST_LINE} moves at most at a time."
                )));
            }
            Self::Play { moves, shown } => {
                // A suggested line is never part of the record.
                let main = if main != MainLine::Free && moves.len() > 1 {
                    MainLine::Kept
                } else {
                    main
                };
                let mut path = vec![at];
                for uci in &moves {
                    let last = path[path.len() - 1];
                    path.push(play(
                        tree,
                        last,
                        legal_move(&tree[last].position, uci)?,
                        main,
                    ));
                }
                return Ok(path[shown.min(moves.len())]);
            }
            Self::Promote => {
                let first = tree
                    .variation_of(at)
                    .ok_or_else(|| Error::invalid("This is the main line already."))?;
                let parent = tree[first].parent();
                let rank = usize::from(main.is_protected() && tree.variation_of(parent).is_none());
                if tree[parent].children()[rank] == first {
                    return Err(kept());
                }
                tree.rank(first, rank);
            }
            Self::Delete | Self::Glyph { .. } if at == Tree::ROOT => {
                return Err(Error::invalid("Choose a move first."));
            }
            Self::Delete if main.is_protected() && tree.variation_of(at).is_none() => {
                return Err(kept());
            }
            Self::Delete => {
                // A variation must not take the place of moves that are struck from the record.
                if main == MainLine::Corrected && tree.variation_of(at).is_none() {
                    let parent = tree[at].parent();
                    if tree[parent].children().len() > 1 {
                        return Err(Error::invalid(
                            "This move has variations. Delete or promote them first.",
                        ));
                    }
                }
                tree.remove(at);
                return Ok(tree[at].parent());
            }
            Self::Comment { text } if text.chars().count() > LONGEST_COMMENT => {
                return Err(Error::invalid(format!(
                    "A comment has {LONGEST_COMMENT} characters at most."
                )));
            }
            Self::Comment { text } => tree[at].set_comment(&text),
            Self::Glyph { nag } => {
                let nags = &mut tree[at].ply.annotate().nags;
                let (was_set, kinds) = (nags.contains(&nag), [MOVE_GLYPHS, POSITION_GLYPHS]);
                nags.retain(|other| {
                    *other != nag
                        && !kinds
                            .iter()
                            .any(|kind| kind.contains(other) && kind.contains(&nag))
                });
                nags.extend((!was_set && nag > 0).then_some(nag));
                nags.sort_unstable();
            }
            Self::Tags { tags } => tags::set(&mut tree.tags, &tags)?,
            Self::Keep | Self::Undo => {}
        }
        Ok(at)
    }
}

fn play(tree: &mut Tree, at: NodeId, mv: Move, main: MainLine) -> NodeId {
    if main == MainLine::Free || tree.variation_of(at).is_some() {
        return tree.play(at, mv);
    }
    match (tree[at].children().first().copied(), tree[at].ply.mv, main) {
        (Some(written), _, MainLine::Corrected) if tree[written].ply.mv != Some(mv) => {
            tree.correct(written, mv)
        }
        // PGN has no variation after a game's end, so it is written as one that repeats the last move.
        (None, Some(last), MainLine::Kept) => {
            let parent = tree[at].parent();
            let twin = tree[parent].children()[1..]
                .iter()
                .copied()
                .find(|&twin| tree[twin].ply.mv == Some(last));
            let twin = twin.unwrap_or_else(|| tree.add(parent, last));
            tree.play(twin, mv)
        }
        _ => tree.play(at, mv),
    }
}
