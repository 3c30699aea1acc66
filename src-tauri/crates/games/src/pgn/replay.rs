//! Turning a game's tokens into a `Game`, checking every move against the rules.

use std::cmp::Ordering;

use copychess_chess::{Game, PieceLetters, Ply, Tags};
use shakmaty::{CastlingMode, Chess, Color, Move, Outcome, Position, PositionError, fen::Fen};

use super::{
    CutGames, Note, SkipReason, comment,
    cut::Cutting,
    error::excerpt,
    lexer::Token,
    limits::{MAX_PLIES, MAX_TAG_BYTES},
    notation::{Word, add_nag, foreign_languages, moves_written, read_word},
    readings::Unsettled,
    result::{self, Forfeit},
    split::RawGame,
    symbols,
    text::as_text,
    variations::{Branch, SideLines},
};
use crate::date;

/// What exporters call standard chess, in lower case without spaces.
const STANDARD: [&str; 13] = [
    "",
    "standard",
    "chess",
    "normal",
    "regular",
    "classical",
    "fromposition",
    "thematic",
    "orthodox",
    "standardchess",
    "odds",
    "oddschess",
    "handicap",
];

/// Earlier than this, an illegal move of the king is more likely a slip of the pen.
const MIN_PLIES_BEFORE_SIGNAL: usize = 10;

impl RawGame<'_> {
    pub fn replay(mut self, cutting: Cutting, notes: &mut Vec<Note>) -> Result<Game, SkipReason> {
        let mut tags = self.decoded_tags()?;
        let start = take_start(&mut tags)?;
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        if let (None, Some(number @ 2..)) = (&start, self.first_number) {
            return Err(SkipReason::MissingStart(number));
        }
        let start = start.unwrap_or_default();
        let tag = tags.get("Result");
        let outcome = (tag.and_then(symbols::result))
            .or(self.result.filter(|outcome| outcome.is_known()))
            .or_else(|| result::after_moves(&self))
            .or(self.result);
        let forfeit = Forfeit::take(tag, &mut self);
        let is_finished = outcome.is_some_and(Outcome::is_known);
        let (mut replay, mut unread) = (self.play_in_any_language(&start)?, None);
        if let Some(stop) = replay.stop.take() {
            let signalled = is_finished.then(|| play_before_signal(&start, &self.main_line));
            if let Some((before, note)) = signalled.flatten() {
                replay = before;
                notes.push(note);
            } else {
                unread = self.cut(&mut replay, stop, cutting, is_finished, notes)?;
            }
        }
        let has_branches = !replay.branches.is_empty();
        let side_lines = has_branches.then(|| self.read_side_lines(&start, &replay));
        let mut game = Game {
            tags,
            start,
            comment: replay.comment,
            plies: replay.plies,
        };
        if let Some(side_lines) = side_lines {
            // No move is added to what somebody played.
            let is_named = Color::ALL.iter().any(|&side| game.player(side) != "?");
            let is_played = is_finished || is_named && !game.plies.is_empty();
            let last = game.plies.len().saturating_sub(1);
            side_lines.graft(&mut game, !is_played && unread.is_none(), notes);
            replay.unsettled.gather(&mut game.plies, last);
        }
        if let Some(unread) = unread {
            game.keep_unread(&unread);
        }
        match forfeit {
            Some(forfeit) => notes.extend(forfeit.record(&mut game)),
            None => result::record(&mut game, outcome),
        }
        replay.unsettled.settle(&mut game);
        notes.extend(Note::on_date(&game));
        Ok(game)
    }

    pub fn replay_main_line(mut self, notes: &mut Vec<Note>) -> Result<Game, SkipReason> {
        self.main_line
            .truncate(self.main_line.len() - self.late_comments);
        self.main_line
            .retain(|token| !matches!(token, Token::Variation(_)));
        let mut game = self.replay(Cutting::Late, notes)?;
        game.comment.clear();
        Ok(game)
    }

    /// Another language's letters are used only if the game needs them, and no other language
    /// gives a different game. Where none reads every move, it is the one that reads most.
    fn play_in_any_language(&self, start: &Chess) -> Result<Replay, SkipReason> {
        let run = |letters| Replay::run(start, &self.main_line, letters);
        let english = run(PieceLetters::ENGLISH);
        if !(english.stop.as_ref()).is_some_and(|stop| stop.reason.is_bad_move()) {
            return Ok(english);
        }
        let rank = |replay: &Replay| {
            let written = || moves_written(self.words(), replay.letters);
            let is_whole = replay.stop.is_none();
            (
                is_whole,
                (!is_whole).then(|| (replay.plies.len(), written())),
            )
        };
        let (mut best, mut is_ambiguous) = (english, false);
        for other in foreign_languages(&self.main_line).map(run) {
            match rank(&other).cmp(&rank(&best)) {
                Ordering::Greater => (best, is_ambiguous) = (other, false),
                Ordering::Equal => is_ambiguous |= !other.has_moves_of(&best),
                Ordering::Less => {}
            }
        }
        match is_ambiguous && best.letters != PieceLetters::ENGLISH {
            true => Err(SkipReason::AmbiguousLetters),
            false => Ok(best),
        }
    }

    /// A main line of pawn moves, say, does not tell the language, so its variations may.
    fn read_side_lines(&self, start: &Chess, main: &Replay) -> SideLines {
        let read = |letters| {
            SideLines::read(
                start,
                self.first_number,
                &main.plies,
                &main.branches,
                &self.side_lines,
                letters,
            )
        };
        let in_main_language = read(main.letters);
        if in_main_language.is_sound() {
            return in_main_language;
        }
        let fits_main = |&letters: &PieceLetters| {
            Replay::run(start, &self.main_line, letters).has_moves_of(main)
        };
        let others = foreign_languages(&self.side_lines).filter(fits_main);
        let mut sound = others.map(read).filter(SideLines::is_sound);
        let first = sound.next();
        (first.filter(|first| sound.all(|other| other == *first))).unwrap_or(in_main_language)
    }

    pub(super) fn decoded_tags(&self) -> Result<Tags, SkipReason> {
        let mut tags = Tags::with_capacity(
            self.tags.len(),
            self.tags.iter().map(|tag| tag.length()).sum(),
        );
        for tag in &self.tags {
            let value = tag.value();
            if value.len().max(tag.name.len()) > MAX_TAG_BYTES {
                return Err(SkipReason::TagTooLong);
            }
            tags.set(as_text(tag.name), value);
        }
        date::restore(&mut tags);
        Ok(tags)
    }
}

