mod hearing;
mod model_files;
mod phrases;
mod recordings;

use shakmaty::Chess;

fn position(fen: &str) -> Chess {
    copychess_games::position_of(fen).unwrap()
}
