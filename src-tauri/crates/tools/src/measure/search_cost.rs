//! What look-ahead does to likeness, and how long moves take.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::Position;

use crate::data::{before, opponent, owners_games};

/// Compare how often a legend's policy, and the moves that it plays, match the real player's.
#[derive(clap::Args)]
pub struct Args {
    legend: String,
    /// Games that the legend has not seen
    held_back: PathBuf,
    /// Take every nth position from ply 10
    #[arg(long, default_value_t = 10)]
    every: usize,
}

pub fn run(args: Args) -> Result<()> {
    let player = opponent(&args.legend)?;
    let mut rng = StdRng::seed_from_u64(1);
    let (mut first, mut drawn, mut played) = (0.0, 0.0, 0.0);
    let mut times = Vec::new();
    let games = owners_games(&args.held_back)?;
    let moments = games.iter().flat_map(|held| {
        let plies = held.game.positions().enumerate().skip(10);
        let own = plies.filter(|(_, (position, _))| position.turn() == held.side);
        own.map(|(ply, (_, real))| (&held.game, ply, real.mv))
    });
    for (game, ply, real) in moments.step_by(args.every) {
        let so_far = before(game, ply);
        let policy = player.imitator().policy(&so_far);
        first += f32::from(policy[0].mv == real);
        drawn += policy
            .iter()
            .find(|it| it.mv == real)
            .map_or(0.0, |it| it.probability);
        let started = Instant::now();
        played += f32::from(
            player
                .choose(&so_far, &mut rng)
                .is_some_and(|it| it.mv == real),
        );
        times.push(started.elapsed());
    }
    let [first, drawn, played] =
        [first, drawn, played].map(|hits| 100.0 * hits / times.len() as f32);
    println!(
        "{} positions: likeliest move {first:.1}%, drawn from the policy {drawn:.1}%, played {played:.1}%; mean {} ms, longest {} ms",
        times.len(),
        (times.iter().sum::<Duration>() / times.len().max(1) as u32).as_millis(),
        times.iter().max().unwrap_or(&Duration::ZERO).as_millis()
    );
    Ok(())
}
