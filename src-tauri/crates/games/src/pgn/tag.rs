//! Reading one tag pair, with the faults that exporters and people leave in them.

use std::borrow::Cow;

use super::{
    limits::MAX_TAG_BYTES,
    text::{as_text, first_char, line_length},
};

/// Room for a name and a fully escaped value, each of the longest length allowed.
const LONGEST_PAIR: usize = 4 * MAX_TAG_BYTES;

#[derive(Clone, Copy, Debug)]
pub struct RawTag<'a> {
    pub name: &'a [u8],
    value: &'a [u8],
}

impl<'a> RawTag<'a> {
    /// Reads the tag that `text` starts with, and its length, if the `[` does open a tag.
    pub fn read(text: &'a [u8], starts_line: bool) -> Option<(Self, usize)> {
        let text = &text[..text.len().min(LONGEST_PAIR)];
        let in_name = |b: &u8| b.is_ascii_alphanumeric() || b"_+#=:-".contains(b);
        let name_start = skip_spaces(text, 1);
        let name_end = name_start + text[name_start..].iter().take_while(|b| in_name(b)).count();
        let name = &text[name_start..name_end];
        name.first()?;
        let after_name = skip_spaces(text, name_end);
        let (value, length) = match first_char(&text[after_name..])? {
            ('"', _) => {
                let (value, length) = quoted(&text[after_name + 1..]);
                (value, length + 1)
            }
            ('“' | '”' | '„' | '\'', _) => bracketed(&text[after_name..])?,
            _ if starts_line && is_word(name) && after_name > name_end => {
                bracketed(&text[after_name..])?
            }
            _ => return None,
        };
        Some((Self { name, value }, after_name + length))
    }

    pub fn length(&self) -> usize {
        self.name.len() + self.value.len()
    }

    pub fn value(&self) -> Cow<'a, str> {
        let value = as_text(self.value);
        if !value.contains('\\') {
            return value;
        }
        let mut chars = value.chars().peekable();
        let mut unescaped = String::new();
        while let Some(c) = chars.next() {
            let escaped = chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"'));
            unescaped.push(escaped.unwrap_or(c));
        }
        unescaped.into()
    }
}

/// Where the next line that starts with a tag begins.
pub fn next_tag_line(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', text).find(|&at| starts_tag_line(text, at))
}

/// Whether there is a quoted tag at `at`, first on its line.
pub fn starts_tag_line(text: &[u8], at: usize) -> bool {
    let before = &text[..at];
    let before = before.strip_suffix("\u{feff}".as_bytes()).unwrap_or(before);
    matches!(before.last(), Some(b'\n' | b'\r')) && RawTag::read(&text[at..], false).is_some()
}

fn is_word(name: &[u8]) -> bool {
    name.len() >= 3 && name.iter().all(u8::is_ascii_alphabetic)
}

fn skip_spaces(text: &[u8], from: usize) -> usize {
    let is_space = |c: char| matches!(c, ' ' | '\t' | '\u{a0}');
    let mut at = from;
    while let Some(&byte) = text.get(at) {
        at += match byte {
            b' ' | b'\t' => 1,
            0..0x80 => break,
            _ => match first_char(&text[at..]) {
                Some((c, length)) if is_space(c) => length,
                _ => break,
            },
        };
    }
    at
}

/// The value after an opening quote, and the length up to the end of the tag.
fn quoted(text: &[u8]) -> (&[u8], usize) {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\n' | b'\r' => break,
            b'\\' if matches!(text.get(at + 1), Some(b'\\' | b'"')) => at += 1,
            // Quotes inside a value are often left unescaped: only one before `]` ends it.
            b'"' => {
                let next = skip_spaces(text, at + 1);
                if text.get(next) == Some(&b']') {
                    return (&text[..at], next + 1);
                }
            }
            _ => {}
        }
        at += 1;
    }
    let line = &text[..at];
    if let Some(quote) = memchr::memrchr(b'"', line) {
        return (&line[..quote], at);
    }
    let next_start = text.len() - text[at..].trim_ascii_start().len();
    let next_end = next_start + line_length(&text[next_start..]);
    let next_line = text[next_start..next_end].trim_ascii_end();
    match next_line.strip_suffix(b"\"]") {
        Some(rest) if !rest.contains(&b'"') && !rest.starts_with(b"[") => {
            (&text[..next_start + rest.len()], next_end)
        }
        _ => (line.trim_ascii_end().strip_suffix(b"]").unwrap_or(line), at),
    }
}

/// A value in other quotes or none, which runs to the `]` that ends its line.
fn bracketed(text: &[u8]) -> Option<(&[u8], usize)> {
    let length = line_length(text);
    let mut value = text[..length].trim_ascii_end().strip_suffix(b"]")?;
    let quotes = || ["“", "”", "„", "'", "\""].into_iter().map(str::as_bytes);
    if let Some(inner) = quotes().find_map(|quote| value.strip_prefix(quote)) {
        value = quotes()
            .find_map(|quote| inner.strip_suffix(quote))
            .unwrap_or(inner);
    }
    Some((value, length))
}
