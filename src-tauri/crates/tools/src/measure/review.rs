//! Scores the review's blunders against a file's `%eval`s.

use std::path::PathBuf;

use anyhow::{Result, bail};
use copychess_chess::Game;
use copychess_coach::Reviewer;
use copychess_engine::Score;
use copychess_games::read_path;
use shakmaty::Position;

const BLUNDER: f32 = 15.0;

/// The points that each ply lost by the file's evaluations, as far as they go.
fn recorded_losses(game: &Game) -> Vec<f32> {
    let mut before = Score::Centipawns(15).win_percent();
    let losses = game.positions().map_while(|(position, ply)| {
        let after = Score::from(ply.eval?).win_percent();
        let for_white = std::mem::replace(&mut before, after) - after;
        Some(position.turn().fold_wb(for_white, -for_white))
    });
    losses.collect()
}

/// Score the review's blunders against a file's evaluations.
#[derive(clap::Args)]
pub struct Args {
    games: PathBuf,
    /// How many of the games that have evaluations
    count: usize,
    /// A UCI engine, in place of the built-in one
    engine: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let reviewer = Reviewer {
        engine: args.engine.as_deref(),
        ..Reviewer::default()
    };
    let games = read_path(&args.games)?.filter_map(|entry| entry.ok()?.game.ok());
    let evaluated = games.filter(|game| game.plies.first().is_some_and(|ply| ply.eval.is_some()));
    // Moves by whether the file calls them blunders, and whether the review does.
    let mut counts = [[0.0_f32; 2]; 2];
    for game in evaluated.take(args.count) {
        let review = reviewer.review_by_tags(&game)?;
        if let Some(warning) = review.warning {
            bail!(warning);
        }
        for (recorded, reviewed) in recorded_losses(&game).into_iter().zip(&review.moves) {
            counts[usize::from(recorded >= BLUNDER)][usize::from(reviewed.loss >= BLUNDER)] += 1.0;
        }
    }
    let [[_, wrong], [missed, right]] = counts;
    println!(
        "{} moves, {} blunders: precision {:.3}, recall {:.3}, F1 {:.3}",
        counts.as_flattened().iter().sum::<f32>(),
        right + missed,
        right / (right + wrong),
        right / (right + missed),
        2.0 * right / (2.0 * right + wrong + missed)
    );
    Ok(())
}
