//! Splitting a written name into a surname and given names.

use std::{borrow::Cow, collections::HashMap, ops::RangeInclusive};

use super::written::is_title;

/// macOS writes an accent as a character of its own, after its letter.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';
/// Words at the head of a surname, which some federations' lists put after the given names.
const PARTICLES: [&str; 27] = [
    "van", "von", "vom", "zu", "zur", "der", "den", "de", "het", "ten", "ter", "te", "in", "op",
    "da", "das", "do", "dos", "di", "du", "del", "della", "la", "las", "le", "el", "al",
];
/// Without its full stop, "Ing" or "Mag" may be a given name.
const DEGREES: [&str; 12] = [
    "dr", "dr.", "prof", "prof.", "dipl.", "ing.", "mag.", "med.", "mr.", "mrs.", "rev.", "sir",
];
const GENERATIONS: [(Generation, [&str; 6]); 2] = [
    (
        Generation::Senior,
        ["sr", "sr.", "snr", "snr.", "sen.", "senior"],
    ),
    (
        Generation::Junior,
        ["jr", "jr.", "jnr", "jnr.", "jun.", "junior"],
    ),
];

/// A name in lower-case ASCII. A username or a team is all surname.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Name {
    surname: String,
    given: Vec<Given>,
    generation: Option<Generation>,
    /// Written without a comma or an initial, so that either end may be the surname.
    pub(super) order_unknown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Given {
    letters: String,
    shortened: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Generation {
    Senior,
    Junior,
}

/// Only names of one family can be the same person: a surname and a first initial.
pub(super) type Family = (String, Option<char>);

impl Given {
    fn new(word: &str, cut_short: bool) -> Self {
        let letters: String = word.chars().filter(char::is_ascii_alphabetic).collect();
        Self {
            shortened: letters.len() == 1 || word.ends_with('.') || cut_short && letters.len() <= 3,
            letters: letters.to_ascii_lowercase(),
        }
    }

    fn may_stand_for(&self, other: &Self) -> bool {
        self.letters == other.letters || self.shortened && other.letters.starts_with(&self.letters)
    }
}

fn words(text: &str, cut_short: bool) -> Vec<Given> {
    text.split_inclusive([' ', '.', ',', '-'])
        .map(|word| Given::new(word, cut_short))
        .filter(|word| !word.letters.is_empty())
        .collect()
}

fn joined(words: &[Given]) -> String {
    words.iter().map(|word| word.letters.as_str()).collect()
}

/// Takes out "Dr." and "Jr", unless a surname or the only given name would go: "Popadic,Dr" is a
/// Dragan.
fn without_additions(written: &str) -> (String, Option<Generation>) {
    let pieces: Vec<_> = written.split_inclusive([' ', '.', ',', '-']).collect();
    let has_letters = |piece: &&str| piece.contains(char::is_alphabetic);
    let comma = pieces.iter().position(|piece| piece.ends_with(','));
    let (surname, given) = pieces.split_at(comma.map_or(0, |at| at + 1));
    let (mut rest, mut generation) = (String::new(), None);
    for (part, least) in [(surname, 1), (given, if comma.is_some() { 1 } else { 2 })] {
        let mut spare = part
            .iter()
            .copied()
            .filter(has_letters)
            .count()
            .saturating_sub(least);
        for piece in part {
            let word = piece.trim_end_matches([' ', ',', '-']);
            let is_among = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
            // At the start, "Sr." is a señor and "Junior" a given name.
            let marked = GENERATIONS
                .iter()
                .find(|(_, words)| is_among(words) && !rest.is_empty());
            if spare > 0 && (marked.is_some() || is_among(&DEGREES) || is_title(word)) {
                generation = generation.or(marked.map(|&(generation, _)| generation));
                rest += &piece[word.len()..];
                spare -= 1;
            } else {
                rest += piece;
            }
        }
    }
    (rest, generation)
}

impl Name {
    pub(super) fn parse(written: &str) -> Self {
        let personal =
            |c: char| c.is_alphabetic() || " ,.-'’\u{a0}".contains(c) || ACCENTS.contains(&c);
        let person = (written.contains([' ', ',', '\u{a0}']) && written.chars().all(personal))
            .then(|| {
                let (rest, generation) = without_additions(&deunicode::deunicode(written));
                Self::parse_person(&rest).map(|name| Self { generation, ..name })
            });
        person.flatten().unwrap_or_else(|| Self {
            surname: written.to_lowercase(),
            given: Vec::new(),
            generation: None,
            order_unknown: false,
        })
    }

    fn parse_person(written: &str) -> Option<Self> {
        if let Some((surname, given)) = written.split_once(',') {
            // Tournament bulletins write "Karpov,Ana" with no space, and cut given names short.
            let given = words(given, !given.starts_with(' '));
            return Self::new(&words(surname, false), &given, false);
        }
        let words = words(written, false);
        let first_initial = words.iter().position(|word| word.shortened);
        match (first_initial, words.iter().rposition(|word| word.shortened)) {
            (Some(first), Some(last)) if last + 1 == words.len() => {
                Self::new(&words[..first], &words[first..], false)
            }
            (_, Some(last)) => Self::new(&words[last + 1..], &words[..=last], false),
            _ => {
                let (given, surname) = words.split_at(words.len().checked_sub(1)?);
                Self::new(surname, given, true)
            }
        }
    }

    fn new(surname: &[Given], given: &[Given], order_unknown: bool) -> Option<Self> {
        (!surname.is_empty()).then(|| Self {
            surname: joined(surname),
            given: given.to_vec(),
            generation: None,
            order_unknown,
        })
    }

    /// Every way to take some words at one end as the surname: "Loek van Wely", "Ding Liren".
    pub(super) fn readings(&self) -> Vec<Self> {
        if !self.order_unknown || self.given.is_empty() {
            return [self.clone()]
                .into_iter()
                .chain(self.with_particles())
                .collect();
        }
        let mut words = self.given.clone();
        words.push(Given::new(&self.surname, false));
        let splits = (1..words.len().min(6)).map(|at| words.split_at(at));
        splits
            .flat_map(|(front, back)| [Self::new(back, front, true), Self::new(front, back, true)])
            .flatten()
            .map(|name| Self {
                generation: self.generation,
                ..name
            })
            .collect()
    }

    /// "Velde, Joris van der" as "Van der Velde, Joris". It is only another reading, as the "Van"
    /// of "Nguyen, Thai Van" is a given name.
    pub(super) fn with_particles(&self) -> Option<Self> {
        let is_particle = |word: &Given| PARTICLES.contains(&word.letters.as_str());
        // The "t" of "van 't Hof" is one only after another.
        let starts_here = |&at: &usize| {
            is_particle(&self.given[at])
                && self.given[at..]
                    .iter()
                    .all(|word| is_particle(word) || word.letters == "t")
        };
        let (given, particles) = self
            .given
            .split_at((1..self.given.len()).find(starts_here)?);
        Some(Self {
            surname: joined(particles) + &self.surname,
            given: given.to_vec(),
            ..*self
        })
    }

    pub(super) fn family(&self) -> Family {
        let initial = self.given.first().and_then(|w| w.letters.chars().next());
        (self.surname.clone(), initial)
    }

    pub(super) fn surname(&self) -> &str {
        &self.surname
    }

    pub(super) fn has_given_name(&self) -> bool {
        !self.given.is_empty()
    }

    /// How much of the given names is spelt out.
    pub(super) fn fullness(&self) -> usize {
        let letters: usize = self.given.iter().map(|word| word.letters.len()).sum();
        letters + usize::from(self.generation.is_some())
    }

    pub(super) fn is_other_generation(&self, other: &Self) -> bool {
        (self.generation.zip(other.generation)).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// Whether two names of one family could belong to the same person.
    pub(super) fn fits(&self, other: &Self) -> bool {
        let mut pairs = self.given.iter().zip(&other.given);
        !self.is_other_generation(other)
            && (pairs.all(|(a, b)| a.may_stand_for(b) || b.may_stand_for(a))
                || joined(&self.given) == joined(&other.given))
    }
}

/// The words of a text in lower-case ASCII. An underscore is part of a word, as in usernames.
pub fn plain_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !(c.is_alphanumeric() || c == '_' || ACCENTS.contains(&c)))
        .map(|word| {
            let mut plain = deunicode::deunicode(word);
            plain.retain(|c| c.is_ascii_alphanumeric() || c == '_');
            plain.make_ascii_lowercase();
            plain
        })
        .filter(|word| !word.is_empty())
}

