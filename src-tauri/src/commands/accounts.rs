use copychess_app::{App, Result, accounts::Roster};
use copychess_files::FileKind;
use tauri::AppHandle;

use crate::{files, host::Core};

/// Makes a change, and answers with the roster that follows from it.
async fn change<T>(
    core: Core<'_>,
    change: impl FnOnce(&App) -> Result<T> + Send + 'static,
) -> Result<Roster> {
    core.with_app(|app| change(app).and_then(|_| app.roster()))
        .await
}

#[tauri::command]
pub async fn roster(core: Core<'_>) -> Result<Roster> {
    core.with_app(App::roster).await
}

#[tauri::command]
pub async fn create_account(core: Core<'_>, name: String, password: String) -> Result<Roster> {
    change(core, move |app| app.create_account(&name, &password)).await
}

#[tauri::command]
pub async fn sign_in(core: Core<'_>, id: String, password: String) -> Result<Roster> {
    change(core, move |app| app.sign_in(&id, &password)).await
}

#[tauri::command]
pub async fn sign_out(core: Core<'_>) -> Result<Roster> {
    change(core, |app| {
        app.sign_out();
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn rename_account(core: Core<'_>, name: String) -> Result<Roster> {
    change(core, move |app| app.rename_account(&name)).await
}

#[tauri::command]
pub async fn change_password(
    core: Core<'_>,
    current: String,
    replacement: String,
) -> Result<Roster> {
    change(core, move |app| app.change_password(&current, &replacement)).await
}

#[tauri::command]
pub async fn delete_account(core: Core<'_>, password: String) -> Result<Roster> {
    change(core, move |app| app.delete_account(&password)).await
}

#[tauri::command]
pub async fn back_up(core: Core<'_>, tauri: AppHandle) -> Result<bool> {
    core.with_app(move |app| {
        let title = format!("{} backup", app.account()?.name()?);
        files::save_as(&tauri, &title, FileKind::Backup, |file| app.back_up(file))
    })
    .await
}

/// The name of the restored account; none if the dialog was cancelled.
#[tauri::command]
pub async fn restore(core: Core<'_>, tauri: AppHandle) -> Result<Option<String>> {
    core.with_app(move |app| {
        files::pick(&tauri, "Open a backup")?
            .map(|file| app.restore(file))
            .transpose()
    })
    .await
}

#[tauri::command]
pub async fn contact(core: Core<'_>) -> Result<Option<String>> {
    core.with_account(|account| account.contact()).await
}

#[tauri::command]
pub async fn set_contact(core: Core<'_>, text: String) -> Result<()> {
    core.with_account(move |account| account.set_contact(&text))
        .await
}
