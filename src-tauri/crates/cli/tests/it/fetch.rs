use std::{fs, path::Path, process::Command};

use copychess_games::{Game, read_path};
use copychess_mock_sites::{Fault, MockSites, TOKEN};
use shakmaty::Color;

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

/// Gives what was printed on standard error, as `Err` if the command failed.
fn fetch(folder: &Path, url: &str, arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_copychess"))
        .current_dir(folder)
        .env("LICHESS_TOKEN", TOKEN)
        .args(["fetch", "--base-url", url, "-o", "out.pgn"])
        .args(arguments)
        .output()
        .unwrap();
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
    fs::write(&out, "old").unwrap();
    sites.fail("2024/01", Fault::Html(200));
    let message = run().unwrap_err();
    assert!(
        message.contains("50 games are kept") && message.contains("web page"),
        "{message}"
    );
    assert_eq!(fs::read(&out).unwrap(), b"old");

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
