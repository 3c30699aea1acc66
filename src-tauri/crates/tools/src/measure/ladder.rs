//! Whether rating tells in a match, at every clock.

use anyhow::{Context, Result};
use copychess_chess::Game;
use copychess_games::TimeControl;
use copychess_imitation::Imitator;
use copychess_opponents::{Player, Series, SeriesScore};
use rayon::prelude::*;

/// In minutes and seconds.
const CLOCKS: [(u32, u32); 3] = [(3, 2), (15, 10), (90, 30)];

/// Score typical players against stronger ones, at 3+2, 15+10 and 90+30, and at odds of time.
#[derive(clap::Args)]
pub struct Args {
    /// The weaker players' ratings
    #[arg(default_values_t = [800, 1100, 1400, 1700, 2000])]
    ratings: Vec<u16>,
    /// How much stronger their opponents are
    #[arg(long, default_value_t = 600)]
    gap: u16,
    /// For each figure
    #[arg(long, default_value_t = 100)]
    games: u32,
}

impl Args {
    fn percent(&self, [first, second]: &[Player; 2], control: Option<TimeControl>) -> String {
        let series = Series {
            first,
            second,
            opening: &Game::default(),
            control,
            seed: 1,
        };
        let numbers = (0..self.games).into_par_iter().with_max_len(1);
        let games: Vec<_> = numbers.filter_map(|it| series.play(it, || true)).collect();
        let mut score = SeriesScore::default();
        (games.iter().zip(0..)).for_each(|(game, number)| score.add(number, game));
        format!("{:.0}%", 100.0 * score.share().unwrap_or_default())
    }
}

pub fn run(args: Args) -> Result<()> {
    let control = |(minutes, seconds): (u32, u32)| {
        TimeControl::from_seconds(60 * minutes, seconds).context("no such clock")
    };
    println!("| Rating | 3+2 | 15+10 | 90+30 | 30+30 against 10+0 |");
    for &weaker in &args.ratings {
        let ratings = [weaker, weaker + args.gap];
        let mut cells = Vec::new();
        for clock in CLOCKS {
            cells.push(args.percent(&ratings.map(Player::typical), Some(control(clock)?)));
        }
        let at_odds = [
            (ratings[0], control((30, 30))?),
            (ratings[1], control((10, 0))?),
        ];
        let at_odds = at_odds.map(|(rating, control)| {
            Player::typical_with(rating, Imitator::generic(rating).usually_at(control))
        });
        cells.push(args.percent(&at_odds, None));
        println!("| {weaker} | {} |", cells.join(" | "));
    }
    Ok(())
}
