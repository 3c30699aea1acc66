//! Rates opponents by matches against typical players.

use anyhow::Result;
use copychess_chess::Game;
use copychess_imitation::GENERIC_RATINGS;
use copychess_opponents::{Player, Series, SeriesScore};
use rayon::prelude::*;

use crate::data::{mean, opponent};

const GAMES_A_ROUND: u32 = 10;

/// Rate each opponent in rounds, each against the typical player who seems its equal so far.
#[derive(clap::Args)]
pub struct Args {
    /// Built-in opponents
    #[arg(required = true)]
    who: Vec<String>,
    #[arg(long, default_value_t = 6)]
    rounds: u32,
    /// Play this opponent at its displayed rating instead, for those above every typical player
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
}

/// The rating at which `points` are expected against `met`, one game for each.
fn performance(met: &[f32], points: f32) -> f32 {
    // Half a game each way keeps a clean sweep finite.
    let share = (points + 0.25) / (met.len() as f32 + 0.5);
    let expected = |rating: f32| {
        mean(
            met.iter()
                .map(|other| 1.0 / (1.0 + 10_f32.powf((other - rating) / 400.0))),
        )
    };
    let ratings = Vec::from_iter(0..4500_u16);
    ratings.partition_point(|&rating| expected(rating.into()) < share) as f32
}

pub fn run(args: Args) -> Result<()> {
    println!("| Opponent | Shown | Games | Others' mean rating | Score | Rating |");
    for who in &args.who {
        let player = opponent(who)?;
        let (mut met, mut score, mut rating) = (
            Vec::new(),
            SeriesScore::default(),
            f32::from(player.rating()),
        );
        for round in 0..args.rounds {
            let other = match &args.against {
                Some(name) => opponent(name)?,
                None => Player::typical(
                    (rating as u16).clamp(*GENERIC_RATINGS.start(), *GENERIC_RATINGS.end()),
                ),
            };
            let series = Series {
                control: None,
                first: &player,
                second: &other,
                opening: &Game::default(),
                seed: round.into(),
            };
            let games = (0..GAMES_A_ROUND).into_par_iter().with_max_len(1);
            let games: Vec<_> = games
                .filter_map(|index| series.play(index, || true))
                .collect();
            for (game, index) in games.iter().zip(0..) {
                score.add(index, game);
                met.push(f32::from(other.rating()));
            }
            rating = performance(&met, score.wins as f32 + score.draws as f32 / 2.0);
        }
        let (games, others, share) = (
            met.len(),
            mean(met.into_iter()),
            100.0 * score.share().unwrap_or_default(),
        );
        println!(
            "| {who} | {} | {games} | {others:.0} | {share:.0}% | {rating:.0} |",
            player.rating()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_about_190_elo() {
        assert!((performance(&[1500.0; 400], 300.0) - 1691.0).abs() <= 2.0);
        assert_eq!(performance(&[1401.0, 1600.0], 1.0), 1501.0);
    }
}