#[easy_ext::ext(FromMoves)]
pub(crate) impl Game {
    /// A game from its tags and its moves in SAN, unnumbered.
    fn from_moves(mut tags: Tags, moves: &str) -> Result<Game, SkipReason> {
        let start = take_start(&mut tags)?.unwrap_or_default();
        let words = moves.split_ascii_whitespace().map(str::as_bytes);
        let line: Vec<_> = words.map(Token::Word).collect();
        let Replay { plies, stop, .. } = Replay::run(&start, &line, PieceLetters::ENGLISH);
        if let Some(stop) = stop {
            return Err(stop.reason);
        }
        Ok(Self {
            tags,
            start,
            plies,
            ..Game::default()
        })
    }
}

/// Removes the tags that give the rules and the starting position, and reads them.
pub(super) fn take_start(tags: &mut Tags) -> Result<Option<Chess>, SkipReason> {
    if let Some(variant) = tags.remove("Variant") {
        let plain = variant.to_lowercase().replace([' ', '-', '?'], "");
        if !STANDARD.contains(&plain.as_str()) {
            return Err(SkipReason::Variant(excerpt(&variant)));
        }
    }
    tags.remove("SetUp");
    let fen = tags.remove("FEN").filter(|fen| !fen.is_empty());
    fen.map(|fen| position_of(&fen)).transpose()
}

