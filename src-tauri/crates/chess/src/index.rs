//! Moves by the position in which they were played, so that transpositions meet.

use rustc_hash::FxHashMap;
use shakmaty::Move;

use crate::PositionKey;

/// A `T` for each move of each position. A position's moves keep the order of their first use.
#[derive(Clone, Debug, Default)]
pub struct PositionIndex<T>(FxHashMap<PositionKey, Vec<(Move, T)>>);

impl<T> PositionIndex<T> {
    pub fn moves(&self, key: PositionKey) -> &[(Move, T)] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, key: PositionKey, mv: Move) -> Option<&T> {
        let mut moves = self.moves(key).iter();
        moves.find_map(|(known, value)| (*known == mv).then_some(value))
    }

    /// The move's value, which starts as the default.
    pub fn entry(&mut self, key: PositionKey, mv: Move) -> &mut T
    where
        T: Default,
    {
        let moves = self.0.entry(key).or_default();
        let known = moves.iter().position(|(known, _)| *known == mv);
        let slot = known.unwrap_or_else(|| {
            moves.push((mv, T::default()));
            moves.len() - 1
        });
        &mut moves[slot].1
    }

    /// In no particular order.
    pub fn positions(&self) -> impl Iterator<Item = (PositionKey, &[(Move, T)])> {
        self.0.iter().map(|(&key, moves)| (key, moves.as_slice()))
    }

    /// Sorts each position's moves, stably.
    pub fn sort_by_key<K: Ord>(&mut self, order: impl Fn(&T) -> K) {
        for moves in self.0.values_mut() {
            moves.sort_by_key(|(_, value)| order(value));
        }
    }
}
