use copychess_chess::{PieceValues, role_at};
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

#[test]
fn the_shortcuts_agree_with_the_whole_exchange() {
    // Batteries, pins and promotions, each a move deep so that both sides capture.
    let mut losing = 0;
    for fen in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    ] {
        for first in position(fen).legal_moves() {
            let after = position(fen).play(first).unwrap();
            let (board, values) = (after.board(), PieceValues::PAWNS);
            for mv in after.legal_moves() {
                let holds = values.see(board, after.turn(), mv) >= 0;
                assert_eq!(values.loses_nothing(board, after.turn(), mv), holds, "{mv}");
                assert_eq!(role_at(board, mv.to()), board.role_at(mv.to()));
                losing += usize::from(!holds);
            }
        }
    }
    assert!(losing > 100);
}
