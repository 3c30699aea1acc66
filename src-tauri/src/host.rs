//! The shell's hold on the core: opened at first use, and called off the main thread.

use std::{
    env,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use copychess_app::{
    App, Config, Error, Result,
    commands::{self, Context},
};
use tauri::{AppHandle, Emitter, Manager, async_runtime, ipc::Response};

use crate::shell::Window;

/// Runs one of the core's commands, on a thread that may block.
#[tauri::command]
pub async fn call(
    host: tauri::State<'_, Host>,
    command: String,
    arguments: serde_json::Value,
    minutes_east: Option<i32>,
) -> Result<Response> {
    if let Some(minutes) = minutes_east {
        copychess_app::set_utc_offset(minutes);
    }
    let host = host.inner().clone();
    let run = move || {
        let (app, shell) = (host.app()?, Window(host.tauri));
        commands::run(
            &Context {
                app: &app,
                shell: &shell,
            },
            &command,
            arguments,
        )
    };
    let answer = async_runtime::spawn_blocking(run).await;
    answer.map_err(Error::internal)?.map(Response::new)
}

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

    /// Blocks, as the process is about to end or be frozen.
    pub fn save_clocks(&self) {
        let app = self
            .app
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        if let Some(Ok(account)) = app.map(|app| app.account()) {
            // At worst the clocks are as they were a second ago.
            let _ = account.play.save_clocks();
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
        let tauri = self.tauri.clone();
        let config = Config {
            lichess_url: env::var("COPYCHESS_LICHESS_URL").ok(),
            chesscom_url: env::var("COPYCHESS_CHESSCOM_URL").ok(),
            broadcasts_url: env::var("COPYCHESS_BROADCASTS_URL").ok(),
            maia_url: env::var("COPYCHESS_MAIA_URL").ok(),
            speech_url: env::var("COPYCHESS_SPEECH_URL").ok(),
            seed: env::var("COPYCHESS_SEED")
                .ok()
                .and_then(|seed| seed.parse().ok()),
            open_pgn: Arc::new(move |address| crate::files::open_pgn(&tauri, address)),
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
