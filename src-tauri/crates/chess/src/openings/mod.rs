//! The names of openings. `lichess.tsv` is the five files of
//! <https://github.com/lichess-org/chess-openings> (CC0), joined.

mod names;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use shakmaty::{Chess, Move, Position, san::SanPlus};
use ts_rs::TS;

pub use self::names::in_table_spelling;
use crate::{Game, PositionKey};

/// No named line is longer.
const DEEPEST: usize = 40;

static TABLE: LazyLock<Table> = LazyLock::new(Table::read);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OpeningName {
    pub eco: &'static str,
    pub name: &'static str,
    /// How far into the game the named position lies.
    pub plies: usize,
}

/// Fails for a name that the table does not have.
impl<'de> Deserialize<'de> for OpeningName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Written {
            eco: String,
            name: String,
            plies: usize,
        }
        let Written { eco, name, plies } = Written::deserialize(deserializer)?;
        let line = (TABLE.lines.iter()).find(|line| line.name == name && line.eco == eco);
        line.map(|&OpeningLine { eco, name, .. }| Self { eco, name, plies })
            .ok_or_else(|| D::Error::custom("an unknown opening"))
    }
}

/// "Sicilian Defense", for the name of any of its variations.
pub fn opening_family(name: &str) -> &str {
    name.split([':', ',']).next().unwrap_or(name)
}

/// A named opening and its usual order of moves.
#[derive(Clone, Debug)]
pub struct OpeningLine {
    pub eco: &'static str,
    pub name: &'static str,
    pub moves: Vec<Move>,
}

struct Table {
    /// Shortest first.
    lines: Vec<OpeningLine>,
    by_position: FxHashMap<PositionKey, usize>,
}

impl Table {
    fn read() -> Self {
        let rows = include_str!("lichess.tsv").lines().skip(1);
        let mut rows: Vec<_> = rows
            .map(|row| read_row(row).expect("the table has only legal lines"))
            .collect();
        rows.sort_by_key(|(_, line)| line.moves.len());
        let (keys, lines): (Vec<_>, _) = rows.into_iter().unzip();
        let by_position = keys.into_iter().zip(0..).collect();
        Self { lines, by_position }
    }
}

fn read_row(row: &'static str) -> Option<(PositionKey, OpeningLine)> {
    let mut fields = row.split('\t');
    let (eco, name, text) = (fields.next()?, fields.next()?, fields.next()?);
    let mut position = Chess::new();
    let words = text.split(' ').filter(|word| !word.ends_with('.'));
    let moves = words.map(|word| {
        let mv = word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    });
    let moves = moves.collect::<Option<_>>()?;
    Some((PositionKey::of(&position), OpeningLine { eco, name, moves }))
}

/// The opening that ends in `position`, by any order of moves.
pub fn opening_at(position: &Chess) -> Option<&'static OpeningLine> {
    let index = TABLE.by_position.get(&PositionKey::of(position))?;
    Some(&TABLE.lines[*index])
}

/// Whether some named opening passes through `position`.
pub fn is_on_named_line(position: &Chess) -> bool {
    static PASSED: LazyLock<FxHashSet<PositionKey>> = LazyLock::new(|| {
        let keys = TABLE.lines.iter().flat_map(|line| {
            line.moves.iter().scan(Chess::new(), |position, &mv| {
                position.play_unchecked(mv);
                Some(PositionKey::of(position))
            })
        });
        keys.collect()
    });
    PASSED.contains(&PositionKey::of(position))
}

/// The last named position that `game` reaches.
pub fn opening_of(game: &Game) -> Option<OpeningName> {
    let mut position = game.start.clone();
    let named = game
        .plies
        .iter()
        .zip(1..=DEEPEST)
        .filter_map(|(ply, plies)| {
            position.play_unchecked(ply.mv);
            opening_at(&position).map(|&OpeningLine { eco, name, .. }| OpeningName {
                eco,
                name,
                plies,
            })
        });
    named.fold(None, |_, later| Some(later))
}

/// Openings to start a game from, each name once, shortest first.
pub fn named_openings() -> &'static [OpeningLine] {
    static LINES: LazyLock<Vec<OpeningLine>> = LazyLock::new(|| {
        let mut names = FxHashSet::default();
        let firsts = TABLE.lines.iter().filter(|line| names.insert(line.name));
        firsts.cloned().collect()
    });
    &LINES
}
