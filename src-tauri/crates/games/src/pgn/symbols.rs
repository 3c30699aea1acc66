//! The ways that results and annotation glyphs are written.

pub use copychess_chess::is_dash;
use copychess_chess::is_move_char;
use shakmaty::{Color, KnownOutcome, Outcome};

/// Words that annotators put among the moves, which say nothing that the moves and result do not.
const ASIDES: [&str; 27] = [
    "e.p.",
    "e.p",
    "ep",
    "ch",
    "check",
    "mate",
    "checkmate",
    "stalemate",
    "white",
    "black",
    "resigns",
    "resigned",
    "and",
    "wins",
    "won",
    "agreed",
    "game",
    "by",
    "on",
    "time",
    "agreement",
    "repetition",
    "resignation",
    "perpetual",
    "rr",
    "inf",
    "tn",
];

/// A draw, in the languages whose piece letters are read and in Russian.
const DRAWS: [&str; 12] = [
    "draw",
    "drawn",
    "remis",
    "remise",
    "remi",
    "remíza",
    "nulle",
    "tablas",
    "patta",
    "empate",
    "döntetlen",
    "ничья",
];

/// A side's score, in half points. Where one spelling begins another, the longer comes first.
const SCORES: [(&str, u8); 10] = [
    ("1/2", 1),
    ("½", 1),
    ("0.5", 1),
    ("0,5", 1),
    ("=", 1),
    ("1.0", 2),
    ("1", 2),
    ("0.0", 0),
    ("0", 0),
    ("O", 0),
];

fn leading_score(text: &str) -> Option<(u8, &str)> {
    (SCORES.iter()).find_map(|(written, score)| Some((*score, text.strip_prefix(written)?)))
}

/// The result that `text` starts with, in figures, and what follows it.
pub fn leading_result(text: &str) -> Option<(Outcome, &str)> {
    let spaces = [' ', '\t', '\u{a0}'];
    let (white, rest) = leading_score(text)?;
    let joined = (rest.trim_start_matches(spaces)).strip_prefix(|c| is_dash(c) || c == ':');
    let rest = match joined.and_then(|black| leading_score(black.trim_start_matches(spaces))) {
        Some((black, rest)) if white + black == 2 => rest,
        // Among the moves, `0.5` alone is more likely an engine's score.
        None if text.starts_with("1/2") || text.starts_with('½') => rest,
        _ => return None,
    };
    let winner = (white != 1).then(|| Color::from_white(white == 2));
    let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c) || c == '/');
    (!goes_on).then_some((Outcome::Known(KnownOutcome::from_winner(winner)), rest))
}

/// The result that a tag gives.
pub fn result(tag: &str) -> Option<Outcome> {
    match (leading_result(tag), leading_score(tag)) {
        (Some((outcome, "" | ".")), _) => Some(outcome),
        (_, Some((1, ""))) => Some(Outcome::Known(KnownOutcome::Draw)),
        _ => result_in_words(tag),
    }
}

/// Reads "Draw agreed", "White wins" or "Black resigns".
pub fn result_in_words(text: &str) -> Option<Outcome> {
    let words = text.split(|c: char| !c.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let winner = words.windows(2).find_map(|pair| {
        let side: Color = pair[0].to_ascii_lowercase().parse().ok()?;
        let wins = is_among(&["wins", "won"], pair[1]);
        (wins || is_among(&["resigns", "resigned"], pair[1])).then_some(side ^ !wins)
    });
    let is_drawn = (words.iter()).any(|word| is_among(&DRAWS, word));
    (winner.is_some() != is_drawn).then(|| Outcome::Known(KnownOutcome::from_winner(winner)))
}

/// Whether `word`, in any case, is one of `listed`, which are in lower case.
fn is_among(listed: &[&str], word: &str) -> bool {
    match word.is_ascii() {
        true => listed.iter().any(|one| one.eq_ignore_ascii_case(word)),
        false => listed.contains(&word.to_lowercase().as_str()),
    }
}

/// The standard number of a glyph.
pub fn nag(glyph: &str) -> Option<u8> {
    Some(match glyph {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        "N" => 146,
        _ => return None,
    })
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "null" | "pass")
}

/// Whether a word among the moves can be passed over without changing the game.
pub fn is_aside(word: &str) -> bool {
    let is_listed = |word: &str| is_among(&ASIDES, word) || is_among(&DRAWS, word);
    !word.contains(is_move_char) || is_listed(word) || is_listed(word.trim_end_matches(['.', '!']))
}
