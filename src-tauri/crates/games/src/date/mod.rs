//! Dates as PGN gives them, where any part after the year may be unknown.

mod standard;
mod written;

use std::{fmt, str::FromStr};

use copychess_chess::{Game, Tags};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use ts_rs::TS;

pub(crate) use self::standard::{restore, standardise};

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
    pub fn today() -> Self {
        let today = jiff::ZonedDateTime::now().date();
        Self {
            year: today.year() as u16,
            month: Some(today.month() as u8),
            day: Some(today.day() as u8),
            time: None,
        }
    }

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

    /// The parts that both dates have.
    fn shared_with(self, other: Self) -> Option<Self> {
        let month = self.month.filter(|_| self.month == other.month);
        (self.year == other.year).then_some(Self {
            month,
            day: month.and(self.day).filter(|_| self.day == other.day),
            ..self
        })
    }

    /// What all the `readings` of a date agree on.
    fn common_to(readings: Vec<Self>) -> Option<Self> {
        let mut readings = readings.into_iter();
        let first = readings.next()?;
        readings.try_fold(first, Self::shared_with)
    }

    fn at(self, time: Option<&str>) -> Self {
        let time = self.day.and(time).and_then(seconds_after_midnight);
        Self { time, ..self }
    }

    pub fn without_time(self) -> Self {
        Self { time: None, ..self }
    }

    /// The last moment that this date can mean.
    pub fn latest(self) -> Self {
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

/// Each day that a date tag can mean, in the event's year if that settles it.
fn readings_of(tags: &Tags, name: &str) -> Vec<GameDate> {
    let read = |name: &str| tags.get(name).map(written::readings);
    let mut readings = read(name).unwrap_or_default();
    if readings.len() > 1
        && let Some(&[event]) = read("EventDate").as_deref()
        && readings.iter().any(|date| date.year == event.year)
    {
        readings.retain(|date| date.year == event.year);
    }
    readings
}

/// Lichess's pages for games that were played elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Upload {
    Study,
    Broadcast,
}

#[easy_ext::ext(GameDates)]
pub impl Game {
    /// When the game began, in UTC where the tags give it. Of `01/02/2024`, which has two
    /// readings, only the year is given.
    fn date(&self) -> Option<GameDate> {
        let upload = self.upload();
        let date = GameDate::common_to(self.readings_in(upload))?;
        let times = &["UTCTime", "Time", "StartTime"][usize::from(upload.is_some())..];
        Some(date.at(times.iter().find_map(|name| self.tags.known(name))))
    }
}

#[easy_ext::ext(DateTags)]
pub(crate) impl Game {
    /// Each day that the game's date can mean.
    fn date_readings(&self) -> Vec<GameDate> {
        self.readings_in(self.upload())
    }

    fn readings_in(&self, upload: Option<Upload>) -> Vec<GameDate> {
        // An upload's `UTCDate` is the day of the upload, which only in a broadcast is near the game's.
        let names: &[&str] = match upload {
            None => &["UTCDate", "Date", "EventDate"],
            Some(Upload::Study) => &["Date", "EventDate"],
            Some(Upload::Broadcast) => &["Date", "EventDate", "UTCDate"],
        };
        let mut tagged = names.iter().map(|name| readings_of(&self.tags, name));
        tagged.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn upload(&self) -> Option<Upload> {
        let signs = self.tags.iter().filter_map(|(name, value)| match name {
            "BroadcastName" | "BroadcastURL" => Some(Upload::Broadcast),
            "StudyName" | "ChapterName" | "ChapterURL" => Some(Upload::Study),
            "Site" | "GameURL" | "Link" => match value.strip_prefix("https://lichess.org/")? {
                page if page.starts_with("broadcast/") => Some(Upload::Broadcast),
                page => page.starts_with("study/").then_some(Upload::Study),
            },
            _ => None,
        });
        signs.max()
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
