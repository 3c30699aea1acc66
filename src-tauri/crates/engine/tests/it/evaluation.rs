use copychess_engine::{Engine, Limit, Query, Score};

use crate::position;

const LEVEL: &str = "r4rk1/pp2bppp/2n1pn2/q7/2BP4/2N2N2/PP2QPPP/R2R2K1 w - - 0 1";

fn quiescence_eval(fen: &str) -> i32 {
    Engine::built_in().quiescence_eval(&position(fen)).clamped()
}

#[test]
fn the_network_sees_either_side_and_either_wing_alike() {
    let [plain, colours_swapped, mirrored] = [
        LEVEL,
        "r2r2k1/pp2qppp/2n2n2/2bp4/Q7/2N1PN2/PP2BPPP/R4RK1 b - - 0 1",
        "1kr4r/pppb2pp/2np1n2/7q/4PB2/2N2N2/PPPQ2PP/1K2R2R w - - 0 1",
    ]
    .map(quiescence_eval);
    assert_ne!(plain, 0);
    assert_eq!([colours_swapped, mirrored], [plain; 2]);
}

#[test]
fn more_material_is_worth_more_however_won_the_game() {
    let values = ["P7", "R7", "Q7"].map(|man| {
        let fen = format!("8/8/8/4k2p/8/8/{man}/4K3 w - - 0 1");
        Engine::built_in().quiescence_eval(&position(&fen))
    });
    let [
        Score::Centipawns(pawn),
        Score::Centipawns(rook),
        Score::Centipawns(queen),
    ] = values
    else {
        panic!("{values:?}");
    };
    assert!(pawn + 300 < rook && rook < queen, "{values:?}");
}

#[test]
fn a_level_position_is_level_at_every_budget() {
    let start = position(LEVEL);
    for nodes in [1, 100, 600, 2_000, 20_000, 100_000] {
        let lines = Engine::built_in().analyse(&Query::new(&start, &[], Limit::nodes(nodes)));
        assert!(
            (-30..=160).contains(&lines[0].score.clamped()),
            "{nodes}: {lines:?}"
        );
    }
}

#[test]
fn the_network_is_within_two_megabytes() {
    assert!(include_bytes!("../../src/nnue/network.bin").len() <= 2_000_000);
}
