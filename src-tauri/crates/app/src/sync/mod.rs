//! One account on several devices, with no server: a file carries all that one device has, and
//! another merges it.
//!
//! Nothing else in the app keeps track of changes. Before a file is sent or merged, each
//! [item](item::Item) is compared with its [history](history::History), and one that differs gets a
//! new version.

mod file;
pub(crate) mod history;
pub(crate) mod item;
mod resolve;
mod summary;
pub(crate) mod trees;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{Read, Write},
    sync::{Arc, Mutex},
};

use copychess_files::FileKind;
use copychess_library::Library;
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use self::{
    file::SyncFile,
    history::{History, StoredHistory},
    item::{Item, Items, Key, damaged},
};
use crate::{
    Error, ErrorKind, Result, Session,
    jobs::Queue,
    lock, reports,
    rivals::Rivals,
    store::{account, items, versions},
};

type Histories = BTreeMap<Key, History>;

/// All of an account is in memory during a merge, also on a phone.
const MAX_GAMES: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum MergeOutcome {
    /// Without any sentence if the file had nothing new.
    Merged { changes: Vec<String> },
    /// The file is from an account that this one does not know, and waits for [`DeviceSync::answer`].
    OtherAccount { name: String },
}

#[derive(Clone)]
pub struct DeviceSync {
    session: Session,
    queue: Queue,
    rivals: Rivals,
    waiting: Arc<Mutex<Option<SyncFile>>>,
}

impl DeviceSync {
    pub(crate) fn new(session: &Session, queue: &Queue, rivals: &Rivals) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            rivals: rivals.clone(),
            waiting: Arc::default(),
        }
    }

    /// Writes all that the owner has made. It holds no password and no token.
    pub fn send(&self, output: impl Write) -> Result<()> {
        let file = self.session.store().write(|db| {
            let mut file = SyncFile::of(db)?;
            for (key, history) in file.histories.iter_mut().filter(|(_, it)| it.has_remains()) {
                *history = history.without_remains();
                versions::save(
                    db,
                    key,
                    &StoredHistory::new(history.clone(), &Item::default()),
                )?;
            }
            Ok(file)
        })?;
        file.write(output)
    }

    /// Whether the file at `address` is one for [`Self::open`].
    pub fn can_open(&self, address: &str) -> bool {
        let (_, file) = (self.session.config().open_pgn)(address);
        (file.and_then(FileKind::head_of))
            .is_ok_and(|head| FileKind::Sync.begins(&head) || FileKind::Backup.begins(&head))
    }

    /// Merges a file from another device, or a backup.
    pub fn open(&self, file: impl Read) -> Result<MergeOutcome> {
        let own = self.session.store().read(account::ids)?;
        let file = SyncFile::read(file, &self.session.config().scratch_folder())?;
        if own.is_disjoint(&file.account_ids) {
            let name = file.account_name.clone();
            *lock(&self.waiting) = Some(file);
            return Ok(MergeOutcome::OtherAccount { name });
        }
        self.merge(file)
    }

    /// Merges the file that waits if it `is_wanted`. Its account then counts as this one.
    pub fn answer(&self, is_wanted: bool) -> Result<Option<MergeOutcome>> {
        let file = lock(&self.waiting).take().filter(|_| is_wanted);
        file.map(|file| self.merge(file)).transpose()
    }

    /// In one transaction, so that a kill or a fault in the file changes nothing.
    fn merge(&self, file: SyncFile) -> Result<MergeOutcome> {
        let changes = self.queue.change(|db| {
            let own = record(db)?;
            account::add_ids(db, file.account_ids)?;
            self.take_in(db, own, file.histories)
                .map_err(|error| match error.kind {
                    // The account has just been read whole, so the fault is the file's.
                    ErrorKind::Damaged => Error::invalid(damaged().message),
                    _ => error,
                })
        })?;
        Ok(MergeOutcome::Merged { changes })
    }

    fn take_in(
        &self,
        db: &Connection,
        (before, mut histories): (Items, Histories),
        theirs: Histories,
    ) -> Result<Vec<String>> {
        let only_here = BTreeSet::from_iter(before.keys().filter(|key| !theirs.contains_key(key)));
        let (mut grown, mut changes, mut joint) = (BTreeSet::new(), Items::new(), 0);
        for (key, theirs) in theirs {
            let history = histories.entry(key.clone()).or_default();
            if history.join(theirs) {
                let (item, is_joint) = resolve::resolve(key.0, history)?;
                let is_as_it_was = before.get(&key).map_or(item.is_erased(), |was| {
                    (was.state, &was.fields) == (item.state, &item.fields)
                });
                if !is_as_it_was {
                    joint += usize::from(is_joint);
                    changes.insert(key.clone(), item);
                }
                grown.insert(key);
            }
        }
        if grown.is_empty() {
            return Ok(Vec::new());
        }
        let copies = items::games::copies_among(db, &changes, &before, &only_here)?;
        let written = items::write(db, &changes, &before)?;
        for &id in &written.games {
            reports::remake_drills(db, id)?;
        }
        for &(id, is_behind) in &written.rivals {
            self.rivals.follow_merge(db, id, is_behind)?;
        }
        // What the merge itself has done is no new version, even to an item that the file left alone.
        let (after, none) = (items::read(db)?, Item::default());
        for (key, history) in histories {
            let item = after.get(&key).unwrap_or(&none);
            if grown.contains(&key) || before.get(&key).unwrap_or(&none) != item {
                versions::save(db, &key, &StoredHistory::new(history, item))?;
            }
        }
        // These are changes of this device's own, which the next file passes on.
        items::games::unite_copies(db, &copies)?;
        for &(id, _) in &written.rivals {
            crate::library::rename_in_games(db, id)?;
        }
        Ok(summary::sentences(&before, &after, joint, copies.len()))
    }
}

/// Every item, and every history once the changes since the last time are in them.
fn record(db: &Connection) -> Result<(Items, Histories)> {
    if Library(db).count_portable()? > MAX_GAMES {
        return Err(Error::new(
            ErrorKind::LimitReached,
            format!(
                "A library of more than {MAX_GAMES} games cannot be sent or merged. Keep large collections among the reference games."
            ),
        ));
    }
    let (items, mut stored, none) = (items::read(db)?, versions::all(db)?, Item::default());
    for key in items.keys() {
        stored.entry(key.clone()).or_default();
    }
    let caught_up = |(key, stored): (Key, StoredHistory)| {
        let item = items.get(&key).unwrap_or(&none);
        let (history, has_changed) = stored.caught_up(item);
        if has_changed {
            versions::save(db, &key, &StoredHistory::new(history.clone(), item))?;
        }
        Ok((key, history))
    };
    let histories = stored.into_iter().map(caught_up).collect::<Result<_>>()?;
    Ok((items, histories))
}
