use std::time::Duration;

use copychess_chess::Game;
use copychess_games::prelude::*;

use crate::folder::Folder;

#[test]
fn a_match_repeats_with_its_seed_and_gives_the_score() {
    let folder = Folder::new();
    folder.json("train games.pgn --player Maria_Lund -o maria.model --json");
    let play = || folder.run("match maria.model old-reliable --games 3 --seed 5", "");
    let output = play();
    assert_eq!(output, play());
    let score = String::from_utf8(output.stderr).unwrap();
    assert!(
        score.starts_with("Maria Lund against Old Reliable: +") && score.contains("95% interval")
    );

    folder.write("match.pgn", &output.stdout);
    assert_eq!(folder.json("games match.pgn --json")[0]["games"], 3);
    let pgn = String::from_utf8(output.stdout).unwrap();
    assert_eq!(pgn.matches("[White \"Maria Lund (model)\"]").count(), 2);
    assert_eq!(pgn.matches("[White \"Old Reliable\"]").count(), 1);
}

#[test]
fn a_match_is_played_at_its_clock() {
    let output = Folder::new().run("match 900 1200 --games 1 --seed 2 --clock 3+2", "");
    let game = Game::from_pgn(str::from_utf8(&output.stdout).unwrap()).unwrap();
    assert_eq!(game.tags.get("TimeControl"), Some("180+2"));
    let clocks = Vec::from_iter(game.plies.iter().map(|ply| ply.clock.unwrap()));
    let increment = Duration::from_secs(2);
    let thinks = Vec::from_iter(clocks.windows(3).map(|it| it[0] + increment - it[2]));
    assert!(clocks[0] > Duration::from_secs(170) && clocks.iter().all(|left| *left >= increment));
    assert!(thinks.iter().any(|think| *think > increment), "{thinks:?}");
}

#[test]
fn a_match_starts_from_the_opening_and_names_bad_input() {
    let folder = Folder::new();
    let pgn = folder.lines("match 900 engine:1 --games 1 --opening 1._h4_a5", "");
    assert!(pgn.iter().any(|line| line.starts_with("1. h4 a5 2. ")));
    for (line, cause) in [
        ("match 900 fisher", "the names are fischer"),
        ("match 900 5000", "from 600 to 2600"),
        ("match 900 900 --clock fast", "as in 15+10"),
        ("match 900 900 --clock 600+0", "three hours"),
        ("match 900 gone.model", "gone.model"),
        ("match 900 900 --opening 1._e5", "cannot read the opening"),
        (
            "match 900 900 --opening f3_e5_g4_Qh4",
            "already ends the game",
        ),
    ] {
        let output = folder.run(line, "");
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && said.contains(cause),
            "{line}: {said}"
        );
    }
}

#[test]
fn every_kind_of_opponent_speaks_uci() {
    let folder = Folder::new();
    let session = "position startpos moves f2f3 e7e5 g2g4\ngo nodes 1\n";
    for name in ["morphy", "steady-eddie", "engine:4:human:aggressive"] {
        let lines = folder.lines(&format!("uci --seed 1 --opponent {name}"), session);
        assert!(lines[0].contains(" score mate 1 "), "{name}: {lines:?}");
        assert_eq!(lines[1..], ["bestmove d8h4"], "{name}");
    }
    let lines = folder.lines("uci --opponent engine --engine ./absent", session);
    assert!(lines[1].starts_with("info string The built-in engine is playing"));
    assert_eq!(lines[2], "bestmove d8h4");
}
