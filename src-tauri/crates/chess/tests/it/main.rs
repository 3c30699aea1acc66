mod exchange;
mod keys;
mod openings;
mod patterns;

use copychess_chess::{Game, Ply};
use shakmaty::{CastlingMode, Chess, fen::Fen, san::San};

fn position(fen: &str) -> Chess {
    let fen: Fen = fen.parse().unwrap();
    fen.into_position(CastlingMode::Standard).unwrap()
}

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    for san in moves.split_whitespace().filter(|word| !word.ends_with('.')) {
        let mv = san.parse::<San>().unwrap().to_move(&game.final_position());
        game.plies.push(Ply::new(mv.unwrap()));
    }
    game
}

fn played(moves: &str) -> Chess {
    game(moves).final_position()
}
