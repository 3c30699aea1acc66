use copychess_app::{
    Account, Result,
    library::{Facets, GameId, GameRow, ImportSummary, Listing, PgnInput, Query, Record},
};
use copychess_files::FileKind;
use tauri::{AppHandle, Manager, State};
use tauri_plugin_fs::FilePath;

use crate::{
    files::{self, Dropped},
    host::Core,
};

#[tauri::command]
pub async fn search_games(
    core: Core<'_>,
    query: Query,
    offset: u32,
    limit: u32,
) -> Result<Listing> {
    core.with_account(move |account| account.search_games(&query, offset, limit))
        .await
}

#[tauri::command]
pub async fn library_facets(core: Core<'_>) -> Result<Facets> {
    core.with_account(Account::library_facets).await
}

#[tauri::command]
pub async fn records(core: Core<'_>) -> Result<Vec<Record>> {
    core.with_account(Account::records).await
}

#[tauri::command]
pub async fn library_game(core: Core<'_>, id: GameId) -> Result<(GameRow, String)> {
    core.with_account(move |account| account.row_and_pgn(id))
        .await
}

#[tauri::command]
pub async fn export_games(core: Core<'_>, tauri: AppHandle, query: Query) -> Result<bool> {
    core.with_account(move |account| {
        files::save_as(&tauri, "games", FileKind::Pgn, |file| {
            account.export_games(&query, file)
        })
    })
    .await
}

#[tauri::command]
pub async fn delete_game(core: Core<'_>, id: GameId) -> Result<()> {
    core.with_account(move |account| account.delete_games(&[id]))
        .await
}

#[tauri::command]
pub async fn delete_games(core: Core<'_>, query: Query) -> Result<()> {
    core.with_account(move |account| account.delete_games(&account.ids_found(&query)?))
        .await
}

#[tauri::command]
pub async fn import_picked(core: Core<'_>, tauri: AppHandle) -> Result<Option<ImportSummary>> {
    core.with_account(move |account| {
        import(account, &tauri, files::pick_many(&tauri, "Open PGN files"))
    })
    .await
}

#[tauri::command]
pub fn has_dropped_files(dropped: State<Dropped>) -> bool {
    !dropped.files().is_empty()
}

#[tauri::command]
pub async fn import_dropped(core: Core<'_>, tauri: AppHandle) -> Result<Option<ImportSummary>> {
    core.with_account(move |account| {
        let paths = std::mem::take(&mut *tauri.state::<Dropped>().files());
        import(account, &tauri, paths)
    })
    .await
}

#[tauri::command]
pub async fn import_pasted(core: Core<'_>, text: String) -> Result<ImportSummary> {
    core.with_account(|account| account.import_games([PgnInput::Pasted(text)]))
        .await
}

#[tauri::command]
pub async fn has_unfinished_import(core: Core<'_>) -> Result<bool> {
    core.with_account(Account::has_unfinished_import).await
}

#[tauri::command]
pub async fn resume_import(core: Core<'_>, tauri: AppHandle) -> Result<Option<ImportSummary>> {
    core.with_account(move |account| {
        account.resume_import(|address| {
            let Ok(path) = address.parse::<FilePath>();
            open_pgn(&tauri, path)
        })
    })
    .await
}

#[tauri::command]
pub async fn stop_import(core: Core<'_>) -> Result<()> {
    core.with_account(|account| {
        account.stop_import();
        Ok(())
    })
    .await
}

fn import(
    account: &Account,
    tauri: &AppHandle,
    paths: Vec<FilePath>,
) -> Result<Option<ImportSummary>> {
    if paths.is_empty() {
        return Ok(None);
    }
    let addresses = paths.iter().map(FilePath::to_string).collect();
    // The paths themselves are opened, as one that is not Unicode does not survive as text.
    let inputs = paths.into_iter().map(|path| open_pgn(tauri, path));
    account.import_files(addresses, inputs).map(Some)
}

fn open_pgn(tauri: &AppHandle, path: FilePath) -> PgnInput {
    PgnInput::File {
        name: files::name_of(tauri, &path),
        file: files::open(tauri, path),
    }
}
