//! Reading PGN into the library, a batch at a time, with an account of all that was left out.

use std::{collections::HashSet, fmt::Display, fs::File, io};

use copychess_chess::Game;
use copychess_games::{Entry, GameReader, Note, ReadError, read_bytes, read_file};
use copychess_library::{BATCH, Filing, NewGame};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::GameId;
use crate::{Event, Result, events::AccountChanged, library::Library, lock, store};

/// Skipped games and notes are all counted, but only so many of a file's are listed.
const MOST_LISTED: usize = 200;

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
            Self::File { name, file } => (name, file.map_err(ReadError::Open).and_then(read_file)),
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

#[derive(Clone, Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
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
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct GameRemark {
    /// Its place in the file, from 1.
    pub number: usize,
    pub reason: String,
    pub mendable: Option<Mendable>,
}

/// A game with a bad move.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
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

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportProgress {
    pub file: String,
    pub games: usize,
}

impl Event for ImportProgress {
    const NAME: &'static str = "import-progress";
}

/// A game that waits to be filed.
struct Waiting {
    game: Game,
    /// Which of the file's listed notes says that it was cut short.
    cut_note: Option<usize>,
}

struct Importer<'a> {
    library: &'a Library,
    stop: CancellationToken,
    ids: HashSet<GameId>,
}

impl Library {
    /// Files the games of `inputs` in the library. A bad game or file costs none of the others.
    pub fn import_games(
        &self,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<ImportSummary> {
        let stop = self.session.until_sign_out();
        std::mem::replace(&mut *lock(&self.importing), stop.clone()).cancel();
        let mut importer = Importer {
            library: self,
            stop,
            ids: HashSet::new(),
        };
        let files = inputs
            .into_iter()
            .map(|input| importer.read(input))
            .collect::<Result<_>>()?;

        let games = (self.session.store())
            .ask(|library| library.game_counts(importer.ids.iter().copied()))?;
        let names_players = !games.is_empty();
        self.people.remember_imported(games);
        self.session.emit(&AccountChanged);
        Ok(ImportSummary {
            only_game: importer
                .ids
                .iter()
                .next()
                .copied()
                .filter(|_| importer.ids.len() == 1),
            files,
            names_players,
            stopped: importer.stop.is_cancelled(),
        })
    }

    pub fn stop_import(&self) {
        lock(&self.importing).cancel();
    }
}

impl Importer<'_> {
    fn read(&mut self, input: PgnInput) -> Result<FileSummary> {
        let (name, reader) = input.open();
        let mut summary = FileSummary {
            name,
            ..FileSummary::default()
        };
        match reader {
            Ok(reader) => self.read_games(reader, &mut summary)?,
            Err(error) => summary.problem = Some(error.to_string()),
        }
        Ok(summary)
    }

    fn read_games(&mut self, reader: GameReader, summary: &mut FileSummary) -> Result<()> {
        let mut batch = Vec::with_capacity(BATCH);
        for entry in reader {
            if self.stop.is_cancelled() {
                break;
            }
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
                    batch.push(Waiting { game, cut_note });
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
            if batch.len() == BATCH {
                self.file(&std::mem::take(&mut batch), summary)?;
            }
        }
        self.file(&batch, summary)
    }

    fn file(&mut self, batch: &[Waiting], summary: &mut FileSummary) -> Result<()> {
        let rows: Vec<_> = batch.iter().map(|read| NewGame::of(&read.game)).collect();
        let filed = self
            .library
            .session
            .store()
            .write(|db| Ok(store::library(db).import(&rows)?))?;
        for (filed, read) in filed.into_iter().zip(batch) {
            if let Some(note) = read.cut_note.filter(|_| filed.is_cut_short) {
                summary.notes[note].mendable = Some(Mendable::Cut { id: filed.id });
            }
            summary.enriched += usize::from(filed.outcome == Filing::Enriched);
            if self.ids.insert(filed.id) {
                summary.games += 1;
                summary.known += usize::from(filed.outcome != Filing::New);
            } else {
                summary.duplicates += 1;
            }
        }
        self.library.session.emit(&ImportProgress {
            file: summary.name.clone(),
            games: self.ids.len(),
        });
        Ok(())
    }
}

/// Gives its place, if it is listed.
fn remark(
    count: &mut usize,
    listed: &mut Vec<GameRemark>,
    index: usize,
    reason: impl Display,
) -> Option<usize> {
    *count += 1;
    (listed.len() < MOST_LISTED).then(|| {
        listed.push(GameRemark {
            number: index + 1,
            reason: reason.to_string(),
            mendable: None,
        });
        listed.len() - 1
    })
}
