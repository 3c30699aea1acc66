use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
};

use copychess_chess::Game;
use copychess_games::{prelude::*, read_path};
use copychess_mock_sites::{Fault, MockSites, TOKEN};
use shakmaty::Color;

const OLD: &str = "[White \"Old\"]\n\n1. d4 *\n";

/// Game `n` is against player `n`, a hundred to a month.
fn sites(games: u32) -> MockSites {
    let game = |n| {
        let month = n / 100 + 1;
        format!(r#"[White "Rival"] [Black "{n}"] [Date "2024.0{month}.01"] 1. e4 e5 1-0"#)
    };
    let sites = MockSites::start().unwrap();
    sites.add_games((0..games).map(|n| Game::from_pgn(&game(n)).unwrap()));
    sites
}

fn command(folder: &Path, url: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_copychess"));
    command
        .current_dir(folder)
        .env("LICHESS_TOKEN", TOKEN)
        .env("COPYCHESS_CONTACT", "me@example.org")
        .args(["fetch", "--base-url", url, "-o", "out.pgn"])
        .args(arguments);
    command
}

/// Gives what was printed on standard error, as `Err` if the command failed.
fn fetch(folder: &Path, url: &str, arguments: &[&str]) -> Result<String, String> {
    let output = command(folder, url, arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!message.contains(TOKEN));
    if output.status.success() {
        Ok(message)
    } else {
        Err(message)
    }
}

/// The opponents in the output, having checked that nothing else was left in the folder.
fn opponents(folder: &Path) -> Vec<u32> {
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    let games = read_path(&folder.join("out.pgn")).unwrap();
    games
        .map(|entry| {
            entry
                .unwrap()
                .game
                .unwrap()
                .player(Color::Black)
                .parse()
                .unwrap()
        })
        .collect()
}

#[test]
fn the_newest_games_are_written_as_pgn() {
    let sites = sites(9);
    for (site, url) in [
        ("lichess", sites.lichess_url()),
        ("chesscom", sites.chess_com_url()),
        ("chesscom", sites.chess_com_url().replace("pub", "")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let message = fetch(folder.path(), &url, &[site, "RIVAL", "--max", "3"]);
        assert_eq!(message.unwrap(), "wrote 3 games to out.pgn\n");
        assert_eq!(opponents(folder.path()), [8, 7, 6]);
    }
    assert!(
        sites
            .requests()
            .iter()
            .any(|request| request.header("authorization").is_some())
    );
}

#[test]
fn a_failure_spares_the_old_file_and_a_second_run_goes_on() {
    let (sites, folder) = (sites(150), tempfile::tempdir().unwrap());
    let (out, part) = (
        folder.path().join("out.pgn"),
        folder.path().join("out.pgn.part"),
    );
    let run = || {
        fetch(
            folder.path(),
            &sites.chess_com_url(),
            &["chesscom", "rival"],
        )
    };
    fs::write(&out, OLD).unwrap();
    sites.fail("2024/01", Fault::Html(200));
    let message = run().unwrap_err();
    assert!(
        message.contains("50 games are kept") && message.contains("web page"),
        "{message}"
    );
    assert_eq!(fs::read_to_string(&out).unwrap(), OLD);

    // As a kill in mid-write would leave it.
    fs::write(&part, fs::read_to_string(&part).unwrap() + "[Event \"ha").unwrap();
    assert!(run().unwrap().starts_with("going on after 50 games"));
    assert_eq!(opponents(folder.path()), Vec::from_iter((0..150).rev()));
}

#[test]
fn an_unknown_user_is_named_and_leaves_no_file() {
    let (sites, folder) = (sites(1), tempfile::tempdir().unwrap());
    let message = fetch(folder.path(), &sites.lichess_url(), &["lichess", "nobody"]);
    assert_eq!(
        message.unwrap_err(),
        "error: Lichess has no user called \"nobody\"\n"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn another_request_leaves_an_unfinished_download_to_go_on() {
    let (sites, folder) = (sites(150), tempfile::tempdir().unwrap());
    let run = |name| fetch(folder.path(), &sites.chess_com_url(), &["chesscom", name]);
    sites.fail("2024/01", Fault::Html(200));
    run("rival").unwrap_err();
    assert!(run("rivla").unwrap_err().contains("no user"));
    assert_eq!(run("7").unwrap(), "wrote 1 games to out.pgn\n");
    assert!(run("Rival").unwrap().starts_with("going on after 50 games"));
    assert_eq!(opponents(folder.path()), Vec::from_iter((0..150).rev()));
}

#[test]
fn another_programs_part_and_another_kind_of_file_are_left_alone() {
    let (sites, folder) = (sites(2), tempfile::tempdir().unwrap());
    let run = || fetch(folder.path(), &sites.lichess_url(), &["lichess", "rival"]);
    let part = folder.path().join("out.pgn.part");
    fs::write(&part, "a browser's").unwrap();
    run().unwrap();
    assert_eq!(fs::read(&part).unwrap(), b"a browser's");

    let (out, asked) = (folder.path().join("out.pgn"), sites.requests().len());
    for other in ["CCHSMODL", "[section]\nkey = \"value\"", "[\"json\"]"] {
        fs::write(&out, other).unwrap();
        assert!(run().unwrap_err().contains("is not plain PGN"));
        assert_eq!(fs::read_to_string(&out).unwrap(), other);
    }
    assert_eq!(sites.requests().len(), asked);
}

#[test]
fn a_second_download_to_one_file_is_refused_while_the_first_runs() {
    let (sites, folder) = (sites(150), tempfile::tempdir().unwrap());
    let url = sites.chess_com_url();
    sites.fail("2024/01", Fault::StallAfter(0));
    let mut first = command(folder.path(), &url, &["chesscom", "rival"]);
    let mut first = first.stderr(Stdio::null()).spawn().unwrap();
    while !sites.requests().iter().any(|r| r.path.ends_with("2024/01")) {
        assert_eq!(first.try_wait().unwrap(), None);
        thread::yield_now();
    }
    let run = |name| fetch(folder.path(), &url, &["chesscom", name]);
    let refusals = ["rival", "7"].map(run);
    first.kill().unwrap();
    first.wait().unwrap();
    for refusal in refusals {
        assert!(refusal.unwrap_err().contains("another download is writing"));
    }
    assert!(run("rival").unwrap().starts_with("going on after 50 games"));
    assert_eq!(opponents(folder.path()), Vec::from_iter((0..150).rev()));
}

#[cfg(unix)]
#[test]
fn a_links_target_is_replaced_only_by_a_whole_download() {
    let [folder, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [link, target] = [&folder, &elsewhere].map(|it| it.path().join("out.pgn"));
    fs::write(&target, OLD).unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let sites = sites(2);
    let run = |name| fetch(folder.path(), &sites.lichess_url(), &["lichess", name]);
    run("nobody").unwrap_err();
    assert_eq!(fs::read_to_string(&target).unwrap(), OLD);
    run("rival").unwrap();
    assert!(link.is_symlink());
    assert_eq!(opponents(elsewhere.path()), [1, 0]);
}

#[test]
fn chess_com_is_tried_without_a_contact_and_its_refusal_names_the_flag() {
    let (sites, folder) = (sites(1), tempfile::tempdir().unwrap());
    let url = sites.chess_com_url();
    let agent = || sites.requests().pop().unwrap().headers["user-agent"].clone();
    let mut bare = command(folder.path(), &url, &["chesscom", "rival"]);
    let said = bare
        .env_remove("COPYCHESS_CONTACT")
        .output()
        .unwrap()
        .stderr;
    assert!(String::from_utf8(said).unwrap().contains("with --contact"));
    assert!(!agent().contains("contact"));
    fetch(
        folder.path(),
        &url,
        &["chesscom", "rival", "--contact", "Me"],
    )
    .unwrap();
    assert!(agent().ends_with("(contact: Me)"));
}

#[test]
fn a_lichess_part_whose_order_is_unknown_starts_again_without_repeating_a_game() {
    let (sites, folder) = (sites(3), tempfile::tempdir().unwrap());
    let progress = serde_json::json!({
        "request": r#"[{"site":"lichess","username":"rival"},["blitz"],null]"#,
        "cursor": { "oldest": { "time": 1_704_067_200_000_i64, "ids": ["a"] }, "received": 1 },
        "games": 1,
        "bytes": OLD.len(),
    });
    fs::write(folder.path().join("out.pgn.part"), OLD).unwrap();
    fs::write(
        folder.path().join("out.pgn.part.json"),
        progress.to_string(),
    )
    .unwrap();
    let arguments = ["lichess", "rival", "--speeds", "blitz"];
    fetch(folder.path(), &sites.lichess_url(), &arguments).unwrap();
    assert_eq!(opponents(folder.path()), [2, 1, 0]);
}
