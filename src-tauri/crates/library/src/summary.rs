//! What each game is filtered, sorted and counted by, in 32 bytes. They lie in blocks of
//! consecutive ids, as reading a million of them so is many times faster than a million rows.

use copychess_games::{GameDate, Speed};
use rusqlite::Row;
use shakmaty::{ByColor, Color, KnownOutcome, Outcome};

use crate::{GameId, Library, Result, facts::Facts, names::NameId, sql};

const BYTES: usize = 32;
pub(crate) const BLOCK: u32 = 256;
pub(crate) type Block = Vec<[u8; BYTES]>;

pub(crate) const OUTCOMES: [Outcome; 4] = [
    Outcome::Unknown,
    Outcome::Known(KnownOutcome::Draw),
    Outcome::Known(KnownOutcome::from_winner(Some(Color::White))),
    Outcome::Known(KnownOutcome::from_winner(Some(Color::Black))),
];

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub id: GameId,
    pub is_deleted: bool,
    pub outcome: Outcome,
    pub speed: Option<Speed>,
    /// The owner's side in a game that was played here.
    pub played_as: Option<Color>,
    /// Whether an engine, a bot or a model had each side.
    pub programs: ByColor<bool>,
    pub plies: u16,
    /// 0 for none.
    pub ratings: ByColor<u16>,
    /// Sorts as the dates do, and is 0 for none.
    pub date_key: u64,
    /// These are 0 for none, and all are in a deleted game.
    pub(crate) names: ByColor<NameId>,
    pub(crate) event: u32,
    pub(crate) opening: u32,
}

pub(crate) fn date_key(date: GameDate) -> u64 {
    let [month, day] = [date.month, date.day].map(|part| u64::from(part.unwrap_or(0)));
    u64::from(date.year) << 26
        | month << 22
        | day << 17
        | date.time.map_or(0, |it| u64::from(it) + 1)
}

pub(crate) fn date_of(key: u64) -> Option<GameDate> {
    let part = |shift: u32, bits: u32| Some(key >> shift & ((1 << bits) - 1)).filter(|&it| it > 0);
    Some(GameDate {
        year: part(26, 14)? as u16,
        month: part(22, 4).map(|month| month as u8),
        day: part(17, 5).map(|day| day as u8),
        time: part(0, 17).map(|time| time as u32 - 1),
    })
}

impl Summary {
    pub fn date(&self) -> Option<GameDate> {
        date_of(self.date_key)
    }

    /// Whether it is a game, and not an analysis, which has no players and no result.
    pub fn is_record(&self) -> bool {
        self.outcome.is_known() || self.played_as.is_some() || self.names != ByColor::default()
    }

    /// Whether the whole library's explorer counts it.
    pub(crate) fn is_counted(&self) -> bool {
        !self.is_deleted && self.plies > 0 && self.is_record()
    }

    pub(crate) fn pack(&self) -> [u8; BYTES] {
        let flags = 1
            | u64::from(self.is_deleted) << 1
            | (Facts::outcome_code(self.outcome) as u64) << 2
            | self.played_as.map_or(0, |side| side.fold_wb(1, 2)) << 4
            | u64::from(self.programs.white) << 6
            | u64::from(self.programs.black) << 7
            | Facts::speed_code(self.speed) << 8;
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let ratings = u32::from(self.ratings.white) | u32::from(self.ratings.black) << 16;
        let words = [
            flags | self.date_key << 16,
            pair(self.names.white, self.names.black),
            pair(self.event, self.opening),
            pair(ratings, self.plies.into()),
        ];
        let mut bytes = [0; BYTES];
        bytes.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        bytes
    }

