use copychess_speech::{Grammar, Meaning, Phrase, SpokenCommand};
use shakmaty::san::San;

use crate::position;

/// Both castlings, captures, en passant on f6, a promotion, two knights for d2 and two rooks for d1.
const BUSY: &str = "k7/7P/8/3p1pP1/4P3/5N2/PP6/RN2K2R w KQ f6 0 20";

fn moves(fen: &str, text: &str) -> String {
    let Some(Meaning::Move(said)) = Phrase::read(text).map(|phrase| phrase.meaning) else {
        panic!("{text} is no move");
    };
    let position = position(fen);
    let mut sans: Vec<_> = (said.resolve(&position).1.iter())
        .map(|&mv| San::from_move(&position, mv).to_string())
        .collect();
    sans.sort();
    sans.join(" ")
}

#[test]
fn a_move_is_the_same_however_it_is_said() {
    for (expected, texts) in [
        (
            "Nc3",
            "knight to c3|Night 2 C3.|knight charlie three|Knight Cesar 3|knight b1 to c3|b1 c3|knight from Bella one to sea three",
        ),
        (
            "exd5",
            "e takes d5|echo takes delta five|Eva David 5|takes d5|pawn takes d5|e pawn takes pawn on d5",
        ),
        ("e5", "e5|echo five|pawn to e5|Eva 5, check"),
        ("b4", "b four|before|be for|bravo 4"),
        (
            "gxf6",
            "g takes f6|golf takes foxtrot six en passant|Gustav takes Felix 6",
        ),
        (
            "h8=Q",
            "h8 queen|hotel eight promotes to a queen|Hector ate equals queen check",
        ),
        ("h8=N", "h8 knight"),
        ("h8=B h8=N h8=Q h8=R", "hotel eight"),
        (
            "O-O",
            "castle kingside|castles king side|short castle|castle short|castle",
        ),
        (
            "",
            "castle queenside|long castle|knight to c6|bishop takes e5|alpha five",
        ),
        ("Nbd2 Nfd2", "knight to d2|knight delta to"),
        (
            "Nbd2",
            "knight b to d2|knight b d2|Knight BD2|knight one d2",
        ),
        ("exd5 exf5", "e takes pawn"),
    ] {
        for text in texts.split('|') {
            assert_eq!(moves(BUSY, text), expected, "{text}");
        }
    }
}

#[test]
fn to_never_picks_the_piece_on_the_second_rank() {
    let rooks = "7k/8/3R4/8/8/8/3R4/K7 w - - 0 1";
    assert_eq!(moves(rooks, "rook to d4"), "R2d4 R6d4");
    assert_eq!(moves(rooks, "rook two to d4"), "R2d4");
    assert_eq!(moves(rooks, "rook two a6"), "Ra6");
    assert_eq!(
        moves("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "castle"),
        "O-O O-O-O"
    );
}

#[test]
fn commands_and_questions_are_put_plainly_and_read_the_same_again() {
    for (text, plain, meaning) in [
        ("Repeat.", "repeat", Meaning::Command(SpokenCommand::Repeat)),
        (
            "last move",
            "last move",
            Meaning::Command(SpokenCommand::Repeat),
        ),
        (
            "Read the moves",
            "read the moves",
            Meaning::Command(SpokenCommand::ReadMoves),
        ),
        ("clock", "clock", Meaning::Command(SpokenCommand::Clock)),
        (
            "takeback",
            "take back",
            Meaning::Command(SpokenCommand::TakeBack),
        ),
        (
            "I offer a draw",
            "i offer a draw",
            Meaning::Command(SpokenCommand::OfferDraw),
        ),
        ("resign", "resign", Meaning::Command(SpokenCommand::Resign)),
        ("Yeah!", "yes", Meaning::Command(SpokenCommand::Yes)),
        ("no", "no", Meaning::Command(SpokenCommand::No)),
        ("What's on echo five?", "what's on e5", Meaning::Question),
        (
            "where are there nights",
            "where are their knights",
            Meaning::Question,
        ),
        (
            "Where is White's king?",
            "where is white's king",
            Meaning::Question,
        ),
    ] {
        let phrase = Phrase::read(text).unwrap();
        assert_eq!((&*phrase.to_string(), &phrase.meaning), (plain, &meaning));
        assert_eq!(Phrase::read(plain), Some(phrase));
    }
}

#[test]
fn squares_are_a_list_where_they_are_asked_for_and_a_move_is_still_a_move() {
    let squares = |text: &str| match Phrase::read_as(text, Grammar::Squares).unwrap().meaning {
        Meaning::Placing(placing) => {
            Vec::from_iter(placing.spots.iter().map(|spot| spot.square.to_string())).join(" ")
        }
        _ => "none".into(),
    };
    for (text, expected) in [
        ("golf eight and charlie six", "g8 c6"),
        ("bravo two golf two", "b2 g2"),
        ("Bravo to Golf too.", "b2 g2"),
        ("my knights are on c3 and f3", "c3 f3"),
        ("white king g1, black's rook on f8", "g1 f8"),
        ("a2 b2 c2 d4 e4 f2 g2 and h2", "a2 b2 c2 d4 e4 f2 g2 h2"),
        ("rook on f1 and c6, rook on f1 and c6", "f1 c6"),
        ("knight to f3", "none"),
        ("b2 to b4", "none"),
        ("e takes d5", "none"),
        ("what is on e5", "none"),
    ] {
        assert_eq!(squares(text), expected, "{text}");
        let plain = Phrase::read_as(text, Grammar::Squares).unwrap().to_string();
        assert_eq!(squares(&plain), expected, "{plain}");
    }
    assert_eq!(Phrase::read("golf eight and charlie six"), None);
}

#[test]
fn other_talk_is_no_phrase() {
    for text in [
        "",
        "good night",
        "knight",
        "e9",
        "to e4",
        "yes no",
        "♞ e4 é",
        &"e4 ".repeat(100),
    ] {
        assert_eq!(Phrase::read(text), None, "{text}");
    }
}
