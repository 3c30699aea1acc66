use copychess_engine::{Limit, Query, Score, analyse_afresh, evaluation::network::correction};

use crate::position;

#[test]
fn the_network_sees_either_side_and_either_wing_alike() {
    let [plain, colours_swapped, mirrored] = [
        "r4rk1/pp2bppp/2n1pn2/q7/2BP4/2N2N2/PP2QPPP/R2R2K1 w - - 0 1",
        "r2r2k1/pp2qppp/2n2n2/2bp4/Q7/2N1PN2/PP2BPPP/R4RK1 b - - 0 1",
        "1kr4r/pppb2pp/2np1n2/7q/4PB2/2N2N2/PPPQ2PP/1K2R2R w - - 0 1",
    ]
    .map(|fen| correction(&position(fen)));
    assert_ne!(plain, 0);
    assert_eq!([colours_swapped, mirrored], [plain; 2]);
}

#[test]
fn the_network_leaves_a_bare_king_alone() {
    assert_eq!(correction(&position("8/8/3k4/8/8/3K4/8/R7 w - - 0 1")), 0);
}

/// The opponents and the reports are calibrated on these searches. If a score changes, so do the
/// figures in the docs.
#[test]
fn short_and_long_searches_have_their_fingerprints() {
    let start = position("r4rk1/pp2bppp/2n1pn2/q7/2BP4/2N2N2/PP2QPPP/R2R2K1 w - - 0 1");
    let score = |nodes| {
        let query = Query {
            start: &start,
            moves: &[],
            limit: Limit::nodes(nodes),
            lines: 1,
        };
        analyse_afresh(&query)[0].score
    };
    assert_eq!(
        [2_000, 99_999, 100_000].map(score),
        [520, 106, 80].map(Score::Centipawns)
    );
}
