use copychess_app::play::{find_openings, replay};
use copychess_chess::inspect_position;

#[test]
fn an_impossible_position_is_explained() {
    for (fen, problem) in [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king."),
        ("k7/8/8/8/8/8/8/K6K w - - 0 1", "White has 2 kings."),
        (
            "k6P/8/8/8/8/8/8/K7 w - - 0 1",
            "A pawn cannot stand on the first or last rank: h8.",
        ),
        (
            "k7/8/8/8/8/8/R7/K7 w - - 0 1",
            "Black is in check, but it is White's move.",
        ),
        (
            "k7/8/8/8/8/1n6/2n5/K7 w - - 0 1",
            "No single move could have put White in check in this way.",
        ),
        (
            "k7/8/8/8/8/8/PPPPPPPP/K1QQ4 w - - 0 1",
            "One side has more pieces than its eight pawns could have become.",
        ),
    ] {
        assert_eq!(inspect_position(fen).unwrap().problems, [problem]);
    }
    assert!(
        inspect_position("8/8/8")
            .unwrap_err()
            .0
            .contains("eight ranks")
    );
}

#[test]
fn only_rights_that_the_pieces_allow_are_kept() {
    let inspection = inspect_position("r3k3/8/8/2pP3p/8/8/8/4K2R w KQkq h6").unwrap();
    assert_eq!(inspection.fen, "r3k3/8/8/2pP3p/8/8/8/4K2R w Kq - 0 1");
    assert_eq!(inspection.possible_castling, "Kq");
    assert_eq!(inspection.possible_en_passant, ["c6"]);
    assert!(inspection.problems.is_empty());
}

#[test]
fn pasted_text_is_moves_a_pgn_or_a_fen() {
    for text in [
        "e4 d5 exd5",
        "1. e4 d5 2. exd5",
        "[White \"A\"]\n\n1. e4 {best} d5 (1... e5) 2. exd5 1/2-1/2",
    ] {
        let read = replay(text).unwrap();
        assert_eq!(read.line.moves, ["e2e4", "d7d5", "e4d5"], "{text}");
        assert_eq!(
            read.lichess_url,
            "https://lichess.org/analysis/pgn/e4_d5_exd5"
        );
        assert_eq!(
            (read.positions[3].surplus.as_str(), read.positions[3].lead),
            ("P", 1)
        );
    }
    let read = replay(" k7/8/8/8/8/8/P7/K7 b - - 0 9 ").unwrap();
    assert_eq!(
        read.lichess_url,
        "https://lichess.org/analysis/k7/8/8/8/8/8/P7/K7_b_-_-_0_9"
    );
    assert!(
        replay("1. e4 e5 2. Ke3")
            .unwrap_err()
            .message
            .contains("Ke3, is illegal")
    );
    assert!(replay("hello").is_err());
}

#[test]
fn openings_are_found_by_name_as_people_spell_it() {
    assert_eq!(
        find_openings("sicilian defence")[0].line.moves,
        ["e2e4", "c7c5"]
    );
    for query in ["kings indian", "grunfeld", "B90"] {
        assert!(!find_openings(query).is_empty(), "{query}");
    }
    assert_eq!(find_openings("")[0].name, "Sicilian Defense");
    assert!(find_openings("no such opening").is_empty());
}

#[test]
fn a_finished_position_cannot_be_played_on_from() {
    for (fen, reason) in [
        ("k7/1Q6/1K6/8/8/8/8/8 b - - 0 1", "Black is checkmated"),
        ("k7/8/1QK5/8/8/8/8/8 b - - 0 1", "Stalemate"),
        ("k7/8/2K5/1N6/8/8/8/8 w - - 0 1", "Insufficient material"),
    ] {
        assert_eq!(
            inspect_position(fen).unwrap().problems,
            [format!("The game is already over here. {reason}.")]
        );
    }
}
