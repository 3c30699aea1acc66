//! A system notification when a job ends while the person is looking elsewhere.

use std::sync::atomic::{AtomicBool, Ordering};

use copychess_app::{Event, jobs::JobFinished};
use serde::Deserialize;
use tauri::{AppHandle, Manager};
use tauri_plugin_notification::{NotificationExt, PermissionState};

static IS_IN_FRONT: AtomicBool = AtomicBool::new(true);

#[cfg(mobile)]
pub fn set_in_front(is_in_front: bool) {
    IS_IN_FRONT.store(is_in_front, Ordering::Relaxed);
}

fn is_watched(tauri: &AppHandle) -> bool {
    // Android's window never says that it has the focus.
    if cfg!(target_os = "android") {
        return IS_IN_FRONT.load(Ordering::Relaxed);
    }
    (tauri.get_webview_window("main")).is_some_and(|window| window.is_focused().unwrap_or(false))
}

pub fn on_event(tauri: &AppHandle, name: &str, payload: &serde_json::Value) {
    if name == JobFinished::NAME
        && let Ok(finished) = JobFinished::deserialize(payload)
    {
        let tauri = tauri.clone();
        tauri::async_runtime::spawn_blocking(move || {
            if !is_watched(&tauri) {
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
