use copychess_app::play::{GameQuestion, TypedOutcome};

use super::*;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// Both castlings, a capture, en passant on f6, a promotion, and two knights that reach d2.
const BUSY: &str = "k7/7P/8/3p1pP1/4P3/5N2/PP6/RN2K2R w KQ f6 0 20";
const CASTLING: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
const PAWN_AND_BISHOP: &str = "4k3/8/8/8/2n5/1P6/8/4KB2 w - - 0 1";
const BISHOP_ONLY: &str = "4k3/8/8/8/2n5/8/1P6/4KB2 w - - 0 1";
const PAWN_ONLY: &str = "4k3/8/8/8/2n5/1P6/8/2B1K3 w - - 0 1";
const KNIGHT_AND_BISHOP: &str = "7k/8/8/8/8/8/P7/1N2B2K w - - 0 1";

/// What comes of each text in a position: the move played, "a or b?", or why it is illegal.
fn check(fen: &str, cases: &[(&str, &str)]) {
    let (_app, account) = started(&request(Some(fen), ""));
    for &(texts, expected) in cases {
        for text in texts.split('|') {
            let outcome = match account.play.type_move(text, 0).unwrap() {
                TypedOutcome::Played { .. } => {
                    let played = sans(&account).concat();
                    account.play.take_back().unwrap();
                    played
                }
                TypedOutcome::Asked => match view(&account).question.unwrap() {
                    GameQuestion::WhichMove { choices } => {
                        let mut sans = Vec::from_iter(choices.into_iter().map(|choice| choice.san));
                        sans.sort();
                        sans.join(" or ") + "?"
                    }
                    question => format!("{question:?}?"),
                },
                TypedOutcome::Illegal { why, .. } | TypedOutcome::Answer { text: why } => why,
                TypedOutcome::NotUnderstood => "?".into(),
                other => format!("{other:?}"),
            };
            assert_eq!(outcome, expected, "{text} in {fen}");
            assert!(sans(&account).is_empty());
        }
    }
}

#[test]
fn moves_and_commands_are_taken_in_words() {
    check(
        BUSY,
        &[
            ("knight to c3|Knight Charlie three", "Nc3"),
            ("castle kingside|castle", "O-O"),
            ("h8 queen|Hector eight promotes to queen", "h8=Q+"),
            ("knight to d2", "Nbd2 or Nfd2?"),
            ("bishop takes e5", "You have no bishop."),
            ("what is on echo four", "A white pawn is on e4."),
            ("where are their nights", "Black has no knight."),
            ("resign", "Resign?"),
            ("take back", "You have no move to take back."),
        ],
    );
}

#[test]
fn moves_are_taken_as_people_type_them() {
    check(
        START,
        &[
            (
                "nf3|Nf3|NF3|Ng1f3|ng1-f3|g1-f3|g1f3|G1 F3|ngf3|N1f3|Nxf3+| 1. Nf3! |♘f3",
                "Nf3",
            ),
            ("e4|E4|e2e4|e2-e4|Pe4|1.e4", "e4"),
            ("b4|B4|b2b4|B2B4", "b4"),
            ("b1c3|B1C3|nc3", "Nc3"),
            ("|hello|e9|i4|N|Nf|e2e4e5|é4|o|oooo|1.|ee", "?"),
        ],
    );
    check(
        BUSY,
        &[
            ("ed5|exd5|ed|exd|e4d5|e4xd5|e:d5|xd5", "exd5"),
            ("gf6|gxf6|gxf6 e.p.|g5f6", "gxf6"),
            ("h8q|h8Q|h8=Q|h8=Q+|h7h8q|h8(Q)", "h8=Q+"),
            ("h8b", "h8=B"),
            ("nbd2|N1d2|b1d2", "Nbd2"),
        ],
    );
    check(
        CASTLING,
        &[
            ("0-0|oo|O-O|o-o+|00|e1g1|e1h1|Ke1g1", "O-O"),
            ("0-0-0|ooo|O–O–O|e1c1|e1a1", "O-O-O"),
        ],
    );
}

