//! Scores the review's errors against a file's `%eval`s.

use std::path::PathBuf;

use anyhow::{Result, bail};
use copychess_chess::Game;
use copychess_coach::Reviewer;
use copychess_engine::Score;
use copychess_games::read_path;
use copychess_imitation::Imitator;
use shakmaty::Position;

use crate::{
    data::mean,
    judge::{self, Judge},
};

/// In points: an inaccuracy or worse, and a blunder.
const THRESHOLDS: [f32; 2] = [5.0, 15.0];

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

/// Score the review's errors against a file's evaluations.
#[derive(clap::Args)]
pub struct Args {
    games: PathBuf,
    /// How many of the games that have evaluations
    count: usize,
    /// A UCI engine, in place of the built-in one
    engine: Option<PathBuf>,
    #[arg(long, default_value_t = Reviewer::default().nodes)]
    nodes: u64,
    /// Score the peer instead: one search of each position by Stockfish, and nothing more
    #[arg(long, conflicts_with = "engine")]
    peer: bool,
}

pub fn run(args: Args) -> Result<()> {
    let reviewer = Reviewer {
        tablebases: None,
        engine: args.engine.as_deref(),
        nodes: args.nodes,
    };
    let games = read_path(&args.games)?.filter_map(|entry| entry.ok()?.game.ok());
    let evaluated = games.filter(|game| game.plies.first().is_some_and(|ply| ply.eval.is_some()));
    let mut peer = args.peer.then(|| Judge::new(judge::CAREFUL)).transpose()?;
    // Each move's loss by the file, and by the review.
    let mut losses = Vec::new();
    for game in evaluated.take(args.count) {
        let found: Vec<f32> = if let Some(judge) = &mut peer {
            game.positions()
                .map(|(position, ply)| judge.loss(&position, ply.mv))
                .collect()
        } else {
            let review = reviewer.review_by_tags(&game, Imitator::generic)?;
            if let Some(warning) = review.warning {
                bail!(warning);
            }
            review.moves.iter().map(|reviewed| reviewed.loss).collect()
        };
        losses.extend(recorded_losses(&game).into_iter().zip(found));
    }
    peer.map(Judge::finish).transpose()?;
    let error = mean(
        losses
            .iter()
            .map(|(recorded, reviewed)| (recorded.max(0.0) - reviewed).abs()),
    );
    println!(
        "{} moves, whose losses differ by {error:.2} on average",
        losses.len()
    );
    for least in THRESHOLDS {
        let count = |by: (bool, bool)| {
            losses
                .iter()
                .filter(|it| (it.0 >= least, it.1 >= least) == by)
                .count() as f32
        };
        let [right, wrong, missed] = [(true, true), (false, true), (true, false)].map(count);
        println!(
            "{} lose {least} points or more: precision {:.3}, recall {:.3}, F1 {:.3}",
            right + missed,
            right / (right + wrong),
            right / (right + missed),
            2.0 * right / (2.0 * right + wrong + missed)
        );
    }
    Ok(())
}
