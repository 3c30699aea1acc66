//! What is written for other programs: standard dates, and nothing that Lichess refuses.

use copychess_chess::Game;
use copychess_games::prelude::*;

use crate::{
    round_trip::{pgn_extract, python_chess, rewritten},
    support::{game, movetext, only_game, read},
    trees::{numbered_remarks, paths, tree},
};

#[test]
fn a_date_is_written_in_the_standard_form_and_nothing_of_it_is_lost() {
    for (written, standard, is_kept) in [
        ("9.3.2024", "2024.03.09", false),
        ("2024-3-9", "2024.03.09", false),
        ("9 March 2024", "2024.03.09", false),
        ("March 2024", "2024.03.??", false),
        ("2024", "2024.??.??", false),
        ("2024.00.00", "2024.??.??", false),
        ("19??.??.??", "19??.??.??", false),
        ("??", "????.??.??", false),
        ("09/03/2024", "2024.??.??", true),
        ("07.05.23", "????.??.??", true),
        ("2024.02.30", "2024.02.??", true),
        ("2024-03-09 18:30", "2024.03.09", true),
        ("last week", "????.??.??", true),
    ] {
        for name in ["Date", "EventDate", "UTCDate"] {
            let text = game(&[(name, written)]).to_pgn();
            assert!(text.contains(&format!("[{name} \"{standard}\"]")), "{text}");
            assert_eq!(text.contains("AsWritten"), is_kept, "{text}");
            let back = only_game(text.clone());
            let expected = if is_kept { written } else { standard };
            assert_eq!((back.tags.get(name), back.to_pgn()), (Some(expected), text));
        }
    }
    let settled = game(&[("Date", "07.05.23"), ("EventDate", "1 May 2023")]).to_pgn();
    assert!(settled.contains("[Date \"2023.05.07\"]"), "{settled}");
    let corrected = game(&[("Date", "2024.09.03"), ("DateAsWritten", "09/03/2024")]);
    assert_eq!(corrected.tags.get("Date"), Some("2024.09.03"));
}

#[test]
fn what_lichess_refuses_is_written_another_way() {
    for (text, exported) in [
        (
            "1. e4 e5 ($142 {Or} 1... c5!) *",
            "1. e4 e5 ({Or} 1... c5 $1 $142) *",
        ),
        (
            "1. e4 {a} (1. d4) ({Only words. [%eval 9.00]}) (1. c4) *",
            "1. e4 {a} {Only words. [ %eval 9.00]} (1. d4) (1. c4) *",
        ),
        (
            "1. e4 e5 (1... c5) (1... -- 2. d4 {[%eval 0.90] Threat.}) *",
            "1. e4 e5 {Line with a pass: (1... -- 2. d4 << [ %eval 0.90] Threat. >>)} (1... c5) *",
        ),
        (
            "1. e4 (1. d4 d5 2. Z0 c5) *",
            "1. e4 (1. d4 d5 {Line with a pass: (2. -- c5)}) *",
        ),
    ] {
        assert_eq!(movetext(&only_game(text).to_pgn()), exported);
    }
    let tags = [("Board_2", "a"), ("BoardXTwo", "b"), ("PlyCount", "99")];
    let back = only_game(game(&tags).to_pgn());
    let values = ["BoardXTwoX", "BoardXTwo", "PlyCount"].map(|name| back.tags.get(name));
    assert_eq!(values, [Some("a"), Some("b"), Some("25")]);
}

#[test]
fn a_line_with_a_pass_that_was_tampered_with_stays_a_comment() {
    for line in ["(1... -- 2. d4", "(1... --) 2. Ke3", "it is a threat"] {
        let text = format!("1. e4 e5 {{Line with a pass: {line}}} *");
        assert_eq!(movetext(&only_game(text.clone()).to_pgn()), text);
    }
}

#[test]
fn an_exported_tree_comes_back_with_every_line_and_comment() {
    let mut passes = 0;
    for game in (0..300).map(tree) {
        let text = game.to_pgn();
        passes += text.matches("Line with a pass").count();
        let outside = text.split('{').map(|part| part.rsplit('}').next().unwrap());
        assert!(!String::from_iter(outside).contains("--"), "{text}");
        let back = only_game(text);
        assert_eq!(
            paths(&back.plies, String::new()),
            paths(&game.plies, String::new())
        );
        assert_eq!(numbered_remarks(&back), numbered_remarks(&game));
        let [ours, theirs] = [&game, &back].map(Game::to_stored_pgn);
        for part in ["$", "[%clk", "[%eval", "[%cal"] {
            assert_eq!(ours.matches(part).count(), theirs.matches(part).count());
        }
    }
    assert!(passes > 100);
}

#[test]
#[cfg_attr(windows, ignore = "set-up installs those readers only on Unix")]
fn other_programs_read_exported_trees_without_complaint() {
    let odd =
        "[Date \"1/2/2024\"] 1. e4 ({Words.}) e5 ($142 1... c5 2. --) 2. Nf3 Nc6 3. Bb6 {Oh} a6 *";
    let games = Vec::from_iter((0..40).map(tree).chain([only_game(odd)]));
    for peer in [pgn_extract, python_chess] {
        let back = read(rewritten(
            &games.iter().map(Game::to_pgn).collect::<String>(),
            peer,
        ));
        assert_eq!(back.len(), games.len());
        for (back, game) in back.into_iter().map(Result::unwrap).zip(&games) {
            assert_eq!(back.moves(), game.moves());
            assert_eq!(numbered_remarks(&back), numbered_remarks(game));
        }
    }
}
