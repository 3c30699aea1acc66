//! The moves that a player means to play with one colour.

use std::collections::HashSet;

use copychess_chess::{PositionIndex, PositionKey, Tree};
use copychess_engine::material::after;
use copychess_games::PlayerGame;
use shakmaty::{Chess, Color, Move, Position};

use crate::Openings;

/// `?` and `??`: a study shows such moves as warnings.
const BAD_MOVE_GLYPHS: [u8; 2] = [2, 4];
/// A position met in one game only is taken into a repertoire up to so many plies.
const SINGLE_GAME_PLIES: usize = 10;

/// By position, so that it holds across transpositions.
pub struct Repertoire {
    pub side: Color,
    moves: PositionIndex<()>,
}

impl Repertoire {
    pub fn of<'a>(side: Color, trees: impl IntoIterator<Item = &'a Tree>) -> Self {
        let mut moves = PositionIndex::default();
        for tree in trees {
            let mut waiting = vec![Tree::ROOT];
            while let Some(id) = waiting.pop() {
                let position = &tree[id].position;
                let is_wanted = |&&child: &&usize| {
                    position.turn() != side
                        || !tree[child]
                            .nags()
                            .iter()
                            .any(|nag| BAD_MOVE_GLYPHS.contains(nag))
                };
                let children = tree[id].children().iter().filter(is_wanted);
                let played: Vec<_> = children
                    .filter_map(|&child| Some((child, tree[child].ply.mv?)))
                    .collect();
                for &(_, mv) in &played {
                    moves.entry(PositionKey::of(position), mv);
                }
                waiting.extend(played.iter().rev().map(|&(child, _)| child));
            }
        }
        Self { side, moves }
    }

    pub fn is_empty(&self) -> bool {
        self.moves.positions().next().is_none()
    }

    /// The main move first.
    pub fn moves(&self, position: &Chess) -> impl Iterator<Item = Move> + use<'_> {
        self.moves
            .moves(PositionKey::of(position))
            .iter()
            .map(|&(mv, ())| mv)
    }

    pub fn main_move(&self, position: &Chess) -> Option<Move> {
        self.moves(position).next()
    }

    /// Whether a line goes on from `position`, be it only by transposing into another.
    pub fn goes_on(&self, position: &Chess) -> bool {
        let transposes = |mv| self.main_move(&after(position, mv)).is_some();
        self.main_move(position).is_some()
            || position.turn() != self.side
                && (*position == Chess::new() || position.legal_moves().into_iter().any(transposes))
    }

    /// What the player has lately chosen in each position of their games, against all that they met.
    pub fn played_in(games: &[PlayerGame], side: Color) -> Tree {
        let (openings, mut tree) = (Openings::of(games, side), Tree::new(Chess::new()));
        let (mut waiting, mut seen) = (vec![(Tree::ROOT, 0)], HashSet::new());
        while let Some((id, plies)) = waiting.pop() {
            let (key, is_own) = (
                PositionKey::of(&tree[id].position),
                tree[id].position.turn() == side,
            );
            let is_familiar = plies < SINGLE_GAME_PLIES || openings.games_at(key) > 1;
            // A line ends with the player's own move.
            if !(is_familiar || is_own) || !seen.insert(key) {
                continue;
            }
            let mut moves = openings.moves(key).to_vec();
            if is_own {
                moves.sort_by(|a, b| b.1.recent.total_cmp(&a.1.recent));
                moves.truncate(1);
            }
            let children: Vec<_> = moves
                .iter()
                .map(|&(mv, _)| (tree.add(id, mv), plies + 1))
                .collect();
            waiting.extend(children.into_iter().rev());
        }
        tree
    }
}
