//! A bad move or a pass in the main line, and what is kept of such a game.

use copychess_chess::Game;
use copychess_games::{BadMove, prelude::*, read_bytes};

use crate::support::{MOVES, game, movetext, notes, only_game, pgn, read, san};

const NAMES: [(&str, &str); 3] = [("White", "Ann"), ("Black", "Bo"), ("Date", "2024.03.09")];

fn annotated(knight: &str) -> String {
    let rest = format!("{knight} $5 {{Which? [%clk 0:41:00]}} (9. c3 {{a >> b}} e4) 9... Rfe8");
    pgn(&NAMES, &(MOVES.replace("Nbd2 Rfe8", &rest) + " 1-0"))
}

#[test]
fn all_before_a_late_bad_move_is_kept_with_the_result() {
    for (bad, fault) in [
        ("Nd2", "Nd2, is ambiguous"),
        ("Nd5", "Nd5, is illegal"),
        ("N?2", "\"N?2\", is not a move"),
        ("--", "is a null move"),
    ] {
        let text = pgn(&NAMES, &(MOVES.replace("Nbd2", bad) + " 1-0"));
        let cut = only_game(text.clone());
        assert_eq!(cut.moves(), game(&[]).moves()[..16]);
        assert!(cut.is_cut_short() && cut.outcome().as_str() == "1-0");
        let rest =
            format!("{{[Not read: 9. {bad} Rfe8 10. Nb3 Bb6 11. Be3 h6 12. Qd2 Kh7 13. O-O-O]}}");
        assert!(movetext(&cut.to_pgn()).contains(&rest), "{}", cut.to_pgn());
        assert!(matches!(&notes(&text)[..], [only] if only.contains(fault)));
        assert!(Game::from_pgn(&text).is_err());
    }
    assert!(!game(&[]).is_cut_short());
}

#[test]
fn an_early_fault_costs_a_game_of_which_little_would_be_left() {
    for (moves, plies) in [
        ("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 5. O-O 1-0", None),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 5. O-O *", Some(4)),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb6 1-0", Some(4)),
        ("1. e4 e5 2. Ke3 *", None),
        ("1. e4 e5 (1... c5 2. c3) 2. Ke3 *", Some(2)),
        ("1. e4 is best by test *", None),
    ] {
        let entry = read_bytes(moves.into()).unwrap().next().unwrap().unwrap();
        assert_eq!(
            entry.game.ok().map(|game| game.plies.len()),
            plies,
            "{moves}"
        );
        assert_eq!(entry.to_mend.as_deref(), plies.is_none().then_some(moves));
    }
}

#[test]
fn mending_a_cut_game_gives_back_all_its_notes_also_after_an_export() {
    let cut = only_game(only_game(annotated("Nd2")).to_pgn());
    assert_eq!(cut.plies[15].clock, None);
    let repairs = BadMove::find(&cut.uncut_pgn().unwrap()).unwrap().repairs;
    let mended = Game::from_pgn(&repairs[0].text).unwrap();
    let whole = only_game(annotated("Nbd2").replace(">>", "> >"));
    assert_eq!(mended.to_pgn(), whole.to_pgn());
}

#[test]
fn another_language_is_tried_before_a_game_is_cut() {
    let pawns = "1. e4 e5 2. d4 d6 3. c3 c6 4. h3 h6";
    let whole = format!("{pawns} 5. Sf3 Sf6 6. Ld3 Dc7 *");
    assert_eq!(
        (only_game(whole.clone()).plies.len(), notes(&whole)),
        (12, vec![])
    );

    let cut = only_game(format!("{pawns} 5. Cf3 Cf6 6. Fd4 Re7 7. Dc2 Tg8 *"));
    let repairs = BadMove::find(&cut.uncut_pgn().unwrap()).unwrap().repairs;
    let repair = repairs
        .iter()
        .find(|it| it.text.contains("6. Bd3"))
        .unwrap();
    let mended = san(&Game::from_pgn(&repair.text).unwrap());
    assert!(mended.ends_with("Nf3 Nf6 Bd3 Ke7 Qc2 Rg8"), "{mended}");
}