/// A name's words, with its umlauts written both ways.
pub(super) fn searchable(name: &str) -> impl Iterator<Item = String> {
    let spelt: Vec<_> = match name.is_ascii() {
        true => Vec::new(),
        false => plain_words(&spelt_out(name)).collect(),
    };
    plain_words(name).chain(spelt)
}

/// Initials do not count. Every game asks this, so names in ASCII are not copied.
pub(super) fn share_a_word(one: &str, other: &str) -> bool {
    fn words(name: &str) -> impl Iterator<Item = &[u8]> {
        let words = name.as_bytes().split(|c| !c.is_ascii_alphanumeric());
        words.filter(|word| word.len() > 1)
    }
    let [one, other] = [one, other].map(|name| match name.is_ascii() {
        true => Cow::from(name),
        false => Vec::from_iter(searchable(name)).join(" ").into(),
    });
    words(&one).any(|word| words(&other).any(|other| other.eq_ignore_ascii_case(word)))
}

/// A text as those type it who lack its umlauts: "Mueller" for "Müller".
pub fn spelt_out(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut spelt = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            'ä' | 'Ä' => spelt.push_str("ae"),
            'ö' | 'Ö' | 'ø' | 'Ø' => spelt.push_str("oe"),
            'ü' | 'Ü' => spelt.push_str("ue"),
            'å' | 'Å' => spelt.push_str("aa"),
            '\u{308}' => spelt.push('e'),
            '\u{30a}' => spelt.push('a'),
            _ => spelt.push(c),
        }
    }
    spelt.into()
}

/// Words that some name shows to stand for an umlaut. Without that, "Yue" is not "Yu".
#[derive(Clone, Debug, Default)]
pub(super) struct Umlauts(HashMap<String, String>);

impl Umlauts {
    pub fn learn(&mut self, name: &str) {
        if !name.is_ascii() {
            let spelt = spelt_out(name);
            let pairs = plain_words(&spelt).zip(plain_words(name));
            self.0.extend(pairs.filter(|(long, short)| long != short));
        }
    }

    pub fn parse(&self, written: &str) -> Name {
        if self.0.is_empty() || !written.contains([' ', ',']) {
            return Name::parse(written);
        }
        let mut folded = String::with_capacity(written.len());
        for piece in written.split_inclusive([' ', ',', '.', '-']) {
            let word = piece.trim_end_matches([' ', ',', '.', '-']);
            folded += self
                .0
                .get(&word.to_lowercase())
                .map_or(word, String::as_str);
            folded += &piece[word.len()..];
        }
        Name::parse(&folded)
    }
}
