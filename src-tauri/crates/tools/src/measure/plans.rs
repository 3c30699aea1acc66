//! Whether a plan foresees the openings that a rival then plays.

use std::path::PathBuf;

use anyhow::Result;
use copychess_chess::{Game, Tree};
use copychess_coach::{Openings, Policy, Repertoire};
use copychess_imitation::Imitator;
use shakmaty::{ByColor, Move, Position};

use crate::data::Subject;

const DEPTHS: [usize; 4] = [4, 6, 8, 10];
const FIRST_LINES: usize = 5;

/// For each later game of a player, make its first plies the opponent's repertoire, and see whether
/// the line that was played is among the plan's first five.
#[derive(clap::Args)]
pub struct Args {
    /// A model and its player's later games, for each player
    #[arg(required = true, value_name = "MODEL GAMES")]
    players: Vec<PathBuf>,
}

/// Each move's share of the player's games in the position.
struct Counting(ByColor<Openings>);

impl Policy for Counting {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let position = so_far.final_position();
        let share = |mv| {
            let (times, reached) = self.0[position.turn()].frequency(&position, mv);
            (times > 0).then(|| (mv, times as f32 / reached as f32))
        };
        position
            .legal_moves()
            .into_iter()
            .filter_map(share)
            .collect()
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut counts = [[0; 3]; DEPTHS.len()];
    for Subject { model, held_back } in Subject::all(&args.players)? {
        let counting = Counting(ByColor::new_with(|side| Openings::of(model.games(), side)));
        let imitator = Imitator::of(&model, None);
        for (plies, [games, by_model, by_counting]) in DEPTHS.into_iter().zip(&mut counts) {
            for own in held_back.iter().filter(|own| own.game.plies.len() >= plies) {
                let opening = own.game.beginning(plies);
                let repertoire = Repertoire::of(!own.side, [&Tree::of(&opening)]);
                let foresees = |policy: &dyn Policy| {
                    let mut first = repertoire.routes(policy).into_iter().take(FIRST_LINES);
                    u32::from(first.any(|route| {
                        route.game.final_position().board() == opening.final_position().board()
                    }))
                };
                *games += 1;
                *by_model += foresees(&imitator);
                *by_counting += foresees(&counting);
            }
        }
    }
    for (plies, [games, by_model, by_counting]) in DEPTHS.into_iter().zip(counts) {
        println!(
            "{plies} plies: of {games} games, the plan had {by_model} and counting {by_counting}"
        );
    }
    Ok(())
}
