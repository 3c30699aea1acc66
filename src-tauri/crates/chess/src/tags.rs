//! A game's tag pairs.

use std::{borrow::Cow, fmt, ops::Range};

/// The longest name or value.
pub const MAX_TAG_BYTES: usize = 4096;

/// Tag pairs in the order that they were set. Names are matched in any case.
#[derive(Clone, Default)]
pub struct Tags {
    /// Every name and value, in one piece to spare reading two allocations for each tag.
    text: String,
    pairs: Vec<[Range<u32>; 2]>,
}

impl Tags {
    /// With room for so many tags, and so many bytes of names and values.
    pub fn with_capacity(count: usize, bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            pairs: Vec::with_capacity(count),
        }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.at(&self.pairs[self.position(name)?][1]))
    }

    /// Sets a tag, keeping only what PGN can hold: a name of letters, digits and underscores,
    /// and a value of one line.
    pub fn set(&mut self, name: impl AsRef<str>, value: impl AsRef<str>) {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let mut name = Cow::from(name.as_ref());
        if !name.bytes().all(|byte| is_allowed(byte.into())) {
            name.to_mut().retain(is_allowed);
        }
        let name = &name[..name.len().min(MAX_TAG_BYTES)];
        if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return;
        }
        let value = one_line(value.as_ref());
        let value = value[..value.floor_char_boundary(MAX_TAG_BYTES)].trim_matches(is_blank);
        let value = self.append(value);
        match self.position(name) {
            Some(index) => self.pairs[index][1] = value,
            None => {
                let name = self.append(name);
                self.pairs.push([name, value]);
            }
        }
    }

    #[inline]
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let [_, value] = self.pairs.remove(self.position(name)?);
        Some(self.at(&value).to_owned())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.pairs.iter()).map(|[name, value]| (self.at(name), self.at(value)))
    }

    /// The value, unless it is one of PGN's ways to say "unknown".
    #[inline]
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !matches!(*value, "" | "?"))
    }

    #[inline]
    fn position(&self, name: &str) -> Option<usize> {
        self.pairs.iter().position(|[Range { start, end }, _]| {
            (end - start) as usize == name.len()
                && self.text.as_bytes()[*start as usize..*end as usize]
                    .eq_ignore_ascii_case(name.as_bytes())
        })
    }

    #[inline]
    fn at(&self, place: &Range<u32>) -> &str {
        &self.text[place.start as usize..place.end as usize]
    }

    #[inline]
    fn append(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start..self.text.len() as u32
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// White space, byte-order marks and the invisible characters that web pages leave in text.
#[inline]
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

#[inline]
fn one_line(value: &str) -> Cow<'_, str> {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    match value.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        true => value.into(),
        false => value.replace(breaks_line, " ").into(),
    }
}
