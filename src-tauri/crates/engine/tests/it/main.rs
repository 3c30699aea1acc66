mod evaluation;
mod limits;
mod motifs;
mod search;
mod signature;
#[cfg(unix)]
mod uci;

use shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen, uci::UciMove};

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}

fn moves(start: &Chess, line: &str) -> Vec<Move> {
    let mut position = start.clone();
    let play = |word: &str| {
        let mv = word.parse::<UciMove>().unwrap().to_move(&position).unwrap();
        position.play_unchecked(mv);
        mv
    };
    line.split_whitespace().map(play).collect()
}
