//! Reading PGN into the library, a batch at a time, with an account of all that was left out.

use std::{
    collections::HashSet,
    fmt::Display,
    fs::File,
    io::{self, Seek},
    time::{Duration, UNIX_EPOCH},
};

use copychess_chess::Game;
use copychess_games::{Entry, GameReader, Note, ReadError, ReadPlace, read_bytes, read_file};
use copychess_library::{BATCH, Filed, Filing, NewGame};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::GameId;
use crate::{Result, events::AccountChanged, library::Library, store};

/// Skipped games and notes are all counted, but only so many of a file's are listed.
const MAX_LISTED: usize = 200;

pub enum PgnInput {
    File {
        name: String,
        file: io::Result<File>,
    },
    Pasted(String),
}

impl PgnInput {
    /// What to call it, and its games.
    pub(crate) fn open(self) -> (String, Result<GameReader, ReadError>) {
        match self {
            Self::File { name, file } => {
                let games = file
                    .map_err(ReadError::Open)
                    .and_then(|file| read_file(&name, file));
                (name, games)
            }
            Self::Pasted(text) => ("Pasted text".into(), read_bytes(text.into_bytes())),
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ImportSummary {
    /// Set if it held just one game.
    pub only_game: Option<GameId>,
    pub files: Vec<FileSummary>,
    pub names_players: bool,
    /// Whether it was stopped early. The games read until then are kept.
    pub stopped: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct FileSummary {
    pub name: String,
    /// Good games, each counted once.
    pub games: usize,
    /// How many of those the library had before.
    pub known: usize,
    /// Games in the library to which this file added moves, notes, clocks or tags.
    pub enriched: usize,
    /// Repeats of a game earlier in this import.
    pub duplicates: usize,
    pub skipped_count: usize,
    pub skipped: Vec<GameRemark>,
    /// What to know of games that were kept.
    pub note_count: usize,
    pub notes: Vec<GameRemark>,
    /// Why the file, or the rest of it, could not be read.
    pub problem: Option<String>,
    /// It was changed while its import was interrupted, and so was read again from its start.
    pub changed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct GameRemark {
    /// Its place in the file, from 1.
    pub number: usize,
    pub reason: String,
    pub mendable: Option<Mendable>,
}

/// A game with a bad move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Mendable {
    /// It is in the library, as far as that move.
    Cut {
        id: GameId,
    },
    Skipped {
        text: String,
    },
}

/// How far one file has been imported.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct FileImport {
    pub address: String,
    pub summary: FileSummary,
    pub is_done: bool,
    /// The file's length and time of change, for which `place` holds.
    version: Option<(u64, Option<Duration>)>,
    place: ReadPlace,
    /// The games that the summary counts, as the first and last of each run of ids.
    ids: Vec<(u32, u32)>,
}

impl FileImport {
    fn ids(&self) -> impl Iterator<Item = GameId> {
        (self.ids.iter()).flat_map(|&(first, last)| (first..=last).map(GameId))
    }
}

/// A game that waits to be filed, and which of the file's listed notes says that it was cut short.
type Waiting = (Game, Option<usize>);

/// Called in each batch's transaction, with the share of the file that has been read.
type Keep<'a> = &'a mut dyn FnMut(&Connection, &FileImport, f32) -> Result<()>;

pub(super) struct Importer<'a> {
    library: &'a Library,
    seen: HashSet<GameId>,
}

impl Library {
    /// Files the games of `inputs` on this thread. A bad game or file costs none of the others.
    pub fn import_games(
        &self,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<ImportSummary> {
        let (mut importer, mut files) = (Importer::new(self), Vec::new());
        for input in inputs {
            let file = files.push_mut(FileImport::default());
            importer.import(file, |_| input, &mut |_, _, _| Ok(()))?;
        }
        self.sum_up(files)
    }

    pub(super) fn sum_up(&self, mut files: Vec<FileImport>) -> Result<ImportSummary> {
        let ids = Vec::from_iter(files.iter().flat_map(FileImport::ids));
        let games = (self.session.store()).ask(|library| library.game_counts(ids.clone()))?;
        let names_players = !games.is_empty();
        self.people.remember_imported(games);
        self.session.emit(&AccountChanged);
        let stopped = files.iter().any(|file| !file.is_done);
        files.retain(|file| file.is_done || file.version.is_some());
        Ok(ImportSummary {
            only_game: ids.first().copied().filter(|_| ids.len() == 1),
            files: files.into_iter().map(|file| file.summary).collect(),
            names_players,
            stopped,
        })
    }
}

impl<'a> Importer<'a> {
    pub fn new(library: &'a Library) -> Self {
        let seen = HashSet::new();
        Self { library, seen }
    }

    /// Imports what is left of `file`, which `open` finds by its address.
    pub fn import(
        &mut self,
        file: &mut FileImport,
        open: impl FnOnce(&str) -> PgnInput,
        keep: Keep,
    ) -> Result<()> {
        if file.is_done {
            self.seen.extend(file.ids());
            return Ok(());
        }
        let (input, mut handle, mut version) = (open(&file.address), None, None);
        if let PgnInput::File { file: Ok(open), .. } = &input {
            let metadata = open.metadata()?;
            let changed =
                (metadata.modified().ok()).and_then(|at| at.duration_since(UNIX_EPOCH).ok());
            version = Some((metadata.len(), changed));
            if file.version.is_some() && file.version != version {
                (file.summary, file.place, file.ids) = Default::default();
                file.summary.changed = true;
            }
            // A second handle shares the reader's position in the file.
            (file.version, handle) = (version, Some(open.try_clone()?));
        }
        let share = || {
            let (mut open, (length, _)) = handle.as_ref().zip(version)?;
            Some(open.stream_position().ok()? as f32 / length.max(1) as f32)
        };
        self.seen.extend(file.ids());
        let (name, reader) = input.open();
        file.summary.name = name;
        let mut reader = reader.and_then(|reader| reader.starting_at(file.place));
        while !file.is_done {
            let mut batch = Vec::new();
            match &mut reader {
                Ok(reader) => {
                    batch = read_batch(reader, &mut file.summary);
                    file.place = reader.place();
                }
                Err(error) => file.summary.problem = Some(error.to_string()),
            }
            file.is_done = batch.len() < BATCH;
            let rows: Vec<_> = batch.iter().map(|(game, _)| NewGame::of(game)).collect();
            self.library.session.store().write(|db| {
                for (filed, &(_, cut_note)) in
                    store::library(db).import(&rows)?.into_iter().zip(&batch)
                {
                    self.count(filed, cut_note, file);
                }
                keep(db, file, share().unwrap_or(0.0).min(1.0))
            })?;
        }
        Ok(())
    }

    fn count(&mut self, filed: Filed, cut_note: Option<usize>, file: &mut FileImport) {
        let summary = &mut file.summary;
        if let Some(note) = cut_note.filter(|_| filed.is_cut_short) {
            summary.notes[note].mendable = Some(Mendable::Cut { id: filed.id });
        }
        summary.enriched += usize::from(filed.outcome == Filing::Enriched);
        if self.seen.insert(filed.id) {
            summary.games += 1;
            summary.known += usize::from(filed.outcome != Filing::New);
            match file.ids.last_mut() {
                Some((_, last)) if *last + 1 == filed.id.0 => *last += 1,
                _ => file.ids.push((filed.id.0, filed.id.0)),
            }
        } else {
            summary.duplicates += 1;
        }
    }
}

/// It is short only at the file's end.
fn read_batch(reader: &mut GameReader, summary: &mut FileSummary) -> Vec<Waiting> {
    let mut batch = Vec::with_capacity(BATCH);
    while batch.len() < BATCH
        && let Some(entry) = reader.next()
    {
        match entry {
            Ok(Entry {
                index,
                game: Ok(game),
                notes,
                ..
            }) => {
                let mut cut_note = None;
                for note in notes {
                    let at = remark(&mut summary.note_count, &mut summary.notes, index, &note);
                    cut_note = cut_note.or(at.filter(|_| matches!(note, Note::CutShort(_))));
                }
                batch.push((game, cut_note));
            }
            Ok(Entry {
                index,
                game: Err(reason),
                to_mend,
                ..
            }) => {
                let skipped = &mut summary.skipped;
                if let Some(at) = remark(&mut summary.skipped_count, skipped, index, reason) {
                    skipped[at].mendable = to_mend.map(|text| Mendable::Skipped { text });
                }
            }
            Err(error) => summary.problem = Some(error.to_string()),
        }
    }
    batch
}

/// Gives its place, if it is listed.
fn remark(
    count: &mut usize,
    listed: &mut Vec<GameRemark>,
    index: usize,
    reason: impl Display,
) -> Option<usize> {
    *count += 1;
    (listed.len() < MAX_LISTED).then(|| {
        listed.push(GameRemark {
            number: index + 1,
            reason: reason.to_string(),
            mendable: None,
        });
        listed.len() - 1
    })
}