#[test]
fn bishops_and_the_b_file_are_never_confused() {
    check(
        PAWN_AND_BISHOP,
        &[
            ("bxc4|b3c4|bc", "bxc4"),
            ("Bxc4|Bc4|bf1c4|f1c4", "Bxc4"),
            ("bc4|BXC4", "Bxc4 or bxc4?"),
        ],
    );
    check(
        BISHOP_ONLY,
        &[("bxc4|bc4", "Bxc4?"), ("bd3|Bd3|BD3", "Bd3")],
    );
    check(
        PAWN_ONLY,
        &[
            ("bc4|bxc4", "bxc4"),
            ("Bxc4", "Your bishop on c1 cannot go to c4."),
            ("ba3", "Ba3"),
            ("bb2", "Bb2"),
        ],
    );
    check(
        KNIGHT_AND_BISHOP,
        &[("b1c3", "Nc3"), ("Bc3|bc3|B1c3", "Bc3+")],
    );
    check(
        "7k/8/8/8/8/8/P7/4B2K w - - 0 1",
        &[("b1c3", "You have no piece on b1.")],
    );
}

#[test]
fn the_bishop_never_goes_unasked_where_the_b_pawn_may_have_been_meant() {
    // After 1. e4 e5 2. b3 a6.
    check(
        "rnbqkbnr/1ppp1ppp/p7/4p3/4P3/1P6/P1PP1PPP/RNBQKBNR w KQkq - 0 3",
        &[
            ("bc4|BC4|bxc4", "Bc4?"),
            ("Bc4", "Bc4"),
            ("ba3", "Ba3"),
            ("ba4", "There is nothing to take on a4."),
        ],
    );
    check(
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
        &[("bc4", "Bc4")],
    );
}

#[test]
fn a_real_ambiguity_is_asked_about() {
    check(
        BUSY,
        &[
            ("nd2", "Nbd2 or Nfd2?"),
            ("h8|h7h8", "h8=B or h8=N or h8=Q or h8=R?"),
        ],
    );
}

#[test]
fn an_illegal_move_says_why() {
    check(
        START,
        &[
            ("Nd4", "None of your knights can go to d4."),
            ("Nd2", "Your own pawn on d2 is in the way."),
            ("Bc4|bc4", "Your bishop on f1 is blocked by the pawn on e2."),
            ("exd3", "There is nothing to take on d3."),
            ("e2e5", "Your pawn on e2 cannot go to e5."),
            ("e4q", "Only a pawn that reaches the last rank is promoted."),
            ("oo", "The bishop on f1 is in the way."),
            ("Ncd4", "You have no knight on the c-file."),
        ],
    );
    check(
        BUSY,
        &[
            ("d5", "None of your pawns can go to d5."),
            ("h8k", "A pawn becomes a queen, rook, bishop or knight."),
        ],
    );
    check(
        "4kr2/8/8/b7/8/2N5/8/R3K2R w K - 0 1",
        &[
            ("Ne4", "Your knight on c3 is pinned by the bishop on a5."),
            ("Kf1", "Your king would be in check from the rook on f8."),
            (
                "oo",
                "Your king would cross f1, which the rook on f8 attacks.",
            ),
            ("ooo", "You can no longer castle on that side."),
            ("Qd1", "You have no queen."),
        ],
    );
    check(
        "4k3/4r3/8/8/8/8/P7/4K2R w K - 0 1",
        &[
            ("a3", "You are in check from the rook on e7."),
            ("oo", "You cannot castle out of check."),
        ],
    );
    check(
        "7k/8/8/K2pP2r/8/8/8/8 w - d6 0 2",
        &[("exd6", "Your pawn on e5 is pinned by the rook on h5.")],
    );
}

#[test]
fn questions_are_answered() {
    check(
        BUSY,
        &[
            (
                "where are my knights?|Where are White's knights|where is my other knight",
                "White's knights are on b1 and f3.",
            ),
            (
                "where is their king|where's the black king?",
                "Black's king is on a8.",
            ),
            (
                "where are the queens",
                "White has no queen. Black has no queen.",
            ),
            (
                "where are his pieces",
                "Black's king is on a8. Black's pawns are on d5 and f5.",
            ),
            (
                "Where are my opponent's knights?|where are my rival’s knights|where are my opponents knights|where are the other side's knights",
                "Black has no knight.",
            ),
            (
                "where is my king, and my opponent's?",
                "White's king is on e1. Black's king is on a8.",
            ),
            (
                "where are my rooks and knights?",
                "White's knights are on b1 and f3. White's rooks are on a1 and h1.",
            ),
            ("what is on d5?|What's on D5", "A black pawn is on d5."),
            ("what is on e5?", "Nothing is on e5."),
            ("what now", "?"),
        ],
    );
}
