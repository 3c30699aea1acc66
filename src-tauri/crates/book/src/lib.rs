//! The crowd book: what people play in each opening position, by whatever order of moves.
//!
//! It is read in place. The file starts with where each bucket begins, and the last one ends. A
//! position's key gives its bucket and a check. After the check come its moves, each as its place
//! among the legal ones and then its counts, one for each kind of player and result that it has.

mod builder;
mod group;
#[cfg(test)]
mod tests;

use copychess_chess::PositionKey;
use shakmaty::{Chess, Color, Move, Position};

pub use self::{builder::Visits, group::Group};

/// No game is counted past this many plies.
pub const DEPTH: usize = 40;
pub const MAX_BYTES: usize = 8_000_000;

const BUCKETS: usize = 1 << 16;
const HEADER: usize = 4 * (BUCKETS + 1);
/// A position that is not in the book is taken for another less than once in a million times.
const CHECK: usize = 3;

/// Games in which one group of players made one move, and that ended in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub mv: Move,
    pub group: Group,
    /// None for a draw.
    pub winner: Option<Color>,
    pub games: u32,
}

#[derive(Clone, Copy)]
pub struct CrowdBook<'a>(pub &'a [u8]);

impl CrowdBook<'static> {
    pub fn embedded() -> Self {
        static BYTES: &[u8] = include_bytes!("../crowd.bin");
        Self(BYTES)
    }
}

impl CrowdBook<'_> {
    /// A position has all the tournament games that went on from it, or none if they were too few
    /// to keep; and the same holds for the online games.
    pub fn counts(self, position: &Chess) -> Vec<Count> {
        self.find(position).unwrap_or_default()
    }

    /// The counts of games over the board.
    pub fn tournament_counts(self, position: &Chess) -> Vec<Count> {
        let mut counts = self.counts(position);
        counts.retain(|count| count.group.is_over_the_board());
        counts
    }

    /// The tournament games in which `mv` was played.
    pub fn tournament_games(self, position: &Chess, mv: Move) -> u32 {
        let counts = self.tournament_counts(position).into_iter();
        counts.filter(|it| it.mv == mv).map(|it| it.games).sum()
    }

    fn find(self, position: &Chess) -> Option<Vec<Count>> {
        let (bucket, check) = address(PositionKey::of(position));
        let (offsets, records) = self.0.split_at_checked(HEADER)?;
        let offset = |bucket: usize| u32::from_le_bytes(offsets.as_chunks().0[bucket]) as usize;
        let mut rest = records.get(offset(bucket)..offset(bucket + 1))?;
        loop {
            let (found, moves) = rest.split_first_chunk::<CHECK>()?;
            if *found != check {
                rest = read_moves(moves, |_, _, _| Some(()))?;
                continue;
            }
            let (legal, mut counts) = (position.legal_moves(), Vec::new());
            read_moves(moves, |place, cell, games| {
                let (group, winner) = group::from_cell(cell);
                counts.push(Count {
                    mv: *legal.get(usize::from(place))?,
                    group,
                    winner,
                    games,
                });
                Some(())
            })?;
            return Some(counts);
        }
    }
}

fn address(key: PositionKey) -> (usize, [u8; CHECK]) {
    let [high, low, check @ .., _, _, _] = key.0.to_be_bytes();
    (u16::from_be_bytes([high, low]).into(), check)
}

/// Gives `each` a move's place, a cell and its games, and returns what follows the position. The
/// lowest bit of a move or a count marks the last of its list.
fn read_moves(mut bytes: &[u8], mut each: impl FnMut(u8, u8, u32) -> Option<()>) -> Option<&[u8]> {
    loop {
        let &mv = bytes.split_off_first()?;
        loop {
            let count: u32;
            (count, bytes) = postcard::take_from_bytes(bytes).ok()?;
            each(mv >> 1, (count >> 1 & 63) as u8, (count >> 7) + 1)?;
            if count & 1 == 1 {
                break;
            }
        }
        if mv & 1 == 1 {
            return Some(bytes);
        }
    }
}
