//! Faults that are mended: each spelling must give the same game as the clean one.

use std::time::Duration;

use copychess_chess::{Eval, Game};
use copychess_games::prelude::*;
use shakmaty::Color;

use crate::support::{MOVES, game, notes, only_game, pgn, read, san};

fn respelt(pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(MOVES.to_owned(), |moves, (from, to)| {
        assert!(moves.contains(from), "{from}");
        moves.replace(from, to)
    })
}

fn in_letters(letters: &str) -> String {
    let translate = |c| {
        "NBRQK"
            .find(c)
            .and_then(|i| letters.chars().nth(i))
            .unwrap_or(c)
    };
    MOVES.chars().map(translate).collect()
}

#[test]
fn every_spelling_of_the_moves_gives_the_same_game() {
    let unnumbered: Vec<_> = MOVES
        .split(' ')
        .filter(|word| !word.ends_with('.'))
        .collect();
    let uci = game(&[])
        .plies
        .into_iter()
        .map(|ply| ply.mv.to_uci(shakmaty::CastlingMode::Standard));
    let mut spellings = vec![
        unnumbered.join(" "),
        unnumbered.join(", "),
        uci.map(|mv| format!("{mv} ")).collect(),
        respelt(&[("O", "0")]),
        respelt(&[("O", "o"), ("-", "")]),
        respelt(&[("-", "–")]),
        respelt(&[(". ", ".")]),
        respelt(&[(". ", " ")]),
        respelt(&[(". ", "")]),
        respelt(&[
            (" Nf6", " 1... Nf6"),
            (" d5", " 2. ... d5"),
            (" Bg4", " 3…Bg4"),
        ]),
        respelt(&[(" Nf6", "\n1... Nf6")]),
        respelt(&[(" ", "\u{a0}")]),
        respelt(&[(" ", "\n\n")]),
        respelt(&[(" ", "\t\u{200b}")]),
        respelt(&[("x", ""), ("+", "")]),
        respelt(&[("x", ":"), ("+", "†")]),
        respelt(&[("x", "×")]),
        respelt(&[("=Q", "Q")]),
        respelt(&[("=Q", "=q")]),
        respelt(&[("=Q", "(Q)")]),
        respelt(&[("exd6", "exd6 e.p.")]),
        respelt(&[("exd6", "exd6ep"), ("dxc7", "dc")]),
        respelt(&[
            ("e4", "Pe2-e4"),
            ("Nf6", "Ng8-f6"),
            ("exd6", "e5xd6"),
            ("O-O-O", "Ke1-c1"),
        ]),
        respelt(&[(
            "Nf6",
            "Nf6!? += $14 {a (comment [} (1... e5 (1... --) 2. Z0 1-0) ; note\n",
        )]),
        respelt(&[("Nf6", "Nf6 [1... e5 2. Nf3]\n% an escaped line\n")]),
        format!("{MOVES} Black resigns."),
    ];
    spellings.extend(
        [
            "♘♗♖♕♔",
            "♞♝♜♛♚",
            "SLTDK",
            "CFTDR",
            "CATDR",
            "PLTDK",
            "nbrqk",
        ]
        .map(in_letters),
    );
    for moves in spellings {
        for text in [pgn(&[("White", "Ann")], &moves), moves] {
            let read = Game::from_pgn(&text).unwrap_or_else(|why| panic!("{why}: {text}"));
            assert_eq!(san(&read), san(&game(&[])), "{text}");
        }
    }
}

