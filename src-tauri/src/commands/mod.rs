//! What the page may ask for: a file for each feature, each command a thin call into the core.

mod accounts;
mod library;
mod preferences;
mod rivals;

pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool {
    tauri::generate_handler![
        accounts::roster,
        accounts::create_account,
        accounts::sign_in,
        accounts::sign_out,
        accounts::rename_account,
        accounts::change_password,
        accounts::delete_account,
        accounts::back_up,
        accounts::restore,
        library::search_games,
        library::library_facets,
        library::records,
        library::library_game,
        library::export_games,
        library::delete_game,
        library::delete_games,
        library::import_picked,
        library::has_dropped_files,
        library::import_dropped,
        library::import_pasted,
        library::stop_import,
        rivals::opponents,
        rivals::rivals,
        rivals::look_up,
        rivals::queue_rival,
        rivals::add_sources,
        rivals::refresh_rival,
        rivals::rename_rival,
        rivals::delete_rival,
        rivals::export_model,
        rivals::import_model,
        rivals::cancel_job,
        rivals::retry_job,
        rivals::dismiss_job,
        rivals::move_job,
        rivals::set_model_limit,
        rivals::want_prior,
        rivals::pick_prior_folder,
        rivals::set_linked,
        rivals::set_lichess_token,
        preferences::preferences,
        preferences::set_preference,
    ]
}
