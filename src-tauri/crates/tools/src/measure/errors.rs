//! Whether opponents err as much as the people whom they stand for, on the same positions.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use copychess_coach::level::LEVELS;
use copychess_games::{PlayerGame, prelude::*};
use copychess_opponents::Player;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use crate::{
    data::{Subject, mean, rated_sides},
    judge::{self, Judge},
    levels::level_of,
};

const MISTAKE: f32 = 10.0;
const BLUNDER: f32 = 15.0;

/// Compare the mean loss, mistakes and blunders of people and of their imitations.
#[derive(clap::Args)]
pub struct Args {
    /// Games, compared by skill level with typical players
    #[arg(long, num_args = 1..)]
    levels: Vec<PathBuf>,
    /// A model and its player's held-back games, for each player; they are pooled
    #[arg(long, num_args = 2..)]
    players: Vec<PathBuf>,
    /// For each level or player
    #[arg(long, default_value_t = 2000)]
    positions: usize,
    /// Leave out this many plies of each game
    #[arg(long, default_value_t = 0)]
    from_ply: usize,
    /// Stockfish's, for each position
    #[arg(long, default_value_t = judge::QUICK)]
    nodes: u64,
}

struct Trial {
    rating: u16,
    /// The person's, and the opponent's.
    losses: [f32; 2],
    time: Duration,
}

impl Args {
    /// On a fixed sample of the moves of `sides`, whose opponent is `player`'s answer for a side.
    fn trials<P: std::borrow::Borrow<Player>>(
        &self,
        sides: &[&PlayerGame],
        player: impl Fn(usize) -> P,
    ) -> Result<Vec<Trial>> {
        let (mut judge, mut rng) = (Judge::new(self.nodes)?, StdRng::seed_from_u64(1));
        let mut moves = Vec::new();
        for (index, PlayerGame { game, side }) in sides.iter().enumerate() {
            let plies = game
                .plies_chosen_by(*side)
                .filter(|&ply| ply >= self.from_ply);
            moves.extend(plies.map(|ply| (index, ply)));
        }
        moves.shuffle(&mut rng);
        let trial = |&(index, ply): &(usize, usize)| {
            let (game, player) = (&sides[index].game, player(index));
            let (so_far, started) = (game.beginning(ply), Instant::now());
            let chosen = player.borrow().choose(&so_far, &mut rng)?.mv;
            Some(Trial {
                time: started.elapsed(),
                rating: player.borrow().rating(),
                losses: [game.plies[ply].mv, chosen]
                    .map(|mv| judge.loss(&so_far.final_position(), mv)),
            })
        };
        let trials = moves
            .iter()
            .take(self.positions)
            .filter_map(trial)
            .collect();
        judge.finish().map(|()| trials)
    }
}

pub fn run(args: Args) -> Result<()> {
    println!(
        "| Who | Rating | Positions | Loss: people | Ours | Ratio | Mistakes: people | Ours | Ratio | Blunders: people | Ours | Ratio | ms a move | At most |"
    );
    let sides = rated_sides(&args.levels)?;
    let of_level = |level| {
        let at_level = |(played, _): &&(PlayerGame, u16)| {
            let ratings = shakmaty::Color::ALL.map(|side| played.game.rating(side).unwrap_or(0));
            level_of(ratings[0].midpoint(ratings[1]).into()) == level
        };
        let (sides, ratings): (Vec<_>, Vec<u16>) = sides
            .iter()
            .filter(at_level)
            .map(|(played, rating)| (played, rating))
            .unzip();
        args.trials(&sides, |index| {
            Player::typical(ratings[index].clamp(600, 2600))
        })
    };
    let levels: Result<Vec<_>> = (0..LEVELS).into_par_iter().map(of_level).collect();
    for (trials, level) in levels?.iter().zip(1..) {
        print(&format!("Level {level}"), trials);
    }
    let of_subject = |subject: &Subject| {
        let player = subject.player();
        args.trials(&Vec::from_iter(&subject.held_back), |_| &player)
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

fn print(who: &str, trials: &[Trial]) {
    let Some(longest) = trials.iter().map(|trial| trial.time.as_millis()).max() else {
        return;
    };
    let measures: [fn(f32) -> f32; 3] = [
        |loss| loss,
        |loss| 100.0 * f32::from(loss >= MISTAKE),
        |loss| 100.0 * f32::from(loss >= BLUNDER),
    ];
    let cells = measures.map(|measure| {
        let [people, ours] =
            [0, 1].map(|whose| mean(trials.iter().map(|trial| measure(trial.losses[whose]))));
        format!("{people:.2} | {ours:.2} | {:.2}", ours / people)
    });
    let rating = mean(trials.iter().map(|trial| trial.rating.into()));
    let time = mean(trials.iter().map(|trial| 1000.0 * trial.time.as_secs_f32()));
    println!(
        "| {who} | {rating:.0} | {} | {} | {time:.0} | {longest} |",
        trials.len(),
        cells.join(" | ")
    );
}
