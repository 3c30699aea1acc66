use crate::{Shares, built_in, from_fen, game};

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";

#[test]
fn steady_eddie_never_varies() {
    let shares = Shares::of(&built_in("steady-eddie"), &game(ITALIAN), 20);
    assert_eq!(shares.moves().len(), 1);
}

#[test]
fn the_prodigy_takes_one_other_move_one_time_in_ten() {
    let shares = Shares::of(&built_in("prodigy"), &game(ITALIAN), 300);
    let [first, second] = shares.moves()[..] else {
        panic!("{:?}", shares.0);
    };
    let whim = shares.get(first).min(shares.get(second));
    assert!((0.05..0.15).contains(&whim), "{whim}");
}

#[test]
fn old_reliable_overlooks_half_of_the_big_threats_and_no_others() {
    let old_reliable = built_in("old-reliable");
    let mate = Shares::of(&old_reliable, &game("1. e4 e5 2. Bc4 Nc6 3. Qh5"), 120);
    let defences = ["g7g6", "d8e7", "d8f6", "g8h6", "d7d5"];
    let stopped: f64 = defences.iter().map(|mv| mate.get(mv)).sum();
    assert!((0.35..0.65).contains(&stopped), "{:?}", mate.0);

    let queen = Shares::of(&old_reliable, &game("1. e4 d5 2. exd5 Qxd5 3. Nc3"), 120);
    let flights = queen.moves().into_iter().filter(|mv| mv.starts_with("d5"));
    let saved: f64 = flights.map(|mv| queen.get(mv)).sum();
    assert!((0.35..0.65).contains(&saved), "{:?}", queen.0);

    let pawn = Shares::of(&old_reliable, &game("1. e4 e5 2. Nf3"), 20);
    assert_eq!(pawn.moves().len(), 1);
}

#[test]
fn each_takes_a_mate_in_one() {
    for name in ["steady-eddie", "prodigy", "old-reliable"] {
        let shares = Shares::of(&built_in(name), &game("1. f3 e5 2. g4"), 20);
        assert!(shares.get("d8h4") > 0.7, "{name}");
    }
}

#[test]
fn old_reliable_overlooks_no_win_of_his_own() {
    // Each side threatens something, and he is first.
    for (fen, win) in [
        ("6k1/5ppp/8/8/8/5nq1/5P2/R4R1K w - - 0 30", "a1a8"),
        (
            "r1b1k2r/ppp2ppp/8/3q4/8/8/PP3PPP/R1BQ2K1 w kq - 0 15",
            "d1d5",
        ),
    ] {
        let shares = Shares::of(&built_in("old-reliable"), &from_fen(fen), 20);
        assert_eq!(shares.moves(), [win], "{fen}");
    }
}
