use copychess_coach::Scouting;
use shakmaty::Color;

use crate::{Fond, games, go_on};

#[test]
fn a_bad_habit_is_in_the_tree_among_the_errors_and_behind_a_trap() {
    let played = games(
        Color::Black,
        &[
            (6, "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"),
            (2, "1. e4 c5 2. Nf3 0-1"),
        ],
    );
    let scouting = Scouting::of("Bo", &played, &Fond(&["e5", "Qh4"]), &mut go_on).unwrap();
    let (white, black) = (&scouting.sides.white, &scouting.sides.black);
    assert!(white.games == 0 && white.repertoire.is_empty() && white.errors.is_empty());

    let replies: Vec<_> = black.repertoire[0]
        .replies
        .iter()
        .map(|reply| {
            (
                reply.played.text.as_str(),
                reply.own,
                reply.share,
                reply.score,
            )
        })
        .collect();
    assert_eq!(
        replies,
        [
            ("1... e5", true, 0.75, Some(0.0)),
            ("1... c5", true, 0.25, Some(1.0))
        ]
    );

    let [error] = &black.errors[..] else {
        panic!("{:?}", black.errors)
    };
    assert_eq!(
        (error.diagram.source.as_str(), error.times, error.games),
        ("1. e4 e5 2. Nf3 Qh4", 6, 6)
    );

    let trap = black
        .traps
        .iter()
        .find(|trap| trap.moves == ["e2e4", "e7e5", "g1f3"])
        .unwrap();
    assert_eq!((trap.reach, trap.errs, trap.games), (0.9, 0.9, 6));
    assert!(
        trap.cost > 35.0 && trap.diagram.why.starts_with("Allows 3. Nxh4"),
        "{trap:?}"
    );
    let worth: Vec<_> = black
        .traps
        .iter()
        .map(|trap| trap.reach * trap.errs * trap.cost)
        .collect();
    assert!(worth.is_sorted_by(|a, b| a >= b));
}
