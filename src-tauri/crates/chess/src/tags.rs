//! A game's tag pairs.

/// The longest name or value.
pub const MAX_TAG_BYTES: usize = 4096;

/// Tag pairs in the order that they were set. Names are matched in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn with_capacity(count: usize) -> Self {
        Self(Vec::with_capacity(count))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter()
            .find_map(|(key, value)| same_name(key, name).then_some(value))
    }

    /// Sets a tag, keeping only what PGN can hold: a name of letters, digits and underscores,
    /// and a value of one line.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let mut name = name.into();
        name.retain(|c| c.is_ascii_alphanumeric() || c == '_');
        name.truncate(MAX_TAG_BYTES);
        if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return;
        }
        let value = one_line(value.into());
        match self.position(&name) {
            Some(index) => self.0[index].1 = value,
            None => self.0.push((name, value)),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value, unless it is one of PGN's ways to say "unknown".
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !matches!(*value, "" | "?"))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.iter().position(|(key, _)| same_name(key, name))
    }
}

#[inline]
fn same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.eq_ignore_ascii_case(b)
}

/// White space, byte-order marks and the invisible characters that web pages leave in text.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

fn one_line(mut value: String) -> String {
    let breaks_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if !value.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        value = value.replace(breaks_line, " ");
    }
    value.truncate(value.floor_char_boundary(MAX_TAG_BYTES));
    match value.trim_matches(is_blank) {
        trimmed if trimmed.len() < value.len() => trimmed.to_owned(),
        _ => value,
    }
}
