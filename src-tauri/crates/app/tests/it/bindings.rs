//! The TypeScript types in `ui/src/ipc/generated` are those of the Rust code.
//! `make bindings` rewrites them.

use std::{collections::BTreeMap, fs, path::Path};

use ts_rs::{Config, TS};

type Export = fn(&Config) -> Result<(), ts_rs::ExportError>;

/// Each of these brings the types that it is made of.
const ROOTS: &[Export] = &[
    copychess_app::Catalogue::export_all,
    copychess_app::Error::export_all,
    copychess_app::OpponentSummary::export_all,
    copychess_app::accounts::Roster::export_all,
    copychess_app::library::Facets::export_all,
    copychess_app::library::ImportProgress::export_all,
    copychess_app::library::ImportSummary::export_all,
    copychess_app::library::Listing::export_all,
    copychess_app::library::Query::export_all,
    copychess_app::people::FoundPerson::export_all,
    copychess_app::queue::JobFinished::export_all,
    copychess_app::queue::JobProgress::export_all,
    copychess_app::rivals::Profile::export_all,
    copychess_app::rivals::RivalList::export_all,
    copychess_app::rivals::RivalPlan::export_all,
    copychess_app::reports::GameStyle::export_all,
    copychess_app::reports::GameToReport::export_all,
    copychess_app::reports::Profile::export_all,
    copychess_app::reports::ReportProgress::export_all,
    copychess_app::reports::ReviewReport::export_all,
    copychess_app::reports::Scouting::export_all,
    copychess_app::play::Adviser::export_all,
    copychess_app::play::BlindfoldReport::export_all,
    copychess_app::play::GameView::export_all,
    copychess_app::play::Hint::export_all,
    copychess_app::play::Inspection::export_all,
    copychess_app::play::LikelyMove::export_all,
    copychess_app::play::NamedOpening::export_all,
    copychess_app::play::NewGame::export_all,
    copychess_app::play::QuizResult::export_all,
    copychess_app::play::Typed::export_all,
    copychess_app::watch::Matchup::export_all,
    copychess_app::watch::Pace::export_all,
    copychess_app::watch::SeriesChanged::export_all,
    copychess_app::watch::SeriesView::export_all,
    copychess_app::watch::WatchView::export_all,
];

fn export(folder: &Path) {
    let config = Config::new().with_large_int("number").with_out_dir(folder);
    ROOTS.iter().for_each(|export| export(&config).unwrap());
}

fn contents(folder: &Path) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| {
            (
                file.file_name().into_string().unwrap(),
                fs::read_to_string(file.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn typescript_types_are_up_to_date() {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../ui/src/ipc/generated");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        fs::remove_dir_all(&committed).unwrap();
        export(&committed);
    }
    let fresh = tempfile::tempdir().unwrap();
    export(fresh.path());
    let (fresh, committed) = (contents(fresh.path()), contents(&committed));
    let names = fresh.keys().chain(committed.keys());
    let stale: Vec<_> = names
        .filter(|&name| fresh.get(name) != committed.get(name))
        .collect();
    assert!(
        stale.is_empty(),
        "run `make bindings`; these differ: {stale:?}"
    );
}
