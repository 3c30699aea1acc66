//! The index from positions to the games whose main lines reach them, at under two bytes a position.
//!
//! Games are indexed in segments of consecutive ids, each written at once as a few pages, and a
//! look-up reads one page a segment. A position that is common in a segment has its key there, with
//! each game's next move. A rare one has only a few bits of its key, so the few games that it names
//! are played through. So are the newest games, until there are enough to index.
//!
//! After the opening, a game's pawn structure is nearly always its own in its segment. One entry
//! then stands for all its positions until the next pawn move or capture.

use std::{
    collections::BTreeSet,
    ops::{ControlFlow, Range},
};

use copychess_chess::PositionKey;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Color, Move, Position, Rank};

use crate::{GameId, Library, LibraryError, Result, Summary, packed::Packed, sql};

const SEGMENT_BITS: u32 = 12;
pub(crate) const SEGMENT: u32 = 1 << SEGMENT_BITS;
const PAGE_BITS: u32 = 7;
/// A position is common if so many of a segment's games reach it.
const COMMON: usize = 4;
/// So many games are played through in about the time of a look-up.
const FEW: u32 = 512;

/// Twelve bits of a head, and then the game's place in its segment.
type Entry = [u8; 3];

/// The positions of some pawn structures. Its entries are sorted.
#[derive(Default, Serialize, Deserialize)]
struct Page<Entries> {
    /// Their heads are the short keys of a position or of a structure.
    rare: Entries,
    /// Under each long key. Their heads are the next move.
    common: Vec<([u8; 6], Entries)>,
}

/// The games of one segment that went on alike.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a>(&'a [Entry]);

impl Places<'_> {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> {
        self.0.iter().map(place)
    }
}

/// Several times quicker than a Zobrist hash that is made anew.
fn hash<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

/// The pawns and the number of men, to which a game never comes back.
fn structure_key(position: &Chess) -> u64 {
    let board = position.board();
    let men = board.occupied().count() as u64;
    hash([board.pawns().0, (board.pawns() & board.white()).0, men])
}

fn position_key(position: &Chess) -> u64 {
    let board = position.board();
    let passed = position.legal_ep_square().map_or(0, u64::from);
    hash([
        board.white().0,
        board.pawns().0,
        board.knights().0,
        board.bishops_and_queens().0,
        board.rooks_and_queens().0,
        board.kings().0,
        position.castles().castling_rights().0,
        passed << 1 | u64::from(position.turn().is_white()),
    ])
}

fn page_of(structure: u64) -> usize {
    (structure >> (64 - PAGE_BITS)) as usize
}

fn short_key(key: u64) -> u32 {
    key as u32 & 0xfff
}

fn long_key(key: u64) -> [u8; 6] {
    let [low @ .., _, _] = key.to_le_bytes();
    low
}

/// 0 for none. A promotion's piece stands in place of its rank.
fn move_code(mv: Option<Move>) -> u32 {
    mv.map_or(0, |mv| {
        let rank = mv.promotion().map_or(mv.to().rank().into(), u32::from);
        mv.from().map_or(0, u32::from) | u32::from(mv.to().file()) << 6 | rank << 9
    })
}

fn entry(head: u32, place: u32) -> Entry {
    let [_, bytes @ ..] = (head << SEGMENT_BITS | place).to_be_bytes();
    bytes
}

fn head(&[high, middle, _]: &Entry) -> u32 {
    u32::from(high) << 4 | u32::from(middle) >> 4
}

#[inline]
fn place(&[_, middle, low]: &Entry) -> u32 {
    u32::from(middle & 15) << 8 | u32::from(low)
}

/// A position that a game reached.
#[derive(Clone, Copy)]
struct Step {
    key: u64,
    place: u32,
    next: u32,
}

/// A structure's key, and one game's steps in it.
type Stretch = (u64, Range<usize>);

