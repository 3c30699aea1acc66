//! The index from positions to the games whose main lines reach them.
//!
//! Games are indexed in segments of consecutive ids. A segment is written at once as sorted pages,
//! eight bytes a position, so that indexing only appends and a look-up reads one page a segment.
//! It is all worked out from the games, so backups and rescues leave it out.

use std::ops::RangeInclusive;

use copychess_chess::{Game, PositionKey};
use rusqlite::Connection;
use shakmaty::{CastlingMode, Chess, Role, Square, uci::UciMove};

use super::{
    games::{self, GameId},
    rows,
};
use crate::Result;

pub(crate) const TABLES: [&str; 2] = ["position_pages", "position_segments"];
const SEGMENT_BITS: u32 = 12;
const PAGES: usize = 256;
/// An entry holds, from the top: 36 more bits of the key, the game's place in its segment, and
/// the next move. With the page's 8 bits, one look-up in a million finds a stranger among 150,000 games.
const MOVE_BITS: u32 = 16;
const KEY_SHIFT: u32 = MOVE_BITS + SEGMENT_BITS;
/// So many of the newest games are replayed at each look-up, sooner than index their segment again.
pub(crate) const MOST_REPLAYED: u32 = 200;

/// A game that reached a position, and the move first played there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub game: GameId,
    /// None if the game ended there.
    pub next: Option<UciMove>,
}

/// A segment's pages, made without the database.
pub(crate) struct Segment {
    ids: RangeInclusive<u32>,
    pages: Vec<Vec<u64>>,
}

fn page_and_key(position: &Chess) -> (usize, u64) {
    let key = PositionKey::of(position).0;
    ((key >> 56) as usize, key << 8 >> KEY_SHIFT)
}

fn pack(mv: Option<UciMove>) -> u64 {
    let Some(UciMove::Normal {
        from,
        to,
        promotion,
    }) = mv
    else {
        return 0;
    };
    u64::from(from) | u64::from(to) << 6 | promotion.map_or(0, u64::from) << 12
}

fn unpack(entry: u64) -> Option<UciMove> {
    let square = |shift: u32| Square::new((entry >> shift & 63) as u32);
    (square(0) != square(6)).then(|| UciMove::Normal {
        from: square(0),
        to: square(6),
        promotion: Role::try_from(entry >> 12 & 7).ok(),
    })
}

/// Each position's page and key, with the move played there. A repeated one comes once.
fn steps(game: &Game) -> Vec<((usize, u64), Option<UciMove>)> {
    let played = game.positions().map(|(position, ply)| {
        (
            page_and_key(&position),
            Some(ply.mv.to_uci(CastlingMode::Standard)),
        )
    });
    let mut steps: Vec<_> = played
        .chain([(page_and_key(&game.final_position()), None)])
        .collect();
    steps.sort_by_key(|&(key, _)| key);
    steps.dedup_by_key(|&mut (key, _)| key);
    steps
}

impl Segment {
    /// The segment of the oldest game that is not indexed, as far as there are games in it.
    pub fn next(db: &Connection) -> Result<Option<Self>> {
        let query = "SELECT min(id), (SELECT max(id) FROM games) FROM games WHERE id > ?";
        let found = db.query_row(query, [last_indexed(db)?], |row| row.try_into())?;
        let (Some::<u32>(oldest), Some::<u32>(newest)) = found else {
            return Ok(None);
        };
        let first = oldest >> SEGMENT_BITS << SEGMENT_BITS;
        Ok(Some(Self {
            ids: first..=newest.min(first + (1 << SEGMENT_BITS) - 1),
            pages: vec![Vec::new(); PAGES],
        }))
    }

    pub fn texts(&self, db: &Connection) -> Result<Vec<(u32, String)>> {
        let query = "SELECT game_id, pgn FROM game_texts WHERE game_id BETWEEN ? AND ?";
        rows(db, query, self.ids.clone().into_inner(), |row| {
            Ok(row.try_into()?)
        })
    }

    pub fn add(&mut self, id: u32, game: &Game) {
        let place = u64::from(id - self.ids.start());
        for ((page, key), next) in steps(game) {
            self.pages[page].push(key << KEY_SHIFT | place << MOVE_BITS | pack(next));
        }
    }

    pub fn write(self, db: &Connection) -> Result<()> {
        let segment = self.ids.start() >> SEGMENT_BITS;
        db.execute(
            "INSERT OR REPLACE INTO position_segments (segment, last_id) VALUES (?, ?)",
            (segment, self.ids.end()),
        )?;
        let mut insert = db.prepare_cached(
            "INSERT OR REPLACE INTO position_pages (segment, page, entries) VALUES (?, ?, ?)",
        )?;
        for (page, mut entries) in (0..).zip(self.pages) {
            entries.sort_unstable();
            let bytes: Vec<u8> = entries.into_iter().flat_map(u64::to_be_bytes).collect();
            insert.execute((segment, page, bytes))?;
        }
        Ok(())
    }
}

