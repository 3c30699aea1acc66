//! The opponents, the game in progress, and the positions around it.

use std::io::Write;

use copychess_app::{
    Catalogue, OpponentId, Result,
    library::GameId,
    play::{
        self, Adviser, BlindfoldReport, BlindfoldSetting, GameView, Hint, Inspection, LikelyMove,
        Line, NamedOpening, NewGame, QuizResult, Replay, Typed,
    },
};
use copychess_files::FileKind;
use tauri::AppHandle;

use crate::{files, host::Core};

#[tauri::command]
pub async fn opponent_catalogue(core: Core<'_>) -> Result<Catalogue> {
    core.with_account(|account| account.opponent_catalogue())
        .await
}

/// False if the dialog was cancelled.
#[tauri::command]
pub async fn pick_engine(core: Core<'_>, tauri: AppHandle) -> Result<bool> {
    core.with_account(
        move |account| match files::pick_path(&tauri, "Choose a UCI engine") {
            Some(path) => account.choose_engine(&path).map(|()| true),
            None => Ok(false),
        },
    )
    .await
}

#[tauri::command]
pub async fn forget_engine(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.forget_engine()).await
}

#[tauri::command]
pub async fn start_game(core: Core<'_>, request: NewGame) -> Result<()> {
    core.with_account(move |account| account.start_game(&request))
        .await
}

#[tauri::command]
pub async fn rematch(core: Core<'_>, game_number: u64) -> Result<()> {
    core.with_account(move |account| account.rematch(game_number))
        .await
}

#[tauri::command]
pub async fn continue_game(core: Core<'_>, id: GameId) -> Result<()> {
    core.with_account(move |account| account.continue_game(id))
        .await
}

#[tauri::command]
pub async fn current_game(core: Core<'_>) -> Result<Option<GameView>> {
    core.with_account(|account| account.current_game()).await
}

#[tauri::command]
pub async fn attend_game(core: Core<'_>, instant_replies: bool) -> Result<()> {
    core.with_account(move |account| account.attend_game(instant_replies))
        .await
}

#[tauri::command]
pub async fn leave_game(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.leave_game()).await
}

#[tauri::command]
pub async fn play_move(core: Core<'_>, uci: String) -> Result<()> {
    core.with_account(move |account| account.play_move(&uci))
        .await
}

#[tauri::command]
pub async fn type_move(core: Core<'_>, text: String, plies: usize) -> Result<Typed> {
    core.with_account(move |account| account.type_move(&text, plies))
        .await
}

#[tauri::command]
pub async fn take_back(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.take_back()).await
}

#[tauri::command]
pub async fn resign(core: Core<'_>) -> Result<()> {
    core.with_account(|account| account.resign()).await
}

#[tauri::command]
pub async fn offer_draw(core: Core<'_>) -> Result<bool> {
    core.with_account(|account| account.offer_draw()).await
}

#[tauri::command]
pub async fn answer_draw(core: Core<'_>, accept: bool) -> Result<()> {
    core.with_account(move |account| account.answer_draw(accept))
        .await
}

#[tauri::command]
pub async fn hint(core: Core<'_>, adviser: Adviser) -> Result<Hint> {
    core.with_account(move |account| account.hint(adviser))
        .await
}

#[tauri::command]
pub async fn likely_moves(
    core: Core<'_>,
    opponent: OpponentId,
    line: Line,
) -> Result<Vec<LikelyMove>> {
    core.with_account(move |account| account.likely_moves(opponent, &line))
        .await
}

#[tauri::command]
pub async fn set_blindfold(core: Core<'_>, setting: Option<BlindfoldSetting>) -> Result<()> {
    core.with_account(move |account| account.set_blindfold(setting))
        .await
}

#[tauri::command]
pub async fn peek(core: Core<'_>) -> Result<String> {
    core.with_account(|account| account.peek()).await
}

#[tauri::command]
pub async fn answer_quiz(core: Core<'_>, placement: Option<String>) -> Result<Option<QuizResult>> {
    core.with_account(move |account| account.answer_quiz(placement.as_deref()))
        .await
}

#[tauri::command]
pub async fn blindfold_report(core: Core<'_>, id: GameId) -> Result<Option<BlindfoldReport>> {
    core.with_account(move |account| account.blindfold_report(id))
        .await
}

#[tauri::command]
pub async fn replay(core: Core<'_>, text: String) -> Result<Replay> {
    core.with_app(move |_| play::replay(&text)).await
}

#[tauri::command]
pub async fn replay_line(core: Core<'_>, line: Line) -> Result<Replay> {
    core.with_app(move |_| play::replay_line(&line)).await
}

#[tauri::command]
pub async fn inspect_position(core: Core<'_>, fen: String) -> Result<Inspection> {
    core.with_app(move |_| play::inspect_position(&fen)).await
}

#[tauri::command]
pub async fn find_openings(core: Core<'_>, query: String) -> Result<Vec<NamedOpening>> {
    core.with_app(move |_| Ok(play::find_openings(&query)))
        .await
}

#[tauri::command]
pub async fn save_pgn(
    core: Core<'_>,
    tauri: AppHandle,
    title: String,
    pgn: String,
) -> Result<bool> {
    let write = move |file: &mut std::fs::File| Ok(file.write_all(pgn.as_bytes())?);
    core.with_app(move |_| files::save_as(&tauri, &title, FileKind::Pgn, write))
        .await
}
