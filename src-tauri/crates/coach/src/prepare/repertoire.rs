//! The moves that a player means to play with one colour.

use std::collections::HashSet;

use copychess_chess::{Game, PositionIndex, PositionKey, Tree};
use copychess_engine::material::after;
use copychess_games::PlayerGame;
use shakmaty::{Chess, Color, Move, Position};

use super::chapter;
use crate::{
    Openings,
    notation::{listed, numbered},
    theory::crowd_moves,
};

/// `?` and `??`: a study shows such moves as warnings.
const BAD_MOVE_GLYPHS: [u8; 2] = [2, 4];
const DUBIOUS_GLYPH: u8 = 6;
/// A position met in one game only is taken into a repertoire up to so many plies.
const SINGLE_GAME_PLIES: usize = 10;
/// How far the crowd's moves stand in for a repertoire.
const USUAL_MOVES: u32 = 5;

/// By position, so that it holds across transpositions.
pub struct Repertoire {
    pub side: Color,
    /// Whether each is marked as dubious.
    moves: PositionIndex<bool>,
    /// Where its moves lead.
    reached: HashSet<PositionKey>,
    /// It has no lines, and the crowd's commonest moves stand in for them.
    pub is_usual: bool,
}

/// The move with which a game left a repertoire for good.
#[derive(Clone, Debug)]
pub struct Leaving {
    pub ply: usize,
    /// Whether the repertoire's owner made it.
    pub is_own: bool,
    /// What the repertoire has in its place.
    pub expected: Vec<Move>,
}

impl Leaving {
    pub fn describe(&self, game: &Game) -> String {
        let position = game.beginning(self.ply).final_position();
        let name = |mv: &Move| numbered(&position, &[*mv]);
        let (played, expected) = (
            name(&game.plies[self.ply].mv),
            listed(self.expected.iter().take(3).map(name)),
        );
        match self.is_own {
            true => format!("You left your repertoire with {played}. It has {expected}."),
            false => {
                format!("They left your repertoire with {played}. You had prepared for {expected}.")
            }
        }
    }
}

impl Repertoire {
    /// An earlier chapter's move comes before a later one's, and a model game fills in only where
    /// no chapter has a move. A move that any chapter warns of is in none.
    pub fn of<'a>(side: Color, chapters: impl IntoIterator<Item = &'a Tree>) -> Self {
        let mut chapters = Vec::from_iter(chapters);
        chapters.sort_by_key(|tree| chapter::is_model_game(tree));
        let mut warned = HashSet::new();
        for tree in &chapters {
            let is_bad = |&id: &usize| {
                tree[id]
                    .nags()
                    .iter()
                    .any(|nag| BAD_MOVE_GLYPHS.contains(nag))
            };
            for id in tree
                .ids()
                .filter(is_bad)
                .filter(|&id| tree[id].position.turn() != side)
            {
                warned.insert((
                    PositionKey::of(&tree[tree[id].parent()].position),
                    tree[id].ply.mv,
                ));
            }
        }
        let mut all = Self {
            is_usual: false,
            ..Self::usual(side)
        };
        for tree in chapters {
            let (mut waiting, is_model_game) = (
                vec![(Tree::ROOT, PositionKey::of(&tree[Tree::ROOT].position))],
                chapter::is_model_game(tree),
            );
            while let Some((id, key)) = waiting.pop() {
                let is_own = tree[id].position.turn() == side;
                let first_child = waiting.len();
                for &child in tree[id].children() {
                    let Some(mv) = tree[child]
                        .ply
                        .mv
                        .filter(|&mv| !warned.contains(&(key, Some(mv))))
                    else {
                        continue;
                    };
                    if is_model_game
                        && is_own
                        && !all.moves.moves(key).is_empty()
                        && all.moves.get(key, mv).is_none()
                    {
                        continue;
                    }
                    *all.moves.entry(key, mv) |=
                        is_own && tree[child].nags().contains(&DUBIOUS_GLYPH);
                    let next = PositionKey::of(&tree[child].position);
                    all.reached.insert(next);
                    waiting.push((child, next));
                }
                waiting[first_child..].reverse();
            }
        }
        all.moves.sort_by_key(|&is_dubious| is_dubious);
        all
    }

    /// For someone who has none.
    pub fn usual(side: Color) -> Self {
        Self {
            side,
            moves: PositionIndex::default(),
            reached: HashSet::new(),
            is_usual: true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.reached.is_empty()
    }

    /// The main move first.
    pub fn moves(&self, position: &Chess) -> impl Iterator<Item = Move> + use<'_> {
        let stands_in = self.is_usual
            && position.turn() == self.side
            && position.fullmoves().get() <= USUAL_MOVES;
        let usual = stands_in.then(|| crowd_moves(position).first().map(|&(mv, _)| mv));
        let own = self.moves.moves(PositionKey::of(position)).iter();
        own.map(|&(mv, _)| mv).chain(usual.flatten())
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

    /// Whether a chapter that starts at `position` can ever be needed.
    pub fn leads_to(&self, position: &Chess) -> bool {
        *position == Chess::new() || self.reached.contains(&PositionKey::of(position))
    }

    /// The last position of a game that the repertoire has, and the plies before it.
    pub fn last_known(&self, game: &Game) -> Option<(usize, Chess)> {
        let positions = game.every_position();
        positions
            .enumerate()
            .filter(|(_, at)| self.leads_to(at))
            .last()
            .filter(|_| !self.is_empty())
    }

    /// None if the game followed a line to its end. One that comes back by another order of moves
    /// has not left.
    pub fn leaving(&self, game: &Game) -> Option<Leaving> {
        let (ply, position) = self.last_known(game)?;
        let expected = Vec::from_iter(self.moves(&position));
        let is_own = position.turn() == self.side;
        (ply < game.plies.len() && !expected.is_empty()).then_some(Leaving {
            ply,
            is_own,
            expected,
        })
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
