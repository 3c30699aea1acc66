//! Telling the headings of typed notes from the lines of moves that they stand between.

use shakmaty::Color;

use super::{
    lexer::{Lexer, Token},
    notation::{is_prose, looks_like_move},
};

/// Where the headings at the end of a game's `text` begin. They are the next game's.
pub fn start_of_last(text: &[u8]) -> Option<usize> {
    let (mut heading, mut depth, mut has_moves) = (None, 0_usize, false);
    // Where the line began, until a word shows what kind of line it is.
    let mut line = None;
    let mut names_move = false;
    for lexeme in Lexer::new(text) {
        if lexeme.starts_line {
            line = (depth == 0).then_some(lexeme.start);
        }
        match lexeme.token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Word(word) if depth == 0 && looks_like_move(word) => {
                let opens_line = line.take().is_some();
                // Prose with several moves is a remark within the game, unless it stands apart.
                let is_heading = |&at: &usize| !names_move || ends_in_blank_line(&text[..at]);
                heading = heading.filter(|at| !opens_line && is_heading(at));
                names_move = heading.is_some();
                has_moves = true;
            }
            Token::Word(word) if depth == 0 && has_moves && is_prose(word) => {
                heading = heading.or(line.take());
            }
            _ => {}
        }
    }
    heading
}

pub fn ends_in_blank_line(text: &[u8]) -> bool {
    let gap = &text[text.trim_ascii_end().len()..];
    let count = |ending| memchr::memchr_iter(ending, gap).count();
    count(b'\n').max(count(b'\r')) > 1
}

/// Whether the move number that `lexer` has just given is in a heading such as "Against 1. e4":
/// one move among other words, above a line that begins at move 1.
pub fn names_a_move(lexer: Lexer, opens_line: bool) -> bool {
    let (mut has_move, mut has_prose) = (false, !opens_line);
    for lexeme in lexer {
        match lexeme.token {
            Token::MoveNumber(1, Color::White) if lexeme.starts_line => return has_prose,
            _ if lexeme.starts_line => break,
            Token::Word(word) if looks_like_move(word) && has_move => break,
            Token::Word(word) if looks_like_move(word) => has_move = true,
            Token::Word(word) => has_prose |= is_prose(word),
            _ => {}
        }
    }
    false
}
