use copychess_chess::PieceValues;
use shakmaty::{Position, san::San};

use crate::position;

#[test]
fn an_exchange_is_the_same_in_either_unit() {
    for (fen, san, pawns) in [
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", -4),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "bxa8=Q", 13),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b8=Q", -1),
        ("4k3/3p4/8/8/8/8/3R4/3RK3 w - - 0 1", "Rxd7", 1),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", 0),
    ] {
        let start = position(fen);
        let mv = san.parse::<San>().unwrap().to_move(&start).unwrap();
        let see = |values: PieceValues| values.see(start.board(), start.turn(), mv);
        assert_eq!(see(PieceValues::PAWNS), pawns, "{san}");
        assert_eq!(see(PieceValues::CENTIPAWNS), 100 * pawns, "{san}");
    }
}
