use copychess_app::{
    Account, Result,
    people::{Alias, FoundPerson, Rating},
};

use crate::host::Core;

#[tauri::command]
pub async fn find_people(core: Core<'_>, text: String) -> Result<Vec<FoundPerson>> {
    core.with_account(move |account| account.find_people(&text))
        .await
}

#[tauri::command]
pub async fn claim(core: Core<'_>, alias: Alias) -> Result<()> {
    core.with_account(move |account| account.claim(alias)).await
}

#[tauri::command]
pub async fn disclaim(core: Core<'_>, alias: Alias) -> Result<()> {
    core.with_account(move |account| account.disclaim(&alias))
        .await
}

#[tauri::command]
pub async fn set_own_rating(core: Core<'_>, rating: Option<Rating>) -> Result<()> {
    core.with_account(move |account| account.set_own_rating(rating))
        .await
}

#[tauri::command]
pub async fn fetch_own_games(core: Core<'_>) -> Result<()> {
    core.with_account(Account::fetch_own_games).await
}