#[test]
fn every_spelling_of_a_result_is_read() {
    for (written, result) in [
        ("1–0", "1-0"),
        ("1 - 0", "1-0"),
        ("0:1", "0-1"),
        ("½-½", "1/2-1/2"),
        ("1/2", "1/2-1/2"),
        ("1/2 - 1/2", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("1- 0", "1-0"),
        ("0 -1.", "0-1"),
        ("1 : 0", "1-0"),
        ("1-O", "1-0"),
        ("0,5:0,5", "1/2-1/2"),
        ("0,5 - 0,5", "1/2-1/2"),
        ("½ – ½", "1/2-1/2"),
        ("Draw", "1/2-1/2"),
        ("Draw by repetition.", "1/2-1/2"),
        ("Remis", "1/2-1/2"),
        ("Ничья", "1/2-1/2"),
        ("White wins on time", "1-0"),
        ("White resigns.", "0-1"),
        ("resigns", "*"),
        ("", "*"),
    ] {
        let ending = format!("{MOVES}\n{written}");
        for text in [
            pgn(&[("Result", written)], MOVES),
            pgn(&[("Result", "*")], &ending),
        ] {
            assert_eq!(only_game(text.clone()).outcome().as_str(), result, "{text}");
            assert!(notes(&text).is_empty(), "{text}");
        }
    }
    assert_eq!(only_game("1. e4 e5 (0-1)").outcome().as_str(), "0-1");
    assert_eq!(only_game("1. f3 e5 2. g4 Qh4#").outcome().as_str(), "0-1");
    assert_eq!(
        only_game("1. f3 e5 2. g4 Qh4#0-1").outcome().as_str(),
        "0-1"
    );
}

#[test]
fn broken_tags_keep_their_values() {
    for (line, value) in [
        (r#"[Event "The "Big" Open [A]"]"#, r#"The "Big" Open [A]"#),
        (r#"[Event "a \"b\"] \\ c"]"#, r#"a "b"] \ c"#),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
        (r#"  [ event   " Open " ]"#, "Open"),
        (r#"[Event "Open""#, "Open"),
        (r#"[Event "Open]"#, "Open"),
        ("[Event \"Spring\nOpen\"]", "Spring Open"),
        ("[Event Spring Open]", "Spring Open"),
        ("[Event “Open”]", "Open"),
        ("[Event 'Open']", "Open"),
        ("[Event \"Open\u{200b}\"]", "Open"),
    ] {
        let game = only_game(format!("{line}\n[White \"Ann\"][Black \"Bo\"] 1. e4 *"));
        assert_eq!(game.tags.get("Event"), Some(value), "{line}");
        assert_eq!((game.player(Color::Black), game.plies.len()), ("Bo", 1));
    }
}

#[test]
fn games_are_told_apart_however_they_are_joined() {
    let tagged = |ending| format!("[White \"Ann\"]\n\n[Black \"Bo\"]\n{MOVES}{ending}");
    for (one, gap) in [
        (tagged(" 1-0"), ""),
        (tagged(" 1-0"), "\n\u{feff}"),
        (
            tagged(" 1-0 (on time) {ouch}"),
            "\n\nRound 2, 1. Division (e4 theme\n\n",
        ),
        (tagged(""), "\n"),
        (tagged(" *").replace('\n', "\r"), "\r"),
        (format!("> {}", tagged(" *").replace('\n', "\n> ")), "\n"),
        (MOVES.to_owned(), "\n"),
        (format!("Look at this: {MOVES} 1-0"), " "),
    ] {
        let text = format!("My games\n\n{one}{gap}{one}\n\u{1a}");
        let plies: Vec<_> = read(text.clone())
            .into_iter()
            .map(|g| g.map(|g| g.plies.len()))
            .collect();
        assert_eq!(plies, [Ok(25), Ok(25)], "{text}");
    }
    assert_eq!(read("[White \"A\"]\n[Black \"B\"]\n\n".repeat(3)).len(), 3);
    assert_eq!(
        read("A letter about chess.\nIt has 2 lines, and a * in it.").len(),
        0
    );
}

#[test]
fn comments_give_clocks_scores_glyphs_and_text() {
    let game = only_game(
        "1. e4!? { Best [%eval -0.07,22] by\n test [%clk 1:02:03.45] } {[%cal Ge2e4]} $14 \
         e5?? {[%eval\u{a0}#-3][%clk} {2:05]} 2. Nf3 {[%clk soon]}",
    );
    let [first, second, third] = &game.plies[..] else {
        panic!("{game:?}");
    };
    let notes = first.annotation.as_ref().unwrap();
    assert_eq!(
        (&notes.nags[..], &notes.comment[..]),
        (&[5, 14][..], "Best by test [%cal Ge2e4]")
    );
    assert_eq!(first.clock, Some(Duration::from_millis(3_723_450)));
    assert_eq!(
        (first.eval, second.eval),
        (Some(Eval::Centipawns(-7)), Some(Eval::Mate(-3)))
    );
    assert_eq!(
        (second.clock, third.clock),
        (Some(Duration::from_secs(125)), None)
    );
}

#[test]
fn a_fen_tag_sets_the_start_and_impossible_castling_rights_are_dropped() {
    let tags = [
        ("Variant", "From Position"),
        ("FEN", "4k2r/8/8/8/8/8/8/4K3 b KQkq - 0 31"),
    ];
    let game = only_game(pgn(&tags, "31... O-O 32. Ke2"));
    assert!(
        game.to_pgn()
            .contains("4K3 b k - 0 31\"]\n\n31... O-O 32. Ke2 *")
    );
}