#[test]
fn only_what_follows_a_pass_leaves_the_tree() {
    for (text, kept) in [
        (
            "1. d4 Z0 {Pick one.} (1... f5 2. Bg5) (1... g6 2. e4) *",
            "1. d4 {Pick one.} 1... f5 (1... g6 2. e4) 2. Bg5 *",
        ),
        ("1. -- (1. c4 e5) (1. b3) *", "1. c4 (1. b3) 1... e5 *"),
        ("1. -- {An introduction.} *", "{An introduction.} *"),
        (
            "[White \"Ann\"] 1. d4 -- (1... f5) (1... g6) *",
            "1. d4 (1. d4 f5 (1... g6)) *",
        ),
        (
            "1. d4 -- (1... f5) 2. e4 *",
            "1. d4 {[Not read: 1... -- 2. e4]} (1. d4 f5) *",
        ),
    ] {
        let game = only_game(text);
        assert_eq!(movetext(&game.to_pgn()), kept);
        assert_eq!(game.is_cut_short(), kept.contains("Not read"));
        assert!(matches!(&notes(text)[..], [only] if only.contains("null move")));
    }
}

#[test]
fn a_remark_after_the_last_move_cuts_nothing() {
    let text = format!("{MOVES} aufgegeben 1-0");
    let game = only_game(text.clone());
    assert!(movetext(&game.to_pgn()).ends_with("13. O-O-O {aufgegeben} 1-0"));
    assert!(!game.is_cut_short() && BadMove::find(&text).is_none());
}

#[test]
fn a_whole_copy_mends_a_cut_one_and_gets_its_notes() {
    let cut = only_game(annotated("Nd2"));
    let plain = only_game(pgn(&NAMES, &format!("{MOVES} 1-0")));
    let whole = only_game(annotated("Nbd2").replace(">>", "> >"));
    for (mut first, second) in [(cut.clone(), &plain), (plain.clone(), &cut)] {
        assert!(first.differs_only_in_length(second) && first.merge(second));
        assert_eq!(first.to_pgn(), whole.to_pgn());
        assert!(!first.merge(&cut));
    }
}

#[test]
fn a_heading_ends_the_line_above_it() {
    let lines = ["1.d4 f5 2.Bg5 h6", "1.d4 g6", "1.d4 d5 2.Bf4"];
    for heading in [
        "Dutch\n",
        "\nModern Defence (rare)\n\n",
        "\n## King's Indian\n---\n",
        "2. Dutch\n",
        "2) Dutch\n",
        "A80 Dutch\n",
        "Line 1\n",
        "Game 2\n",
        "Dutch: ",
        "Against 1.d4\n",
        "Against 1...f5\n",
        "Dutch with 2.Bg5\n",
        "Голландская защита\n",
    ] {
        for ending in ["\n", "\r\n"] {
            let text = lines.map(|line| format!("{heading}{line}\n")).concat();
            let games = read(text.replace('\n', ending));
            let found = Vec::from_iter(games.iter().map(|it| it.as_ref().map(san)));
            let expected = ["d4 f5 Bg5 h6", "d4 g6", "d4 d5 Bf4"].map(|line| Ok(line.into()));
            assert_eq!(found, expected, "{text}");
            assert!(
                games.iter().flatten().all(|game| !game.is_cut_short()),
                "{text}"
            );
        }
    }
    let unnumbered = read("Dutch\nd4 f5 Bg5\nModern\nd4 g6\n\nRegards, Ann");
    let found = unnumbered.iter().map(|game| san(game.as_ref().unwrap()));
    assert_eq!(Vec::from_iter(found), ["d4 f5 Bg5", "d4 g6"]);
    let tagged = only_game("[Event \"E\"]\n\nThe Dutch\n1. d4 f5 *");
    assert_eq!(movetext(&tagged.to_pgn()), "{The Dutch} 1. d4 f5 *");
}

#[test]
fn moves_after_a_remark_or_a_slip_are_not_dropped_as_a_heading() {
    for second_line in ["threatening 3...h6 4.Bh4", "Nf9 4.Nc3"] {
        let games = read(format!("1.d4 f5 2.Bg5 g6 3.e3\n{second_line}\n\n1.c4 e5"));
        let first = games[0].as_ref().unwrap();
        assert!(games.len() == 2 && first.is_cut_short() && first.plies.len() == 5);
    }
}
