//! Faults that cost a game, and only that game; and the limits.

use std::io::{self, Read};

use copychess_games::{ReadError, read_bytes};

use crate::support::{MOVES, pgn, read};

/// Why `bad` is skipped, having checked that the games on each side of it are read.
fn reason_between_good_games(bad: &str) -> String {
    let good = pgn(&[("Event", "Good")], &format!("{MOVES} {{fine}} 1-0"));
    match &read(format!("{good}{bad}\n{good}"))[..] {
        [Ok(before), Err(reason), Ok(after)] if before == after => reason.to_string(),
        other => panic!("{} entries for {:.200}", other.len(), bad),
    }
}

#[test]
fn a_bad_game_is_skipped_with_its_cause() {
    for (moves, reason) in [
        ("1. e4 e5 2. Qxf7 Kxf7 0-1", "move 2, Qxf7, is illegal"),
        ("1. e4 d5 2. d5", "move 2, d5, is illegal"),
        ("1. Sf3 Sf6 2. Sf4", "move 2, Sf4, is illegal"),
        ("1. e4 e5 2. Re2", "move 2, Re2, is illegal"),
        (
            "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. e3 c5 1-0",
            "move 3, Nd2, is ambiguous",
        ),
        ("1. e4 e5 2. ♘ f3", "move 2, \"♘\", is not a move"),
        ("1. P-K4 P-K4", "move 1, \"P-K4\", is not a move"),
        ("1. e4 e5 2. Nf", "move 2, \"Nf\", is not a move"),
        ("{a} b 3 c}\n1. e4 e5", "move 1, \"b\", is not a move"),
        (
            "12. Nf3 Nf6",
            "it begins at move 12, with no FEN tag to give the position",
        ),
        (
            "1. e4 {oops e5 1-0",
            "a comment opens with { and never closes",
        ),
        ("1. e4 (1. d4 e5 1-0", "a variation opens and never closes"),
        ("1. e4 ) e5 1-0", "a variation closes that was never opened"),
    ] {
        assert_eq!(
            reason_between_good_games(&pgn(&[("Event", "Bad")], moves)),
            reason
        );
    }
}

#[test]
fn other_rules_and_unclear_moves_are_never_guessed_at() {
    for (tag, moves, reason) in [
        (("Variant", "Chess960"), "1. e4", "variant Chess960"),
        (("FEN", "8/8/8/8/8/8/8/8 w - - 0 1"), "*", "FEN tag"),
        (("FEN", "start"), "1. e4", "FEN tag"),
        (
            ("FEN", "7k/P7/8/8/8/8/8/K7 w - - 0 1"),
            "1. a8",
            "a8, is ambiguous",
        ),
        (
            ("FEN", "7k/8/8/8/8/8/8/KNB5 w - - 0 1"),
            "1. Sd2",
            "more than one language",
        ),
    ] {
        let given = reason_between_good_games(&pgn(&[tag], moves));
        assert!(given.contains(reason), "{given}");
    }
}

#[test]
fn a_game_past_a_limit_is_skipped() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(5000);
    let nested = |depth| format!("1. e4 {}{}", "(".repeat(depth), ")".repeat(depth));
    let tags = |count| {
        (0..count)
            .map(|n| format!("[T{n} \"\"]\n"))
            .collect::<String>()
            + "*"
    };
    let long_tag = |length| pgn(&[("Event", &"x".repeat(length))], "1. e4 *");
    let comment = |length| {
        pgn(
            &[("Event", "?")],
            &format!("1. e4 {{{}}} *", "x".repeat(length)),
        )
    };
    for (within, past, limit) in [
        (shuffle.clone(), shuffle + "e4", "20000 plies"),
        (nested(255), nested(256), "limit of 255"),
        (tags(250), tags(256), "255 tags"),
        (long_tag(4096), long_tag(4097), "4096 bytes"),
        (long_tag(1), long_tag(100_000), "4096 bytes"),
        (comment(2_000_000), comment(5_000_000), "2 MiB"),
    ] {
        assert!(read(within)[0].is_ok(), "{limit}");
        let reason = reason_between_good_games(&past);
        assert!(reason.contains(limit), "{reason}");
    }
}

#[test]
fn a_small_file_that_swells_into_no_games_is_refused() {
    let mebibyte = zstd::encode_all(io::repeat(b' ').take(1 << 20), 1).unwrap();
    let entries: Vec<_> = read_bytes(mebibyte.repeat(100_000)).unwrap().collect();
    assert!(matches!(entries[..], [Err(ReadError::Barren)]));
}

#[test]
fn a_small_file_that_swells_into_good_games_is_refused() {
    let padded = format!(
        "[Event \"?\"] 1. e4 (1. d4 {{{}}}) *\n",
        " ".repeat(1 << 20)
    );
    let bytes = zstd::encode_all(padded.as_bytes(), 1).unwrap().repeat(2000);
    let entries: Vec<_> = read_bytes(bytes).unwrap().collect();
    assert!(entries.len() < 200 && matches!(entries.last(), Some(Err(ReadError::Swells))));
}

#[test]
fn a_file_of_nothing_but_bad_games_is_given_up() {
    let mut entries = read_bytes(b"[Variant \"x\"] *".repeat(200_000)).unwrap();
    assert!(matches!(entries.nth(100_000), Some(Err(ReadError::Barren))));
    assert!(entries.next().is_none());
}
