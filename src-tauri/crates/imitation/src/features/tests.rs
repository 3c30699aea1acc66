use shakmaty::Position;

use super::*;
use crate::{
    position_context::{PositionContext, Setting, mix},
    testing::game,
};

/// Checks, both castlings, en passant, promotion, a repetition, clocks and an endgame.
const GAMES: [&str; 2] = [
    r#"[Site "lichess.org"] [WhiteElo "1850"] [BlackElo "1420"] [TimeControl "180+2"]
    1. e4 {[%clk 0:03:00]} e6 {[%clk 0:03:00]} 2. e5 {[%clk 0:02:51]} d5 {[%clk 0:00:19]} 3. exd6 Nc6 4. dxc7 Bd7
    5. Nf3 Qe7 6. Bb5 Nf6 7. O-O Qc5 8. c8=Q+ Bxc8 9. Bxc6+ Qxc6 10. Ne5 Qb6 11. Nc4 Qc6 12. Ne5 Qb6 13. Qh5 Bd7
    14. Qxf7+ Kd8 15. Nxd7 Nxd7 16. d4 Bd6 17. Bg5+ Kc7 18. c4 Rhf8 19. Qxe6 Bxh2+ 20. Kxh2 Qxe6"#,
    r#"[FEN "r3k3/5p2/8/1P6/6p1/8/5P1P/2R3K1 b q - 0 40"]
    40... Kd7 41. b6 Rb8 42. Rc7+ Ke6 43. b7 f5 44. h4 gxh3 45. Rc6+ Kd5 46. Rc8 Rxb7 47. Kh2 Rb2"#,
];

#[test]
fn the_inputs_are_those_that_the_base_was_trained_on() {
    let mut fingerprint = ROWS as u64;
    let mut add = |value: u64| fingerprint = mix(fingerprint, value);
    for game in GAMES.map(game) {
        for position_context in PositionContext::all(&game, Setting::of(&game, 1700)) {
            let context = Context::of(&position_context);
            let mut moves = position_context.position.legal_moves();
            moves.sort_by_key(|mv| (!mv.is_capture(), mv.to(), mv.from(), mv.promotion()));
            patterns(&context, &moves)
                .as_flattened()
                .iter()
                .for_each(|&slot| add(slot.into()));
            let inputs = Features::new(&context, &moves, &[-2.0; SLOTS]);
            inputs
                .rows
                .iter()
                .chain(&inputs.bounds)
                .for_each(|&row| add(row.into()));
            let numbers = inputs
                .slot_numbers
                .as_flattened()
                .iter()
                .chain(&inputs.global_numbers);
            numbers.for_each(|&number| add(number as u64));
        }
    }
    assert_eq!(
        (VERSION, fingerprint),
        (1, 10_924_406_100_190_740_082),
        "changed inputs need a new VERSION and a new base network"
    );
}
