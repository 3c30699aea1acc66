use copychess_chess::{Eval, Game};
use copychess_games::{SkipReason, prelude::*};

use crate::support::{movetext, notes, only_game, read};

fn moves(game: &Game) -> String {
    let text = game.to_stored_pgn();
    assert_eq!(Game::from_pgn(&text).unwrap().to_stored_pgn(), text);
    movetext(&text)
}

#[test]
fn a_clean_tree_is_written_as_it_was_read() {
    for text in [
        "{Start [%clk 0:01:00]} 1. e4 (1. d4 d5 (1... Nf6 2. c4 (2. Bg5)) 2. c4) (1. c4) 1... e5 *",
        "1. e4 {Before.} ({Or} 1. d4 $5 {[%csl Rd4][%cal Gc2c4]}) {After.} 1... e5 *",
        "1. e4 e5 ($142 1... c5 2. -- d5 3. -- $2 dxe4) 2. Nf3 (2. Nf3 Nc6) *",
        "1. e4 ({Only words.}) 1... e5 (1... d5 {[%eval 31] [%clk 1:30]}) *",
        "[Event \"Preface\"] {No moves yet.} *",
    ] {
        let written = moves(&only_game(text));
        assert!(
            text.ends_with(&written) && text.len() - written.len() < 20,
            "{written}"
        );
        assert!(notes(text).is_empty());
    }
}

#[test]
fn loose_variations_are_tidied() {
    for (text, clean) in [
        ("1.e4[1.d4!? d5 1-0]e5 *", "1. e4 (1. d4 $5 d5) 1... e5 *"),
        (
            "1. e4 (1. d4 (1. c4) {a} d5) *",
            "1. e4 (1. d4 {a} 1... d5) (1. c4) *",
        ),
        ("1. e4 {a} () {b} e5 *", "1. e4 {a b} 1... e5 *"),
        (
            "1. e4 e5 (1... Z0! 2. d4) *",
            "1. e4 e5 (1... -- $1 2. d4) *",
        ),
        (
            "1. e4 e5 (1... Sf6 2. Dh5) *",
            "1. e4 e5 (1... Nf6 2. Qh5) *",
        ),
        ("[Event \"E\"] (1. d4) 1. e4 {a} *", "1. e4 {a} (1. d4) *"),
        (
            "[Broken]\n[Event \"E\"]\n[Odd]\n[Site \"S\"] 1. e4 *",
            "1. e4 *",
        ),
        ("[Event \"E\"] {a} (1. e4) *", "{a} 1. e4 *"),
        ("1. e4 e5 1-0 {On time.}\n", "1. e4 e5 {On time.} 1-0"),
    ] {
        assert_eq!(moves(&only_game(text)), clean);
        assert!(notes(text).is_empty(), "{text}");
    }
}

#[test]
fn a_variation_goes_where_its_number_says() {
    for (text, clean) in [
        (
            "1. d4 (1... f5 2. g3) ( 1…g6) 1... d5 *",
            "1. d4 d5 (1... f5 2. g3) (1... g6) *",
        ),
        (
            "1. d4 d5 (2. c4) (1. e4) 2. Bf4 *",
            "1. d4 (1. e4) 1... d5 2. Bf4 (2. c4) *",
        ),
        ("1. d4 (f5 2. g3) d5 *", "1. d4 d5 (1... f5 2. g3) *"),
        ("1. d4 (1... f5) (1... g6) *", "1. d4 f5 (1... g6) *"),
        ("1. d4 (1... f5) 1-0", "1. d4 (1. d4 f5) 1-0"),
        (
            "1. e4 (1. d4 (1... f5) d5 (2. c4)) *",
            "1. e4 (1. d4 d5 (1... f5) 2. c4) *",
        ),
        // Either side could play these.
        (
            "1. e4 d5 2. Nf3 Nc6 3. Nc3 (3... Nd4) e6 *",
            "1. e4 d5 2. Nf3 Nc6 3. Nc3 e6 (3... Nd4) *",
        ),
        (
            "[FEN \"4k2r/8/8/8/8/8/8/4K2R w Kk - 0 1\"] 30. Rh2 (30... O-O) Rh7 *",
            "1. Rh2 Rh7 (1... O-O) *",
        ),
    ] {
        assert_eq!(moves(&only_game(text)), clean);
        assert!(
            matches!(&notes(text)[..], [only] if only.contains("wrong move")),
            "{text}"
        );
    }
    for (text, clean) in [
        ("1. d4 d5 (1. f5) *", "1. d4 d5 (1... f5) *"),
        ("1. d4 d5 (9... f5) *", "1. d4 d5 (1... f5) *"),
        (
            "1. d4 d5 3. c4 (3. e3) e6 4. g3 *",
            "1. d4 d5 2. c4 (2. e3) 2... e6 3. g3 *",
        ),
    ] {
        assert_eq!(
            (moves(&only_game(text)), notes(text)),
            (clean.into(), vec![])
        );
    }
}

