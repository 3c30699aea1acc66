//! Small questions about UTF-8 text that is held as bytes.

use std::borrow::Cow;

pub use copychess_chess::is_blank;

/// Only a piece that was cut inside a character loses anything.
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    // The strict check is the faster one.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// The character that `bytes` start with, and its length in bytes.
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let head = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    let first = head.valid().chars().next();
    Some(first.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8())))
}

/// The length of the first line, without its ending.
pub fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}
