//! Preferences, in tauri-plugin-store. The page has no capability for that plugin, so it can
//! reach only the signed-in account's file.

use std::{
    fs,
    path::Path,
    sync::{Mutex, PoisonError},
};

use copychess_app::{Error, Result};
use serde_json::{Map, Value};
use tauri::AppHandle;
use tauri_plugin_store::StoreExt;

static IN_USE: Mutex<()> = Mutex::new(());

pub fn load(tauri: &AppHandle, file: &Path) -> Result<Map<String, Value>> {
    let _in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    read(tauri, file)
}

pub fn set(tauri: &AppHandle, file: &Path, key: String, value: Value) -> Result<()> {
    let _in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut preferences = read(tauri, file)?;
    preferences.insert(key, value);
    // The plugin overwrites in place, which a kill or a full disk would leave half done.
    let draft = file.with_extension("draft");
    write(tauri, &draft, preferences)?;
    fs::File::options().append(true).open(&draft)?.sync_all()?;
    Ok(fs::rename(draft, file)?)
}

// Each store is closed after use, or the plugin would write it again at exit, even for an
// account that was deleted.

fn read(tauri: &AppHandle, file: &Path) -> Result<Map<String, Value>> {
    let store = tauri
        .store_builder(file)
        .disable_auto_save()
        .build()
        .map_err(Error::internal)?;
    let preferences = store.entries().into_iter().collect();
    store.close_resource();
    Ok(preferences)
}

fn write(tauri: &AppHandle, file: &Path, preferences: Map<String, Value>) -> Result<()> {
    let builder = tauri
        .store_builder(file)
        .defaults(preferences.into_iter().collect());
    let store = builder
        .create_new()
        .disable_auto_save()
        .build()
        .map_err(Error::internal)?;
    let saved = store.save();
    store.close_resource();
    saved.map_err(|error| match error {
        tauri_plugin_store::Error::Io(error) => error.into(),
        other => Error::internal(other),
    })
}
