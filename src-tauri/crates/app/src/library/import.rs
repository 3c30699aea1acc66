//! Reading PGN into the library, a batch at a time, with an account of all that was left out.

use std::{
    fs::File,
    io,
    sync::{Arc, Mutex},
};

use copychess_games::{
    Duplicates, Game, GameReader, PlayerCount, PlayerTally, ReadError, read_bytes, read_file,
};
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{
    GameId,
    rows::{NewRow, insert_imported},
};
use crate::{Account, Error, Event, Result, lock};

const BATCH: usize = 500;
/// Skipped games are all counted, but only so many of a file's are listed.
const MOST_LISTED: usize = 200;
/// The players with the most games are offered.
const MOST_PLAYERS: usize = 5_000;

pub enum PgnInput {
    File {
        name: String,
        file: io::Result<File>,
    },
    Pasted(String),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ImportSummary {
    pub files: Vec<FileSummary>,
    /// Those who can now be made rivals, most games first.
    pub players: Vec<PlayerCount>,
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
    /// Repeats of a game earlier in this import.
    pub duplicates: usize,
    pub skipped_count: usize,
    pub skipped: Vec<SkippedGame>,
    /// Why the file, or the rest of it, could not be read.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SkippedGame {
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

/// The games and players of the last import, from which rivals are picked.
#[derive(Default)]
pub(crate) struct Pool {
    pub games: Vec<GameId>,
    pub players: Vec<PlayerCount>,
}

#[derive(Default)]
struct Imports {
    last: Mutex<Arc<Pool>>,
    running: Mutex<CancellationToken>,
}

struct Importer<'a> {
    account: &'a Account,
    stop: CancellationToken,
    seen: Duplicates,
    tally: PlayerTally,
    ids: Vec<GameId>,
}

impl Account {
    /// Files the games of `inputs` in the library. A bad game or file costs none of the others.
    pub fn import_games(
        &self,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<ImportSummary> {
        let imports = self.state::<Imports>();
        let stop = self.until_sign_out();
        std::mem::replace(&mut *lock(&imports.running), stop.clone()).cancel();
        let mut importer = Importer {
            account: self,
            stop,
            seen: Duplicates::default(),
            tally: PlayerTally::default(),
            ids: Vec::new(),
        };
        let files = inputs
            .into_iter()
            .map(|input| importer.read(input))
            .collect::<Result<_>>()?;

        let mut players = importer.tally.players();
        players.truncate(MOST_PLAYERS);
        *lock(&imports.last) = Arc::new(Pool {
            games: importer.ids,
            players: players.clone(),
        });
        Ok(ImportSummary {
            files,
            players,
            stopped: importer.stop.is_cancelled(),
        })
    }

    pub fn stop_import(&self) {
        lock(&self.state::<Imports>().running).cancel();
    }

    pub(crate) fn last_import(&self) -> Arc<Pool> {
        lock(&self.state::<Imports>().last).clone()
    }
}

impl Pool {
    pub fn player(&self, name: &str) -> Result<&PlayerCount> {
        let found = self
            .players
            .iter()
            .find(|player| player.spellings.iter().any(|spelling| spelling == name));
        found.ok_or_else(|| {
            Error::new(
                crate::ErrorKind::UnknownPlayer,
                format!("Nobody called {name} is in the games that you opened. Open them again."),
            )
        })
    }
}

impl Importer<'_> {
    fn read(&mut self, input: PgnInput) -> Result<FileSummary> {
        let (name, reader) = match input {
            PgnInput::File { name, file } => {
                (name, file.map_err(ReadError::Open).and_then(read_file))
            }
            PgnInput::Pasted(text) => ("Pasted text".into(), read_bytes(text.into_bytes())),
        };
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
            match entry.map(|entry| (entry.index + 1, entry.game)) {
                Ok((_, Ok(game))) if self.seen.is_new(&game) => batch.push(game),
                Ok((_, Ok(_))) => summary.duplicates += 1,
                Ok((number, Err(reason))) => {
                    summary.skipped_count += 1;
                    if summary.skipped.len() < MOST_LISTED {
                        summary.skipped.push(SkippedGame {
                            number,
                            reason: reason.to_string(),
                        });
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

    fn file(&mut self, games: &[Game], summary: &mut FileSummary) -> Result<()> {
        let rows: Vec<_> = games.iter().map(NewRow::of).collect();
        let filed = self
            .account
            .store()
            .write(|db| insert_imported(db, &rows))?;
        games.iter().for_each(|game| self.tally.add(game));
        summary.games += games.len();
        summary.known += games.len() - filed.new;
        self.ids.extend(filed.ids);
        self.account.emit(&ImportProgress {
            file: summary.name.clone(),
            games: self.ids.len(),
        });
        Ok(())
    }
}
