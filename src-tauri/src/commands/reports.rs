//! Reviews, stylometry and scouting.

use std::io::Write;

use copychess_app::{
    Result, RivalId,
    play::Line,
    reports::{
        self, GameStyle, GameToReport, Profile, Report, ReportJob, ReviewReport, ReviewedMove,
        Scouting,
    },
};
use copychess_files::FileKind;
use tauri::AppHandle;

use crate::{files::save_as, host::Core};

#[tauri::command]
pub async fn game_style(core: Core<'_>, game: GameToReport) -> Result<Report<GameStyle>> {
    core.with_account(move |account| account.game_style(&game))
        .await
}

#[tauri::command]
pub async fn review_game(
    core: Core<'_>,
    job: ReportJob,
    game: GameToReport,
) -> Result<ReviewReport> {
    core.with_account(move |account| account.review_game(job, &game))
        .await
}

#[tauri::command]
pub async fn grade_move(core: Core<'_>, line: Line) -> Result<ReviewedMove> {
    core.with_account(move |_| reports::grade_move(&line)).await
}

#[tauri::command]
pub async fn style_profile(
    core: Core<'_>,
    job: ReportJob,
    rival: Option<RivalId>,
) -> Result<Report<Profile>> {
    core.with_account(move |account| account.style_profile(job, rival))
        .await
}

#[tauri::command]
pub async fn scouting(core: Core<'_>, job: ReportJob, rival: RivalId) -> Result<Report<Scouting>> {
    core.with_account(move |account| account.scouting(job, rival))
        .await
}

#[tauri::command]
pub async fn cancel_report(core: Core<'_>, job: ReportJob) -> Result<()> {
    core.with_account(move |account| {
        account.cancel_report(job);
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn save_report(
    core: Core<'_>,
    tauri: AppHandle,
    title: String,
    page: String,
) -> Result<bool> {
    core.with_account(move |_| {
        save_as(&tauri, &title, FileKind::Page, |file| {
            Ok(file.write_all(page.as_bytes())?)
        })
    })
    .await
}
