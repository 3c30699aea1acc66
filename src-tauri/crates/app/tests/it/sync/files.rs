//! Files that are someone else's, damaged, newer or old, and merges that are killed.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use copychess_app::ErrorKind;

use super::*;
use crate::{
    earlier_versions::versions,
    fixtures::{ENOUGH, account_folder, library_size},
    support::{offline, open},
};

#[test]
fn a_file_from_another_account_asks_once_and_none_opens_a_locked_one() {
    let (laptop, phone) = (TestApp::new(), TestApp::new());
    paste(&laptop, "1. e4 *");
    let (file, other) = (send(&laptop.account()), phone.account());
    let asks = MergeOutcome::OtherAccount { name: "Ada".into() };
    assert_eq!(other.sync.open(&file[..]).unwrap(), asks);
    assert_eq!(other.sync.answer(false), Ok(None));
    assert_eq!(
        (other.sync.answer(true), library_size(&other)),
        (Ok(None), 0)
    );

    assert_eq!(other.sync.open(&file[..]).unwrap(), asks);
    phone.app.change_password("", "open sesame").unwrap();
    phone.app.sign_out();
    assert_eq!(other.sync.answer(true).unwrap_err().kind, ErrorKind::Locked);
    assert_eq!(
        other.sync.open(&file[..]).unwrap_err().kind,
        ErrorKind::Locked
    );

    let id = &phone.app.roster().unwrap().accounts[0].id;
    let other = phone.app.sign_in(id, "open sesame").unwrap();
    assert_eq!(merge(&other, &file), ["Added 1 game."]);
    assert!(phone.app.sign_in(id, "").is_err());
    let nothing = MergeOutcome::Merged { changes: vec![] };
    assert_eq!(other.sync.open(&file[..]).unwrap(), nothing);
    assert_eq!(
        laptop.account().sync.open(&send(&other)[..]).unwrap(),
        nothing
    );
}

#[test]
fn a_damaged_or_newer_file_is_refused_whole() {
    let (laptop, phone) = pair(|_| {});
    import(&laptop.account(), &wins("Ada", "Bo", 0..5));
    add_lines(&laptop.account(), PlayerSide::White, "1. e4 *");
    let (file, account) = (send(&laptop.account()), phone.account());
    let before = contents(&account);
    let refusal = |file: &[u8]| account.sync.open(file).unwrap_err();
    for place in (12..file.len()).step_by(7) {
        let mut flipped = file.clone();
        flipped[place] ^= 0x55;
        assert_eq!(refusal(&flipped).kind, ErrorKind::Damaged, "{place}");
        assert_eq!(refusal(&file[..place]).kind, ErrorKind::Damaged, "{place}");
    }
    let mut newer = file.clone();
    newer[8] += 1;
    assert_eq!(refusal(&newer).kind, ErrorKind::NewerVersion);
    assert!(refusal(b"1. e4 *").message.contains("neither"));

    // Its checksum is right, and its games are written before the fault is met.
    let mut plain = zstd::decode_all(&file[12..]).unwrap();
    let side = plain.windows(5).position(|it| it == b"white").unwrap();
    plain[side] = b'W';
    refusal(&[&file[..12], &zstd::encode_all(&plain[..], 1).unwrap()].concat());
    assert_eq!(contents(&account), before);
    assert_eq!(merge(&account, &file).len(), 2);
}

#[test]
fn every_releases_backup_merges_and_undoes_no_later_deletion() {
    for version in versions() {
        let files = fs::read_dir(&version)
            .unwrap()
            .map(|file| file.unwrap().path());
        let is_wanted = |file: &std::path::PathBuf| {
            file.extension()
                .is_some_and(|it| it == "zip" || it == "copychess-sync")
        };
        for path in files.filter(is_wanted) {
            let (test, file) = (TestApp::new(), fs::read(&path).unwrap());
            let account = test.account();
            merge(&account, &file);
            let mira = rival_called(&account, "Mira");
            assert_eq!(
                u64::from(rival(&account, mira).model.unwrap().games),
                ENOUGH
            );
            assert_eq!(u64::from(library_size(&account)), ENOUGH + 1);
            assert_eq!(
                account.library.records().unwrap()[0].opponent,
                OpponentId::Rival { id: mira }
            );
            let chapters = account.repertoires.export(PlayerSide::White).unwrap().1;
            assert_eq!(chapters.contains("Alapin"), !version.ends_with("0.1.0"));
            account
                .library
                .delete_games(&all_games(&account)[..1])
                .unwrap();
            assert_eq!(merge(&account, &file), [""; 0], "{path:?}");
        }
    }
}

#[test]
fn two_devices_that_began_from_one_old_backup_double_nothing() {
    let backup =
        fs::read(Path::new(crate::earlier_versions::STORED).join("0.2.0/backup.zip")).unwrap();
    let [laptop, phone] = [(); 2].map(|()| {
        let test = TestApp::new();
        test.app.restore(&backup[..]).unwrap();
        crate::earlier_versions::sign_in(&test.app);
        test
    });
    let before = contents(&phone.account());
    exchange(&laptop, &phone);
    assert_eq!(contents(&phone.account()), before);
    assert_eq!(u64::from(library_size(&phone.account())), ENOUGH + 1);
    assert_eq!(phone.account().rivals.list().unwrap().rivals.len(), 2);
}

const FOLDER: &str = "MERGING_FOLDER";

#[test]
#[ignore = "the process that the next test kills"]
fn merge_until_killed() {
    if let Some(folder) = env::var_os(FOLDER) {
        let (app, _) = open(offline(Path::new(&folder))).unwrap();
        merge(
            &app.account().unwrap(),
            &fs::read(Path::new(&folder).join("file")).unwrap(),
        );
    }
}

#[test]
fn a_merge_that_is_killed_leaves_all_or_nothing() {
    let (laptop, mut phone) =
        pair(|laptop| drop(import(&laptop.account(), &wins("Ada", "Bo", 0..20))));
    let own = laptop.account();
    own.library.delete_games(&all_games(&own)[..10]).unwrap();
    import(&own, &wins("Ada", "Bo", 20..1500));
    add_lines(&own, PlayerSide::White, "1. e4 *");
    fs::write(phone.folder.path().join("file"), send(&own)).unwrap();
    let (before, after, mut kills) = (contents(&phone.account()), contents(&own), 0);
    // Ever later in the transaction, until one comes too late.
    while contents(&phone.account()) == before {
        phone = phone.restart_after(|data| {
            let db = rusqlite::Connection::open(account_folder(data).join("store.sqlite")).unwrap();
            db.busy_timeout(Duration::ZERO).unwrap();
            let mut child = Command::new(env::current_exe().unwrap())
                .args(["--ignored", "--exact", "sync::files::merge_until_killed"])
                .env(FOLDER, data)
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            let mut busy = 0;
            while busy < 10 << (kills / 2) && child.try_wait().unwrap().is_none() {
                busy += u32::from(db.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err());
                std::thread::sleep(Duration::from_millis(1));
            }
            assert!(
                child
                    .try_wait()
                    .unwrap()
                    .is_none_or(|status| status.success())
            );
            child.kill().unwrap();
            child.wait().unwrap();
        });
        assert_eq!(phone.app.roster().unwrap().notices, [""; 0]);
        kills += 1;
    }
    assert!(kills > 1);
    assert_eq!(contents(&phone.account()), after);
}
