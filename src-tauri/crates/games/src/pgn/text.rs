//! Decoding text piece by piece, since files that were joined together mix encodings.

use std::borrow::Cow;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

/// UTF-8 where the bytes allow it, and otherwise the Windows code page that they look like.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // No word in a Western language has four accented letters in a row.
    let cyrillic = bytes.windows(4).any(|run| run.iter().all(|&b| b >= 0xc0));
    let encoding = if cyrillic { WINDOWS_1251 } else { WINDOWS_1252 };
    encoding.decode_without_bom_handling(bytes).0
}

/// The character that `bytes` start with, and its length in bytes.
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let head = &bytes[..bytes.len().min(4)];
    match head.utf8_chunks().next()?.valid().chars().next() {
        Some(c) => Some((c, c.len_utf8())),
        None => Some((decode(&head[..1]).chars().next()?, 1)),
    }
}

/// White space, byte-order marks and the invisible characters that web pages leave in text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

/// The length of the first line, without its ending.
pub fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}
