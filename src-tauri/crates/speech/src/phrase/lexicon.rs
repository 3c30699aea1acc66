//! The words of a game, and the ways in which people say them and dictation spells them.

use std::{collections::BTreeMap, sync::LazyLock};

pub type Word = &'static str;

pub const FILES: [Word; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// Plain words, and their other spellings. The words of the grammar also spell themselves.
const SPELLINGS: &[(&str, &str)] = &[
    ("a", "alpha alfa anna ana ay"),
    ("b", "bravo bella bela be bee"),
    ("c", "charlie charley cesar caesar ceasar see sea"),
    ("d", "delta david dee"),
    ("e", "echo eco eva ee"),
    ("f", "foxtrot fox felix eff"),
    ("", "trot trott"),
    ("g", "golf gulf gustav gustaf gustave gee"),
    ("h", "hotel hector hektor aitch age"),
    ("1", "one won"),
    ("2", "two"),
    ("3", "three"),
    ("4", "four for"),
    ("5", "five"),
    ("6", "six"),
    ("7", "seven"),
    ("8", "eight ate"),
    ("b 4", "before"),
    ("pawn", "pawns pon pond porn"),
    ("knight", "knights night nights nite"),
    ("bishop", "bishops"),
    ("rook", "rooks rock ruck brook brooke"),
    ("queen", "queens"),
    ("king", "kings"),
    ("to", "too"),
    ("takes", "take captures x"),
    ("castle", "castles castling"),
    ("king side", "kingside"),
    ("queen side", "queenside"),
    ("promotes", "promote promoting equals"),
    ("check mate", "checkmate"),
    ("takes back", "takeback undo"),
    ("yes", "yeah yep"),
    ("no", "nope cancel"),
    ("what is", "whats"),
    ("where is", "wheres"),
    ("their", "there his her your"),
    ("white", "whites"),
    ("black", "blacks"),
    ("opponent", "opponents"),
    ("clock", "clocks"),
    ("moves", "move"),
];

static LEXICON: LazyLock<BTreeMap<String, Vec<Word>>> = LazyLock::new(|| {
    // "ad" is how a recogniser writes the start of "rook a d1".
    let pairs = FILES
        .into_iter()
        .flat_map(|from| FILES.map(|to| (format!("{from}{to}"), vec![from, to])));
    let plain = super::grammar::words().map(|word| (word.to_owned(), vec![word]));
    let others = SPELLINGS.iter().flat_map(|(words, spellings)| {
        spellings
            .split(' ')
            .map(|spelling| (spelling.to_owned(), words.split_whitespace().collect()))
    });
    pairs.chain(plain).chain(others).collect()
});

/// Splits text in lower case into its runs of letters and its single digits.
pub fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let letters = text
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(text.len());
        let (run, rest) = text.split_at(letters.max(text.chars().next()?.len_utf8()));
        text = rest;
        Some(run)
    })
}

pub fn look_up(run: &str) -> Option<&'static [Word]> {
    LEXICON.get(run).map(Vec::as_slice)
}

/// None if any word is unknown.
pub fn words_in(text: &str) -> Option<Vec<Word>> {
    Some(
        runs(text)
            .map(look_up)
            .collect::<Option<Vec<_>>>()?
            .concat(),
    )
}

/// What an unfinished word can become.
pub fn completions(start: &str) -> impl Iterator<Item = &'static [Word]> {
    let later = LEXICON.range(start.to_owned()..);
    later
        .take_while(move |(spelling, _)| spelling.starts_with(start))
        .map(|(_, words)| &words[..])
}

pub fn is_within_a_word(run: &str) -> bool {
    LEXICON.keys().any(|spelling| spelling.contains(run))
}
