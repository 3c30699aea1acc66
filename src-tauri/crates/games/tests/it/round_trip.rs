//! What is written reads back the same: here, in pgn-extract and in python-chess.

use std::{path::Path, process::Command, time::Duration};

use copychess_chess::{Annotation, Eval, Game, Ply};
use copychess_games::prelude::*;
use proptest::{
    collection::{btree_set, vec},
    option,
    prelude::*,
    sample::Index,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};
use shakmaty::{CastlingMode, Chess, Color, Position, fen::Fen};

use crate::support::{only_game, read};

const STARTS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 0 30",
    "7k/8/8/N1N5/8/N3n1n1/8/K3n3 w - - 5 1",
];

fn seeded() -> Config {
    Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Text full of PGN's own punctuation.
fn hostile_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\"",
        "\\",
        "]",
        "[",
        "\"]",
        "{",
        "}",
        "(",
        ")",
        ";",
        "%",
        "$1",
        "\n",
        "\r",
        "\0",
        " ",
        "1-0",
        "[Event \"x\"]",
        "e4",
        "word",
        "é",
        "♞",
        "\u{feff}",
    ];
    vec(proptest::sample::select(pieces.to_vec()), 0..12).prop_map(|pieces| pieces.concat())
}

prop_compose! {
    /// A ply with no move yet: `choice` picks among the legal ones.
    fn any_ply()(
        choice in any::<Index>(),
        clock in option::weighted(0.3, 0..400_000_000u64),
        eval in option::weighted(0.3, prop_oneof![
            any::<i32>().prop_map(Eval::Centipawns),
            (-50..50).prop_map(Eval::Mate),
        ]),
        notes in option::weighted(0.1, (btree_set(1..=255u8, 1..3), hostile_text())),
    ) -> (Index, Option<Duration>, Option<Eval>, Option<Annotation>) {
        let notes = notes.map(|(nags, comment)| Annotation { nags: Vec::from_iter(nags), comment, ..Annotation::default() });
        (choice, clock.map(Duration::from_millis), eval, notes)
    }
}

prop_compose! {
    fn any_game()(
        start in proptest::sample::select(&STARTS[..]),
        plies in vec(any_ply(), 1..120),
        texts in vec(hostile_text(), 4),
        result in proptest::sample::select(&["1-0", "0-1", "1/2-1/2", "*"][..]),
    ) -> Game {
        let fen: Fen = start.parse().unwrap();
        let mut position: Chess = fen.into_position(CastlingMode::Standard).unwrap();
        let mut game = Game { start: position.clone(), ..Game::default() };
        for (choice, clock, eval, notes) in plies {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                let mv = *choice.get(&moves);
                position.play_unchecked(mv);
                game.plies.push(Ply { mv, clock, eval, annotation: notes.map(Box::new) });
            }
        }
        game.tags.set("White", &texts[0]);
        game.tags.set("Annotator", &texts[1]);
        game.tags.set(format!("X{}", texts[2]), &texts[3]);
        let ended = position.legal_moves().is_empty();
        game.tags.set("Result", if ended { position.outcome().as_str() } else { result });
        game
    }
}

/// Everything but the comments' text, whose braces and line breaks PGN cannot hold.
pub fn essence(game: &Game) -> impl PartialEq + std::fmt::Debug {
    let plies = game.plies.iter().map(|ply| {
        let nags = ply.annotation.as_ref().map(|notes| notes.nags.clone());
        (ply.mv, ply.clock, ply.eval, nags.unwrap_or_default())
    });
    (
        game.start.clone(),
        plies.collect::<Vec<_>>(),
        game.outcome(),
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_written_game_reads_back_the_same(game in any_game()) {
        let text = game.to_stored_pgn();
        let back = only_game(text.clone());
        prop_assert_eq!(essence(&back), essence(&game));
        prop_assert_eq!(back.player(Color::White), game.player(Color::White));
        for (name, value) in game.tags.iter().filter(|(name, _)| *name != "White") {
            prop_assert_eq!(back.tags.get(name), Some(value));
        }
        prop_assert_eq!(back.to_stored_pgn(), text);
        let exported = only_game(game.to_pgn());
        prop_assert_eq!(essence(&exported), essence(&game));
    }
}

#[test]
fn the_export_format_is_pgns_own() {
    let mut game = only_game("[ECO \"C20\"] [White \"A \"B\" C\"] 1. e4 e5 2. Qh5 Ke7 3. Qxe5");
    game.plies[0].clock = Some(Duration::from_millis(179_500));
    game.plies[3].annotate().nags.push(4);
    game.plies[3].annotate().comment =
        "Allows {mate}. Better was Nc6, which guards the pawn.".into();
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C"]
[Black "?"]
[Result "1-0"]
[ECO "C20"]

1. e4 {[%clk 0:02:59.5]} 1... e5 2. Qh5 Ke7 $4 {Allows (mate). Better was Nc6,
which guards the pawn.} 3. Qxe5# 1-0

"#;
    assert_eq!(game.to_pgn(), expected);
}

/// What a peer writes, having read `text` without complaint.
pub fn rewritten(text: &str, peer: fn(&Path) -> Command) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let output = peer(file.path())
        .output()
        .expect("scripts/setup.sh --tests installs the peer");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

pub fn pgn_extract(file: &Path) -> Command {
    let debian = Path::new("/usr/games/pgn-extract");
    let mut command = Command::new(if debian.exists() {
        debian
    } else {
        Path::new("pgn-extract")
    });
    command.args(["--quiet", "-s", "-w1000"]).arg(file);
    command
}

pub fn python_chess(file: &Path) -> Command {
    const REWRITE: &str = "
import sys, chess.pgn
file = open(sys.argv[1], encoding='utf-8')
while game := chess.pgn.read_game(file):
    assert not game.errors, game.errors
    sys.stdout.buffer.write(f'{game}\\n\\n'.encode())
";
    let mut command = Command::new("python3");
    command.args(["-c", REWRITE]).arg(file);
    command
}

/// Has a peer read and rewrite random games, and compares the two.
fn survives(peer: fn(&Path) -> Command) {
    let mut runner = TestRunner::new(seeded());
    let games = vec(any_game(), 60).new_tree(&mut runner).unwrap().current();
    let back = read(rewritten(
        &games.iter().map(Game::to_pgn).collect::<String>(),
        peer,
    ));
    assert_eq!(back.len(), games.len());
    for (back, game) in back.into_iter().map(Result::unwrap).zip(&games) {
        assert_eq!(essence(&back), essence(game));
        assert_eq!(back.tags.get("Annotator"), game.tags.get("Annotator"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "set-up installs that reader only on Unix")]
fn pgn_extract_reads_the_same_games() {
    survives(pgn_extract);
}

#[test]
#[cfg_attr(windows, ignore = "set-up installs that reader only on Unix")]
fn python_chess_reads_the_same_games() {
    survives(python_chess);
}
