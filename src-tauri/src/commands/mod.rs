//! What the page may ask for: a file for each feature, each command a thin call into the core.

mod accounts;
mod preferences;

pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool {
    tauri::generate_handler![
        accounts::roster,
        accounts::create_account,
        accounts::sign_in,
        accounts::sign_out,
        accounts::rename_account,
        accounts::change_password,
        accounts::delete_account,
        preferences::preferences,
        preferences::set_preference,
    ]
}
