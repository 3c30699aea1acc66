//! What all parts of a signed-in account share: its database, its folder and the way to the interface.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Serialize, de::DeserializeOwned};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use crate::{
    Config, Error, Event, Result,
    host::Host,
    library::PgnInput,
    store::{Store, account, records},
};

/// Once its owner signs out, every copy answers `Locked`.
#[derive(Clone)]
pub struct Session(Arc<Shared>);

struct Shared {
    host: Arc<Host>,
    folder: PathBuf,
    store: Store,
    closed: CancellationToken,
}

impl Session {
    pub(crate) fn new(host: Arc<Host>, folder: PathBuf, store: Store) -> Self {
        Self(Arc::new(Shared {
            host,
            folder,
            store,
            closed: CancellationToken::new(),
        }))
    }

    /// The account's name.
    pub fn name(&self) -> Result<String> {
        Ok(self.store().read(account::load)?.name)
    }

    /// Saves `value` as JSON under `key`. It is on the disk when this returns.
    pub fn save(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.store().write(|db| records::save(db, key, value))
    }

    pub fn load<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.store().read(|db| records::load(db, key))
    }

    pub fn forget(&self, key: &str) -> Result<()> {
        self.store().write(|db| records::forget(db, key))
    }

    /// Tells the interface, unless the account has signed out meanwhile.
    pub(crate) fn emit<E: Event>(&self, event: &E) {
        if !self.0.closed.is_cancelled() {
            self.0.host.emit(event);
        }
    }

    /// Where background work runs.
    pub(crate) fn runtime(&self) -> &Handle {
        &self.0.host.runtime
    }

    /// A token for background work, cancelled at sign-out. Cancelling it affects nothing else.
    pub(crate) fn until_sign_out(&self) -> CancellationToken {
        self.0.closed.child_token()
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    /// For work that does not go through the store, which checks this itself.
    pub(crate) fn ensure_open(&self) -> Result<()> {
        if self.0.closed.is_cancelled() {
            Err(Error::locked())
        } else {
            Ok(())
        }
    }

    pub(crate) fn sites(&self) -> &copychess_games::Sites {
        &self.0.host.sites
    }

    pub(crate) fn broadcasts(&self) -> &copychess_games::Broadcasts {
        &self.0.host.broadcasts
    }

    pub(crate) fn reference(&self) -> &copychess_reference::Reference {
        &self.0.host.reference
    }

    pub(crate) fn open_pgn(&self, address: &str) -> PgnInput {
        let (name, file) = (self.config().open_pgn)(address);
        PgnInput::File { name, file }
    }

    pub(crate) fn config(&self) -> &Config {
        &self.0.host.config
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0.folder
    }

    pub(crate) fn close(&self) {
        self.0.closed.cancel();
        self.0.store.close();
    }
}
