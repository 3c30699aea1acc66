//! Names that people type, and file names made from them.

use crate::{Error, Result};

pub(crate) const LONGEST_NAME: usize = 60;

/// The name on one line, without stray spaces.
pub(crate) fn tidy_name(name: &str) -> Result<String> {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    match name.chars().count() {
        0 => Err(Error::invalid("Type a name.")),
        1..=LONGEST_NAME => Ok(name),
        _ => Err(Error::invalid(format!(
            "A name can have {LONGEST_NAME} characters at most."
        ))),
    }
}

/// A file name that every system takes as one plain name, whatever `title` holds.
pub fn safe_file_name(title: &str, extension: &str) -> String {
    let words = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    // The prefix also keeps clear of the names that Windows reserves, such as CON.
    let stem = ["copychess"]
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join("-");
    format!(
        "{}.{extension}",
        stem.chars().take(LONGEST_NAME).collect::<String>()
    )
}
