//! Finding where one game ends and the next begins.

use shakmaty::Outcome;

use super::{
    SkipReason,
    lexer::{Lexeme, Lexer, Token},
    limits::{MAX_TAGS, MAX_VARIATION_DEPTH},
    notation::looks_like_move,
    tag::RawTag,
};

/// One game's tags and moves, not yet checked against the rules.
#[derive(Default)]
pub struct RawGame<'a> {
    pub tags: Vec<RawTag<'a>>,
    /// Words, glyphs and comments outside any variation, and the places of the variations.
    pub main_line: Vec<Token<'a>>,
    /// All that is inside the variations, each with its `Close`.
    pub side_lines: Vec<Token<'a>>,
    /// The number written before the first move.
    pub first_number: Option<u32>,
    pub result: Option<Outcome>,
    /// How many comments at the end of `main_line` come after the result.
    pub late_comments: usize,
    pub fault: Option<SkipReason>,
    last_number: u32,
    words: usize,
    depth: usize,
}

/// How many bytes of `text` come before the first game: titles, mail headers and the like.
pub fn length_before_game(text: &[u8]) -> usize {
    let mut lexer = Lexer::new(text);
    let is_move = |token| matches!(token, Token::Word(word) if looks_like_move(word));
    // Where there are no tags, the comments just before the first move are the game's.
    let mut preface = None;
    while let Some(lexeme) = lexer.next() {
        let starts_game = match lexeme.token {
            Token::Tag(_) => return lexeme.start,
            Token::MoveNumber(_) => lexer.clone().next().is_some_and(|next| is_move(next.token)),
            token => lexeme.starts_line && is_move(token),
        };
        if starts_game {
            return preface.unwrap_or(lexeme.start);
        }
        let is_comment = matches!(lexeme.token, Token::Comment(_)) && text[lexeme.start] == b'{';
        preface = is_comment.then(|| preface.unwrap_or(lexeme.start));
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
            if game.depth > 0 {
                lexer.take_plain_run(&mut game.side_lines, &mut 0);
            } else if game.words > 0 {
                lexer.take_plain_run(&mut game.main_line, &mut game.last_number);
            }
            match lexer.next() {
                Some(next) if game.ends_before(&next) => break next.start,
                Some(next) => game.add(next.token),
                None => break text.len(),
            }
            if game.result.is_some() {
                break game.add_last_comments(lexer, text);
            }
        };
        if game.depth > 0 {
            game.fail(SkipReason::UnclosedVariation);
        }
        (game, length)
    }

    /// Takes the comments on the result's own line, and gives the place after them.
    fn add_last_comments(&mut self, mut lexer: Lexer<'a>, text: &[u8]) -> usize {
        loop {
            let end = lexer.offset();
            let opens = text[end..].iter().find(|&&byte| byte != b' ') == Some(&b'{');
            match opens.then(|| lexer.next()).flatten().map(|next| next.token) {
                Some(comment @ Token::Comment(_)) => {
                    self.main_line.push(comment);
                    self.late_comments += 1;
                }
                _ => return end,
            }
        }
    }

    /// Whether `next` opens another game, although this one has had no result.
    #[inline(always)]
    fn ends_before(&self, next: &Lexeme) -> bool {
        match next.token {
            Token::Tag(tag) => {
                let is_begun = self.tags.len() > usize::from(self.main_line.is_empty());
                let restarts = is_begun && self.tags[0].name == tag.name;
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
                // A bracket among the tags was a broken tag, and no variation.
                self.depth = 0;
                self.main_line
                    .retain(|token| !matches!(token, Token::Variation(_)));
                self.tags.push(tag);
            }
            Token::UnclosedComment => self.fail(SkipReason::UnclosedComment),
            Token::Open => {
                match self.depth {
                    0 => self.main_line.push(Token::Variation(self.side_lines.len())),
                    _ => self.side_lines.push(token),
                }
                self.depth += 1;
                if self.depth > MAX_VARIATION_DEPTH {
                    self.fail(SkipReason::TooDeep);
                }
            }
            Token::Close if self.depth == 0 => self.fail(SkipReason::UnopenedVariation),
            Token::Close => {
                self.depth -= 1;
                self.side_lines.push(token);
            }
            _ if self.depth > 0 => self.side_lines.push(token),
            Token::MoveNumber(number) => {
                self.last_number = number;
                if self.words == 0 {
                    self.first_number = Some(number);
                }
            }
            Token::Result(outcome) => self.result = Some(outcome),
            Token::Word(_) | Token::Nag(_) | Token::Comment(_) | Token::Variation(_) => {
                self.words += usize::from(matches!(token, Token::Word(_)));
                self.main_line.push(token);
            }
        }
    }

    fn fail(&mut self, reason: SkipReason) {
        self.fault.get_or_insert(reason);
    }
}
