//! The people whom some letters may mean, quickly enough to ask at every key.

use std::cmp::Reverse;

use copychess_games::{Alias, Person, fide_id_in, plain_words, spelt_out};
use rustc_hash::FxHashMap;

use crate::{
    GameId, Library, Player, Result,
    names::NameId,
    sql::{self, Json},
    words::indexed_words,
};

const NAMES: &str = "SELECT id, person, games, name || ' ' || coalesce(nullif(fide_id, 0), '')
                     FROM names WHERE games > 0";
/// Letters that begin very many names are met often enough among so many of the busiest players.
const BUSIEST: usize = 1500;
/// Another spelling of a word is looked for among those that begin with as many of its letters.
const SURE_LETTERS: usize = 3;
/// Jaro and Winkler's likeness, set by hand.
const ALIKE: f64 = 0.87;

/// Its id, its person, its games, and its text with the FIDE id.
type Row = (NameId, NameId, u32, String);

/// How many of some games each name has.
#[derive(Clone, Debug, Default)]
pub struct GameCounts(FxHashMap<NameId, u32>);

impl GameCounts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn begins(typed: &str, word: &str) -> bool {
    word.starts_with(typed)
}

fn is_like(typed: &str, word: &str) -> bool {
    // A name may have only an initial for it.
    begins(typed, word) || word.len() == 1 && begins(word, typed) || is_misspelt(typed, word)
}

fn is_misspelt(typed: &str, word: &str) -> bool {
    let is_long_word = |it: &str| it.len() > 4 && it.bytes().all(|c| c.is_ascii_alphabetic());
    is_long_word(typed) && is_long_word(word) && strsim::jaro_winkler(typed, word) >= ALIKE
}

fn has_all(typed: &[String], (.., text): &Row, fits: fn(&str, &str) -> bool) -> bool {
    let words = indexed_words(text);
    (typed.iter()).all(|typed| words.iter().any(|word| fits(typed, word)))
}

impl Library<'_> {
    pub fn game_counts(self, games: impl IntoIterator<Item = GameId>) -> Result<GameCounts> {
        let mut counts = GameCounts::default();
        for name in self.summaries(games)?.into_iter().flat_map(|it| it.names) {
            *counts.0.entry(name).or_default() += 1;
        }
        counts.0.remove(&0);
        Ok(counts)
    }

    /// For choosing from a list: those whom `text` names, then those with words that begin so, and
    /// failing both, those spelt much like it. Of each, the people with most games `among` come
    /// first, and then those with most in all.
    pub fn find_people(self, text: &str, among: &GameCounts, limit: usize) -> Result<Vec<Person>> {
        let (text, called) = match fide_id_in(text) {
            Some(id) => (id.to_string(), self.player_with_fide_id(id)?),
            None => (Alias::spelling(text).name, self.called(text, true)?),
        };
        let typed = Vec::from_iter(plain_words(&text));
        let mut found = self.names_beginning(&typed, limit)?;
        // FIDE's list writes "Müller" as "Mueller".
        let spelt = Vec::from_iter(plain_words(&spelt_out(&text)));
        if spelt != typed {
            found.extend(self.names_beginning(&spelt, limit)?);
        }
        let mut lately = Vec::from_iter(among.0.iter());
        lately.sort_unstable_by_key(|&(name, games)| (Reverse(games), name));
        let lately = self.names_by_id(lately.into_iter().take(BUSIEST).map(|it| it.0))?;
        found.extend(lately.into_iter().filter(|it| has_all(&typed, it, begins)));
        found.extend(self.names_by_id(&called.0)?);
        if found.is_empty() {
            found = self.names_like(&typed)?;
        }
        found.sort_unstable_by_key(|&(name, person, ..)| (person, name));
        found.dedup();
        let rank = |names: &[Row]| {
            let is_called = names.iter().any(|it| called.0.contains(&it.0));
            let lately: u32 = names.iter().filter_map(|it| among.0.get(&it.0)).sum();
            let games: u32 = names.iter().map(|it| it.2).sum();
            // Whoever types "So" means neither a Sokolov nor a Sofia.
            let is_whole = (names.iter()).any(|it| {
                [&typed, &spelt]
                    .iter()
                    .any(|words| has_all(words, it, |a, b| a == b))
            });
            let is_whole = is_whole && typed.iter().any(|word| word.len() > 1);
            (Reverse((is_called, is_whole, lately, games)), names[0].0)
        };
        let mut ranked = Vec::from_iter(found.chunk_by(|a, b| a.1 == b.1).map(rank));
        ranked.sort_unstable();
        let people = ranked
            .into_iter()
            .take(limit)
            .map(|it| self.person_of(it.1));
        people.filter_map(Result::transpose).collect()
    }

    fn player_with_fide_id(self, id: u32) -> Result<Player> {
        let alias = Alias {
            fide_id: Some(id),
            ..Alias::default()
        };
        let names = self.names_in(self.families_of(&alias)?)?.into_iter();
        let theirs = names.filter(|name| name.alias.is(&alias));
        Ok(Player(theirs.map(|name| name.id).collect()))
    }

    fn names_by_id<'a>(self, ids: impl IntoIterator<Item = &'a NameId>) -> Result<Vec<Row>> {
        let query = format!("{NAMES} AND id IN (SELECT value FROM json_each(?))");
        Ok(sql::rows(self.0, &query, [Json(Vec::from_iter(ids))])?)
    }

    /// `words` are plain, so they hold nothing that FTS5 reads as syntax.
    fn names_with(self, words: &str) -> Result<Vec<Row>> {
        let query = format!("{NAMES} AND id IN (SELECT rowid FROM words(?))");
        Ok(sql::rows(self.0, &query, [words])?)
    }

    /// At least those with whole words as `typed`, and the `enough` busiest whose words begin so.
    fn names_beginning(self, typed: &[String], enough: usize) -> Result<Vec<Row>> {
        let query = format!("{NAMES} ORDER BY games DESC LIMIT {BUSIEST}");
        let mut busiest = sql::rows(self.0, &query, [])?;
        let is_everyone = busiest.len() < BUSIEST;
        busiest.retain(|name| has_all(typed, name, begins));
        // An initial is in too many names to look up.
        let words = typed
            .iter()
            .filter(|word| word.len() > 1 || typed.len() == 1);
        let ending = if busiest.len() < enough { "*" } else { "" };
        let words = Vec::from_iter(words.map(|word| format!("\"{word}\"{ending}")));
        if !is_everyone && !words.is_empty() && (typed[0].len(), ending) != (1, "") {
            let others = self.names_with(&words.join(" "))?.into_iter();
            let is_sure = words.len() == typed.len();
            busiest.extend(others.filter(|name| is_sure || has_all(typed, name, begins)));
        }
        Ok(busiest)
    }

    fn names_like(self, typed: &[String]) -> Result<Vec<Row>> {
        let mut found = Vec::new();
        for word in typed.iter().filter(|word| is_misspelt(word, word)).take(3) {
            let mut names = self.names_with(&format!("\"{}\"*", &word[..SURE_LETTERS]))?;
            let has_it = |name: &Row| has_all(std::slice::from_ref(word), name, is_misspelt);
            names.retain(|name| has_it(name) && has_all(typed, name, is_like));
            found.extend(names);
        }
        Ok(found)
    }
}
