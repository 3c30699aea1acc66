//! Preferences, in tauri-plugin-store. The page has no capability for that plugin, so it can
//! reach only the signed-in account's file.

use std::sync::{Mutex, PoisonError};

use copychess_app::{Account, Error, Result};
use serde_json::{Map, Value};
use tauri::{AppHandle, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::host::Core;

#[tauri::command]
pub async fn preferences(core: Core<'_>, tauri: AppHandle) -> Result<Map<String, Value>> {
    core.with_account(move |account| {
        with_store(&tauri, account, |store| {
            Ok(store.entries().into_iter().collect())
        })
    })
    .await
}

#[tauri::command]
pub async fn set_preference(
    core: Core<'_>,
    tauri: AppHandle,
    key: String,
    value: Value,
) -> Result<()> {
    core.with_account(move |account| {
        with_store(&tauri, account, |store| {
            store.set(key, value);
            store.save()
        })
    })
    .await
}

/// The store is closed after each use, or the plugin would write it again at exit, even for
/// an account that was deleted.
fn with_store<T>(
    tauri: &AppHandle,
    account: &Account,
    work: impl FnOnce(&Store<Wry>) -> tauri_plugin_store::Result<T>,
) -> Result<T> {
    static IN_USE: Mutex<()> = Mutex::new(());
    let _in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let store = tauri
        .store_builder(account.preferences_file())
        .disable_auto_save()
        .build();
    let outcome = store.and_then(|store| {
        let outcome = work(&store);
        store.close_resource();
        outcome
    });
    outcome.map_err(|error| match error {
        tauri_plugin_store::Error::Io(error) => error.into(),
        other => Error::internal(other),
    })
}
