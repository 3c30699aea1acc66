//! A sliding view of a text that always holds a whole game, so that parsing never waits for input.

use std::io::{self, Read};

use copychess_chess::Game;

use super::{
    Note, SkipReason,
    cut::Cutting,
    limits::MAX_TAG_BYTES,
    source::Stream,
    split::{RawGame, length_before_game},
    tag::next_tag_line,
};

/// More than any token needs to see past its start.
const MARGIN: usize = 8 * MAX_TAG_BYTES;

#[expect(clippy::large_enum_variant, reason = "nearly every step is a game")]
pub enum Step {
    Game(Result<Game, SkipReason>),
    /// Text that belongs to no game, or to one that was too long.
    PassedOver,
    /// The text has ended, early if there is an error.
    End(Option<io::Error>),
}

pub struct Window {
    /// `None` once it has all been read.
    stream: Option<Stream>,
    damage: Option<io::Error>,
    buffer: Vec<u8>,
    /// Where the last step began, and where the next will.
    last_start: usize,
    start: usize,
    in_overlong_game: bool,
    /// The most bytes that one game may have.
    longest: usize,
}

impl Window {
    pub fn new(stream: Stream, longest: usize) -> Self {
        Self {
            longest,
            stream: Some(stream),
            damage: None,
            buffer: Vec::new(),
            last_start: 0,
            start: 0,
            in_overlong_game: false,
        }
    }

    /// Takes the next thing in the text, and says how many bytes it was. A game adds to `notes`.
    pub fn step(&mut self, main_lines: bool, notes: &mut Vec<Note>) -> (Step, usize) {
        self.refill();
        let ahead = &self.buffer[self.start..];
        let view = &ahead[..ahead.len().min(self.longest + MARGIN)];
        if view.is_empty() {
            return (Step::End(self.damage.take()), 0);
        }
        let before_game = if self.in_overlong_game {
            next_tag_line(view).unwrap_or(view.len())
        } else {
            length_before_game(view)
        };
        let (step, length) = if before_game > 0 {
            self.in_overlong_game &= before_game > self.longest;
            (Step::PassedOver, before_game.min(self.longest))
        } else {
            match RawGame::gather(view) {
                (_, length) if length > self.longest => {
                    self.in_overlong_game = true;
                    (Step::Game(Err(SkipReason::TooLong)), self.longest - 1)
                }
                // A game that the damage cut short must not pass for a whole one.
                (game, length)
                    if self.damage.is_some() && length == ahead.len() && game.result.is_none() =>
                {
                    (Step::PassedOver, length)
                }
                (game, length) if main_lines => (Step::Game(game.replay_main_line(notes)), length),
                (game, length) => (Step::Game(game.replay(Cutting::Late, notes)), length),
            }
        };
        self.last_start = self.start;
        self.start += length;
        (step, length)
    }

    /// The text of the game that the last step gave.
    pub fn last_game(&self) -> &[u8] {
        &self.buffer[self.last_start..self.start]
    }

    fn refill(&mut self) {
        let Some(stream) = &mut self.stream else {
            return;
        };
        if self.buffer.len() - self.start >= self.longest + MARGIN {
            return;
        }
        self.buffer.drain(..self.start);
        self.start = 0;
        let wanted = 2 * self.longest - self.buffer.len();
        self.buffer.reserve_exact(wanted);
        let read = stream.take(wanted as u64).read_to_end(&mut self.buffer);
        if read.as_ref().ok() != Some(&wanted) {
            self.stream = None;
            self.damage = read.err();
        }
    }
}
