use copychess_chess::PositionKey;

use crate::{played, position};

/// Libraries hold these. They are also the examples of Polyglot's book format.
#[test]
fn keys_never_change() {
    for (moves, key) in [
        ("", 0x463b_9618_1691_fc9c),
        ("e4", 0x823c_9b50_fd11_4196),
        ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
        ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
    ] {
        assert_eq!(PositionKey::of(&played(moves)), PositionKey(key), "{moves}");
    }
    assert_eq!(i64::from(PositionKey(u64::MAX)), -1);
}

#[test]
fn transpositions_meet_unless_their_rights_differ() {
    let key = |moves| PositionKey::of(&played(moves));
    assert_eq!(key("d4 Nf6 c4"), key("c4 Nf6 d4"));
    assert_eq!(key("Nf3 Nf6 Ng1 Ng8"), key(""));
    assert_ne!(key("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6"), key("Nf3 Nf6"));
    let pinned = |square| position(&format!("4k3/8/8/K2pP2r/8/8/8/8 w - {square} 0 2"));
    assert_eq!(
        PositionKey::of(&pinned("d6")),
        PositionKey::of(&pinned("-"))
    );
}
