//! The scope of a signed-in account.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use copychess_games::Sites;
use serde::{Serialize, de::DeserializeOwned};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use crate::{
    Config, Error, Event, Result,
    app::Host,
    lock,
    store::{Store, records},
};

/// One person's data. Once they sign out, every copy of this handle answers `Locked`.
#[derive(Clone)]
pub struct Account(Arc<Scope>);

struct Scope {
    host: Arc<Host>,
    folder: PathBuf,
    store: Store,
    closed: CancellationToken,
    states: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Account {
    pub(crate) fn new(host: Arc<Host>, folder: PathBuf, store: Store) -> Self {
        Self(Arc::new(Scope {
            host,
            folder,
            store,
            closed: CancellationToken::new(),
            states: Mutex::default(),
        }))
    }

    /// Finishes what a migration began: all of it or, if the app is killed, none.
    pub(crate) fn catch_up(&self) -> Result<()> {
        self.store().write(|db| {
            if crate::library::rows::refresh_stale_columns(db)? {
                crate::rivals::models::refresh_cards(db)?;
                self.mark_own_games(db)?;
            }
            Ok(())
        })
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

    /// A feature's state in memory: one of each type, made at first use, dropped at sign-out.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut states = lock(&self.0.states);
        let state = states
            .entry(TypeId::of::<T>())
            .or_insert_with(|| Arc::new(T::default()));
        Arc::clone(state)
            .downcast()
            .expect("states are keyed by their type")
    }

    /// Tells the interface, unless the account has signed out meanwhile.
    pub fn emit<E: Event>(&self, event: &E) {
        if !self.0.closed.is_cancelled()
            && let Ok(payload) = serde_json::to_value(event)
        {
            (self.0.host.events)(E::NAME, payload);
        }
    }

    /// Where background work runs.
    pub fn runtime(&self) -> &Handle {
        &self.0.host.runtime
    }

    /// A token for background work, cancelled at sign-out. Cancelling it affects nothing else.
    pub fn until_sign_out(&self) -> CancellationToken {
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

    pub(crate) fn sites(&self) -> &Sites {
        &self.0.host.sites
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
        // Dropped outside the lock, as a state's destructor may ask for another state.
        let states = std::mem::take(&mut *lock(&self.0.states));
        drop(states);
    }
}
