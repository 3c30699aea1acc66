//! The ways that results and annotation glyphs are written.

pub use copychess_chess::is_dash;
use copychess_chess::is_move_char;
use shakmaty::{Color, KnownOutcome, Outcome};

/// Words that annotators put among the moves, which say nothing that the moves and result do not.
const ASIDES: [&str; 21] = [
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
    "draw",
    "drawn",
    "agreed",
    "rr",
    "inf",
    "tn",
];

pub fn result(word: &str) -> Option<Outcome> {
    let is_half = |score: &str| matches!(score, "1/2" | "½" | "0.5" | "0,5" | "=");
    let known = match word.split_once(|c| is_dash(c) || c == ':') {
        Some((white, black)) => match (white.trim(), black.trim()) {
            ("1", "0") => KnownOutcome::from_winner(Some(Color::White)),
            ("0", "1") => KnownOutcome::from_winner(Some(Color::Black)),
            (white, black) if is_half(white) && is_half(black) => KnownOutcome::Draw,
            _ => return None,
        },
        None if matches!(word, "1/2" | "½") => KnownOutcome::Draw,
        None => return None,
    };
    Some(Outcome::Known(known))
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
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// Whether a word among the moves can be passed over without changing the game.
pub fn is_aside(word: &str) -> bool {
    let is_listed = |word: &str| ASIDES.iter().any(|aside| aside.eq_ignore_ascii_case(word));
    !word.contains(is_move_char) || is_listed(word) || is_listed(word.trim_end_matches(['.', '!']))
}
