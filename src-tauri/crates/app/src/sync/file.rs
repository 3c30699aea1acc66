//! The file that one device sends to another: a magic word, a format number, and one zstd frame
//! with a checksum. A backup can stand in for it.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Read, Write},
    path::Path,
    sync::Arc,
};

use copychess_files::{FileKind, SYNC_MAGIC};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{
    history::History,
    item::{Key, damaged, decode, encode},
    record,
};
use crate::{
    Error, ErrorKind, Result,
    accounts::unpack_backup,
    store::{Store, account},
};

/// Raise this when an older version could not read a field, such as a model in a new format.
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;
const COMPRESSION: i32 = 9;
/// A rival's games, and the wording of reviews, repeat from further back than zstd looks by itself.
const WINDOW_LOG: u32 = 25;

/// All that a device has.
#[derive(Serialize, Deserialize)]
pub(super) struct SyncFile {
    pub account_name: String,
    /// Two accounts are one if they have any of these in common.
    pub account_ids: BTreeSet<String>,
    pub histories: BTreeMap<Key, History>,
}

impl SyncFile {
    pub fn of(db: &Connection) -> Result<Self> {
        Ok(Self {
            account_name: account::load(db)?.name,
            account_ids: account::ids(db)?,
            histories: record(db)?.1,
        })
    }

    pub fn write(&self, mut output: impl Write) -> Result<()> {
        let contents = encode(self);
        if contents.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
        output.write_all(&[&SYNC_MAGIC[..], &FORMAT.to_le_bytes()].concat())?;
        let mut frame = zstd::Encoder::new(output, COMPRESSION)?;
        frame.include_checksum(true)?;
        frame.window_log(WINDOW_LOG)?;
        frame.write_all(&contents)?;
        Ok(frame.finish().map(drop)?)
    }

    pub fn read(mut file: impl Read, scratch: &Path) -> Result<Self> {
        let head = FileKind::head_of(&mut file)?;
        if FileKind::Backup.begins(&head) {
            return Self::of_backup(head.chain(file), scratch);
        }
        let Some(rest) = head.strip_prefix(&SYNC_MAGIC) else {
            return Err(Error::invalid(
                "This is neither a file from “Send to my other device” nor a backup, so nothing was merged.",
            ));
        };
        let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        match u32::from_le_bytes(*format) {
            FORMAT => {}
            0 => return Err(damaged()),
            _ => {
                return Err(Error::new(
                    ErrorKind::NewerVersion,
                    "This file is from a newer version of CopyChess. Update the app on this device; nothing was merged.",
                ));
            }
        }
        let (mut contents, frame) = (Vec::new(), zstd::Decoder::new(rest.chain(file))?);
        (frame.take(MAX_BYTES + 1).read_to_end(&mut contents)).map_err(|_| damaged())?;
        if contents.len() as u64 > MAX_BYTES {
            return Err(too_large());
        }
        decode(&contents)
    }

    fn of_backup(backup: impl Read, scratch: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(scratch)?;
        unpack_backup(backup, scratch, folder.path())?;
        Store::open(folder.path(), Arc::new(|_| {}))?.write(Self::of)
    }
}

fn too_large() -> Error {
    let message = format!(
        "A file for another device holds {} GB at most.",
        MAX_BYTES >> 30
    );
    Error::new(ErrorKind::LimitReached, message)
}
