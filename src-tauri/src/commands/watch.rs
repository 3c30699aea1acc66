//! Two opponents against each other.

use copychess_app::{
    Result,
    watch::{Matchup, Pace, SeriesView, WatchView},
};

use crate::host::Core;

#[tauri::command]
pub async fn start_watching(core: Core<'_>, matchup: Matchup) -> Result<()> {
    core.with_account(move |account| account.start_watching(&matchup))
        .await
}

#[tauri::command]
pub async fn watched_game(core: Core<'_>) -> Result<Option<WatchView>> {
    core.with_account(|account| account.watched_game()).await
}

#[tauri::command]
pub async fn pace_watching(core: Core<'_>, pace: Option<Pace>) -> Result<()> {
    core.with_account(move |account| account.pace_watching(pace))
        .await
}

#[tauri::command]
pub async fn step_watching(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.step_watching()).await
}

#[tauri::command]
pub async fn start_series(core: Core<'_>, matchup: Matchup, length: u32) -> Result<()> {
    core.with_account(move |account| account.start_series(&matchup, length))
        .await
}

#[tauri::command]
pub async fn stop_series(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.stop_series()).await
}

#[tauri::command]
pub async fn resume_series(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.resume_series()).await
}

#[tauri::command]
pub async fn discard_series(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.discard_series()).await
}

#[tauri::command]
pub async fn series(core: Core<'_>) -> Result<Option<SeriesView>> {
    core.with_account(|account| account.series()).await
}

#[tauri::command]
pub async fn series_game(core: Core<'_>, index: u32) -> Result<String> {
    core.with_account(move |account| account.series_game(index))
        .await
}

#[tauri::command]
pub async fn series_pgn(core: Core<'_>) -> Result<String> {
    core.with_account(|account| account.series_pgn()).await
}
