//! No command destroys a file.

use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use copychess_imitation::{Base, PlayerModel};

use crate::folder::Folder;

const TRAIN: &str = "train games.pgn --player Maria_Lund --json -o";
const TRAIN_BASE: &str = "train-base games.pgn --positions 1 -o";

#[test]
fn an_input_or_another_kind_of_file_is_refused_before_the_work() {
    let folder = Folder::new();
    let games = folder.read("games.pgn");
    folder.write("other.pgn", &games);
    folder.write("locked", "");
    fs::set_permissions(folder.path("locked"), Permissions::from_mode(0o444)).unwrap();
    symlink("games.pgn", folder.path("link")).unwrap();
    fs::hard_link(folder.path("games.pgn"), folder.path("twin")).unwrap();
    for command in [TRAIN, TRAIN_BASE] {
        for (output, cause) in [
            ("./games.pgn", "it is one of the inputs"),
            ("link", "it is one of the inputs"),
            ("twin", "it is one of the inputs"),
            ("other.pgn", "it exists and is not a"),
            ("locked", "it is read-only"),
            (".", "it is a folder"),
            ("new/", "it is a folder"),
            ("absent/m", "its folder does not exist"),
        ] {
            let said = folder.error(&format!("{command} {output}"));
            let expected = format!("error: cannot write {output}: {cause}");
            assert!(said.starts_with(&expected), "{said}");
        }
    }
    folder.json(&format!("{TRAIN} m"));
    assert!(
        folder
            .error("retrain m -o other.pgn")
            .contains("is not a CopyChess model")
    );
    assert!(
        folder
            .error(&format!("{TRAIN_BASE} m"))
            .contains("is not a base network")
    );
    assert!(folder.read("games.pgn") == games && folder.read("other.pgn") == games);
}

#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    let folder = Folder::new();
    fs::create_dir(folder.path("models")).unwrap();
    symlink("models/newest", folder.path("m")).unwrap();
    symlink("maria", folder.path("models/newest")).unwrap();
    folder.json(&format!("{TRAIN} m"));
    let target = folder.path("models/maria");
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    folder.json("retrain m -o m --json");
    assert!(folder.path("m").is_symlink() && folder.path("models/newest").is_symlink());
    assert_eq!(
        fs::metadata(target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(fs::read_dir(folder.path("models")).unwrap().count(), 2);
}

#[test]
fn the_base_goes_on_training_in_place() {
    let folder = Folder::new();
    let seen = |flags: &str| {
        folder.lines(&format!("{TRAIN_BASE} w{flags}"), "");
        Base::from_bytes(&folder.read("w"))
            .unwrap()
            .positions_seen()
    };
    assert!(seen("") < seen(" --from w"));
}

#[test]
fn a_stream_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    // Through a link of the test's own, so that a fault could replace only that.
    symlink("/dev/fd/1", folder.path("out")).unwrap();
    let model = folder.run(&format!("{TRAIN} out"), "").stdout;
    assert_eq!(PlayerModel::from_bytes(&model).unwrap().games().len(), 16);

    folder.write("m", &model);
    folder.write("log", "earlier");
    let log = File::options().append(true).open(folder.path("log"));
    Command::new(env!("CARGO_BIN_EXE_copychess"))
        .current_dir(folder.path(""))
        .args(["retrain", "m", "-o", "out"])
        .stdout(log.unwrap())
        .output()
        .unwrap();
    assert!(folder.read("log") == [b"earlier", &model[..]].concat());
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_being_written_has_no_name_for_a_kill_to_leave() {
    use std::io::Write;

    use copychess_files::{Destination, FileKind};

    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().count();
    let path = folder.path().join("backup.zip");
    let mut destination = Destination::check(&path, FileKind::Backup, &[]).unwrap();
    let write = |file: &mut File| {
        assert_eq!(files(), 0);
        file.write_all(b"PK")
    };
    destination.write(write).unwrap();
    assert_eq!((files(), fs::read(path).unwrap()), (1, b"PK".to_vec()));
}
