//! A whole account as one file: a zip of its database and its preferences.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::Path,
};

use zip::{ZipArchive, ZipWriter, result::ZipError, write::SimpleFileOptions};

use super::{password_copy, preferences};
use crate::{App, Error, ErrorKind, Result, lock, store};

const LARGEST_DATABASE: u64 = 16 << 30;
const LARGEST_PREFERENCES: u64 = 1 << 20;

impl App {
    /// Writes the signed-in account, with its password but without its Lichess token.
    pub fn back_up(&self, output: impl Write) -> Result<()> {
        let account = self.account()?;
        let mut zip = ZipWriter::new_stream(output);
        let options = SimpleFileOptions::default().large_file(true);
        zip.start_file(store::FILE_NAME, options)
            .map_err(io::Error::from)?;
        store::write_snapshot(account.session.folder(), &self.scratch_folder(), &mut zip)?;
        if let Ok(preferences) = fs::read(account.session.preferences_file()) {
            zip.start_file(preferences::FILE_NAME, options)
                .map_err(io::Error::from)?;
            zip.write_all(&preferences)?;
        }
        zip.finish().map_err(io::Error::from)?;
        Ok(())
    }

    /// Adds the account in a backup beside the others, replacing none, and gives its name.
    pub fn restore(&self, backup: impl Read) -> Result<String> {
        let _roster = lock(&self.roster);
        let mut name = String::new();
        let added = self.add_folder(|folder| {
            unpack_backup(backup, &self.scratch_folder(), folder)?;
            let store = self.open_store(folder)?;
            name = self.name_like(&store.read(store::account::load)?.name)?;
            store.write(|db| {
                store::account::update(db, |row| {
                    (row.name, row.signed_in) = (name.clone(), false)
                })?;
                password_copy::update(db, folder)
            })
        });
        match added {
            Ok(_) => Ok(name),
            Err(error) if error.kind == ErrorKind::Damaged => Err(not_a_backup()),
            Err(error) => Err(error),
        }
    }

    /// `name`, with a number after it if it is taken.
    fn name_like(&self, name: &str) -> Result<String> {
        let taken: Vec<_> = self
            .list_accounts()?
            .iter()
            .map(|account| account.name.to_lowercase())
            .collect();
        let (mut candidate, mut number) = (name.to_owned(), 1);
        while taken.contains(&candidate.to_lowercase()) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        Ok(candidate)
    }
}

/// Makes an account's files in `folder`, for a store to be opened on.
pub(crate) fn unpack_backup(backup: impl Read, scratch: &Path, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(scratch)?;
    let mut zip = ZipArchive::new(spooled(backup, scratch.path())?).map_err(|_| not_a_backup())?;
    let database = scratch.path().join(store::FILE_NAME);
    let found = unpack(&mut zip, store::FILE_NAME, LARGEST_DATABASE, scratch.path())?;
    if !found || !store::copy_into(&database, folder)? {
        return Err(not_a_backup());
    }
    unpack(
        &mut zip,
        preferences::FILE_NAME,
        LARGEST_PREFERENCES,
        folder,
    )
    .map(drop)
}

/// A phone's file may be a pipe from another app, and a zip is read from its end.
fn spooled(mut backup: impl Read, folder: &Path) -> Result<File> {
    let mut start = [0; 2];
    if backup.read_exact(&mut start).is_err() || &start != b"PK" {
        return Err(not_a_backup());
    }
    let mut copy = tempfile::tempfile_in(folder)?;
    io::copy(&mut start.chain(backup).take(LARGEST_DATABASE), &mut copy)?;
    Ok(copy)
}

/// Writes the entry called `name` into `folder`. False if the backup has none.
fn unpack(
    zip: &mut ZipArchive<impl Read + Seek>,
    name: &str,
    largest: u64,
    folder: &Path,
) -> Result<bool> {
    let entry = match zip.by_name(name) {
        Ok(entry) if entry.size() <= largest => entry,
        Err(ZipError::FileNotFound) => return Ok(false),
        _ => return Err(not_a_backup()),
    };
    io::copy(
        &mut entry.take(largest),
        &mut File::create(folder.join(name))?,
    )
    .map_err(|error| match Error::from(error) {
        full if full.kind == ErrorKind::DiskFull => full,
        _ => not_a_backup(),
    })?;
    Ok(true)
}

fn not_a_backup() -> Error {
    Error::new(
        ErrorKind::Damaged,
        "This file is not a CopyChess backup, or it is damaged. Nothing was changed.",
    )
}
