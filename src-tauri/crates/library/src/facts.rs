//! The eight bytes of each game that the explorer counts and filters by. They repeat a part of the
//! summaries, as a position of the opening is in millions of games.

use copychess_games::Speed;
use shakmaty::Outcome;

use crate::{GameId, Library, Result, Summary, positions::SEGMENT, sql, summary::OUTCOMES};

/// All zeros for a game that the whole library's explorer leaves out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts(u64);

impl Facts {
    pub fn of(game: &Summary) -> Self {
        let (white, black) = (game.ratings.white, game.ratings.black);
        let mean = if white.min(black) > 0 {
            white.midpoint(black)
        } else {
            0
        };
        Self(
            1 | (Self::outcome_code(game.outcome) as u64) << 1
                | Self::speed_code(game.speed) << 3
                | u64::from(mean.min(4095)) << 6
                | game.date_key << 18,
        )
    }

    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        Self(u64::from_le_bytes(bytes))
    }

    pub fn is_counted(self) -> bool {
        self.0 != 0
    }

    /// Its place in [`OUTCOMES`].
    pub fn outcome(self) -> usize {
        self.0 as usize >> 1 & 3
    }

    pub fn outcome_code(outcome: Outcome) -> usize {
        OUTCOMES.iter().position(|it| *it == outcome).unwrap_or(0)
    }

    pub fn speed(self) -> u64 {
        self.0 >> 3 & 7
    }

    pub fn speed_code(speed: Option<Speed>) -> u64 {
        speed.map_or(0, |speed| speed as u64 + 1)
    }

    /// The mean of the two ratings, or 0 unless both players have one.
    pub fn rating(self) -> u16 {
        (self.0 >> 6 & 4095) as u16
    }

    pub fn date_key(self) -> u64 {
        self.0 >> 18
    }
}

impl Library<'_> {
    pub(crate) fn save_facts(self, segment: u32) -> Result<()> {
        let (mut all, mut count) = (Vec::new(), 0);
        for game in self.summaries((segment * SEGMENT..(segment + 1) * SEGMENT).map(GameId))? {
            if game.is_counted() {
                all.resize((game.id.0 % SEGMENT) as usize, [0; 8]);
                all.push(Facts::of(&game).0.to_le_bytes());
                count += 1;
            }
        }
        let values = (segment, count, all.as_flattened());
        match count {
            0 => sql::run(self.0, "DELETE FROM facts WHERE segment = ?", [segment])?,
            _ => sql::run(self.0, "REPLACE INTO facts VALUES (?, ?, ?)", values)?,
        };
        Ok(())
    }

    /// `read` gets them by each game's place in the segment. The last places may be missing.
    pub(crate) fn with_facts(self, segment: u32, read: impl FnOnce(&[[u8; 8]])) -> Result<()> {
        let mut query = (self.0).prepare_cached("SELECT packed FROM facts WHERE segment = ?")?;
        if let Some(row) = query.query([segment])?.next()? {
            read(row.get_ref(0)?.as_blob().unwrap_or_default().as_chunks().0);
        }
        Ok(())
    }

    /// How many games have moves, and are not analyses.
    pub fn count_games(self) -> Result<u32> {
        let query = "SELECT coalesce(sum(games), 0) FROM facts";
        Ok(sql::value(self.0, query, [])?.unwrap_or(0))
    }
}
