//! Whether opponents err as much as the people whom they stand for, on the same positions.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use copychess_engine::{Limit, Query};
use copychess_games::{PlayerGame, prelude::*};
use copychess_imitation::Imitator;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use crate::{
    data::{Subject, mean, rated_sides},
    judge::Judge,
    trial::{Errors, Trial, band, nodes_to_judge, sum},
};

/// Compare the mean loss, mistakes and blunders of people and of their imitations.
#[derive(clap::Args)]
pub struct Args {
    /// Games, compared with typical players in each band of 300 points on the common scale
    #[arg(long, num_args = 1..)]
    bands: Vec<PathBuf>,
    /// A model and its player's held-back games, for each player; they are pooled
    #[arg(long, num_args = 2..)]
    players: Vec<PathBuf>,
    /// For each band or player
    #[arg(long, default_value_t = 2000)]
    positions: usize,
    /// Leave out this many plies of each game
    #[arg(long, default_value_t = 10)]
    from_ply: usize,
}

struct Comparison {
    real: Errors,
    ours: Errors,
    time: Duration,
}

impl Args {
    /// On a fixed sample of the moves of `sides`. Without a `copy`, a typical player stands in.
    fn compare(&self, sides: &[PlayerGame], copy: Option<&Imitator>) -> Result<Vec<Comparison>> {
        let mut rng = StdRng::seed_from_u64(1);
        let mut moves = Vec::new();
        for played in sides {
            let plies = played.game.plies_chosen_by(played.side);
            moves.extend((plies.filter(|&ply| ply >= self.from_ply)).map(|ply| (played, ply)));
        }
        moves.shuffle(&mut rng);
        moves.truncate(self.positions);
        let nodes = moves.iter().map(|(played, _)| nodes_to_judge(&played.game));
        let mut judge = Judge::new(nodes.min().unwrap_or_default())?;
        let compare = |(PlayerGame { game, side }, ply): (&PlayerGame, usize)| {
            let typical = game.own_rating(*side).map(Imitator::typical);
            let (so_far, started) = (game.beginning(ply), Instant::now());
            let moves = so_far.moves();
            let query = Query::new(&game.start, &moves, Limit::NONE);
            let policy = copy.or(typical.as_ref())?.policy_in_play(&so_far, &query);
            let time = started.elapsed();
            let odds = Vec::from_iter(policy.iter().map(|it| (it.mv, it.probability)));
            let (position, played) = (so_far.final_position(), game.plies[ply].mv);
            let trial = Trial::of(&mut judge, &position, &odds, played, &[0], &mut rng);
            Some(Comparison {
                real: trial.real,
                ours: trial.expected(|place| odds[place].1),
                time,
            })
        };
        let comparisons = moves.into_iter().filter_map(compare).collect();
        judge.finish().map(|()| comparisons)
    }
}

pub fn run(args: Args) -> Result<()> {
    println!(
        "| Who | Positions | Loss: people | Ours | Ratio | Mistakes: people | Ours | Ratio | Blunders: people | Ours | Ratio | ms a move | At most |"
    );
    let mut bands = BTreeMap::<_, Vec<_>>::new();
    for (played, rating) in rated_sides(&args.bands)? {
        let venue = match played.game.is_over_the_board() {
            true => "Over the board",
            false => "Online",
        };
        bands.entry((venue, band(rating))).or_default().push(played);
    }
    let of_band = |sides: &&Vec<_>| args.compare(sides, None);
    let sides = Vec::from_iter(bands.values());
    let compared: Result<Vec<_>> = sides.par_iter().with_max_len(1).map(of_band).collect();
    for ((venue, band), comparisons) in bands.keys().zip(compared?) {
        print(&format!("{venue}, from {band}"), &comparisons);
    }
    let of_subject = |Subject { model, held_back }: &Subject| {
        args.compare(held_back, Some(&Imitator::of(model, None)))
    };
    let copies: Result<Vec<_>> = Subject::all(&args.players)?
        .par_iter()
        .map(of_subject)
        .collect();
    print(
        "Copied players",
        &Vec::from_iter(copies?.into_iter().flatten()),
    );
    Ok(())
}

fn print(who: &str, comparisons: &[Comparison]) {
    let Some(longest) = comparisons.iter().map(|it| it.time.as_millis()).max() else {
        return;
    };
    let count = comparisons.len();
    let real = sum(comparisons.iter().map(|it| it.real));
    let ours = sum(comparisons.iter().map(|it| it.ours));
    // Mistakes and blunders are given in a hundred moves.
    let cells = [(0, 1.0), (1, 100.0), (2, 100.0)].map(|(measure, moves)| {
        let [people, ours] = [real, ours].map(|sums| moves * sums[measure] / count as f32);
        format!("{people:.2} | {ours:.2} | {:.2}", ours / people)
    });
    let time = mean(comparisons.iter().map(|it| 1000.0 * it.time.as_secs_f32()));
    let cells = cells.join(" | ");
    println!("| {who} | {count} | {cells} | {time:.0} | {longest} |");
}
