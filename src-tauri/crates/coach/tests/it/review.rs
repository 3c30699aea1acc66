use std::{ops::ControlFlow, path::Path};

use copychess_chess::{BothSides, Eval, Game};
use copychess_coach::{
    Cancelled, GameReview, Grade, History, Person, Policy, Reviewer, TacticRole, accuracy_by_side,
};
use copychess_games::{PlayerGame, prelude::*};
use shakmaty::Color;

use crate::{Fond, game, games};

const SCHOLARS_MATE: &str =
    "[White \"Ada\"]\n[Black \"Bo\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const QUICK: Reviewer<'_> = Reviewer {
    engine: None,
    tablebases: None,
    nodes: 5_000,
};
const PEERS: Fond = Fond(&["Nf6"]);

fn people<'a>(
    white_model: Option<&'a dyn Policy>,
    black_games: &'a [PlayerGame],
) -> BothSides<Person<'a>> {
    BothSides::new(|side| Person {
        history: History {
            rating: copychess_games::RatingPool::COMMON.rating(1200),
            games: side.fold_wb(&[], black_games),
        },
        peers: &PEERS,
        model: white_model.filter(|_| side.is_white()),
    })
}

fn review_with(reviewer: Reviewer<'_>, game: &Game, people: &BothSides<Person<'_>>) -> GameReview {
    reviewer
        .review(game, people, |_| ControlFlow::Continue(()))
        .unwrap()
}

fn review(pgn: &str) -> GameReview {
    review_with(QUICK, &game(pgn), &people(None, &[]))
}

fn from(fen: &str, moves: &str) -> String {
    format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n{moves} *")
}

#[test]
fn a_blunder_has_its_reason_and_its_odds() {
    let review = review_with(
        QUICK,
        &game(SCHOLARS_MATE),
        &people(Some(&Fond(&["Qxf7"])), &[]),
    );
    let blunder = &review.moves[5];
    assert_eq!(blunder.grade, Grade::Blunder);
    assert!(
        blunder
            .why
            .starts_with("Overlooks the threat of mate in 1: 4. Qxf7#."),
        "{}",
        blunder.why
    );
    assert_eq!(blunder.motifs, ["mate", "mateIn1"]);
    assert_eq!(
        blunder
            .error
            .as_ref()
            .unwrap()
            .refutation
            .as_ref()
            .unwrap()
            .uci,
        "h5f7"
    );
    assert_eq!(
        blunder.peers.as_ref().unwrap().text,
        "Of players rated about 1200 Lichess blitz, 90% would play it."
    );
    assert_eq!(
        blunder.punished.as_ref().unwrap().text,
        "The chance that Ada punishes it: 90%."
    );
    assert_eq!(
        (review.moves[6].chances.round(), review.moves[6].loss),
        (98.0, 0.0)
    );
    assert!(review.sides.white.accuracy > review.sides.black.accuracy);
}

#[test]
fn a_rival_who_would_miss_the_mate_is_unlikely_to_punish() {
    let review = review_with(
        QUICK,
        &game(SCHOLARS_MATE),
        &people(Some(&Fond(&["Qh3"])), &[]),
    );
    assert!(review.moves[5].punished.as_ref().unwrap().probability < 0.01);
}

#[test]
fn reasons_are_true_of_the_board() {
    for (fen, played, role, reason) in [
        (
            "r3k3/pp4pp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1",
            "1. h3",
            Some(TacticRole::Missed),
            "1. Nc7+ forks the rook on a8 and the king on e8.",
        ),
        (
            "3r2k1/5ppp/8/8/8/2N5/5PPP/6K1 w - - 0 1",
            "1. Na4",
            Some(TacticRole::Allowed),
            "Allows a back-rank mate in 1: 1... Rd1#.",
        ),
        (
            "6k1/pp2bppp/8/8/8/5N2/PP3PPP/6K1 w - - 0 1",
            "1. Ng5",
            Some(TacticRole::Allowed),
            "Allows 1... Bxg5, winning a knight. The knight on g5 is undefended.",
        ),
        (
            "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
            "1. Qg6",
            Some(TacticRole::Missed),
            "Gives stalemate. 1. Qg7# was better.",
        ),
    ] {
        let error = review(&from(fen, played)).moves.remove(0);
        assert!(error.why.contains(reason), "{fen}: {}", error.why);
        assert_eq!(error.tactic.map(|tactic| tactic.role), role, "{fen}");
    }
}

