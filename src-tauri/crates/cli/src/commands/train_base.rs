//! `copychess train-base`

use std::{
    ops::ControlFlow,
    path::PathBuf,
    time::{Duration, Instant},
};

use copychess_files::{Destination, FileKind};
use copychess_imitation::{BaseTraining, train_base};

use crate::{input, output::Output};

/// Train the base network that every model starts from.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, plain or compressed, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Where the weights go; rewritten at every report
    #[arg(short, long)]
    output: PathBuf,
    /// Weights to go on from, instead of a random start
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<PathBuf>,
    /// Stop after this many positions
    #[arg(long, default_value_t = 30_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    positions: u64,
    /// Stop after this long, if that comes first
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    minutes: Option<u32>,
    /// The learning rate at the start, as a share of the usual peak
    #[arg(long, default_value_t = 1.0)]
    first_rate: f32,
    /// The learning rate at the end, likewise
    #[arg(long, default_value_t = 0.0)]
    last_rate: f32,
    /// The Lichess rating to assume in games that give none
    #[arg(long, default_value_t = 1700, value_name = "RATING")]
    unrated: u16,
    /// Positions between two reports
    #[arg(long, default_value_t = 500_000, value_name = "POSITIONS")]
    report_every: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // `--from` is not among the inputs: training goes on in place.
    let mut output = Output::check(&args.output, FileKind::Base, &args.paths)?;
    // A stream cannot be rewritten, so it gets only the last weights.
    let mut last = None;
    let training = BaseTraining {
        paths: args.paths,
        start: args.from.as_deref().map(input::base).transpose()?,
        positions: args.positions,
        time: args
            .minutes
            .map_or(Duration::MAX, |minutes| Duration::from_mins(minutes.into())),
        rates: (args.first_rate, args.last_rate),
        unrated: args.unrated,
        report_every: args.report_every,
        seed: args.seed,
    };
    let started = Instant::now();
    let flow = train_base(training, |report| {
        eprintln!(
            "{:5.1}% after {:.0} s: {} positions in all, pass {}, top-1 {:.2}%, log-loss {:.4}",
            report.fraction * 100.0,
            started.elapsed().as_secs_f32(),
            report.base.positions_seen(),
            report.passes + 1,
            report.top1 * 100.0,
            report.log_loss,
        );
        let weights = report.base.to_bytes();
        if let Destination::Stream(_) = output.destination {
            last = Some(weights);
            return ControlFlow::Continue(());
        }
        let saved = output.write(&weights);
        saved.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    })?;
    flow.break_value().map_or(Ok(()), Err)?;
    last.map_or(Ok(()), |weights| output.write(&weights))
}
