//! Whether opponents err as much as the people whom they stand for, on the same positions.

use std::path::PathBuf;

use anyhow::Result;
use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use copychess_opponents::Player;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use shakmaty::Position;

use super::judge::Judge;
use crate::data::{Subject, before, rated_sides};

const BLUNDER: f32 = 15.0;
/// The highest mean rating of each level but the last.
const LEVELS: [u16; 6] = [1000, 1400, 1600, 1800, 2000, 2250];

/// Compare the mean loss and the blunder rate of people and of their imitations.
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
    /// Moves drawn in each position
    #[arg(long, default_value_t = 1)]
    draws: usize,
    /// Multiplies each opponent's tolerance; for calibrating
    #[arg(long, default_value_t = 1.0)]
    tolerance: f32,
    /// Multiplies each opponent's sharpness
    #[arg(long, default_value_t = 1.0)]
    sharpness: f32,
    /// Keeps Stockfish's verdicts
    #[arg(long)]
    cache: PathBuf,
}

#[derive(Default)]
struct Losses {
    people: Vec<f32>,
    opponents: Vec<f32>,
    ratings: Vec<f32>,
}

struct Trial<'a> {
    args: &'a Args,
    judge: Judge,
    rng: StdRng,
}

impl Trial<'_> {
    fn adjusted(&self, player: Player) -> Player {
        player.with_search_settings(|settings| {
            settings.tolerance *= self.args.tolerance;
            settings.sharpness *= self.args.sharpness;
        })
    }

    fn add(&mut self, losses: &mut Losses, player: &Player, game: &Game, ply: usize) {
        let so_far = before(game, ply);
        let position = so_far.final_position();
        losses.ratings.push(player.rating().into());
        losses
            .people
            .push(self.judge.loss(&position, game.plies[ply].mv));
        for _ in 0..self.args.draws {
            let choice = player.choose(&so_far, &mut self.rng);
            let loss = choice.map(|choice| self.judge.loss(&position, choice.mv));
            losses.opponents.extend(loss);
        }
    }

    /// A fixed sample of the sides' moves, as the side's index and a ply.
    fn sample<'a>(&self, sides: impl Iterator<Item = &'a PlayerGame>) -> Vec<(usize, usize)> {
        let mut moves = Vec::new();
        for (index, PlayerGame { game, side }) in sides.enumerate() {
            let plies = game.positions().enumerate();
            let own = plies.filter(|(_, (position, _))| position.turn() == *side);
            moves.extend(own.map(|(ply, _)| (index, ply)));
        }
        moves.shuffle(&mut StdRng::seed_from_u64(0));
        moves.truncate(self.args.positions);
        moves
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut trial = Trial {
        args: &args,
        judge: Judge::open(args.cache.clone())?,
        rng: StdRng::seed_from_u64(1),
    };
    println!(
        "| Who | Rating | Positions | Loss: people | Ours | Ratio | Blunders: people | Ours | Ratio |"
    );
    let sides = rated_sides(&args.levels)?;
    for level in (0..=LEVELS.len()).filter(|_| !sides.is_empty()) {
        let at_level = |(played, _): &&(PlayerGame, u16)| {
            let ratings = shakmaty::Color::ALL.map(|side| played.game.rating(side).unwrap_or(0));
            LEVELS.partition_point(|&top| top < ratings[0].midpoint(ratings[1])) == level
        };
        let sides: Vec<_> = sides.iter().filter(at_level).collect();
        let mut losses = Losses::default();
        for (index, ply) in trial.sample(sides.iter().map(|(played, _)| played)) {
            let (played, rating) = sides[index];
            let player = trial.adjusted(Player::typical(*rating.clamp(&600, &2600)));
            trial.add(&mut losses, &player, &played.game, ply);
        }
        losses.print(&format!("Level {}", level + 1));
        trial.judge.save()?;
    }
    let mut losses = Losses::default();
    for subject in Subject::all(&args.players)? {
        let player = trial.adjusted(subject.player());
        for (index, ply) in trial.sample(subject.held_back.iter()) {
            trial.add(&mut losses, &player, &subject.held_back[index].game, ply);
        }
    }
    losses.print("Copied players");
    trial.judge.save()
}

impl Losses {
    fn print(&self, who: &str) {
        if self.people.is_empty() {
            return;
        }
        let mean = |values: &[f32], of: fn(f32) -> f32| {
            values.iter().copied().map(of).sum::<f32>() / values.len() as f32
        };
        let measures: [fn(f32) -> f32; 2] =
            [|loss| loss, |loss| 100.0 * f32::from(loss >= BLUNDER)];
        let [losses, blunders] = measures.map(|measure| {
            let (people, ours) = (mean(&self.people, measure), mean(&self.opponents, measure));
            format!("{people:.2} | {ours:.2} | {:.2}", ours / people)
        });
        let (rating, positions) = (mean(&self.ratings, |it| it), self.people.len());
        println!("| {who} | {rating:.0} | {positions} | {losses} | {blunders} |");
    }
}
