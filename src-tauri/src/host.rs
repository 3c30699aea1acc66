//! The shell's hold on the core: opened at first use, and called off the main thread.

use std::{
    env,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use copychess_app::{Account, App, Config, Error, Result};
use tauri::{AppHandle, Emitter, Manager, async_runtime};

/// What a command takes to reach the core.
pub type Core<'a> = tauri::State<'a, Host>;

#[derive(Clone)]
pub struct Host {
    tauri: AppHandle,
    app: Arc<Mutex<Option<Arc<App>>>>,
}

impl Host {
    pub fn new(tauri: AppHandle) -> Self {
        Self {
            tauri,
            app: Arc::default(),
        }
    }

    /// Runs `work` on a thread that may block.
    pub async fn with_app<T: Send + 'static>(
        &self,
        work: impl FnOnce(&App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let host = self.clone();
        async_runtime::spawn_blocking(move || work(&*host.app()?))
            .await
            .map_err(Error::internal)?
    }

    /// Runs `work` for the signed-in account, on a thread that may block.
    pub async fn with_account<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Account) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.with_app(|app| work(&app.account()?)).await
    }

    /// Blocks, as the process is about to end or be frozen.
    pub fn save_clocks(&self) {
        let app = self
            .app
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        if let Some(Ok(account)) = app.map(|app| app.account()) {
            // At worst the clocks are as they were a second ago.
            let _ = account.save_clocks();
        }
    }

    /// A failure to open reaches the window as an error, and the next command tries again.
    fn app(&self) -> Result<Arc<App>> {
        let mut app = self.app.lock().unwrap_or_else(PoisonError::into_inner);
        match &*app {
            Some(app) => Ok(app.clone()),
            None => Ok(app.insert(Arc::new(self.open()?)).clone()),
        }
    }

    fn open(&self) -> Result<App> {
        let data_folder = match data_folder_override() {
            Some(folder) => std::path::absolute(folder)?,
            None => self.tauri.path().app_data_dir().map_err(Error::internal)?,
        };
        let config = Config {
            lichess_url: env::var("COPYCHESS_LICHESS_URL").ok(),
            chesscom_url: env::var("COPYCHESS_CHESSCOM_URL").ok(),
            maia_url: env::var("COPYCHESS_MAIA_URL").ok(),
            ..Config::new(data_folder)
        };
        let tauri = self.tauri.clone();
        let events = Arc::new(move |name: &'static str, payload| {
            crate::notify::on_event(&tauri, name, &payload);
            // Fails only once the window has gone.
            let _ = tauri.emit(name, payload);
        });
        App::open(config, async_runtime::handle().inner().clone(), events)
    }
}

pub fn data_folder_override() -> Option<PathBuf> {
    env::var_os("COPYCHESS_DATA_DIR").map(PathBuf::from)
}
