//! Cutting PGN text into tokens. It never fails: what it does not know is a `Word`.

use shakmaty::{Color, Outcome};

use super::{
    quote, symbols,
    tag::{RawTag, next_tag_line},
    text::{as_text, first_char, is_blank, line_length},
};

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    Tag(RawTag<'a>),
    /// It is Black's if more dots follow it.
    MoveNumber(u32, Color),
    /// A move, a glyph or stray text.
    Word(&'a [u8]),
    Nag(u8),
    Comment(&'a [u8]),
    /// One among quoted moves.
    QuotedComment(&'a [u8]),
    /// A comment that stands for a variation with a null move.
    QuotedLine(&'a [u8]),
    UnclosedComment,
    Open,
    Close,
    /// Never from the lexer: where a variation stood.
    Variation(Place),
    Result(Outcome),
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Where the variation's tokens were put.
    pub tokens_at: usize,
    /// The move number before it, or 0.
    pub last_number: u32,
}

/// A token and its place in the text.
pub struct Lexeme<'a> {
    pub token: Token<'a>,
    pub start: usize,
    pub starts_line: bool,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    starts_line: bool,
    is_quoted: bool,
}

/// The ASCII characters that end a word.
const ENDS_WORD: [bool; 128] = {
    let mut table = [false; 128];
    let mut byte = 0;
    while byte < 128u8 {
        table[byte as usize] = matches!(
            byte,
            0..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' | b'*' | b','
        );
        byte += 1;
    }
    table
};

const IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128u8 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-';
        byte += 1;
    }
    table
};

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            at: 0,
            starts_line: true,
            is_quoted: false,
        }
    }

    /// For moves that are quoted in a comment.
    pub fn quoted(text: &'a [u8]) -> Self {
        Self {
            is_quoted: true,
            ..Self::new(text)
        }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    /// The fast path: takes moves, their numbers past 1 and closed comments, for as long as they
    /// are as programs write them. It gives the same tokens as `next`.
    #[inline(never)]
    pub fn take_plain_run(&mut self, line: &mut Vec<Token<'a>>, last_number: &mut u32) {
        let mut rest = self.rest();
        while let [b' ' | b'\n', text @ ..] | [b'\r', b'\n', text @ ..] = rest {
            let (number, text) = match text {
                [b'{', ..] => match comment(text) {
                    (Token::Comment(said), length) => {
                        line.push(Token::Comment(said));
                        rest = &text[length..];
                        continue;
                    }
                    _ => break,
                },
                [ones @ b'2'..=b'9', b'.', text @ ..] => (u32::from(ones - b'0'), text),
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', text @ ..] => {
                    (u32::from((tens - b'0') * 10 + (ones - b'0')), text)
                }
                _ => (*last_number, text),
            };
            let ([b'.', b'.', b' ', text @ ..] | [b' ', text @ ..] | text) = text;
            let Some(length) = plain_length(text).filter(|_| text[0].is_ascii_alphabetic()) else {
                break;
            };
            line.push(Token::Word(&text[..length]));
            (*last_number, rest) = (number, &text[length..]);
        }
        self.at = self.text.len() - rest.len();
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        while let Some(&byte) = self.text.get(self.at) {
            self.at += match byte {
                b'\n' | b'\r' => {
                    self.starts_line = true;
                    1
                }
                0..=b' ' | b'.' | b',' | b'}' => 1,
                // `%` is PGN's escape line, and `>` is how mail quotes one.
                b'%' if self.starts_line => line_length(self.rest()),
                b'>' if self.starts_line => 1,
                b'!'..0x80 => break,
                _ => match first_char(self.rest()) {
                    Some((c, length)) if is_blank(c) || c == '…' => length,
                    _ => break,
                },
            };
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline(always)]
    fn token(&self) -> Option<(Token<'a>, usize)> {
        let rest = self.rest();
        Some(match *rest.first()? {
            b'{' => comment(rest),
            b';' => {
                let length = line_length(rest);
                (Token::Comment(&rest[1..length]), length)
            }
            // Printed games put variations in square brackets.
            b'[' => match RawTag::read(rest, self.starts_line) {
                Some((tag, length)) => (Token::Tag(tag), length),
                None => (Token::Open, 1),
            },
            b'<' if self.is_quoted && rest.starts_with(quote::OPEN.as_bytes()) => {
                quoted_comment(rest)
            }
            b'(' => (Token::Open, 1),
            b')' | b']' => (Token::Close, 1),
            b'*' => (Token::Result(Outcome::Unknown), 1),
            b'$' => {
                let (number, digits) = leading_number(&rest[1..]);
                (Token::Nag(number.try_into().unwrap_or(0)), digits + 1)
            }
            b'0'..=b'9' | 0x80.. => number_or_result(rest),
            _ => plain_length(rest)
                .map_or_else(|| word(rest), |end| (Token::Word(&rest[..end]), end)),
        })
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Lexeme<'a>> {
        self.skip_blanks();
        let (token, length) = self.token()?;
        let start = self.at;
        self.at += length;
        Some(Lexeme {
            token,
            start,
            starts_line: std::mem::take(&mut self.starts_line),
        })
    }
}