fn last_indexed(db: &Connection) -> Result<u32> {
    let query = "SELECT coalesce(max(last_id), 0) FROM position_segments";
    Ok(db.query_row(query, [], |row| row.get(0))?)
}

pub(crate) fn backlog(db: &Connection) -> Result<u32> {
    let query = "SELECT count(*) FROM games WHERE id > ?";
    Ok(db.query_row(query, [last_indexed(db)?], |row| row.get(0))?)
}

/// Frees the pages of segments whose games have all gone.
pub(crate) fn drop_empty_segments(db: &Connection) -> Result<()> {
    db.execute(
        "DELETE FROM position_pages WHERE segment IN (
             SELECT segment FROM position_segments
             WHERE NOT EXISTS (SELECT 1 FROM games WHERE id BETWEEN segment << ? AND last_id))",
        [SEGMENT_BITS],
    )?;
    Ok(())
}

/// Replaces the entries of a game whose moves have changed.
pub(crate) fn reindex(db: &Connection, GameId(id): GameId, game: &Game) -> Result<()> {
    let (number, last) = (id >> SEGMENT_BITS, last_indexed(db)?);
    if id > last {
        return Ok(());
    }
    let first = number << SEGMENT_BITS;
    let mut segment = Segment {
        ids: first..=last.min(first + (1 << SEGMENT_BITS) - 1),
        pages: vec![Vec::new(); PAGES],
    };
    rows(
        db,
        "SELECT page, entries FROM position_pages WHERE segment = ?",
        [number],
        |row| {
            let (page, bytes): (u8, Vec<u8>) = row.try_into()?;
            let entries = bytes
                .as_chunks()
                .0
                .iter()
                .map(|&entry| u64::from_be_bytes(entry));
            segment.pages[usize::from(page)]
                .extend(entries.filter(|&entry| first | place_in_segment(entry) != id));
            Ok(())
        },
    )?;
    segment.add(id, game);
    segment.write(db)
}

fn place_in_segment(entry: u64) -> u32 {
    (entry >> MOVE_BITS) as u32 & ((1 << SEGMENT_BITS) - 1)
}

/// The games that reach `position`, oldest id first, and how many could not be looked at yet. Those
/// that only a rival has are among them if `with_unlisted`.
pub(crate) fn find(
    db: &Connection,
    position: &Chess,
    with_unlisted: bool,
) -> Result<(Vec<Occurrence>, u32)> {
    let (wanted @ (page, key), mut found) = (page_and_key(position), Vec::new());
    let query = "SELECT segment, entries FROM position_pages WHERE page = ? ORDER BY segment";
    // Left to itself, SQLite takes an index of players, and sorts the whole library for each segment.
    let among = match with_unlisted {
        true => "SELECT id FROM games WHERE true",
        false => "SELECT id FROM games INDEXED BY listed_games WHERE listed = 1",
    };
    let mut listed = db.prepare_cached(&format!("{among} AND id BETWEEN ? AND ? ORDER BY id"))?;
    rows(db, query, [page as u32], |row| {
        let (segment, bytes): (u32, Vec<u8>) = row.try_into()?;
        let (entries, _) = bytes.as_chunks();
        let from = entries.partition_point(|&entry| u64::from_be_bytes(entry) >> KEY_SHIFT < key);
        let hits: Vec<_> = (entries[from..]
            .iter()
            .map(|&entry| u64::from_be_bytes(entry)))
        .take_while(|entry| entry >> KEY_SHIFT == key)
        .map(|entry| Occurrence {
            game: GameId(segment << SEGMENT_BITS | place_in_segment(entry)),
            next: unpack(entry),
        })
        .collect();
        // The pages still hold games that were deleted since.
        if let (Some(first), Some(last)) = (hits.first(), hits.last()) {
            let ids = listed.query_map([first.game.0, last.game.0], |row| row.get(0))?;
            let ids: Vec<u32> = ids.collect::<Result<_, _>>()?;
            found.extend(
                hits.iter()
                    .filter(|hit| ids.binary_search(&hit.game.0).is_ok()),
            );
        }
        Ok(())
    })?;

    let rest = rows(
        db,
        &format!("{among} AND id > ? ORDER BY id"),
        [last_indexed(db)?],
        |row| Ok(GameId(row.get(0)?)),
    )?;
    let (waiting, replayed) = rest.split_at(rest.len().saturating_sub(MOST_REPLAYED as usize));
    for &game in replayed {
        // A game that cannot be read says so when it is opened.
        let steps = games::read(db, game)
            .iter()
            .flat_map(steps)
            .collect::<Vec<_>>();
        let step = steps.into_iter().find(|&(key, _)| key == wanted);
        found.extend(step.map(|(_, next)| Occurrence { game, next }));
    }
    Ok((found, waiting.len() as u32))
}
