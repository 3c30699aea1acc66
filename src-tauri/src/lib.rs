//! The Tauri shell: commands, events and plugins around `copychess-app`. No chess, no SQL.

mod commands;
mod files;
mod host;

use tauri::Manager;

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
        .setup(|app| {
            app.manage(host::Host::new(app.handle().clone()));
            // Without a speech service the plugin fails to start, and the app goes on silently.
            if let Err(error) = app.handle().plugin(tauri_plugin_tts::init()) {
                eprintln!("Speech is not available: {error}");
            }
            Ok(())
        })
        .invoke_handler(commands::handler())
        .run(tauri::generate_context!())
        .expect("the window could not be opened");
}

/// A second start brings the first window forward, unless it has a data folder of its own.
#[cfg(desktop)]
fn with_single_instance(builder: tauri::Builder<tauri::Wry>) -> tauri::Builder<tauri::Wry> {
    if host::data_folder_override().is_some() {
        return builder;
    }
    builder.plugin(tauri_plugin_single_instance::init(
        |app, _arguments, _folder| {
            if let Some(window) = app.get_webview_window("main") {
                let _ = window.unminimize().and_then(|()| window.set_focus());
            }
        },
    ))
}