/// Reads a FEN.
pub fn position_of(fen: &str) -> Result<Chess, SkipReason> {
    let fen: Fen = (fen.parse()).map_err(|error| SkipReason::BadFen(format!("{error}")))?;
    // Position editors leave rights set that the position rules out.
    fen.into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .map_err(|error| SkipReason::BadFen(error.to_string()))
}

/// The game up to the kings' illegal moves to the centre, if it is legal that far.
fn play_before_signal(start: &Chess, line: &[Token]) -> Option<(Replay, Note)> {
    result::kings_in_centre(line).find_map(|(at, word)| {
        let replay = Replay::run(start, &line[..at], PieceLetters::ENGLISH);
        let note = Note::KingsInCentre {
            number: replay.position.fullmoves().get(),
            written: excerpt(&word),
        };
        (replay.stop.is_none() && replay.plies.len() >= MIN_PLIES_BEFORE_SIGNAL)
            .then_some((replay, note))
    })
}

/// A main line, as far as it can be played.
pub(super) struct Replay {
    pub position: Chess,
    comment: String,
    pub plies: Vec<Ply>,
    pub branches: Vec<Branch>,
    unsettled: Unsettled,
    pub letters: PieceLetters,
    stop: Option<Stop>,
}

/// The token that could not be played, and why.
pub(super) struct Stop {
    pub at: usize,
    pub reason: SkipReason,
}

impl Replay {
    fn run(start: &Chess, line: &[Token], letters: PieceLetters) -> Self {
        let words = line.iter().filter(|t| matches!(t, Token::Word(_))).count();
        let mut replay = Self {
            position: start.clone(),
            plies: Vec::with_capacity(words.min(MAX_PLIES)),
            comment: String::new(),
            branches: Vec::new(),
            unsettled: Unsettled::default(),
            letters,
            stop: None,
        };
        for (at, &token) in line.iter().enumerate() {
            if let Err(reason) = replay.take(token) {
                replay.stop = Some(Stop { at, reason });
                break;
            }
        }
        replay
    }

    fn has_moves_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|replay| replay.plies.iter().map(|ply| ply.mv));
        ours.eq(theirs)
    }

    #[inline(always)]
    pub fn take(&mut self, token: Token) -> Result<(), SkipReason> {
        match token {
            Token::Word(word) => return self.word(word),
            Token::Nag(nag) => self.mark(Some(nag)),
            Token::Comment(text) => self.comment(text),
            Token::Variation(place) => self.branches.push(Branch {
                plies_before: self.plies.len(),
                place,
            }),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn word(&mut self, word: &[u8]) -> Result<(), SkipReason> {
        match read_word(word, self.letters, &self.position)? {
            Word::Move(mv, nag) => {
                self.play(mv)?;
                self.mark(nag);
            }
            Word::Mark(nag) => self.mark(nag),
            Word::NullMove(_) => {
                let number = self.position.fullmoves().get();
                return Err(SkipReason::NullMove { number });
            }
        }
        Ok(())
    }

    #[inline]
    pub fn comment(&mut self, text: &[u8]) {
        let count = self.plies.len();
        let Some(ply) = self.plies.last_mut() else {
            return comment::read_preface(&mut self.comment, text);
        };
        let follows_variation =
            (self.branches.last()).is_some_and(|last| last.plies_before == count);
        comment::read_into(
            ply,
            Some((&mut self.unsettled, count - 1)),
            follows_variation,
            text,
        );
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Result<(), SkipReason> {
        if self.plies.len() == MAX_PLIES {
            return Err(SkipReason::TooManyPlies);
        }
        self.position.play_unchecked(mv);
        self.plies.push(Ply::new(mv));
        Ok(())
    }

    #[inline]
    fn mark(&mut self, nag: Option<u8>) {
        if let (Some(nag @ 1..), Some(ply)) = (nag, self.plies.last_mut()) {
            add_nag(&mut ply.annotate().nags, nag);
        }
    }
}
