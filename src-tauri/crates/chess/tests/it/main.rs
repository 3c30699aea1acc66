mod keys;

use shakmaty::{CastlingMode, Chess, Position, fen::Fen, san::San};

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Standard).unwrap()
}

fn played(moves: &str) -> Chess {
    moves.split_whitespace().fold(Chess::new(), |before, san| {
        let mv = san.parse::<San>().unwrap().to_move(&before).unwrap();
        before.play(mv).unwrap()
    })
}
