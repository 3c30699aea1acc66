//! Reading a file's games one at a time, in bounded memory.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek},
    iter,
    path::Path,
    sync::Arc,
};

use copychess_chess::Game;
use serde::{Deserialize, Serialize};

use super::{
    Note, ReadError, SkipReason,
    cut::Cutting,
    file_names::refuse_database,
    limits::{Budget, MAX_GAME_BYTES, MAX_WRITTEN_BYTES},
    mend, seven_zip_members,
    source::{Stream, peek, text_of},
    split::{RawGame, length_before_game},
    text::as_text,
    window::{Step, Window},
    zip_members,
};

/// One game of a file, or why it was skipped.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The game's place in the file from 0, skipped games counted.
    pub index: usize,
    pub game: Result<Game, SkipReason>,
    /// What was mended or is in doubt in a game that was kept.
    pub notes: Vec<Note>,
    /// The text of a game that was skipped for a bad move, for [`BadMove`](super::BadMove).
    pub to_mend: Option<String>,
}

/// The texts of a file: one, or one for each member of an archive.
type Texts = Box<dyn Iterator<Item = Result<Stream, ReadError>> + Send>;

/// How far a file has been read.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ReadPlace {
    /// Entries so far.
    index: usize,
    /// Whole texts so far, and bytes of the next.
    texts: usize,
    bytes: u64,
}

/// Yields a file's games. It ends after the first `ReadError`.
pub struct GameReader {
    texts: Texts,
    window: Option<Window>,
    place: ReadPlace,
    budget: Budget,
    failed: bool,
    longest: usize,
    main_lines: bool,
}

/// Opens a PGN file of any supported compression and encoding.
pub fn read_path(path: &Path) -> Result<GameReader, ReadError> {
    read_file(
        &path.to_string_lossy(),
        File::open(path).map_err(ReadError::Open)?,
    )
}

/// Reads a file that is already open, as [`read_path`] would.
pub fn read_file(name: &str, file: File) -> Result<GameReader, ReadError> {
    refuse_database(name)?;
    let metadata = file.metadata().map_err(ReadError::Open)?;
    if metadata.is_dir() {
        return Err(ReadError::NotPgn("a folder"));
    }
    let file = Arc::new(file);
    let size = metadata.is_file().then_some(metadata.len());
    GameReader::new(size, file)
}

/// Reads a file's contents or pasted text, as [`read_path`] would.
pub fn read_bytes(bytes: Vec<u8>) -> Result<GameReader, ReadError> {
    #[derive(Clone)]
    struct Shared(Arc<Vec<u8>>);
    impl AsRef<[u8]> for Shared {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    let size = Some(bytes.len() as u64);
    GameReader::new(size, Cursor::new(Shared(Arc::new(bytes))))
}

#[easy_ext::ext(FromPgn)]
pub impl Game {
    /// Reads the first game of a text, such as one that was stored. Any bad move is an error.
    fn from_pgn(text: &str) -> Result<Game, SkipReason> {
        match &text.as_bytes()[length_before_game(text.as_bytes())..] {
            [] => Err(SkipReason::NoMoves),
            game => match RawGame::gather(game) {
                (_, length) if length > MAX_WRITTEN_BYTES => Err(SkipReason::TooLong),
                (game, _) => game.replay(Cutting::Never, &mut Vec::new()),
            },
        }
    }
}

impl GameReader {
    fn new<R>(size: Option<u64>, file: R) -> Result<Self, ReadError>
    where
        R: Read + Seek + Clone + Send + 'static,
    {
        let (head, whole) = peek(Box::new(file.clone()))?;
        let texts: Texts = if zip_members::is_zip(&head) {
            Box::new(zip_members::texts(file)?)
        } else if seven_zip_members::is_seven_zip(&head) {
            Box::new(seven_zip_members::texts(file)?)
        } else {
            Box::new(iter::once(Ok(text_of(whole)?)))
        };
        Ok(Self {
            texts,
            window: None,
            longest: MAX_GAME_BYTES,
            place: ReadPlace::default(),
            budget: Budget::for_file(size),
            failed: false,
            main_lines: false,
        })
    }

    /// Reads only the moves that were played, with the comments among them.
    pub fn main_lines(self) -> Self {
        Self {
            main_lines: true,
            ..self
        }
    }

    pub fn place(&self) -> ReadPlace {
        self.place
    }

    /// Goes on from where another reader of the same file stood, without parsing what lies before.
    pub fn starting_at(mut self, place: ReadPlace) -> Result<Self, ReadError> {
        self.texts.by_ref().take(place.texts).for_each(drop);
        if place.bytes > 0
            && let Some(mut text) = self.texts.next().transpose()?
        {
            io::copy(&mut text.by_ref().take(place.bytes), &mut io::sink())
                .map_err(ReadError::Damaged)?;
            self.window = Some(Window::new(text, self.longest));
        }
        Ok(Self { place, ..self })
    }

    fn next_game(
        &mut self,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Result<Game, SkipReason>>, ReadError> {
        loop {
            let Some(window) = &mut self.window else {
                match self.texts.next() {
                    Some(Ok(text)) => self.window = Some(Window::new(text, self.longest)),
                    Some(Err(error)) => {
                        self.place.texts += 1;
                        return self.unreadable(error);
                    }
                    None => return Ok(None),
                }
                continue;
            };
            let (step, length) = window.step(self.main_lines, notes);
            self.place.bytes += length as u64;
            self.budget.spend_bytes(length)?;
            match step {
                Step::Game(game) => {
                    self.budget.spend_game(game.is_ok())?;
                    return Ok(Some(game));
                }
                Step::PassedOver => {}
                Step::End(damage) => {
                    self.window = None;
                    (self.place.texts, self.place.bytes) = (self.place.texts + 1, 0);
                    if let Some(damage) = damage {
                        return self.unreadable(ReadError::Damaged(damage));
                    }
                }
            }
        }
    }

    /// Damage fails the file only when nothing else in it can be saved.
    fn unreadable(&self, error: ReadError) -> Result<Option<Result<Game, SkipReason>>, ReadError> {
        if self.place.index == 0 && self.texts.size_hint().0 == 0 {
            return Err(error);
        }
        Ok(Some(Err(SkipReason::Unreadable(error.to_string()))))
    }
}

impl Iterator for GameReader {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let mut notes = Vec::new();
        let game = self.next_game(&mut notes).transpose()?;
        self.failed = game.is_err();
        let index = self.place.index;
        self.place.index += 1;
        let has_bad_move = matches!(&game, Ok(Err(reason)) if reason.is_bad_move());
        let text = (self.window.as_ref().filter(|_| has_bad_move)).map(Window::last_game);
        let text = text.filter(|text| text.len() <= mend::MAX_BYTES);
        let to_mend = text.map(|text| as_text(text).into_owned());
        Some(game.map(|game| Entry {
            index,
            game,
            notes,
            to_mend,
        }))
    }
}

impl GameReader {
    /// A repertoire may be one game with all its variations, as long as any that is written here.
    pub fn with_long_games(self) -> Self {
        Self {
            longest: MAX_WRITTEN_BYTES,
            ..self
        }
    }
}
