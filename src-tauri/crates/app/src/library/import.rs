//! Reading PGN into the library, a batch at a time, with an account of all that was left out.

use std::{
    collections::{HashMap, HashSet},
    fmt::Display,
    fs::File,
    io,
};

use copychess_chess::Game;
use copychess_games::{Alias, Entry, GameReader, ReadError, read_bytes, read_file};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::GameId;
use crate::{
    Event, Result,
    error::in_plain_words,
    events::AccountChanged,
    library::Library,
    lock,
    store::{
        self,
        games::{Filing, NewRow, alias_of_key, insert_imported},
        records::Json,
    },
};

const BATCH: usize = 500;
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
    /// Games in the library to which this file added notes, clocks or tags.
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
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportProgress {
    pub file: String,
    pub games: usize,
}

impl Event for ImportProgress {
    const NAME: &'static str = "import-progress";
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

        self.session
            .store()
            .write(|db| self.people.mark_own_games(db))?;
        let aliases = importer.aliases()?;
        let names_players = !aliases.is_empty();
        self.queue_indexing()?;
        self.people.remember_imported(aliases);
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
    /// As the library's copies name the players, which may be more fully than the files did.
    fn aliases(&self) -> Result<HashMap<Alias, usize>> {
        let query = "WITH imported AS (SELECT * FROM games WHERE id IN (SELECT value FROM json_each(?)))
                     SELECT alias, count(*) FROM (SELECT white_alias AS alias FROM imported UNION ALL SELECT black_alias FROM imported)
                     WHERE alias IS NOT NULL GROUP BY alias";
        let counts = self.library.session.store().read(|db| {
            store::rows(db, query, [Json(&self.ids)], |row| {
                let (key, games): (String, u32) = row.try_into()?;
                Ok((alias_of_key(&key), games as usize))
            })
        })?;
        Ok(counts.into_iter().collect())
    }

    fn read(&mut self, input: PgnInput) -> Result<FileSummary> {
        let (name, reader) = input.open();
        let mut summary = FileSummary {
            name,
            ..FileSummary::default()
        };
        match reader {
            Ok(reader) => self.read_games(reader, &mut summary)?,
            Err(error) => summary.problem = Some(in_plain_words(error)),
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
                }) => {
                    batch.push(game);
                    for note in notes {
                        remark(&mut summary.note_count, &mut summary.notes, index, note);
                    }
                }
                Ok(Entry {
                    index,
                    game: Err(reason),
                    ..
                }) => {
                    remark(
                        &mut summary.skipped_count,
                        &mut summary.skipped,
                        index,
                        reason,
                    );
                }
                Err(error) => summary.problem = Some(in_plain_words(error)),
            }
            if batch.len() == BATCH {
                self.file(&std::mem::take(&mut batch), summary)?;
            }
        }
        self.file(&batch, summary)
    }

    fn file(&mut self, games: &[Game], summary: &mut FileSummary) -> Result<()> {
        let rows: Vec<_> = games.iter().map(NewRow::of).collect();
        let filed = self
            .library
            .session
            .store()
            .write(|db| insert_imported(db, &rows))?;
        for filed in filed {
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

fn remark(count: &mut usize, listed: &mut Vec<GameRemark>, index: usize, reason: impl Display) {
    *count += 1;
    if listed.len() < MOST_LISTED {
        listed.push(GameRemark {
            number: index + 1,
            reason: reason.to_string(),
        });
    }
}
