//! A name without the title, rating or federation that was attached to it.

use crate::RATINGS;

const TITLES: [&str; 7] = ["GM", "WGM", "WIM", "WFM", "WCM", "WNM", "BOT"];
/// These are also someone's initials, as in "CM Smith".
const TITLES_OR_INITIALS: [&str; 4] = ["IM", "FM", "CM", "NM"];
const HONORIFICS: [&str; 3] = ["Dr", "Dr.", "Prof."];

pub(crate) struct Written<'a> {
    pub name: &'a str,
    pub rating: Option<u16>,
}

impl<'a> Written<'a> {
    pub fn of(tag: &'a str) -> Self {
        let mut written = Self {
            name: tag.trim(),
            rating: None,
        };
        while written.name.contains([' ', '(', '['])
            && let Some(rest) = (written.without_brackets())
                .or_else(|| written.without_last_word())
                .or_else(|| written.without_first_word())
        {
            written.name = rest;
        }
        written
    }

    /// "Lund, Maria (2240)", "(WIM)", "[SWE]" or "(WIM, 2240)".
    fn without_brackets(&mut self) -> Option<&'a str> {
        let (rest, inside) = self
            .name
            .strip_suffix([')', ']'])?
            .rsplit_once(['(', '['])?;
        let rest = trimmed(rest)?;
        let mut rating = None;
        for word in inside
            .split([' ', ',', '/'])
            .filter(|word| !word.is_empty())
        {
            let is_federation = word.len() == 3 && word.bytes().all(|c| c.is_ascii_uppercase());
            match word.trim_end_matches('?').parse() {
                Ok(number) if RATINGS.contains(&number) => rating = Some(number),
                _ if is_federation || is_title(word) || word.eq_ignore_ascii_case("Elo") => {}
                _ => return None,
            }
        }
        self.rating = self.rating.or(rating);
        Some(rest)
    }

    /// Only after a whole name: "Player 1500" and "Smith, CM" are left as they are.
    fn without_last_word(&mut self) -> Option<&'a str> {
        let (rest, word) = self.name.rsplit_once(' ')?;
        let rest = trimmed(rest).filter(|rest| rest.contains([' ', ',']))?;
        match word.parse() {
            Ok(rating @ 1000..3000) => self.rating = self.rating.or(Some(rating)),
            _ if is_title(word) => {}
            _ => return None,
        }
        Some(rest)
    }

    fn without_first_word(&self) -> Option<&'a str> {
        let (word, rest) = self.name.split_once(' ')?;
        let rest = trimmed(rest)?;
        let is_lone_surname = self.rating.is_none() && rest.chars().skip(1).all(char::is_lowercase);
        (TITLES.contains(&word) || is_title(word) && !is_lone_surname).then_some(rest)
    }
}

pub(super) fn is_title(word: &str) -> bool {
    TITLES.contains(&word) || TITLES_OR_INITIALS.contains(&word) || HONORIFICS.contains(&word)
}

fn trimmed(text: &str) -> Option<&str> {
    Some(text.trim_matches([' ', ','])).filter(|text| !text.is_empty())
}
