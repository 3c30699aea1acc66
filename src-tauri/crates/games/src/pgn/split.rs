//! Finding where one game ends and the next begins.

use shakmaty::Outcome;

use super::{
    SkipReason,
    lexer::{Lexeme, Lexer, Token},
    limits::{MAX_TAGS, MAX_VARIATION_DEPTH},
    notation::looks_like_move,
    tag::RawTag,
};

/// One game's tags and main line, not yet checked against the rules.
#[derive(Default)]
pub struct RawGame<'a> {
    pub tags: Vec<RawTag<'a>>,
    /// Words, glyphs and comments outside any variation.
    pub main_line: Vec<Token<'a>>,
    /// The number written before the first move.
    pub first_number: Option<u32>,
    pub result: Option<Outcome>,
    pub fault: Option<SkipReason>,
    last_number: u32,
    words: usize,
    depth: usize,
}

/// How many bytes of `text` come before the first game: titles, mail headers and the like.
pub fn length_before_game(text: &[u8]) -> usize {
    let mut lexer = Lexer::new(text);
    let is_move = |token| matches!(token, Token::Word(word) if looks_like_move(word));
    while let Some(lexeme) = lexer.next() {
        let starts_game = match lexeme.token {
            Token::Tag(_) => true,
            Token::MoveNumber(_) => lexer.clone().next().is_some_and(|next| is_move(next.token)),
            token => lexeme.starts_line && is_move(token),
        };
        if starts_game {
            return lexeme.start;
        }
    }
    text.len()
}

impl<'a> RawGame<'a> {
    /// Gathers the game that `text` starts with, and gives its length.
    pub fn gather(text: &'a [u8]) -> (Self, usize) {
        let mut game = Self::default();
        game.tags.reserve(32);
        game.main_line.reserve(256);
        let mut lexer = Lexer::new(text);
        let length = loop {
            match lexer.next() {
                Some(next) if game.ends_before(&next) => break next.start,
                Some(next) => game.add(next.token),
                None => break text.len(),
            }
            if game.result.is_some() {
                break lexer.offset();
            }
        };
        if game.depth > 0 {
            game.fail(SkipReason::UnclosedVariation);
        }
        (game, length)
    }

    /// Whether `next` opens another game, although this one has had no result.
    #[inline(always)]
    fn ends_before(&self, next: &Lexeme) -> bool {
        match next.token {
            Token::Tag(tag) => {
                let restarts = self.tags.len() > 1 && self.tags[0].name == tag.name;
                restarts || self.words > 0 || self.fault == Some(SkipReason::UnclosedComment)
            }
            Token::MoveNumber(1) => {
                next.starts_line
                    && self.depth == 0
                    && self.first_number.is_some()
                    && self.last_number > 1
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn add(&mut self, token: Token<'a>) {
        match token {
            Token::Tag(_) if self.tags.len() == MAX_TAGS => self.fail(SkipReason::TooManyTags),
            Token::Tag(tag) => {
                self.depth = 0;
                self.tags.push(tag);
            }
            Token::UnclosedComment => self.fail(SkipReason::UnclosedComment),
            Token::Open => {
                self.depth += 1;
                if self.depth > MAX_VARIATION_DEPTH {
                    self.fail(SkipReason::TooDeep);
                }
            }
            Token::Close if self.depth == 0 => self.fail(SkipReason::UnopenedVariation),
            Token::Close => self.depth -= 1,
            _ if self.depth > 0 => {}
            Token::MoveNumber(number) => {
                self.last_number = number;
                if self.words == 0 {
                    self.first_number = Some(number);
                }
            }
            Token::Result(outcome) => self.result = Some(outcome),
            Token::Word(_) | Token::Nag(_) | Token::Comment(_) => {
                self.words += usize::from(matches!(token, Token::Word(_)));
                self.main_line.push(token);
            }
        }
    }

    fn fail(&mut self, reason: SkipReason) {
        self.fault.get_or_insert(reason);
    }
}
