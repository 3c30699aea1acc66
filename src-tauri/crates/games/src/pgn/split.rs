//! Finding where one game ends and the next begins.

use shakmaty::{Color, Outcome};

use super::{
    SkipReason, heading,
    lexer::{Lexeme, Lexer, Place, Token},
    limits::{MAX_TAGS, MAX_VARIATION_DEPTH},
    notation::{is_prose, looks_like_move},
    quote,
    symbols::is_null_move,
    tag::RawTag,
    text::as_text,
    variations::length_of_line,
};

/// In tokens.
const LONGEST_HEADING: usize = 20;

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
    /// Whether a word has come since a variation last opened.
    is_in_moves: bool,
}

/// How many bytes of `text` come before the first game: titles, mail headers and the like.
pub fn length_before_game(text: &[u8]) -> usize {
    let mut lexer = Lexer::new(text);
    let is_move = |token| matches!(token, Token::Word(word) if looks_like_move(word));
    let is_pass = |token| matches!(token, Token::Word(word) if is_null_move(&as_text(word)));
    // Where there are no tags, the comments just before the first move are the game's.
    let mut preface = None;
    while let Some(lexeme) = lexer.next() {
        let starts_game = match lexeme.token {
            Token::Tag(_) => return lexeme.start,
            Token::MoveNumber(..) => {
                lexer
                    .clone()
                    .next()
                    .is_some_and(|next| is_move(next.token) || is_pass(next.token))
                    && !heading::names_a_move(lexer.clone(), lexeme.starts_line)
            }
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
        let (game, length) = Self::gather_to_next(text);
        if game.result.is_none()
            && game.words().any(is_prose)
            && let Some(heading) = heading::start_of_last(&text[..length])
            // With no game after it, it may be this one's last words.
            && (length < text.len() || heading::ends_in_blank_line(&text[..heading]))
        {
            return Self::gather_to_next(&text[..heading]);
        }
        (game, length)
    }

    /// The words of the main line.
    pub fn words(&self) -> impl Iterator<Item = &'a [u8]> {
        self.main_line.iter().filter_map(|token| match token {
            Token::Word(word) => Some(*word),
            _ => None,
        })
    }

    fn gather_to_next(text: &'a [u8]) -> (Self, usize) {
        let mut game = Self::default();
        game.tags.reserve(32);
        game.main_line.reserve(256);
        let mut lexer = Lexer::new(text);
        let length = loop {
            if game.depth > 0 {
                // The fast path drops numbers, and a variation's first tells where it belongs.
                if game.is_in_moves {
                    lexer.take_plain_run(&mut game.side_lines, &mut 0);
                }
            } else if game.words > 0 && !game.is_bare() {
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

    /// With neither tags nor numbers, only a heading shows where the next game begins.
    fn is_bare(&self) -> bool {
        self.tags.is_empty() && self.first_number.is_none()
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
            Token::MoveNumber(1, side) if self.depth == 0 && self.first_number.is_some() => {
                let last_tokens = self.main_line.iter().rev().take(LONGEST_HEADING);
                let words = last_tokens.filter(|token| matches!(token, Token::Word(_)));
                let is_past = self.last_number > 1 || side == Color::White && words.count() > 1;
                let follows_prose =
                    matches!(self.main_line.last(), Some(Token::Word(word)) if is_prose(word));
                next.starts_line && is_past || follows_prose
            }
            Token::Word(word) if next.starts_line && self.is_bare() => {
                self.words > 0 && self.depth == 0 && is_prose(word)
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
                    0 => self.main_line.push(Token::Variation(Place {
                        tokens_at: self.side_lines.len(),
                        last_number: self.last_number,
                    })),
                    _ => self.side_lines.push(token),
                }
                self.depth += 1;
                self.is_in_moves = false;
                if self.depth > MAX_VARIATION_DEPTH {
                    self.fail(SkipReason::TooDeep);
                }
            }
            Token::Close if self.depth == 0 => self.fail(SkipReason::UnopenedVariation),
            Token::Close => {
                self.depth -= 1;
                self.side_lines.push(token);
            }
            Token::QuotedLine(text) => self.add_quoted_line(text),
            _ if self.depth > 0 => {
                self.is_in_moves |= matches!(token, Token::Word(_));
                self.side_lines.push(token);
            }
            Token::MoveNumber(number, _) => {
                self.last_number = number;
                if number == 1
                    && self.words > 0
                    && self.first_number.is_none()
                    && self.main_line.len() <= LONGEST_HEADING
                {
                    self.take_words_for_heading();
                }
                if self.words == 0 {
                    self.first_number = Some(number);
                }
            }
            Token::Result(outcome) => self.result = Some(outcome),
            Token::Word(_)
            | Token::Nag(_)
            | Token::Comment(_)
            | Token::QuotedComment(_)
            | Token::Variation(_) => {
                self.words += usize::from(matches!(token, Token::Word(_)));
                self.main_line.push(token);
            }
        }
    }

    /// A heading between the tags and the first move becomes a comment.
    #[cold]
    fn take_words_for_heading(&mut self) {
        if self.words().any(is_prose) && !self.words().any(looks_like_move) {
            for token in &mut self.main_line {
                if let Token::Word(word) = *token {
                    *token = Token::Comment(word);
                }
            }
            self.words = 0;
        }
    }

    /// It stays a comment if somebody has made anything but one variation of it.
    #[cold]
    fn add_quoted_line(&mut self, text: &'a [u8]) {
        let lexer = Lexer::quoted(&text[quote::NULL_MOVE_LINE.len()..]);
        let tokens = Vec::from_iter(lexer.map(|lexeme| lexeme.token));
        let mut depth = self.depth;
        let is_allowed = |token: &Token| {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                Token::Tag(_) | Token::UnclosedComment | Token::QuotedLine(_) => return false,
                _ => {}
            }
            depth <= MAX_VARIATION_DEPTH
        };
        let is_one_line = tokens.iter().all(is_allowed)
            && depth == self.depth
            && matches!(&tokens[..], [Token::Open, rest @ ..] if length_of_line(rest) == rest.len());
        match is_one_line {
            true => tokens.into_iter().for_each(|token| self.add(token)),
            false => self.add(Token::Comment(text)),
        }
    }

    fn fail(&mut self, reason: SkipReason) {
        self.fault.get_or_insert(reason);
    }
}
