//! Fits the embedded data, measures the product, and serves the mock sites.
//! The pages in `docs/contributing` give the commands.

mod data;
mod fit;
mod judge;
mod levels;
mod measure;
mod mock_sites;
mod trial;

use anyhow::Result;
use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Fit CopyChess's embedded data, measure it, or stand in for the sites.
#[derive(Parser)]
enum Command {
    Fit(fit::Args),
    /// List the embedded data that is due to be fitted again, in order.
    Stale,
    MockSites(mock_sites::Args),
    #[command(flatten)]
    Measure(measure::Command),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Fit(args) => fit::run(args),
        Command::Stale => fit::list_stale(),
        Command::MockSites(args) => mock_sites::run(args),
        Command::Measure(command) => measure::run(command),
    }
}
