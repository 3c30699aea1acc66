//! Date tags in the one form that PGN allows, `2024.03.09`. What that form cannot say is kept in a
//! second tag, from which it comes back on import.

use copychess_chess::Tags;

use super::{GameDate, readings_of, written};

/// After the name of the tag whose first spelling it holds.
const AS_WRITTEN: &str = "AsWritten";

/// Rewrites every date. Of one with two readings, only what both say is given.
pub fn standardise(tags: &mut Tags) {
    let mut changes = Vec::new();
    for (name, value) in tags.iter() {
        if !is_date_tag(name) || is_standard(value) {
            continue;
        }
        let date = GameDate::common_to(readings_of(tags, name));
        changes.push((name.to_owned(), in_pgn(date)));
        let parts = date.map_or(0, |date| 1 + date.month.iter().chain(&date.day).count());
        let words = value.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| word.contains(|c| c != '0'));
        let is_whole = date.is_some_and(|date| written::readings(value) == [date]);
        if words.count() > if is_whole { parts } else { 0 } {
            changes.push((format!("{name}{AS_WRITTEN}"), value.to_owned()));
        }
    }
    for (name, value) in changes {
        tags.set(name, value);
    }
}

/// Undoes [`standardise`] for each date that nobody has changed since.
pub fn restore(tags: &mut Tags) {
    let kept = tags.iter().filter_map(|(name, value)| {
        let name = name.strip_suffix(AS_WRITTEN)?;
        is_date_tag(name).then(|| (name.to_owned(), value.to_owned()))
    });
    for (name, written) in Vec::from_iter(kept) {
        let mut restored = tags.clone();
        restored.set(&name, written);
        let standard = in_pgn(GameDate::common_to(readings_of(&restored, &name)));
        if tags.get(&name) == Some(&standard) {
            restored.remove(&format!("{name}{AS_WRITTEN}"));
            *tags = restored;
        }
    }
}

fn is_date_tag(name: &str) -> bool {
    name.ends_with("Date") || name.eq_ignore_ascii_case("Date")
}

fn is_standard(tag: &str) -> bool {
    let is_part = |part: &str, length, most| {
        part.len() == length
            && part.bytes().all(|c| c.is_ascii_digit() || c == b'?')
            && (part.contains('?') || part.parse().is_ok_and(|n: u16| (1..=most).contains(&n)))
    };
    let [year, month, day] = Vec::from_iter(tag.split('.'))[..] else {
        return false;
    };
    is_part(year, 4, 9999)
        && is_part(month, 2, 12)
        && is_part(day, 2, 31)
        && (tag.contains('?') || written::readings(tag).iter().any(|date| date.day.is_some()))
}

fn in_pgn(date: Option<GameDate>) -> String {
    let Some(date) = date else {
        return "????.??.??".into();
    };
    let [month, day] =
        [date.month, date.day].map(|part| part.map_or("??".into(), |part| format!("{part:02}")));
    format!("{}.{month}.{day}", date.year)
}
