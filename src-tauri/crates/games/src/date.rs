//! Dates as PGN gives them, where any part after the year may be unknown.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use ts_rs::TS;

use crate::Game;

/// Written as `2024`, `2024-03`, `2024-03-09` or `2024-03-09 18:30:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(type = "string")]
pub struct GameDate {
    pub year: u16,
    pub month: Option<u8>,
    pub day: Option<u8>,
    /// Seconds after midnight.
    pub time: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a date: write it as 2024, 2024-03 or 2024-03-09")]
pub struct InvalidDate(String);

const SEPARATORS: [char; 3] = ['.', '-', '/'];

impl GameDate {
    /// Keeps the parts up to the first that is missing or impossible.
    fn from_parts(year: &str, month: Option<&str>, day: Option<&str>) -> Option<Self> {
        let year = year.parse().ok().filter(|y| (1000..=9999).contains(y))?;
        let month = month
            .and_then(|month| month.parse().ok())
            .filter(|month| (1..=12).contains(month));
        let day = day.and_then(|day| day.parse().ok()).filter(|&day| {
            month.is_some_and(|m| jiff::civil::Date::new(year as i16, m as i8, day as i8).is_ok())
        });
        Some(Self {
            year,
            month,
            day,
            time: None,
        })
    }

    /// Reads a tag. Of `01/02/2024`, which has two readings, only the year is kept.
    fn from_tag(tag: &str) -> Option<Self> {
        let date = tag.split([' ', 'T']).next()?;
        let mut parts = date.split(SEPARATORS);
        match (parts.next()?, parts.next(), parts.next()) {
            (first, Some(second), Some(year)) if year.len() == 4 => {
                let day_first = Self::from_parts(year, Some(second), Some(first))?;
                let month_first = Self::from_parts(year, Some(first), Some(second))?;
                if date.contains('.') || month_first.day.is_none() || day_first == month_first {
                    Some(day_first)
                } else if day_first.day.is_none() {
                    Some(month_first)
                } else {
                    Self::from_parts(year, None, None)
                }
            }
            (year, month, day) => Self::from_parts(year, month, day),
        }
    }

    fn at(self, time: Option<&str>) -> Self {
        let time = self.day.and(time).and_then(seconds_after_midnight);
        Self { time, ..self }
    }

    /// The last moment that this date can mean.
    pub(crate) fn latest(self) -> Self {
        Self {
            year: self.year,
            month: self.month.or(Some(12)),
            day: self.day.or(Some(31)),
            time: self.time.or(Some(86_399)),
        }
    }
}

fn seconds_after_midnight(time: &str) -> Option<u32> {
    let mut parts = time.split(' ').next()?.split(':').map(str::parse::<u32>);
    let (hour, minute) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let second = parts.next().unwrap_or(Ok(0)).ok()?;
    (hour < 24 && minute < 60 && second < 60).then(|| hour * 3600 + minute * 60 + second)
}

impl Game {
    /// When the game began, in UTC where the tags give it.
    pub fn date(&self) -> Option<GameDate> {
        let date = ["UTCDate", "Date", "EventDate"]
            .iter()
            .find_map(|name| GameDate::from_tag(self.tags.get(name)?))?;
        let time = ["UTCTime", "Time", "StartTime"]
            .iter()
            .find_map(|name| self.tags.known(name));
        Some(date.at(time))
    }
}

impl FromStr for GameDate {
    type Err = InvalidDate;

    fn from_str(text: &str) -> Result<Self, InvalidDate> {
        let mut halves = text.trim().splitn(2, [' ', 'T']);
        let mut parts = halves.next().unwrap_or_default().splitn(3, SEPARATORS);
        let year = parts.next().unwrap_or_default();
        let mut next_known = || parts.next().filter(|part| *part != "??");
        let (month, day, time) = (next_known(), next_known(), halves.next());
        Self::from_parts(year, month, day)
            .map(|date| date.at(time))
            .filter(|date| {
                date.month.is_some() == month.is_some()
                    && date.day.is_some() == day.is_some()
                    && date.time.is_some() == time.is_some()
            })
            .ok_or_else(|| InvalidDate(text.to_owned()))
    }
}

impl fmt::Display for GameDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        for part in [self.month, self.day].into_iter().flatten() {
            write!(f, "-{part:02}")?;
        }
        match self.time {
            Some(t) => write!(f, " {:02}:{:02}:{:02}", t / 3600, t / 60 % 60, t % 60),
            None => Ok(()),
        }
    }
}

impl Serialize for GameDate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for GameDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}
