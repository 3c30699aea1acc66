//! A system notification when a job ends while the person is looking elsewhere.

use copychess_app::{Event, queue::JobFinished};
use serde::Deserialize;
use tauri::{AppHandle, Manager};
use tauri_plugin_notification::{NotificationExt, PermissionState};

pub fn on_event(tauri: &AppHandle, name: &str, payload: &serde_json::Value) {
    if name == JobFinished::NAME
        && let Ok(finished) = JobFinished::deserialize(payload)
    {
        let tauri = tauri.clone();
        tauri::async_runtime::spawn_blocking(move || {
            let watched = tauri
                .get_webview_window("main")
                .is_some_and(|window| window.is_focused().unwrap_or(false));
            if !watched {
                // The page shows the same message, so a system without notifications loses nothing.
                let _ = tauri
                    .notification()
                    .builder()
                    .title("CopyChess")
                    .body(finished.message)
                    .show();
            }
        });
    }
}

/// Phones ask the person; the time for that is when they queue a job. Blocks until they answer.
pub fn ask_permission(tauri: &AppHandle) {
    if matches!(
        tauri.notification().permission_state(),
        Ok(PermissionState::Prompt)
    ) {
        let _ = tauri.notification().request_permission();
    }
}
