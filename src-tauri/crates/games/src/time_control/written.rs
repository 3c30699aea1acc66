//! A `TimeControl` tag as programs and people write it: `40/5400+30:1800+30`, `90'+30"`,
//! `G/90;+30`, `1:30+30`, `90 minutes for 40 moves, with 30 seconds a move`.

use std::time::Duration;

use super::TimeControl;

/// The first period of a time control.
#[derive(Clone, Copy)]
pub struct Written {
    pub initial: f64,
    /// The seconds in each of `initial`, if the tag says.
    pub unit: Option<f64>,
    /// In seconds.
    pub increment: f64,
    /// How many moves the period is for; none if it is for the whole game.
    pub moves: Option<u32>,
}

pub const MINUTE: f64 = 60.0;
const HOUR: f64 = 3600.0;

/// How each unit's name begins, without accents; the first that fits counts.
const UNITS: [(&[&str], Unit); 5] = [
    (
        &["mov", "mos", "zug", "zet", "coup", "jug", "lance", "khod"],
        Unit::Moves,
    ),
    (&["day"], Unit::Time(24.0 * HOUR)),
    (&["h", "st", "uur", "or", "chas"], Unit::Time(HOUR)),
    (&["\"", "''", "s"], Unit::Time(1.0)),
    (&["'", "m"], Unit::Time(MINUTE)),
];

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Time(f64),
    Moves,
}

/// A number, and the text on each side of it as far as the next.
#[derive(Clone, Copy)]
struct Figure<'a> {
    before: &'a str,
    digits: &'a str,
    value: f64,
    after: &'a str,
}

impl Figure<'_> {
    fn unit(&self) -> Option<Unit> {
        // "SD" is sudden death, the last period.
        let after = Some(self.after).filter(|after| !after.starts_with("sd"))?;
        let fits = |starts: &[&str]| starts.iter().any(|start| after.starts_with(start));
        let (_, unit) = UNITS.iter().find(|(starts, _)| fits(starts))?;
        Some(*unit)
    }

    fn seconds_each(&self) -> Option<f64> {
        match self.unit()? {
            Unit::Time(seconds) => Some(seconds),
            Unit::Moves => None,
        }
    }

    /// Whether it is the `30` of `1:30`.
    fn is_sixtieths(&self) -> bool {
        self.before == ":" && self.digits.len() == 2 && self.value < 60.0
    }
}

fn figures(text: &str) -> Option<Vec<Figure<'_>>> {
    let first_digit = |text: &str| text.find(|c: char| c.is_ascii_digit());
    let (mut before, mut rest) = text.split_at(first_digit(text)?);
    let mut figures = Vec::new();
    while !rest.is_empty() {
        let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.');
        let digits = rest[..end.unwrap_or(rest.len())].trim_end_matches('.');
        let (after, next) = {
            let rest = &rest[digits.len()..];
            rest.split_at(first_digit(rest).unwrap_or(rest.len()))
        };
        figures.push(Figure {
            before: before.trim(),
            digits,
            value: digits.parse().ok().filter(|value| *value < 1e8)?,
            after: after.trim(),
        });
        (before, rest) = (after, next);
    }
    Some(figures)
}

impl Written {
    pub fn parse(tag: &str) -> Option<Self> {
        let (initial, increment) = tag.split_once('+').unwrap_or((tag, "0"));
        if let (Ok(initial), Ok(increment)) = (initial.parse::<u16>(), increment.parse::<u16>()) {
            return Some(Self {
                initial: initial.into(),
                unit: None,
                increment: increment.into(),
                moves: None,
            });
        }
        let text = deunicode::deunicode(tag).to_ascii_lowercase();
        let mut figures = figures(&text)?;
        let moves = take_moves(&mut figures);
        let (initial, unit, rest) = initial_time(&figures, moves.is_some())?;
        Some(Self {
            initial,
            unit,
            increment: increment_among(rest),
            moves,
        })
    }

    /// `unit` is the seconds in each of `initial`. None for a clock with no time on it.
    pub fn control(self, unit: f64) -> Option<TimeControl> {
        let [initial, increment] = [self.initial * unit, self.increment]
            .map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
        (initial + increment > Duration::ZERO).then_some(TimeControl { initial, increment })
    }
}

/// Removes the counts of moves, and gives the first period's.
fn take_moves(figures: &mut Vec<Figure>) -> Option<u32> {
    let slashed = match figures[..] {
        // `90'/40` and `90/40` put the time first, and `40/90` the moves.
        [time, moves, ..]
            if moves.before.ends_with('/')
                && moves.seconds_each().is_none()
                && (time.seconds_each().is_some() || time.value >= 60.0 && moves.value == 40.0) =>
        {
            Some(figures.remove(1))
        }
        [moves, _, ..] if moves.after == "/" => Some(figures.remove(0)),
        _ => None,
    };
    let is_count = |figure: &Figure| figure.unit() == Some(Unit::Moves);
    let moves = slashed.or(figures.iter().copied().find(is_count));
    figures.retain(|figure| !is_count(figure));
    moves.map(|moves| moves.value as u32)
}

/// The amount, its unit, and the figures after it.
fn initial_time<'a>(
    figures: &'a [Figure<'a>],
    has_periods: bool,
) -> Option<(f64, Option<f64>, &'a [Figure<'a>])> {
    let (first, rest) = figures.split_first()?;
    let with = |sixtieths: &Figure| first.value * 60.0 + sixtieths.value;
    // No game is of three hours, so `3:00` is minutes; `1:30` is as open as `90`.
    let may_be_hours = first.value < 3.0;
    Some(match rest {
        [minutes, seconds, rest @ ..] if minutes.is_sixtieths() && seconds.is_sixtieths() => {
            (with(minutes) * MINUTE + seconds.value, Some(1.0), rest)
        }
        [part, rest @ ..] if part.is_sixtieths() && (may_be_hours || !has_periods) => {
            (with(part), (!may_be_hours).then_some(1.0), rest)
        }
        // `1h30`
        [minutes, rest @ ..]
            if first.seconds_each() == Some(HOUR)
                && minutes.seconds_each() != Some(1.0)
                && !minutes.before.contains(['+', '/', ',', ';']) =>
        {
            (with(minutes), Some(MINUTE), rest)
        }
        _ => {
            let is_game_in = matches!(first.before, "g" | "g/" | "game/" | "game in");
            let unit = first.seconds_each().or(is_game_in.then_some(MINUTE));
            (first.value, unit, rest)
        }
    })
}

/// A delay is no increment, as it never adds to the clock.
fn increment_among(figures: &[Figure]) -> f64 {
    let period = || {
        let period = figures.iter().take_while(|figure| figure.before != ":");
        period.filter(|figure| !figure.after.contains("delay") && !figure.before.ends_with('d'))
    };
    let in_seconds = period().find(|figure| figure.seconds_each() == Some(1.0));
    let is_added = |figure: &&Figure| {
        figure.unit().is_none()
            && (figure.before.ends_with(['+', '|'])
                || figure.before.ends_with("inc")
                || figure.before.ends_with("inc/"))
    };
    let increment = in_seconds.or_else(|| period().filter(is_added).last());
    increment.map_or(0.0, |figure| figure.value)
}
