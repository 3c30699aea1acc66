//! The days that a date tag can mean, however it is written.

use super::GameDate;

/// How each month's name begins, without accents: in English, German, Dutch, French, Spanish,
/// Italian, Portuguese and Russian.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene", "gen", "ianv"],
    &["feb", "fev"],
    &["mar", "maa", "mrt", "mrz"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mei", "mag"],
    &["jun", "juin", "giu", "iiun"],
    &["jul", "juil", "lug", "iiul"],
    &["aug", "aou", "ago", "avg"],
    &["sep", "set", "sen"],
    &["oct", "okt", "ott", "out"],
    &["nov", "noia"],
    &["dec", "dez", "dic", "dek"],
];

/// Years of two digits from this one on are of the last century.
const OLDEST_SHORT_YEAR: u16 = 40;

/// None if the tag is no date, and several for one such as `01/02/2024`.
pub fn readings(tag: &str) -> Vec<GameDate> {
    if let [_, _, _, _, b'.', _, _, b'.', _, _] = tag.as_bytes() {
        let date = GameDate::from_parts(&tag[..4], Some(&tag[5..7]), Some(&tag[8..]));
        return Vec::from_iter(date);
    }
    let text = deunicode::deunicode(tag).to_ascii_lowercase();
    let numbers = numbers_in(&text);
    let mut found = match month_named(&text) {
        Some(month) => around_month(&month.to_string(), &numbers),
        None => in_figures(&numbers, text.contains('.')),
    };
    // A reading that is a whole date beats one that is not.
    if found.iter().any(|date| date.day.is_some()) {
        found.retain(|date| date.day.is_some());
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// The runs of digits or of question marks, without those of a time of day.
fn numbers_in(text: &str) -> Vec<&str> {
    let words = text.split([' ', 't', ',']);
    let words = words.filter(|word| !word.contains(':') && !word.starts_with('+'));
    words
        .flat_map(|word| word.split(|c: char| !c.is_ascii_digit() && c != '?'))
        .filter(|number| !number.is_empty())
        .collect()
}

/// The last name is the month's, as a weekday such as "mardi" comes first.
fn month_named(text: &str) -> Option<usize> {
    let mut words = text.rsplit(|c: char| !c.is_ascii_alphabetic());
    words.find_map(|word| {
        let fits = |starts: &&[&str]| starts.iter().any(|start| word.starts_with(start));
        Some(MONTHS.iter().position(fits)? + 1)
    })
}

fn around_month(month: &str, numbers: &[&str]) -> Vec<GameDate> {
    Vec::from_iter(match *numbers {
        [year] if year.len() == 4 => GameDate::from_parts(year, Some(month), None),
        [year, day, ..] if year.len() == 4 => date(year, month, day),
        [day, year, ..] => date(year, month, day),
        _ => None,
    })
}

/// Nobody who writes dates with dots puts the month first.
fn in_figures(numbers: &[&str], dotted: bool) -> Vec<GameDate> {
    let year_last = |a, b, year| {
        let month_first = date(year, a, b).filter(|date| !dotted || date.day > Some(12));
        [date(year, b, a), month_first].into_iter().flatten()
    };
    match *numbers {
        [all, ..] if all.len() == 8 => {
            let year_first = date(&all[..4], &all[4..6], &all[6..]);
            let all = year_last(&all[..2], &all[2..4], &all[4..]).chain(year_first);
            all.filter(|date| (1500..2100).contains(&date.year))
                .collect()
        }
        [year, ..] if year.len() == 4 => {
            let [month, day] = [1, 2].map(|at| numbers.get(at).copied());
            Vec::from_iter(GameDate::from_parts(year, month, day))
        }
        [month, year] if year.len() == 4 => {
            Vec::from_iter(GameDate::from_parts(year, Some(month), None))
        }
        [a, b, year, ..] if year.len() == 4 => year_last(a, b, year).collect(),
        [a, b, c, ..] => year_last(a, b, c).chain(date(a, b, c)).collect(),
        _ => Vec::new(),
    }
}

fn date(year: &str, month: &str, day: &str) -> Option<GameDate> {
    let year = match (year.len(), year.parse::<u16>().ok()?) {
        (2, short @ OLDEST_SHORT_YEAR..) => 1900 + short,
        (2, short) => 2000 + short,
        (_, year) => year,
    };
    GameDate::from_parts(&year.to_string(), Some(month), Some(day))
}
