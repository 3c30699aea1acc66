mod causes;
mod diagnosis;
mod given;
mod prepare;
mod reasons;
mod review;
mod scout;
mod style;

use std::ops::ControlFlow;

use copychess_chess::Game;
use copychess_coach::Policy;
use copychess_games::{PlayerGame, prelude::*};
use shakmaty::{Color, Move, Position, san::San};

fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

fn games(side: Color, counted: &[(usize, &str)]) -> Vec<PlayerGame> {
    counted
        .iter()
        .flat_map(|&(count, pgn)| {
            vec![
                PlayerGame {
                    game: game(pgn),
                    side
                };
                count
            ]
        })
        .collect()
}

fn go_on(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Plays the first legal move of its list nine times in ten; any other move is all but unthinkable.
struct Fond(&'static [&'static str]);

impl Policy for Fond {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let position = so_far.final_position();
        let favourite = self
            .0
            .iter()
            .find_map(|san| san.parse::<San>().unwrap().to_move(&position).ok());
        let others = position
            .legal_moves()
            .into_iter()
            .filter(|&mv| Some(mv) != favourite);
        favourite
            .map(|mv| (mv, 0.9))
            .into_iter()
            .chain(others.map(|mv| (mv, 0.002)))
            .collect()
    }
}

/// Players of every rating, who have no favourite move.
fn indifferent(_rating: u16) -> Fond {
    Fond(&[])
}
