//! The index from positions to the games whose main lines reach them, at four bytes a position.
//!
//! Games are indexed in segments of consecutive ids, each written at once as a few pages, and a
//! look-up reads one page a segment. A position that is common in a segment has its whole key
//! there, with each game's next move. A rare one has only a part of its key, so the few games that
//! it names are played through. So are the newest games, until there are enough to index.

use std::{collections::BTreeSet, ops::ControlFlow};

use copychess_chess::PositionKey;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Color, Move, Position, Rank};

use crate::{GameId, Library, LibraryError, Result, Summary, packed::Packed, sql};

const SEGMENT_BITS: u32 = 12;
pub(crate) const SEGMENT: u32 = 1 << SEGMENT_BITS;
const PAGE_BITS: u32 = 6;
/// A position is common if so many of a segment's games reach it.
const COMMON: usize = 4;
/// So many games are played through in about the time of a look-up.
const FEW: u32 = 512;

/// Each entry is four bytes, which end in the game's place in its segment.
#[derive(Default, Serialize, Deserialize)]
struct Page<Entries> {
    /// Sorted; they begin with the bits of the key after the page's.
    rare: Entries,
    /// Under each key; they begin with the next move.
    common: Vec<(u64, Entries)>,
}

fn page_of(key: u64) -> usize {
    (key >> (64 - PAGE_BITS)) as usize
}

fn short_key(key: u64) -> u32 {
    (key << PAGE_BITS >> (32 + SEGMENT_BITS)) as u32
}

/// 0 for none.
fn move_code(mv: Option<Move>) -> u32 {
    mv.map_or(0, |mv| {
        mv.from().map_or(0, u32::from)
            | u32::from(mv.to()) << 6
            | mv.promotion().map_or(0, u32::from) << 12
    })
}

fn entry(head: u32, id: u32) -> [u8; 4] {
    (head << SEGMENT_BITS | (id % SEGMENT)).to_be_bytes()
}

fn head(entry: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*entry) >> SEGMENT_BITS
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
        let mut steps = vec![Vec::new(); 1 << PAGE_BITS];
        let ids = (segment * SEGMENT, horizon.min((segment + 1) * SEGMENT));
        let mut query = self
            .0
            .prepare_cached("SELECT id, packed FROM games WHERE id >= ? AND id < ?")?;
        let mut games = query.query(ids)?;
        while let Some(row) = games.next()? {
            let (place, bytes) = (row.get::<_, u32>(0)? % SEGMENT, row.get_ref(1)?.as_blob());
            let note = |position: &Chess, next| {
                let key = PositionKey::of(position).0;
                steps[page_of(key)].push((key, place as u16, move_code(next) as u16));
                ControlFlow::Continue(())
            };
            // A game that is damaged says so when it is opened.
            let _ = Packed::read(bytes.unwrap_or_default()).and_then(|game| game.replay(note));
        }
        for (number, mut steps) in (0..).zip(steps) {
            // Stable, so that of a game's visits to a position the first is kept.
            steps.sort_by_key(|&(key, ..)| key);
            steps.dedup_by_key(|&mut (key, place, _)| (key, place));
            let mut page = Page::<Vec<u8>>::default();
            for games in steps.chunk_by(|a, b| a.0 == b.0) {
                if games.len() < COMMON {
                    let entries = games
                        .iter()
                        .flat_map(|&(key, place, _)| entry(short_key(key), place.into()));
                    page.rare.extend(entries);
                } else {
                    let entries = games
                        .iter()
                        .flat_map(|&(_, place, next)| entry(next.into(), place.into()));
                    page.common.push((games[0].0, entries.collect()));
                }
            }
            if steps.is_empty() {
                sql::run(
                    self.0,
                    "DELETE FROM positions WHERE page = ? AND segment = ?",
                    (number, segment),
                )?;
            } else {
                let packed = postcard::to_stdvec(&page).expect("plain data always encodes");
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
        let key = PositionKey::of(position).0;
        let moves = position
            .legal_moves()
            .into_iter()
            .map(|mv| (move_code(Some(mv)), mv));
        let (moves, horizon) = (FxHashMap::from_iter(moves), self.horizon()?);
        let newest = "SELECT id FROM games WHERE id >= ?";
        let mut unsure: BTreeSet<GameId> = sql::column(self.0, newest, [horizon])?
            .into_iter()
            .collect();
        let mut query = self
            .0
            .prepare_cached("SELECT segment, packed FROM positions WHERE page = ?")?;
        let mut pages = query.query([page_of(key) as u32])?;
        while let Some(row) = pages.next()? {
            let (segment, bytes): (u32, _) = (row.get(0)?, row.get_ref(1)?.as_blob());
            let page: Page<&[u8]> =
                postcard::from_bytes(bytes.unwrap_or_default()).or(Err(LibraryError::Damaged))?;
            let id =
                |entry: &[u8; 4]| GameId(segment * SEGMENT + u32::from_be_bytes(*entry) % SEGMENT);
            if let Some((_, entries)) = page.common.iter().find(|(known, _)| *known == key) {
                let found = entries
                    .as_chunks()
                    .0
                    .iter()
                    .map(|it| (id(it), moves.get(&head(it)).copied()));
                visit_all(&Vec::from_iter(found.filter(|(id, _)| is_wanted(id))))?;
            } else {
                let rare = page.rare.as_chunks().0;
                let from = rare.partition_point(|it| head(it) < short_key(key));
                unsure.extend(
                    rare[from..]
                        .iter()
                        .take_while(|it| head(it) == short_key(key))
                        .map(id),
                );
            }
        }
        visit_all(&self.play_through(unsure.into_iter().filter(is_wanted), position)?)
    }

    /// Those of `ids` that reach `wanted`, with their next move.
    fn play_through(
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
