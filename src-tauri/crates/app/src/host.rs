//! What the program that hosts the core gives it.

use std::{fs::File, io, path::PathBuf, sync::Arc};

use copychess_games::{Broadcasts, Patience, Sites};
use copychess_reference::Reference;
use tokio::runtime::Handle;

use crate::{Event, EventSink};

type OpenByAddress = dyn Fn(&str) -> (String, io::Result<File>) + Send + Sync;

/// Where the app keeps its data, and the services that it downloads from.
#[derive(Clone)]
pub struct Config {
    pub data_folder: PathBuf,
    /// Each of these replaces the real service's base URL.
    pub lichess_url: Option<String>,
    pub chesscom_url: Option<String>,
    pub broadcasts_url: Option<String>,
    pub maia_url: Option<String>,
    pub speech_url: Option<String>,
    /// How long downloads wait and pause.
    pub patience: Patience,
    /// With it, an opponent always gives the same reply to the same moves.
    pub seed: Option<u64>,
    /// Names and opens a file by the address that the host gave it, perhaps before the last start.
    pub open_pgn: Arc<OpenByAddress>,
}

impl Config {
    pub fn new(data_folder: impl Into<PathBuf>) -> Self {
        Self {
            data_folder: data_folder.into(),
            lichess_url: None,
            chesscom_url: None,
            broadcasts_url: None,
            maia_url: None,
            speech_url: None,
            patience: Patience::default(),
            seed: None,
            open_pgn: Arc::new(|path| (path.into(), File::open(path))),
        }
    }

    /// Holds unfinished work, and is emptied at each start.
    pub(crate) fn scratch_folder(&self) -> PathBuf {
        self.data_folder.join("scratch")
    }
}

/// What the host lends to every account.
pub(crate) struct Host {
    pub config: Config,
    pub runtime: Handle,
    pub events: EventSink,
    /// One for all accounts, as it keeps the requests to each site in single file.
    pub sites: Sites,
    pub broadcasts: Broadcasts,
    pub reference: Reference,
}

impl Host {
    pub fn emit<E: Event>(&self, event: &E) {
        if let Ok(payload) = serde_json::to_value(event) {
            (self.events)(E::NAME, payload);
        }
    }
}