#[test]
fn a_side_line_has_its_own_clocks_and_scores() {
    let game = only_game("1. e4 (1. d4 {[%clk 0:02:58] Calm. [%eval -0.2]}) {[%clk 0:02:59]} *");
    let side = &game.plies[0].variations()[0].plies[0];
    assert_eq!(side.eval, Some(Eval::Centipawns(-20)));
    let seconds = [side.clock, game.plies[0].clock].map(|clock| clock.unwrap().as_secs());
    assert_eq!(seconds, [178, 179]);
    assert_eq!(side.annotation.as_ref().unwrap().comment, "Calm.");
}

#[test]
fn a_bad_side_line_costs_only_itself() {
    for (text, kept, note) in [
        (
            "1. e4 (1. d4 d5 (1... Nf6 2. Ke3 (2. c4) g6) 2. c4) (1. c4) e5 *",
            "1. e4 (1. d4 d5 (1... Nf6) 2. c4) (1. c4) 1... e5 *",
            "its move 2, Ke3, is illegal",
        ),
        (
            "1. e4 ({Or} what) {So} e5 *",
            "1. e4 {So} 1... e5 *",
            "\"what\", is not a move",
        ),
        (
            "1. e4 f5 2. d4 (2. Qh5+ --) *",
            "1. e4 f5 2. d4 (2. Qh5+) *",
            "made in check",
        ),
        (
            "[Event \"E\"] {a} (1. e4) 1-0",
            "{a} 1-0",
            "no moves outside its variations",
        ),
    ] {
        assert_eq!(moves(&only_game(text)), kept);
        assert!(
            matches!(&notes(text)[..], [only] if only.contains(note)),
            "{:?}",
            notes(text)
        );
    }
    let many = notes(&format!("1. e4 {} *", "(1. e5)".repeat(500)));
    assert_eq!(many.len(), 11);
    assert!(many[10].contains("490"));
}

#[test]
fn chapters_of_only_a_comment_stay_apart() {
    let games = read("[Event \"A\"]\n\n{One}\n\n[Event \"B\"]\n\n{Two}\n");
    let comments: Vec<_> = games
        .into_iter()
        .map(|game| game.unwrap().comment)
        .collect();
    assert_eq!(comments, ["One", "Two"]);
}

#[test]
fn two_copies_trees_unite() {
    for (ours, theirs, both) in [
        ("(1. d4 d5)", "(1. c4)", "(1. d4 d5) (1. c4)"),
        (
            "(1. d4 {a})",
            "({b} 1. d4! d5)",
            "({b} 1. d4 $1 {a} 1... d5)",
        ),
        (
            "(1. d4 d5)",
            "(1. d4 f5 2. g3)",
            "(1. d4 d5 (1... f5 2. g3))",
        ),
        (
            "(1. d4 d5 (1... f5))",
            "(1. d4 f5 (1... d5 2. c4))",
            "(1. d4 d5 (1... f5) 2. c4)",
        ),
        (
            "(1. d4 d5) (1. d4 f5)",
            "(1. d4 f5 2. g3)",
            "(1. d4 d5) (1. d4 f5 2. g3)",
        ),
        ("{a b}", "{a} (1. d4) {b}", "{a b} (1. d4)"),
    ] {
        let [mut game, copy] = [ours, theirs].map(|side| only_game(format!("1. e4 {side} *")));
        assert!(game.merge(&copy));
        assert_eq!(moves(&game), format!("1. e4 {both} *"));
        assert!(!game.merge(&copy), "{both}");
    }
}

/// Knights go out and back, and each level replaces the second move of the one around it.
fn nested(depth: usize, last: &str) -> String {
    let shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"];
    let levels: String = (0..depth)
        .map(|level| format!("({} {} ", shuffle[level % 4], shuffle[(level + 1) % 4]))
        .collect();
    format!("1. e4 {levels}{last}{} *", ")".repeat(depth))
}

#[test]
fn the_deepest_tree_fits_a_small_stack() {
    let work = || {
        let mut game = only_game(nested(255, "a3"));
        assert_eq!(game.plies[0].variations()[0].depth(), 255);
        assert_eq!(only_game(game.to_pgn()).plies, game.clone().plies);
        // United in place, the two would nest past the limit and never be read again.
        let copy = only_game(nested(255, "h3").replace("Ng8 h3", "Ng8 h3 h6"));
        assert!(game.merge(&copy) && !game.merge(&copy));
        let both = moves(&game);
        assert!(both.contains("a3") && both.contains("h6"));
        assert_eq!(read(nested(256, "")), [Err(SkipReason::TooDeep)]);
    };
    // What macOS gives a thread by default.
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_game_that_grew_when_it_was_written_reads_back() {
    let game = only_game(format!("1. e4 {} *", "(d4!)".repeat(200_000)));
    let text = game.to_pgn();
    assert!(text.len() > 2 << 20);
    assert!(Game::from_pgn(&text).unwrap().plies == game.plies);
}
