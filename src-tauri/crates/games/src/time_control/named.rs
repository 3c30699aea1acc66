//! The speed that an event's name gives: `Titled Tuesday`, `Schnellschach`, `Match g/25`.

use super::{
    Speed,
    written::{MINUTE, Written},
};

/// In lower-case ASCII. A space stands for the edge of a word; the rest may be part of a compound.
const WORDS: [(Speed, &[&str]); 6] = [
    (Speed::UltraBullet, &["ultrabullet"]),
    (Speed::Bullet, &["bullet "]),
    (
        Speed::Blitz,
        &[
            "blitz",
            " titled tue",
            " titled arena",
            " speed ",
            " speedchess",
            " armageddon",
            " lightning ",
            " relampago",
            " lampo ",
            "snelschaak",
            " blits",
            " blesk",
            " blyskawiczn",
            "lynsjakk",
            "lynskak",
            " blixt",
        ],
    ),
    (
        Speed::Rapid,
        &[
            "rapid",
            " rpd ",
            "schnellschach",
            "schnellturnier",
            " quickplay",
            " quick ",
            " allegro ",
            " active ",
            " activo ",
            " aktivschach",
            " semilampo",
            " bystry",
            " szybki",
            " hurtigs",
            " snabbschack",
        ],
    ),
    (Speed::Classical, &[" classical "]),
    (
        Speed::Correspondence,
        &[
            " corr ",
            " correspondence ",
            " iccf ",
            "fernschach",
            " daily chess ",
        ],
    ),
];
/// Towns and clubs.
const NO_SPEEDS: [&str; 5] = [
    "grand rapids",
    "cedar rapids",
    "rapid city",
    " sk rapid ",
    " rapid wien ",
];

/// A clock in the name counts first, and then the first word for a speed.
pub fn speed_in(name: &str) -> Option<Speed> {
    let name = deunicode::deunicode(name).to_ascii_lowercase();
    name.split([' ', '(', ')'])
        .find_map(speed_of_clock)
        .or_else(|| {
            let mut words = format!(
                " {} ",
                name.replace(|c: char| !c.is_ascii_alphabetic(), " ")
            );
            for place in NO_SPEEDS {
                if words.contains(place) {
                    words = words.replace(place, " ");
                }
            }
            let first = |&(speed, names): &(Speed, &[&str])| {
                Some((
                    names.iter().filter_map(|name| words.find(name)).min()?,
                    speed,
                ))
            };
            WORDS.iter().filter_map(first).min().map(|(_, speed)| speed)
        })
}

/// `g/25+10`, `5'`, `10min` or `3m+1s`. A bare `3+4` may as well be two rounds.
fn speed_of_clock(word: &str) -> Option<Speed> {
    let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_minutes = matches!(word.len() - unit.len(), 1 | 2)
        && (["'", "min"].contains(&unit)
            || ["'+", "m+", "min+"].iter().any(|it| unit.starts_with(it)));
    let written = Written::parse(Some(word).filter(|_| is_minutes || word.starts_with("g/"))?)?;
    let control = written.control(written.unit.unwrap_or(MINUTE))?;
    Some(control.over_the_board_speed())
}
