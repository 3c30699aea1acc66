//! Mating a bare king that the built-in engine defends.

use anyhow::Result;
use copychess_chess::{BoardEnding, Game, Ply};
use copychess_engine::{Engine, Limit};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use shakmaty::{CastlingMode, Chess, Color, FromSetup, Role, Setup, Square};

use crate::data::opponent;

/// Count mates within the fifty moves, from random positions.
#[derive(clap::Args)]
pub struct Args {
    /// A rating or a built-in opponent
    who: String,
    #[arg(long, default_value_t = 100)]
    games: usize,
}

fn position(role: Role, rng: &mut StdRng) -> Chess {
    loop {
        let mut setup = Setup::empty();
        for piece in [
            Color::White.king(),
            Color::Black.king(),
            role.of(Color::White),
        ] {
            setup
                .board
                .set_piece_at(Square::new(rng.random_range(0..64)), piece);
        }
        if setup.board.occupied().count() == 3
            && let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard)
        {
            return position;
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let player = opponent(&args.who)?;
    let (mut rng, mut defender) = (StdRng::seed_from_u64(1), Engine::built_in());
    for role in [Role::Queen, Role::Rook] {
        let mut lengths = Vec::new();
        for _ in 0..args.games {
            let mut game = Game {
                start: position(role, &mut rng),
                ..Game::default()
            };
            while game.board_ending().is_none() {
                let mv = match game.plies.len() % 2 {
                    0 => player.choose(&game, &mut rng).map(|choice| choice.mv),
                    _ => defender.best_move(&game, Limit::nodes(10_000)),
                };
                game.plies.extend(mv.map(Ply::new));
            }
            if game.board_ending() == Some(BoardEnding::Checkmate) {
                lengths.push(game.plies.len().div_ceil(2));
            }
        }
        let longest = lengths.iter().max().unwrap_or(&0);
        println!(
            "{role:?}: {} of {}, the longest in {longest} moves",
            lengths.len(),
            args.games
        );
    }
    Ok(())
}
