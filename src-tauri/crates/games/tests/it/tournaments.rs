//! What tournament files hold besides whole games: forfeits, byes, odds and electronic boards.

use copychess_games::prelude::*;
use shakmaty::Color;

use crate::support::{MOVES, game, notes, only_game, pgn, read};

#[test]
fn a_forfeit_is_a_result_and_costs_no_other_game() {
    let played = pgn(
        &[("White", "Ann"), ("Black", "Bo")],
        &format!("{MOVES} 1-0"),
    );
    for (written, result) in [
        ("+/-", "1-0"),
        ("+:-", "1-0"),
        ("+ - -", "1-0"),
        ("1F-0F", "1-0"),
        ("1-0 ff", "1-0"),
        ("-/+", "0-1"),
        ("--+", "0-1"),
        ("0-0", "*"),
        ("-/-", "*"),
        ("1/2-0", "*"),
    ] {
        let forfeit = pgn(&[("White", "Cy"), ("Result", written)], written);
        let games = read(format!("{played}{forfeit}{played}"));
        let games = Vec::from_iter(games.into_iter().map(|game| game.expect(written)));
        let plies = Vec::from_iter(games.iter().map(|game| game.plies.len()));
        assert_eq!(plies, [25, 0, 25], "{written}");
        assert_eq!(games[1].outcome().as_str(), result, "{written}");
        assert_eq!(games[1].tags.get("Termination"), Some("forfeit"));
    }
    assert_eq!(
        only_game(pgn(&[("White", "Cy")], "-/+")).outcome().as_str(),
        "0-1"
    );
}

#[test]
fn a_result_of_nil_all_is_not_castling_and_castling_is_no_result() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    let both_lost = pgn(&[("Result", "0-0")], &format!("{opening} 4. 0-0 0-0"));
    assert_eq!(only_game(both_lost.clone()).plies.len(), 7);
    assert_eq!(notes(&both_lost), ["nobody won (0-0), so its result is *"]);
    assert_eq!(only_game(format!("{opening} 4. 0-0 0-0")).plies.len(), 8);
    let study = pgn(&[("FEN", "4k3/8/8/8/8/8/8/4K2R w K - 0 1")], "1. 0-0");
    assert_eq!(only_game(study).plies.len(), 1);
}

#[test]
fn a_bye_is_nobody() {
    for name in ["bye", "BYE", "-bye-", "spielfrei", "Half-point bye"] {
        let round = only_game(pgn(&[("White", "Ann"), ("Black", name)], "1-0"));
        assert_eq!(
            Color::ALL.map(|side| round.player(side)),
            ["Ann", "?"],
            "{name}"
        );
    }
    assert_eq!(game(&[("Black", "Bye")]).player(Color::Black), "Bye");
}

#[test]
fn kings_put_in_the_centre_end_the_game_with_a_note() {
    for ending in [
        "Kd5 1-0",
        "Kd5 14. Ke4 {[%clk 0:10:00]} 1-0",
        "-- 14. Kxe5+ 1/2-1/2",
    ] {
        let text = format!("{MOVES} {ending}");
        assert_eq!(only_game(text.clone()).moves(), game(&[]).moves());
        assert!(
            notes(&text)[0].starts_with("it ends before move 13, "),
            "{ending}"
        );
    }
    for ending in ["Kd5 *", "Kd3 1-0", "Kd5 14. h3 1-0", "Qd5 14. Ke4 1-0"] {
        assert!(
            only_game(format!("{MOVES} {ending}")).is_cut_short(),
            "{ending}"
        );
    }
}

#[test]
fn a_game_at_odds_is_standard_chess() {
    let queen_odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1";
    for variant in ["Odds Chess", "Handicap", "From Position"] {
        let text = pgn(&[("Variant", variant), ("FEN", queen_odds)], "1. Kd1 *");
        assert_eq!(only_game(text).plies.len(), 1);
    }
}

#[test]
fn given_plies_are_nobodys_choice() {
    let first_choices = |given| {
        let game = game(&[("GivenPlies", given)]);
        Color::ALL.map(|side| game.plies_chosen_by(side).next())
    };
    assert_eq!(first_choices("3"), [Some(4), Some(3)]);
    assert_eq!(first_choices("4"), [Some(4), Some(5)]);
    assert_eq!(first_choices("999"), [None, None]);
    assert_eq!(first_choices("-1"), [Some(0), Some(1)]);
}
