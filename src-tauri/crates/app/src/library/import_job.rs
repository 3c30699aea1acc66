//! The job that imports files. Each file's progress is a record, saved with each batch of its games.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{
    ImportSummary, Library,
    import::{FileImport, Importer},
};
use crate::{
    ErrorKind, Result,
    jobs::{Job, JobStatus, Priority, Task},
    store::records,
};

/// The files are numbered from 0 after this.
const KEYS: &str = "import/";

#[derive(Serialize, Deserialize)]
pub(crate) struct Import;

fn key(index: usize) -> String {
    format!("{KEYS}{index}")
}

fn files(db: &Connection) -> Result<Vec<FileImport>> {
    let load = |index| records::load(db, &key(index)).transpose();
    (0..).map_while(load).collect()
}

impl Library {
    /// Starts to import files, after those that are being read. False if there are none.
    pub fn import_files(&self, addresses: Vec<String>) -> Result<bool> {
        if addresses.is_empty() {
            return Ok(false);
        }
        self.queue.change(|db| {
            if let None | Some(JobStatus::Failed { .. }) = self.queue.status(db, &Import)? {
                records::forget_all_from(db, KEYS)?;
            }
            for (index, address) in (files(db)?.len()..).zip(addresses) {
                records::save(db, &key(index), &serde_json::json!({ "address": address }))?;
            }
            self.queue.enqueue(db, &Import).map(|()| true)
        })
    }

    /// Waits for the import of files to end or stop. One that has ended is told of only once.
    pub fn await_import(&self) -> Result<Option<ImportSummary>> {
        self.queue.wait_for(&Import)?;
        let files = self.session.store().write(|db| {
            let files = files(db)?;
            match self.queue.status(db, &Import)? {
                None => records::forget_all_from(db, KEYS)?,
                Some(JobStatus::Failed { error }) if error.kind != ErrorKind::Cancelled => {
                    return Err(error);
                }
                Some(_) => {}
            }
            Ok(files)
        })?;
        (!files.is_empty()).then(|| self.sum_up(files)).transpose()
    }
}

impl Task for Import {
    const KIND: &'static str = "import";
    const TITLE: &'static str = "The import";
    const PRIORITY: Priority = Priority::AtOnce;
    type Part = Library;

    fn run(&self, library: &Library, job: &Job) -> Result<()> {
        let mut files = library.session.store().read(files)?;
        let count = files.len() as f32;
        let (mut importer, open) = (Importer::new(library), &|address: &str| {
            library.session.open_pgn(address)
        });
        for (index, file) in files.iter_mut().enumerate() {
            importer.import(file, open, &mut |db, file, share| {
                job.ensure_wanted()?;
                let fraction = (index as f32 + share) / count;
                job.report(JobStatus::Importing {
                    file: file.summary.name.clone(),
                    games: file.summary.games,
                    fraction,
                });
                records::save(db, &key(index), file)
            })?;
        }
        job.complete(|_| Ok(()))
    }

    fn abandon(&self, _: &Library, db: &Connection) -> Result<()> {
        records::forget_all_from(db, KEYS)
    }
}