fn write_page(mut stretches: Vec<Stretch>, steps: &[Step]) -> Vec<u8> {
    stretches.sort_unstable_by_key(|(structure, steps)| (*structure, steps.start));
    let (mut rare, mut common, mut shared) = (Vec::new(), Vec::new(), Vec::new());
    for games in stretches.chunk_by(|a, b| a.0 == b.0) {
        match games {
            [(structure, only)] => rare.push(entry(short_key(*structure), steps[only.start].place)),
            _ => shared.extend(games.iter().flat_map(|(_, range)| &steps[range.clone()])),
        }
    }
    // Stable, so that of a game's visits to a position the first is kept.
    shared.sort_by_key(|step: &Step| step.key);
    shared.dedup_by_key(|step| (step.key, step.place));
    let sorted = |mut entries: Vec<Entry>| {
        entries.sort_unstable_by_key(|it| (head(it), place(it)));
        entries.into_flattened()
    };
    for games in shared.chunk_by(|a, b| a.key == b.key) {
        if games.len() < COMMON {
            rare.extend(games.iter().map(|it| entry(short_key(it.key), it.place)));
        } else {
            let entries = games.iter().map(|it| entry(it.next, it.place));
            common.push((long_key(games[0].key), sorted(entries.collect())));
        }
    }
    let rare = sorted(rare);
    postcard::to_stdvec(&Page { rare, common }).expect("plain data always encodes")
}

/// No move puts a pawn back on its first square.
fn unmoved_pawns(position: &Chess) -> Bitboard {
    let board = position.board();
    board.pawns()
        & (board.by_color(Color::White) & Rank::Second
            | board.by_color(Color::Black) & Rank::Seventh)
}

