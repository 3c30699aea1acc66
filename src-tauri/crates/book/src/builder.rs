//! From games to a book.

use copychess_chess::{Game, PositionKey};
use shakmaty::{ByColor, Position};

use crate::{
    BUCKETS, CHECK, DEPTH, Group, HEADER, address,
    group::{from_cell, to_cell},
};

/// What a game adds to a position's claim on room: online, and over the board from new to old.
const ONLINE_WORTH: u32 = 2;
const BOARD_WORTH: [u32; 3] = [4, 3, 2];
/// More than any one game gives.
const LEAST_WORTH: u32 = 5;

/// The high bits of a position's key, seven of a move's place, and six of a cell. So they sort into
/// the order of the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit(u64);

impl Visit {
    fn new(key: PositionKey, place: u8, cell: u8) -> Self {
        Self(key.0 >> 13 << 13 | u64::from(place) << 6 | u64::from(cell))
    }

    fn key(self) -> PositionKey {
        PositionKey(self.0 >> 13 << 13)
    }

    fn place(self) -> u8 {
        (self.0 >> 6 & 127) as u8
    }

    fn cell(self) -> u8 {
        (self.0 & 63) as u8
    }

    fn group(self) -> Group {
        from_cell(self.cell()).0
    }
}

/// The opening moves of many games.
#[derive(Default)]
pub struct Visits(Vec<Visit>);

impl Visits {
    /// Counts a game once in each position, if it has a result and a rating.
    pub fn add(&mut self, game: &Game) {
        let Some(outcome) = game.outcome().known() else {
            return;
        };
        let groups = ByColor::new_with(|side| Group::of(game, side));
        let first = self.0.len();
        for (position, ply) in game.positions().take(DEPTH) {
            let place = position.legal_moves().iter().position(|&mv| mv == ply.mv);
            if let (Some(group), Some(place @ ..128)) = (groups[position.turn()], place) {
                let cell = to_cell(group, outcome.winner());
                let visit = Visit::new(PositionKey::of(&position), place as u8, cell);
                if self.0[first..].iter().all(|it| it.key() != visit.key()) {
                    self.0.push(visit);
                }
            }
        }
    }

    /// The book's file, with as many of the commonest positions as fit in `most_bytes`. None if
    /// not even an empty book does.
    pub fn into_book(mut self, most_bytes: usize) -> Option<Vec<u8>> {
        self.0.sort_unstable();
        let mut positions: Vec<_> = self.0.chunk_by(|a, b| a.key() == b.key()).collect();
        for least in LEAST_WORTH.. {
            positions.retain(|visits| worth(visits).iter().any(|&worth| worth >= least));
            let book = write(&positions, least);
            if book.len() <= most_bytes {
                return Some(book);
            } else if positions.is_empty() {
                break;
            }
        }
        None
    }
}

impl FromIterator<Self> for Visits {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

/// Online, and over the board.
fn worth(visits: &[Visit]) -> [u32; 2] {
    let mut worth = [0; 2];
    for group in visits.iter().map(|visit| visit.group()) {
        match group.is_over_the_board() {
            true => worth[1] += BOARD_WORTH[usize::from(group.age())],
            false => worth[0] += ONLINE_WORTH,
        }
    }
    worth
}

fn write(positions: &[&[Visit]], least_worth: u32) -> Vec<u8> {
    let (mut offsets, mut records) = (Vec::with_capacity(HEADER), Vec::new());
    // Two positions with one address could not be told apart, so neither is kept.
    let alike = positions.chunk_by(|a, b| address(a[0].key()) == address(b[0].key()));
    let mut start_buckets_through = |bucket: usize, offset: usize| {
        while offsets.len() <= 4 * bucket {
            offsets.extend((offset as u32).to_le_bytes());
        }
    };
    for same_address in alike {
        let [visits] = same_address else { continue };
        let (bucket, check): (_, [u8; CHECK]) = address(visits[0].key());
        start_buckets_through(bucket, records.len());
        records.extend(check);
        let (worth, mut kept) = (worth(visits), visits.to_vec());
        kept.retain(|it| worth[usize::from(it.group().is_over_the_board())] >= least_worth);
        for (of_move, is_last) in runs(&kept, |a, b| a.place() == b.place()) {
            records.push(of_move[0].place() << 1 | u8::from(is_last));
            for (same, is_last) in runs(of_move, Visit::eq) {
                let count = (same.len() as u32 - 1) << 7 | u32::from(same[0].cell()) << 1;
                records = postcard::to_extend(&(count | u32::from(is_last)), records)
                    .expect("a number always encodes");
            }
        }
    }
    start_buckets_through(BUCKETS, records.len());
    [offsets, records].concat()
}

/// Each run of alike visits, and whether it is the last.
fn runs(
    visits: &[Visit],
    are_alike: fn(&Visit, &Visit) -> bool,
) -> impl Iterator<Item = (&[Visit], bool)> {
    let runs = visits.chunk_by(are_alike);
    runs.map(|run| (run, run.last() == visits.last()))
}
