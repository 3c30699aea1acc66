//! The TypeScript commands and types in `ui/src/ipc/generated` are those of the Rust code.
//! `make bindings` rewrites them.

use std::{collections::BTreeMap, fs, path::Path};

use copychess_app::commands::write_typescript;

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
        write_typescript(&committed).unwrap();
    }
    let fresh = tempfile::tempdir().unwrap();
    write_typescript(fresh.path()).unwrap();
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
