//! A reason gives the cause, or nothing.

use std::{path::Path, sync::Arc};

use copychess_coach::{Diagnosis, Digest, Grade, ReviewedMove, Reviewer};
use copychess_engine::{Engine, Tablebases};
use copychess_games::PlayerGame;
use shakmaty::Color;

use crate::{game, games, go_on, indifferent};

fn last(pgn: &str) -> ReviewedMove {
    Reviewer::default().review_last_move(&game(pgn)).unwrap()
}

#[test]
fn a_fork_that_was_threatened_is_named() {
    let why = last("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6 *").why;
    assert!(
        why.starts_with("Overlooks the threat of 5. Nxf7") && why.contains("5. Nxf7 forks"),
        "{why}"
    );
}

#[test]
fn a_piece_that_is_not_taken_back_is_named() {
    let why = last(
        r#"[FEN "r2qk2r/pp3ppp/3bpn2/3pnb2/3P4/2N3P1/PP2PPBP/R1BQ1RK1 w kq - 0 10"] 10. g4 *"#,
    )
    .why;
    assert!(
        why.starts_with("Misses 10. dxe5") && why.contains("a knight"),
        "{why}"
    );
    let why = last(r#"[FEN "r2qk2r/pp3ppp/2nbpn2/3pNb2/3P4/2N3P1/PP2PPBP/R1BQ1RK1 b kq - 0 9"] 9... Nxe5 10. g4 *"#).why;
    assert_eq!(why, "Misses 10. dxe5, taking back the knight.");
}

#[test]
fn a_piece_that_can_step_away_is_not_called_won() {
    let why = last(
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nge7 4. d3 Ng6 5. a3 Bc5 6. b4 Bd4 7. Nxd4 f6 8. Be3 exd4 \
        9. Bc1 a5 10. Bd2 Na7 11. a4 axb4 12. Bxb4 Nxb5 13. Nd2 *",
    )
    .why;
    assert!(!why.contains("winning a bishop"), "{why}");
}

#[test]
fn nobody_is_accused_in_an_ending_too_long_to_see() {
    let philidor = r#"[FEN "3k4/4r3/3K4/3B4/8/8/8/5R2 w - - 0 1"]"#;
    for moves in [
        "1. Rf8+ Re8 2. Rf7",
        "1. Rh1",
        "1. Rf8+ Re8 2. Rf7 Re2 3. Rg7",
    ] {
        assert_eq!(
            last(&format!("{philidor} {moves} *")).grade,
            Grade::Good,
            "{moves}"
        );
    }
    assert!(last(&format!("{philidor} 1. Rh1 Rh7 *")).grade.is_error());
}

#[test]
fn tablebases_give_the_result_of_an_ending() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("engine/tests/syzygy");
    let tables = Arc::new(Tablebases::open(&folder).unwrap());
    let reviewer = Reviewer {
        tablebases: Some(&tables),
        ..Reviewer::default()
    };
    let review = |clock, san| {
        let pgn = format!(r#"[FEN "8/8/8/3k4/8/8/8/R3K3 w - - {clock} 60"] 60. {san} *"#);
        reviewer.review_last_move(&game(&pgn)).unwrap()
    };
    assert_eq!(
        (review(0, "Kf1").grade, review(0, "Kf1").evaluation.as_str()),
        (Grade::Good, "+10.0")
    );
    // With just enough moves left under the fifty-move rule, a step back lets the win go.
    let slips = Vec::from_iter(
        (66..78)
            .map(|clock| review(clock, "Kf1").why)
            .filter(|why| !why.is_empty()),
    );
    assert!(
        slips[0].starts_with("By the tablebases, this turns a win into a draw."),
        "{slips:?}"
    );
    assert!(Tablebases::open(folder.parent().unwrap()).is_err());
}

#[test]
fn one_move_has_one_cost_and_one_reason() {
    let game = game("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6 5. Nxf7 Qe7 6. Nxh8 1-0");
    let review = Reviewer::default()
        .review_by_tags(&game, indifferent)
        .unwrap();
    let own = PlayerGame {
        game,
        side: Color::Black,
    };
    let digest = Digest::of(&mut Engine::built_in(), &own, &review.moves);
    let (mistake, reviewed) = (&digest.mistakes[0], &review.moves[7]);
    assert_eq!(
        (mistake.loss, &mistake.drill.as_ref().unwrap().why),
        (reviewed.loss, &reviewed.why)
    );
    let note = &Diagnosis::of(&[own], &[Some(digest)]).losses[0].note;
    assert!(
        note.ends_with(&format!("costs {:.0}% in winning chances", reviewed.loss)),
        "{note}"
    );
}

#[test]
fn a_miscopy_starts_where_a_piece_first_really_hangs() {
    let doubtful = |moves: &str| {
        let tags = r#"[Event "Open"] [Site "Oslo NOR"] [WhiteElo "2200"] [BlackElo "2200"]"#;
        let review =
            Reviewer::default().review_by_tags(&game(&format!("{tags} {moves} *")), indifferent);
        review.unwrap().doubtful_from
    };
    assert_eq!(doubtful("1. b3 b5 2. Bb2 g6 3. e3 a6 4. a3 Nf6"), Some(3));
    // Black may not take the queen, and loses by another move.
    assert_eq!(
        doubtful("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Nf6 6. Nxg4"),
        None
    );
}

#[test]
fn advice_needs_several_games_and_comes_in_the_order_of_its_cost() {
    let fork = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 h6 5. Nxf7 1-0";
    let ending = r#"[FEN "6k1/pp3ppp/8/r7/8/8/PP3PPP/3R2K1 w - - 0 30"] 30. a3 b6 31. Rd8# 1-0"#;
    let games = games(Color::Black, &[(1, fork), (3, ending)]);
    let diagnosis = Diagnosis::with_newest_reviewed(&games, 4, &mut go_on).unwrap();
    let titles = Vec::from_iter(diagnosis.work_on.iter().map(|lesson| lesson.title.as_str()));
    assert!(
        titles.contains(&"Tighten up the endgame") && !titles.concat().contains("fork"),
        "{titles:?}"
    );
    assert!(diagnosis.work_on.is_sorted_by(|a, b| a.cost >= b.cost));
    let rooks = &diagnosis.endings[0];
    assert_eq!(
        (rooks.name, rooks.games, rooks.spoiled.len()),
        ("Rook endings", 3, 3)
    );
}
