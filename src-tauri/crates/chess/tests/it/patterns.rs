use copychess_chess::{MovePattern, PieceLetters};
use shakmaty::{Chess, Role, Square, san::San};

use crate::played;

fn sans(position: &Chess, patterns: &[MovePattern]) -> String {
    let moves = patterns.iter().flat_map(|one| one.matches(position));
    let mut sans: Vec<_> = moves
        .map(|mv| San::from_move(position, mv).to_string())
        .collect();
    sans.sort();
    sans.join(" ")
}

/// White can castle, and take on d5 or c4 in several ways.
fn middlegame() -> Chess {
    played("e4 d5 Nf3 b5 Be2 c5 Nc3 c4 b3 a6")
}

#[test]
fn a_written_move_gives_what_it_can_mean() {
    let position = middlegame();
    for (word, meant) in [
        ("O-O", "O-O"),
        ("e1h1", "O-O"),
        ("0–0–0", ""),
        ("ed", "exd5"),
        ("d5", ""),
        ("xd5", "exd5"),
        ("♘:d5!?", "Nxd5"),
        ("Nxg5", "Ng5"),
        ("f3-e5", "Ne5"),
        ("bc4", "bxc4"),
        ("bb4", ""),
        ("ee5", ""),
    ] {
        let patterns = MovePattern::parse(word, PieceLetters::ENGLISH);
        assert_eq!(sans(&position, &patterns), meant, "{word}");
    }
    for (word, meant) in [("bc4", "Bxc4 bxc4"), ("b3b4", "b4"), ("bb2", "Bb2")] {
        let patterns = MovePattern::parse(word, PieceLetters::LOWER_CASE);
        assert_eq!(sans(&position, &patterns), meant, "{word}");
    }
}

#[test]
fn a_spoken_move_may_leave_out_the_piece_or_the_square() {
    let position = middlegame();
    let takes = MovePattern {
        captures: true,
        ..MovePattern::default()
    };
    let meant = |role, to: Option<Square>, victim| {
        let to = to.map(Into::into).unwrap_or_default();
        sans(
            &position,
            &[MovePattern {
                role,
                to,
                victim,
                ..takes
            }],
        )
    };
    assert_eq!(meant(Some(Role::Knight), None, None), "Nxb5 Nxd5");
    assert_eq!(meant(None, Some(Square::D5), None), "Nxd5 exd5");
    assert_eq!(meant(Some(Role::Bishop), None, Some(Role::Pawn)), "Bxc4");
    assert_eq!(meant(None, None, Some(Role::Queen)), "");
}
