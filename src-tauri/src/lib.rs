//! The Tauri shell: the window, its dialogs and its plugins around `copychess-app`. No chess, no SQL.

mod files;
mod host;
mod notify;
mod preferences;
mod shell;
#[cfg(target_os = "linux")]
mod speech;

use std::{
    env,
    path::{Path, PathBuf},
};

use tauri::{
    AppHandle, DragDropEvent, Manager, RunEvent, WindowEvent,
    webview::{PermissionKind, PermissionResponse},
};

use crate::files::Dropped;

/// Opens the window, and returns when it closes.
#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    let builder = tauri::Builder::default();
    #[cfg(desktop)]
    let builder = with_single_instance(builder);
    #[cfg(mobile)]
    let builder = builder.plugin(tauri_plugin_haptics::init());

    builder
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_fs::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_opener::init())
        .plugin(tauri_plugin_store::Builder::new().build())
        .manage(Dropped::default())
        // The page asks only once the player has chosen to speak, and the system still has its say.
        .on_permission_request(|_, kind| match kind {
            PermissionKind::Microphone => PermissionResponse::Allow,
            _ => PermissionResponse::Default,
        })
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event {
                Dropped::receive(window.app_handle(), paths.clone());
            }
        })
        .setup(|app| {
            Dropped::receive(app.handle(), files_among(env::args_os(), Path::new("")));
            app.manage(host::Host::new(app.handle().clone()));
            #[cfg(target_os = "linux")]
            app.manage(speech::Voice::default());
            // Without a speech service the plugin fails to start, and the app goes on silently.
            #[cfg(not(any(target_os = "ios", target_os = "linux")))]
            if let Err(error) = app.handle().plugin(tauri_plugin_tts::init()) {
                eprintln!("Speech is not available: {error}");
            }
            Ok(())
        })
        .invoke_handler(tauri::generate_handler![
            host::call,
            #[cfg(target_os = "linux")]
            speech::has_voice,
            #[cfg(target_os = "linux")]
            speech::speak,
            #[cfg(target_os = "linux")]
            speech::is_speaking,
        ])
        .build(tauri::generate_context!())
        .expect("the window could not be opened")
        .run(on_run_event);
}

fn on_run_event(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::Exit => app.state::<host::Host>().save_clocks(),
        // The page may be frozen before it can say that it is hidden.
        #[cfg(mobile)]
        RunEvent::WindowEvent {
            event: WindowEvent::Suspended,
            ..
        } => {
            notify::set_in_front(false);
            app.state::<host::Host>().save_clocks();
        }
        #[cfg(mobile)]
        RunEvent::WindowEvent {
            event: WindowEvent::Resumed,
            ..
        } => notify::set_in_front(true),
        // These systems pass a file that is opened with the app in an event, not on the command line.
        #[cfg(any(mobile, target_os = "macos"))]
        RunEvent::Opened { urls } => Dropped::receive(app, urls),
        _ => {}
    }
}

/// The files that a command line names, as when the system opens a PGN file with the app.
fn files_among(arguments: impl IntoIterator<Item: AsRef<Path>>, folder: &Path) -> Vec<PathBuf> {
    arguments
        .into_iter()
        .skip(1)
        .map(|argument| folder.join(argument))
        .filter(|path| path.is_file())
        .collect()
}

/// A second start brings the first window forward, unless it has a data folder of its own.
#[cfg(desktop)]
fn with_single_instance(builder: tauri::Builder<tauri::Wry>) -> tauri::Builder<tauri::Wry> {
    if host::data_folder_override().is_some() {
        return builder;
    }
    builder.plugin(tauri_plugin_single_instance::init(
        |app, arguments, folder| {
            Dropped::receive(app, files_among(arguments, Path::new(&folder)));
            if let Some(window) = app.get_webview_window("main") {
                let _ = window.unminimize().and_then(|()| window.set_focus());
            }
        },
    ))
}
