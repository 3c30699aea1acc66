//! Fitting the data that the product embeds.

mod axes;
mod book;
mod descent;
mod legends;
mod manners;
mod network;
mod ngrams;
mod norms;
mod part;
mod reranker;
mod scales;
mod stamps;
mod temperature;
mod timing;
mod weighing;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use self::{part::Part, stamps::Stamps};

/// Fit one part of the embedded data, write it into this checkout, and stamp it.
///
/// A part is fitted on the data that this program was built with, so `make refit` builds it
/// again between those that depend on one another.
#[derive(clap::Args)]
pub struct Args {
    part: Part,
    /// The game collection
    data: PathBuf,
    /// What python/split_games.py made of it
    split: PathBuf,
    /// Write to this folder instead, and stamp nothing
    #[arg(short, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub fn run(
    Args {
        part,
        data,
        split,
        output,
    }: Args,
) -> Result<()> {
    let population = |name| data.join(format!("population/train-{name}.pgn.zst"));
    let rated = ["2018-2026", "undated"].map(population);
    let shards = |mix: &str, count: usize| -> Vec<_> {
        let shard = |number| split.join(format!("{mix}/{number:02}.pgn"));
        (0..count).map(shard).collect()
    };
    let fitted = match part {
        Part::Network => vec![network::fit(&split, &shards("broad", 32))?],
        Part::Reranker => vec![reranker::fit(&shards("recent", 32))?],
        Part::Temperature => vec![temperature::fit(&shards("crowd", 32))?],
        Part::Legends => legends::fit(&data, &split)?,
        Part::Timing => vec![timing::fit(&shards("recent", 8))?],
        Part::Manners => vec![manners::fit(&shards("recent", 3))?],
        Part::Book => vec![book::fit(&shards("crowd", 32), |_| true)?],
        Part::Weighing => vec![weighing::fit(&data, &split, &shards("crowd", 32))?],
        Part::Norms => vec![norms::fit(&data, &shards("broad", 32))?],
        Part::Axes => vec![axes::fit(&data, &shards("crowd", 32))?],
        Part::Ngrams => vec![ngrams::fit(&rated)?],
        Part::Scales => vec![scales::fit(&rated, &split.join("tournaments.pgn"))?],
    };
    for (mut file, contents) in part.files().into_iter().zip(fitted) {
        if let (Some(folder), Some(name)) = (&output, file.file_name()) {
            fs::create_dir_all(folder)?;
            file = folder.join(name);
        }
        fs::write(&file, contents).with_context(|| file.display().to_string())?;
    }
    match output {
        Some(_) => Ok(()),
        None => Stamps::renew(part),
    }
}

pub fn list_stale() -> Result<()> {
    for (part, cause) in Stamps::recorded()?.stale(&Stamps::current()?) {
        println!("{part}: {cause}");
    }
    Ok(())
}

fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string(value)? + "\n").into())
}

/// The weighted least-squares line through `(x, y, weight)`, as its height at 0 and its slope.
fn regress(points: &[(f32, f32, f32)]) -> (f32, f32) {
    let sum = |of: &dyn Fn(f32, f32) -> f32| {
        points
            .iter()
            .map(|&(x, y, weight)| weight * of(x, y))
            .sum::<f32>()
    };
    let (x0, y0) = (
        sum(&|x, _| x) / sum(&|_, _| 1.0),
        sum(&|_, y| y) / sum(&|_, _| 1.0),
    );
    let slope = sum(&|x, y| (x - x0) * (y - y0)) / sum(&|x, _| (x - x0).powi(2));
    (y0 - slope * x0, slope)
}
