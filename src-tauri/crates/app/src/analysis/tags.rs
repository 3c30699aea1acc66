//! Checking the tags that the owner has typed.

use copychess_chess::{MAX_TAG_BYTES, Tags};
use copychess_games::{GameDate, RATINGS};
use shakmaty::Outcome;

use crate::{Error, Result};

const MAX_TAGS: usize = 200;
/// Written from the game itself.
const DERIVED: [&str; 3] = ["FEN", "SetUp", "Variant"];

/// Values that are as they were are not checked, as a file may hold anything.
pub(super) fn set(tags: &mut Tags, changes: &[(String, String)]) -> Result<()> {
    for (name, value) in changes {
        let (name, value) = (name.trim(), value.trim());
        if tags.get(name).unwrap_or_default() == value {
            continue;
        }
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("Date") {
            // These would overrule it.
            tags.remove("UTCDate");
            tags.remove("UTCTime");
        }
        let refuse = |why: String| Err(Error::invalid(format!("{name}: {why}.")));
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let (lowest, highest) = RATINGS.into_inner();
        match value {
            "" => drop(tags.remove(name)),
            _ if !is_name => {
                return refuse("a tag's name is one word, of letters and digits".into());
            }
            _ if DERIVED.into_iter().any(is) => {
                return refuse("this tag is written from the game itself".into());
            }
            _ if value.len() > MAX_TAG_BYTES => {
                return refuse(format!("a tag holds {MAX_TAG_BYTES} bytes at most"));
            }
            _ if is("Result") && value.parse::<Outcome>().is_err() => {
                return refuse("write 1-0, 0-1, 1/2-1/2 or *".into());
            }
            _ if (is("WhiteElo") || is("BlackElo"))
                && !value.parse().is_ok_and(|rating| RATINGS.contains(&rating)) =>
            {
                return refuse(format!("a rating is a number from {lowest} to {highest}"));
            }
            _ if is("Date") => match value.trim_end_matches(['?', '.']).parse::<GameDate>() {
                Ok(GameDate {
                    year, month, day, ..
                }) => {
                    let [month, day] = [month, day]
                        .map(|part| part.map_or("??".into(), |part| format!("{part:02}")));
                    tags.set(name, format!("{year}.{month}.{day}"));
                }
                Err(error) => return refuse(error.to_string()),
            },
            _ => tags.set(name, value),
        }
    }
    if tags.iter().count() > MAX_TAGS {
        return Err(Error::invalid(format!(
            "A game has {MAX_TAGS} tags at most."
        )));
    }
    Ok(())
}
