//! Picking out players by their style.

use std::path::PathBuf;

use anyhow::Result;
use copychess_coach::{
    GAMES_MEASURED, Openings,
    style::{Field, Sample},
};
use copychess_games::PlayerGame;
use shakmaty::{ByColor, Position};

use crate::data::{amateurs, mean, newest};

const QUERY_GAMES: usize = 50;
/// How many plies of each game count as its opening.
const OPENING_PLIES: usize = 10;

/// Pick out each amateur by the style of their last 50 games.
#[derive(clap::Args)]
pub struct Args {
    /// The game collection
    data: PathBuf,
    /// `all` adds the report players
    #[arg(value_parser = ["tuning", "all"])]
    set: String,
}

/// How surprising the player's own opening moves in `games` would be from `openings`.
fn opening_surprisal(games: &[PlayerGame], openings: &ByColor<Openings>) -> f32 {
    let surprisals = games.iter().flat_map(|own| {
        let ours = own
            .game
            .positions()
            .take(OPENING_PLIES)
            .filter(|(position, _)| position.turn() == own.side);
        ours.map(|(position, ply)| {
            let (times, reached) = openings.get(own.side).frequency(&position, ply.mv);
            -((times as f32 + 0.1) / (reached as f32 + 1.0)).ln()
        })
    });
    mean(surprisals)
}

pub fn run(args: Args) -> Result<()> {
    let (mut known, mut queries) = (Vec::new(), Vec::new());
    for games in amateurs(&args.data, args.set == "all") {
        let mut games = games?;
        queries.push(games.split_off(games.len() - QUERY_GAMES));
        let earlier = newest(&games, GAMES_MEASURED);
        known.push((
            Sample::new(earlier).totals(),
            ByColor::new_with(|side| Openings::of(earlier, side)),
        ));
    }
    for (label, opening_weight) in [("traits alone", 0.0), ("traits and opening moves", 4.0)] {
        let mut right = 0;
        for (owner, games) in queries.iter().enumerate() {
            let totals = Sample::new(games).totals();
            let distances = known.iter().map(|(usual, openings)| {
                let traits = Field::Blitz
                    .norms()
                    .distance(&totals, |index| usual[index].mean())
                    .unwrap_or(f32::MAX);
                traits + opening_weight * opening_surprisal(games, openings)
            });
            let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            right += usize::from(nearest.is_some_and(|(player, _)| player == owner));
        }
        println!("{label}: {right} of {} picked out", queries.len());
    }
    Ok(())
}
