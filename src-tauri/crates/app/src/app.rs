//! The handle that a host holds: the data folder, and who is signed in.

use std::{
    fs::{self, File, TryLockError},
    sync::{Arc, Mutex},
};

use copychess_games::{Broadcasts, Sites, SitesConfig};
use copychess_reference::Reference;
use tokio::runtime::Handle;

use crate::{Account, Config, Error, ErrorKind, EventSink, Result, host::Host, lock};

/// The running app. Dropping it stops the signed-in account's background work.
pub struct App {
    pub(crate) host: Arc<Host>,
    pub(crate) signed_in: Mutex<Option<Account>>,
    /// Held while accounts are made, opened or removed, and passwords tried.
    pub(crate) roster: Mutex<()>,
    /// Things to tell the person once, such as a file that was set aside.
    pub(crate) notices: Mutex<Vec<String>>,
    only_instance: File,
}

impl App {
    /// Opens the data folder, and signs in whoever was signed in last, unless they have a password.
    pub fn open(config: Config, runtime: Handle, events: EventSink) -> Result<Self> {
        fs::create_dir_all(&config.data_folder)?;
        let only_instance = File::create(config.data_folder.join("lock"))?;
        // Where files cannot be locked, SQLite's own locks still protect the data.
        if let Err(TryLockError::WouldBlock) = only_instance.try_lock() {
            return Err(Error::new(
                ErrorKind::AlreadyRunning,
                "CopyChess is already running. Use its window, or close it and try again.",
            ));
        }
        let sites = Sites::new(SitesConfig {
            lichess_url: config.lichess_url.clone(),
            chess_com_url: config.chesscom_url.clone(),
            patience: config.patience,
        })?;
        let app = Self {
            host: Arc::new(Host {
                broadcasts: Broadcasts::new(config.broadcasts_url.as_deref(), config.patience)?,
                reference: Reference::in_data_folder(&config.data_folder),
                config,
                runtime,
                events,
                sites,
            }),
            signed_in: Mutex::default(),
            roster: Mutex::default(),
            notices: Mutex::default(),
            only_instance,
        };
        app.resume_last_account()?;
        Ok(app)
    }

    /// The signed-in account: the only way to anyone's games, models, jobs and settings.
    pub fn account(&self) -> Result<Account> {
        lock(&self.signed_in).clone().ok_or_else(Error::locked)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Some(account) = lock(&self.signed_in).take() {
            account.close();
        }
        // Closing alone would leave it locked while a child process that is starting shares it.
        let _ = self.only_instance.unlock();
    }
}
