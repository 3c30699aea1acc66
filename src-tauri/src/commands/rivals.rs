use copychess_app::{
    Account, OpponentSummary, Result, RivalId,
    queue::Task,
    rivals::{GameFilter, PriorChoice, Profile, RivalList, RivalPlan, Site, Source, SourceId},
};
use copychess_files::FileKind;
use tauri::AppHandle;

use crate::{files, host::Core, notify};

#[tauri::command]
pub async fn opponents(core: Core<'_>) -> Result<Vec<OpponentSummary>> {
    core.with_account(Account::opponents).await
}

#[tauri::command]
pub async fn rivals(core: Core<'_>) -> Result<RivalList> {
    core.with_account(Account::rivals).await
}

#[tauri::command]
pub async fn look_up(core: Core<'_>, site: Site, text: String) -> Result<Profile> {
    core.with_account(move |account| account.look_up(site, &text))
        .await
}

#[tauri::command]
pub async fn queue_rival(core: Core<'_>, tauri: AppHandle, plan: RivalPlan) -> Result<RivalId> {
    core.with_account(move |account| {
        account
            .queue_rival(plan)
            .inspect(|_| notify::ask_permission(&tauri))
    })
    .await
}

#[tauri::command]
pub async fn add_sources(core: Core<'_>, id: RivalId, sources: Vec<Source>) -> Result<()> {
    core.with_account(move |account| account.add_sources(id, sources))
        .await
}

#[tauri::command]
pub async fn refresh_rival(core: Core<'_>, id: RivalId, filter: Option<GameFilter>) -> Result<()> {
    core.with_account(move |account| account.refresh_rival(id, filter))
        .await
}

#[tauri::command]
pub async fn rename_rival(core: Core<'_>, id: RivalId, name: String) -> Result<()> {
    core.with_account(move |account| account.rename_rival(id, &name))
        .await
}

#[tauri::command]
pub async fn delete_rival(core: Core<'_>, id: RivalId) -> Result<()> {
    core.with_account(move |account| account.delete_rival(id))
        .await
}

#[tauri::command]
pub async fn export_model(
    core: Core<'_>,
    tauri: AppHandle,
    id: RivalId,
    name: String,
) -> Result<bool> {
    core.with_account(move |account| {
        files::save_as(&tauri, &name, FileKind::Model, |file| {
            account.export_model(id, file)
        })
    })
    .await
}

#[tauri::command]
pub async fn import_model(core: Core<'_>, tauri: AppHandle) -> Result<Option<RivalId>> {
    core.with_account(move |account| {
        files::pick(&tauri, "Open a model")?
            .map(|file| account.import_model(file))
            .transpose()
    })
    .await
}

#[tauri::command]
pub async fn cancel_job(core: Core<'_>, task: Task) -> Result<()> {
    core.with_account(move |account| account.cancel_job(task))
        .await
}

#[tauri::command]
pub async fn retry_job(core: Core<'_>, task: Task) -> Result<()> {
    core.with_account(move |account| account.retry_job(task))
        .await
}

#[tauri::command]
pub async fn dismiss_job(core: Core<'_>, task: Task) -> Result<()> {
    core.with_account(move |account| account.dismiss_job(task))
        .await
}

#[tauri::command]
pub async fn move_job(core: Core<'_>, task: Task, place: usize) -> Result<()> {
    core.with_account(move |account| account.move_job(task, place))
        .await
}

#[tauri::command]
pub async fn set_model_limit(core: Core<'_>, limit: u32) -> Result<()> {
    core.with_account(move |account| account.set_model_limit(limit))
        .await
}

#[tauri::command]
pub async fn want_prior(core: Core<'_>, wanted: bool) -> Result<()> {
    let choice = if wanted {
        PriorChoice::Download
    } else {
        PriorChoice::Without
    };
    core.with_account(|account| account.choose_prior(choice))
        .await
}

#[tauri::command]
pub async fn pick_prior_folder(core: Core<'_>, tauri: AppHandle) -> Result<bool> {
    core.with_account(move |account| {
        match files::pick_folder(&tauri, "Choose the folder of Maia files") {
            Some(path) => account
                .choose_prior(PriorChoice::Folder { path })
                .map(|()| true),
            None => Ok(false),
        }
    })
    .await
}

#[tauri::command]
pub async fn remove_source(core: Core<'_>, id: RivalId, source: SourceId) -> Result<()> {
    core.with_account(move |account| account.remove_source(id, source))
        .await
}

#[tauri::command]
pub async fn copy_me(core: Core<'_>, tauri: AppHandle, beaten_by: bool) -> Result<RivalId> {
    core.with_account(move |account| {
        account
            .copy_me(beaten_by)
            .inspect(|_| notify::ask_permission(&tauri))
    })
    .await
}

#[tauri::command]
pub async fn set_lichess_token(core: Core<'_>, token: String) -> Result<()> {
    core.with_account(move |account| account.set_lichess_token(&token))
        .await
}
