//! Scoring the estimates of skill level.

use std::path::PathBuf;

use copychess_chess::Game;
use copychess_coach::{
    SkillLevel,
    level::{GameFeatures, LEVELS, LONGEST, Ngrams, ORDER, words},
};
use copychess_imitation::Imitator;
use shakmaty::Color;

use crate::levels::{games_by_level, level_of, mean_rating};

type Levels = [Vec<Game>; LEVELS];

const LENGTHS: [usize; 2] = [16, LONGEST];

/// Score both estimates of skill level.
#[derive(clap::Args)]
pub struct Args {
    /// The games of each level for the slow parts
    count: usize,
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    print(&games_by_level(&args.files)?, args.count);
    Ok(())
}

fn print(levels: &Levels, sampled: usize) {
    perplexities(levels);
    let all = || levels.iter().flatten();
    let sample = || levels.iter().flat_map(|games| games.iter().take(sampled));
    for plies in LENGTHS {
        let label = format!("n-grams, {plies} plies");
        score(
            &label,
            all().map(|game| {
                (
                    SkillLevel::by_ngrams(game, plies),
                    mean_rating(game, &Color::ALL),
                )
            }),
        );
    }
    next_moves(sample());
    let measured: Vec<_> = sample()
        .map(|game| (game, GameFeatures::of(game, Imitator::generic_by_pattern)))
        .collect();
    for (plies, sides) in [
        (16, &Color::ALL[..]),
        (LONGEST, &Color::ALL),
        (LONGEST, &[Color::White]),
    ] {
        let estimates = measured
            .iter()
            .map(|(game, features)| (features.level(plies, sides), mean_rating(game, sides)));
        score(
            &format!("board, {plies} plies, {} side(s)", sides.len()),
            estimates,
        );
    }
}

fn perplexities(levels: &Levels) {
    println!("perplexity: a row for each level's games, a column for each model");
    let mut by_ply = [(0.0, 0.0); LONGEST];
    for (level, games) in levels.iter().enumerate() {
        let games: Vec<_> = games.iter().map(words).collect();
        for (model, ngrams) in Ngrams::embedded().into_iter().enumerate() {
            let (mut total, mut count) = (0.0, 0.0);
            for (ply, surprisal) in games
                .iter()
                .flat_map(|words| ngrams.surprisals(words).take(LONGEST).enumerate())
            {
                (total, count) = (total + f64::from(surprisal), count + 1.0);
                if model == level {
                    by_ply[ply] = (by_ply[ply].0 + surprisal, by_ply[ply].1 + 1.0);
                }
            }
            print!("{:7.1}", (total / count).exp());
        }
        println!();
    }
    for ply in [1, 2, 4, 8, 16, 30, 50, 100] {
        let (total, count) = by_ply[ply - 1];
        println!(
            "surprisal at ply {ply}: {:.1} bits over {count} games",
            total / count / 2.0_f32.ln()
        );
    }
}

fn score(label: &str, estimates: impl Iterator<Item = (SkillLevel, Option<f32>)>) {
    let (mut games, mut right, mut off, mut points, mut within) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for (estimate, rating) in estimates.filter_map(|(estimate, rating)| Some((estimate, rating?))) {
        let levels_off = (estimate.level - 1).abs_diff(level_of(rating));
        games += 1.0;
        right += f32::from(levels_off == 0);
        off += levels_off as f32;
        points += (f32::from(estimate.rating) - rating).abs();
        within += f32::from((estimate.range.0.into()..=estimate.range.1.into()).contains(&rating));
    }
    let [right, within] = [right, within].map(|count| 100.0 * count / games);
    println!(
        "{label}: {right:.1}% of {games} right, off by {:.2} levels and {:.0} points, {within:.0}% in range",
        off / games,
        points / games
    );
}

/// Predicts each move with the level chosen by the moves before it, and with the surest of all seven.
fn next_moves<'a>(games: impl Iterator<Item = &'a Game>) {
    let (mut moves, mut hits) = (0.0, [[0.0_f32; 2]; 2]);
    let models = Ngrams::embedded();
    for game in games {
        let (words, mut surprisals) = (words(game), [0.0_f32; LEVELS]);
        for ((position, ply), gram) in game.positions().zip(words.windows(ORDER)).take(LONGEST) {
            let odds = models.map(|ngrams| ngrams.predict(&gram[..ORDER - 1], &position));
            let selected = (0..LEVELS).min_by(|&a, &b| surprisals[a].total_cmp(&surprisals[b]));
            let surest = (0..LEVELS).max_by(|&a, &b| odds[a][0].1.total_cmp(&odds[b][0].1));
            for (hits, level) in hits
                .iter_mut()
                .zip([selected, surest].into_iter().flatten())
            {
                let rank = odds[level]
                    .iter()
                    .take_while(|(mv, _)| *mv != ply.mv)
                    .count();
                *hits = [
                    hits[0] + f32::from(rank == 0),
                    hits[1] + f32::from(rank < 3),
                ];
            }
            surprisals
                .iter_mut()
                .zip(models)
                .for_each(|(total, ngrams)| *total -= ngrams.probability(gram).ln());
            moves += 1.0;
        }
    }
    for (label, hits) in ["the selected level", "the surest level"]
        .into_iter()
        .zip(hits)
    {
        let [first, three] = hits.map(|hits| 100.0 * hits / moves);
        println!("next move by {label}: top-1 {first:.1}%, top-3 {three:.1}% of {moves}");
    }
}