impl Library<'_> {
    /// The games below this id are in the index.
    fn horizon(self) -> Result<u32> {
        let query = "SELECT max(seq) FROM sqlite_sequence WHERE name = 'games' GROUP BY name";
        Ok((sql::value::<u32>(self.0, query, [])?.unwrap_or(0) + 1) / FEW * FEW)
    }

    /// Writes again the segments of these games, in the transaction that changed them.
    pub(crate) fn index_positions(self, moved: &[GameId]) -> Result<()> {
        let horizon = self.horizon()?;
        let indexed = moved.iter().filter(|id| id.0 < horizon);
        for segment in BTreeSet::from_iter(indexed.map(|id| id.0 / SEGMENT)) {
            self.index_segment(segment, horizon)?;
        }
        Ok(())
    }

    fn index_segment(self, segment: u32, horizon: u32) -> Result<()> {
        let (mut pages, mut steps) = (vec![Vec::<Stretch>::new(); 1 << PAGE_BITS], Vec::new());
        let ids = (segment * SEGMENT, horizon.min((segment + 1) * SEGMENT));
        let mut query = self
            .0
            .prepare_cached("SELECT id, packed FROM games WHERE id >= ? AND id < ?")?;
        let mut games = query.query(ids)?;
        while let Some(row) = games.next()? {
            let (place, bytes) = (row.get::<_, u32>(0)? % SEGMENT, row.get_ref(1)?.as_blob());
            let first = steps.len();
            let note = |position: &Chess, next| {
                let (structure, at) = (structure_key(position), steps.len());
                let page = &mut pages[page_of(structure)];
                match page.last_mut() {
                    Some((known, range)) if *known == structure && range.start >= first => {
                        range.end += 1;
                    }
                    _ => page.push((structure, at..at + 1)),
                }
                let (key, next) = (position_key(position), move_code(next));
                steps.push(Step { key, place, next });
                ControlFlow::Continue(())
            };
            // A game that is damaged says so when it is opened.
            let _ = Packed::read(bytes.unwrap_or_default()).and_then(|game| game.replay(note));
        }
        for (number, stretches) in (0..).zip(pages) {
            if stretches.is_empty() {
                sql::run(
                    self.0,
                    "DELETE FROM positions WHERE page = ? AND segment = ?",
                    (number, segment),
                )?;
            } else {
                let packed = write_page(stretches, &steps);
                sql::run(
                    self.0,
                    "REPLACE INTO positions VALUES (?, ?, ?)",
                    (number, segment, packed),
                )?;
            }
        }
        Ok(())
    }

    /// Visits each game that reaches `position` by any order of moves, with the move first played
    /// there. It looks `among` these ids, which are sorted, or else at all that are not deleted.
    pub fn games_at(
        self,
        position: &Chess,
        among: Option<&[GameId]>,
        mut visit: impl FnMut(Summary, Option<Move>),
    ) -> Result<()> {
        let is_wanted = |id: &GameId| among.is_none_or(|ids| ids.binary_search(id).is_ok());
        let mut visit_all = |found: &[(GameId, Option<Move>)]| {
            self.summaries_of(
                found,
                |&(id, _)| id,
                |game, &(_, next)| {
                    if among.is_some() || !game.is_deleted {
                        visit(game, next);
                    }
                },
            )
        };
        if let Some(few) = among.filter(|ids| ids.len() <= FEW as usize) {
            return visit_all(&self.play_through(few.iter().copied(), position)?);
        }
        let unsure = self.look_up(position, |segment, groups| {
            let mut found = Vec::new();
            for &(next, places) in groups {
                let ids = places.iter().map(|place| GameId(segment * SEGMENT + place));
                found.extend(ids.filter(is_wanted).map(|id| (id, next)));
            }
            found.sort_unstable_by_key(|&(id, _)| id);
            visit_all(&found)
        })?;
        visit_all(&self.play_through(unsure.into_iter().filter(is_wanted), position)?)
    }

    /// Visits each segment in which `position` is common, from the last, with its games by their
    /// next move. Gives the other games that may reach it.
    pub(crate) fn look_up(
        self,
        position: &Chess,
        mut visit: impl FnMut(u32, &[(Option<Move>, Places)]) -> Result<()>,
    ) -> Result<BTreeSet<GameId>> {
        let (structure, key) = (structure_key(position), position_key(position));
        let moves = position.legal_moves().into_iter();
        let moves = FxHashMap::from_iter(moves.map(|mv| (move_code(Some(mv)), mv)));
        let newest = "SELECT id FROM games WHERE id >= ?";
        let mut unsure = sql::column(self.0, newest, [self.horizon()?])?;
        let query = "SELECT segment, packed FROM positions WHERE page = ? ORDER BY segment DESC";
        let mut query = self.0.prepare_cached(query)?;
        let mut pages = query.query([page_of(structure) as u32])?;
        while let Some(row) = pages.next()? {
            let (segment, bytes): (u32, _) = (row.get(0)?, row.get_ref(1)?.as_blob());
            let page: Page<&[u8]> =
                postcard::from_bytes(bytes.unwrap_or_default()).or(Err(LibraryError::Damaged))?;
            if let Some((_, entries)) = page.common.iter().find(|it| it.0 == long_key(key)) {
                let (mut entries, mut groups) = (entries.as_chunks().0, Vec::new());
                while let Some(code) = entries.first().map(head) {
                    let length = entries.partition_point(|it| head(it) <= code);
                    let alike;
                    (alike, entries) = entries.split_at(length.max(1));
                    groups.push((moves.get(&code).copied(), Places(alike)));
                }
                visit(segment, &groups)?;
                continue;
            }
            let rare = page.rare.as_chunks().0;
            for wanted in [structure, key].map(short_key) {
                let from = rare.partition_point(|it| head(it) < wanted);
                let alike = rare[from..].iter().take_while(|it| head(it) == wanted);
                unsure.extend(alike.map(|it| GameId(segment * SEGMENT + place(it))));
            }
        }
        Ok(unsure.into_iter().collect())
    }

    /// Those of `ids` that reach `wanted`, with their next move.
    pub(crate) fn play_through(
        self,
        ids: impl Iterator<Item = GameId>,
        wanted: &Chess,
    ) -> Result<Vec<(GameId, Option<Move>)>> {
        let (key, pawns, men) = (
            PositionKey::of(wanted),
            unmoved_pawns(wanted),
            wanted.board().occupied().count(),
        );
        let mut found = Vec::new();
        for id in ids {
            let look = |position: &Chess, next| {
                if position.board() == wanted.board() && PositionKey::of(position) == key {
                    found.push((id, next));
                } else if pawns.is_subset(unmoved_pawns(position))
                    && position.board().occupied().count() >= men
                {
                    return ControlFlow::Continue(());
                }
                ControlFlow::Break(())
            };
            if let Err(error @ LibraryError::Sql(_)) =
                self.with_packed(id, |game| game.replay(look))
            {
                return Err(error);
            }
        }
        Ok(found)
    }
}
