//! Moves kept inside a comment, in a form that can be read again.
//!
//! Comments do not nest, so one among quoted moves stands between `<<` and `>>`. Its commands get a
//! space, as in `[ %clk`, so that no reader gives them to the move that has the quotation.

use super::{comment, text::as_text};

/// Begins the comment that stands for a variation with a null move, which Lichess refuses.
pub const NULL_MOVE_LINE: &str = "Line with a pass:";
pub const OPEN: &str = "<<";
pub const CLOSE: &str = ">>";

pub fn without_commands(text: &str) -> String {
    text.replace("[%", "[ %")
}

pub fn quoted_comment(words: impl IntoIterator<Item = String>) -> String {
    let words = words.into_iter().filter(|word| word != comment::BREAK);
    let mut text = without_commands(&Vec::from_iter(words).join(" "));
    while text.contains(CLOSE) {
        text = text.replace(CLOSE, "> >");
    }
    format!("{OPEN} {text} {CLOSE}")
}

pub fn quote_comment(text: &[u8]) -> String {
    quoted_comment(comment::words_in(&as_text(text)))
}

pub fn unquote_comment(text: &[u8]) -> String {
    as_text(text).replace("[ %", "[%")
}

/// The moves that are quoted up to a `]`, as PGN, and the text after that.
pub fn unquote_moves(mut text: &str) -> Option<(String, &str)> {
    let mut moves = String::new();
    loop {
        let end = text.find(']')?;
        let Some(open) = text[..end].find(OPEN) else {
            return Some((moves + &text[..end], &text[end + 1..]));
        };
        let (said, after) = text[open + OPEN.len()..].split_once(CLOSE)?;
        moves.extend([&text[..open], "{", &unquote_comment(said.as_bytes()), "}"]);
        text = after;
    }
}