#[inline]
fn leading_number(text: &[u8]) -> (u32, usize) {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(number, length): (u32, usize), digit| {
        let digit = u32::from(digit - b'0');
        (number.saturating_mul(10).saturating_add(digit), length + 1)
    })
}

#[inline(always)]
fn number_or_result(text: &[u8]) -> (Token<'_>, usize) {
    let (number, digits) = leading_number(text);
    if digits > 0 && text.get(digits) == Some(&b'.') && !text.starts_with(b"0.5") {
        return (move_number(number, &text[digits + 1..]), digits + 1);
    }
    undotted(text, number, digits)
}

#[inline(always)]
fn move_number(number: u32, after: &[u8]) -> Token<'static> {
    let after = after.strip_prefix(b" ").unwrap_or(after);
    let is_black = after.starts_with(b".") || after.starts_with("…".as_bytes());
    Token::MoveNumber(number, Color::from_black(is_black))
}

fn undotted(text: &[u8], number: u32, digits: usize) -> (Token<'_>, usize) {
    // No result is longer than this.
    let head = as_text(&text[..text.len().min(24)]);
    if let Some((outcome, rest)) = symbols::leading_result(&head) {
        return (Token::Result(outcome), head.len() - rest.len());
    }
    let joins = |(c, _)| symbols::is_dash(c) || c == '/' || c == ':';
    if number > 0 && !first_char(&text[digits..]).is_some_and(joins) {
        return (move_number(number, &text[digits..]), digits);
    }
    word(text)
}

/// A short run of letters and digits, perhaps with a check, before a blank. It looks at eight bytes
/// at once, as a loop over words of every length is mostly mispredicted branches.
#[inline(always)]
fn plain_length(text: &[u8]) -> Option<usize> {
    let bytes = text.first_chunk::<8>()?;
    let stops = (0..8).fold(0u32, |stops, at| {
        stops | u32::from(!IS_PLAIN[usize::from(bytes[at])]) << at
    });
    let length = stops.trailing_zeros() as usize;
    let length = length + usize::from(*bytes.get(length)? == b'+');
    (*bytes.get(length)? <= b' ').then_some(length)
}

fn word(text: &[u8]) -> (Token<'_>, usize) {
    let mut length = word_length(text).max(1);
    // `e8(Q)` is a promotion, not a variation.
    if let [b'1' | b'8', b'(', b'A'..=b'Z', b')', ..] = text[length - 1..] {
        length += 3 + word_length(&text[length + 3..]);
    }
    (Token::Word(&text[..length]), length)
}

#[inline]
fn word_length(text: &[u8]) -> usize {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at += match ENDS_WORD.get(usize::from(byte)) {
            Some(true) => break,
            // A move number or result may be glued to a check.
            Some(false) if matches!(text[at..], [b'+' | b'#', b'0'..=b'9', ..]) => return at + 1,
            Some(false) => 1,
            None => match first_char(&text[at..]) {
                Some((c, length)) if !is_blank(c) => length,
                _ => break,
            },
        };
    }
    at
}

/// A comment that has lost its `}` ends where the next game's tags begin, so it costs one game.
fn comment(text: &[u8]) -> (Token<'_>, usize) {
    let mut from = 1;
    loop {
        let brace = memchr::memchr2(b'{', b'}', &text[from..]).map(|at| from + at);
        let stretch_end = brace.unwrap_or(text.len());
        let closes = text.get(stretch_end) == Some(&b'}');
        if !closes && let Some(tag) = next_tag_line(&text[from..stretch_end]) {
            return (Token::UnclosedComment, from + tag);
        }
        match brace {
            Some(end) if closes => return (closed_comment(&text[1..end]), end + 1),
            Some(nested) => from = nested + 1,
            None => return (Token::UnclosedComment, text.len()),
        }
    }
}

#[inline]
fn closed_comment(text: &[u8]) -> Token<'_> {
    match text.starts_with(quote::NULL_MOVE_LINE.as_bytes()) {
        true => Token::QuotedLine(text),
        false => Token::Comment(text),
    }
}

fn quoted_comment(text: &[u8]) -> (Token<'_>, usize) {
    let said = &text[quote::OPEN.len()..];
    let end = memchr::memmem::find(said, quote::CLOSE.as_bytes()).unwrap_or(said.len());
    let length = quote::OPEN.len() + end + quote::CLOSE.len();
    (Token::QuotedComment(&said[..end]), length.min(text.len()))
}