#[test]
fn a_sound_sacrifice_is_brilliant() {
    let review = review(&from(
        "r6k/pp4pp/7N/8/2Q5/7P/1q4P1/7K w - - 0 1",
        "1. Qg8+ Rxg8 2. Nf7#",
    ));
    assert_eq!(review.moves[0].grade, Grade::Brilliant);
    assert_eq!(
        review.moves[0].why,
        "A sound sacrifice: 1. Qg8+ Rxg8 2. Nf7#."
    );
}

#[test]
fn annotated_pgn_reads_back_with_grades_evaluations_and_comments() {
    let played = game(SCHOLARS_MATE);
    let annotated = game(
        &review(SCHOLARS_MATE)
            .annotations()
            .added_to(&played)
            .to_pgn(),
    );
    assert_eq!(annotated.moves_digest(), played.moves_digest());
    assert_eq!(annotated.plies[5].eval, Some(Eval::Mate(1)));
    let note = annotated.plies[5].annotation.as_ref().unwrap();
    assert_eq!(note.nags, [4]);
    assert!(
        note.comment
            .starts_with("Blunder. Overlooks the threat of mate in 1"),
        "{}",
        note.comment
    );
    assert_eq!(annotated.tags.get("ECO"), Some("C23"));
}

#[test]
fn annotated_pgn_keeps_the_games_own_variations_and_comments() {
    let text = "{Quick.} 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Hasty.} (3... g6 {Holds.}) {So} 4. Qxf7#";
    let played = game(text);
    let annotated = game(&review(text).annotations().added_to(&played).to_pgn());
    assert_eq!(annotated.comment, "Quick.");
    assert_eq!(played.plies[5].variations().len(), 1);
    assert_eq!(
        annotated.plies[5].variations(),
        played.plies[5].variations()
    );
    let said = annotated.plies[5].annotation.as_ref().unwrap().text();
    assert!(
        said.starts_with("Hasty. Blunder.") && said.ends_with(" So"),
        "{said}"
    );
}

#[test]
fn says_where_a_side_left_its_usual_lines() {
    let earlier = games(Color::Black, &[(4, "1. e4 e5 2. Bc4 Nf6 3. d3 c6")]);
    let sides = review_with(QUICK, &game(SCHOLARS_MATE), &people(None, &earlier)).sides;
    assert_eq!(
        sides.black.departure.unwrap().text,
        "Left usual lines with 2... Nc6; chose 2... Nf6 in 4 of 4 games."
    );
    assert!(sides.white.departure.is_none());
}

#[test]
fn a_missing_engine_is_a_warning() {
    let reviewer = Reviewer {
        engine: Some(Path::new("/no/such/engine")),
        ..QUICK
    };
    let review = review_with(reviewer, &game(SCHOLARS_MATE), &people(None, &[]));
    assert_eq!(review.moves[5].grade, Grade::Blunder);
    assert!(
        review
            .warning
            .unwrap()
            .contains("/no/such/engine could not be started")
    );
}

#[test]
fn a_review_can_be_cancelled() {
    let cancelled = QUICK.review(&game(SCHOLARS_MATE), &people(None, &[]), |_| {
        ControlFlow::Break(())
    });
    assert_eq!(cancelled.unwrap_err(), Cancelled);
}

#[test]
fn a_side_that_never_moved_has_no_accuracy() {
    let accuracy = accuracy_by_side(&game("1. e4 *"));
    assert!(accuracy.white.unwrap() > 80.0 && accuracy.black.is_none());
    assert!(
        review_with(QUICK, &Game::default(), &people(None, &[]))
            .moves
            .is_empty()
    );
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_others_wrote() {
    let text =
        "[Annotator \"Ann\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Blunder. g6 was best.} 4. Qxf7#";
    let annotations = review(text).annotations();
    let mut once = annotations.added_to(&game(text));
    assert_eq!(
        annotations.added_to(&game(&once.to_pgn())).to_pgn(),
        once.to_pgn()
    );
    assert!(
        once.tags
            .get("Annotator")
            .unwrap()
            .starts_with("Ann; CopyChess")
    );

    // An earlier review blamed another move, and its reader wrote on.
    let said = once.plies[2].annotate();
    said.nags.push(6);
    said.comment =
        "Mine. Inaccuracy. 2. Nf3 was better. Of players rated about 900 FIDE, under 1% \
        would play it. The chance that Dr. Bo punishes it: over 99%. Really?"
            .into();
    let again = annotations.added_to(&once);
    let said = again.plies[2].annotation.as_ref().unwrap();
    assert_eq!((&said.nags[..], &*said.comment), (&[][..], "Mine. Really?"));
    let said = &again.plies[5].annotation.as_ref().unwrap().comment;
    assert!(
        said.starts_with("Blunder. g6 was best. Blunder. Overlooks"),
        "{said}"
    );
}
