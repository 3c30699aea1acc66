//! An app in a folder of its own, whose events a test can wait for.

use std::{
    path::Path,
    sync::{Arc, LazyLock, mpsc},
    time::Duration,
};

use copychess_app::{Account, App, Config, Result};
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// Only a hang takes this long, however loaded the machine is.
pub const PATIENCE: Duration = Duration::from_secs(300);

pub type Events = mpsc::Receiver<(&'static str, Value)>;

/// Every service is at a loopback port where nothing listens.
pub fn offline(folder: &Path) -> Config {
    let nowhere = || Some("http://127.0.0.1:1".to_owned());
    Config {
        lichess_url: nowhere(),
        chesscom_url: nowhere(),
        speech_url: nowhere(),
        broadcasts_url: nowhere(),
        maia_url: nowhere(),
        ..Config::new(folder)
    }
}

pub fn open(config: Config) -> Result<(App, Events)> {
    let (sender, events) = mpsc::channel();
    let sink = Arc::new(move |name, payload| drop(sender.send((name, payload))));
    Ok((App::open(config, RUNTIME.handle().clone(), sink)?, events))
}

pub struct TestApp {
    pub app: App,
    pub events: Events,
    pub config: Config,
    pub folder: TempDir,
}

impl TestApp {
    /// A fresh app, with the account "Ada" signed in.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(configure: impl FnOnce(&mut Config)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = offline(folder.path());
        configure(&mut config);
        let (app, events) = open(config.clone()).unwrap();
        app.create_account("Ada", "").unwrap();
        Self {
            app,
            events,
            config,
            folder,
        }
    }

    pub fn account(&self) -> Account {
        self.app.account().unwrap()
    }

    /// Quits and starts again.
    pub fn restart(self) -> Self {
        self.restart_after(|_| {})
    }

    /// Quits, lets `meanwhile` at the data folder, and starts again.
    pub fn restart_after(self, meanwhile: impl FnOnce(&Path)) -> Self {
        let Self {
            app,
            config,
            folder,
            ..
        } = self;
        drop(app);
        meanwhile(folder.path());
        let (app, events) = open(config.clone()).unwrap();
        Self {
            app,
            events,
            config,
            folder,
        }
    }

    /// The payload of the next event called `name`.
    pub fn next_event(&self, name: &str) -> Value {
        loop {
            let (seen, payload) = self.events.recv_timeout(PATIENCE).unwrap();
            if seen == name {
                return payload;
            }
        }
    }
}