    /// None where there is no game.
    #[inline]
    pub(crate) fn unpack(id: u32, bytes: &[u8; BYTES]) -> Option<Self> {
        let [flags, names, labels, numbers] =
            [0, 1, 2, 3].map(|at| u64::from_le_bytes(bytes.as_chunks().0[at]));
        (flags & 1 > 0).then(|| Self {
            id: GameId(id),
            is_deleted: flags & 2 > 0,
            outcome: OUTCOMES[flags as usize >> 2 & 3],
            played_as: (flags & 0x30 > 0).then_some(Color::from_white(flags & 0x10 > 0)),
            speed: Speed::ALL
                .get((flags as usize >> 8 & 7).wrapping_sub(1))
                .copied(),
            programs: ByColor {
                white: flags & 0x40 > 0,
                black: flags & 0x80 > 0,
            },
            date_key: flags >> 16,
            names: ByColor {
                white: names as u32,
                black: (names >> 32) as u32,
            },
            event: labels as u32,
            opening: (labels >> 32) as u32,
            ratings: ByColor {
                white: numbers as u16,
                black: (numbers >> 16) as u16,
            },
            plies: (numbers >> 32) as u16,
        })
    }
}

fn entries<'a>(row: &'a Row) -> rusqlite::Result<&'a [[u8; BYTES]]> {
    Ok(row.get_ref(0)?.as_blob()?.as_chunks().0)
}

impl Library<'_> {
    /// Visits each game that is not deleted, by id.
    pub(crate) fn each_summary(self, mut visit: impl FnMut(Summary)) -> Result<()> {
        let mut query = self
            .0
            .prepare_cached("SELECT packed, block FROM summaries")?;
        let mut blocks = query.query([])?;
        while let Some(row) = blocks.next()? {
            let ids = row.get::<_, u32>(1)? * BLOCK..;
            let games = ids
                .zip(entries(row)?)
                .filter_map(|(id, bytes)| Summary::unpack(id, bytes));
            games.filter(|game| !game.is_deleted).for_each(&mut visit);
        }
        Ok(())
    }

    /// Visits each of `games`, which are in the order of their `id`, if it exists, deleted or not.
    pub(crate) fn summaries_of<T>(
        self,
        games: &[T],
        id: impl Fn(&T) -> GameId,
        mut visit: impl FnMut(Summary, &T),
    ) -> Result<()> {
        let mut query = self
            .0
            .prepare_cached("SELECT packed FROM summaries WHERE block = ?")?;
        for run in games.chunk_by(|a, b| id(a).0 / BLOCK == id(b).0 / BLOCK) {
            let mut found = query.query([id(&run[0]).0 / BLOCK])?;
            let block = found.next()?.map_or(Ok(&[][..]), entries)?;
            for game in run {
                let bytes = block.get((id(game).0 % BLOCK) as usize);
                if let Some(summary) = bytes.and_then(|bytes| Summary::unpack(id(game).0, bytes)) {
                    visit(summary, game);
                }
            }
        }
        Ok(())
    }

    /// Those of `ids` that exist, by id.
    pub fn summaries(self, ids: impl IntoIterator<Item = GameId>) -> Result<Vec<Summary>> {
        let (mut ids, mut found) = (Vec::from_iter(ids), Vec::new());
        ids.sort_unstable();
        ids.dedup();
        self.summaries_of(&ids, |&id| id, |summary, _| found.push(summary))?;
        Ok(found)
    }

    pub(crate) fn block(self, number: u32) -> Result<Block> {
        let query = "SELECT packed FROM summaries WHERE block = ?";
        let bytes: Vec<u8> = sql::value(self.0, query, [number])?.unwrap_or_default();
        Ok(bytes.as_chunks().0.to_vec())
    }

    pub(crate) fn save_block(self, number: u32, mut block: Block) -> Result<()> {
        while block.pop_if(|bytes| *bytes == [0; BYTES]).is_some() {}
        let values = (number, block.as_flattened());
        match block.is_empty() {
            true => sql::run(self.0, "DELETE FROM summaries WHERE block = ?", [number])?,
            false => sql::run(self.0, "REPLACE INTO summaries VALUES (?, ?)", values)?,
        };
        Ok(())
    }

    /// The highest id that has a summary, or 0.
    pub(crate) fn last_summarised(self) -> Result<u32> {
        let query =
            "SELECT block * ? + length(packed) / ? - 1 FROM summaries ORDER BY block DESC LIMIT 1";
        Ok(sql::value(self.0, query, (BLOCK, BYTES as u32))?.unwrap_or(0))
    }
}
