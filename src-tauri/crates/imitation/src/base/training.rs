//! Training the base network.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use burn::tensor::Device;
use rand::{SeedableRng, rngs::StdRng};
use rayon::prelude::*;

use super::{
    Base, BaseError,
    corpus::{Corpus, Sample},
};
use crate::network::{
    Encoded, Example, Learner, Network, Rates, TableStep, Tally, shortlist::PatternLearner,
};

const BATCH: usize = 1024;
const WARM_UP_STEPS: f32 = 40.0;
const HEAD_RATE: f32 = 0.005;
const HEAD_DECAY: f32 = 0.03;
const PATTERN_RATE: f32 = 0.08;
const TABLE: TableStep = TableStep {
    rate: 0.006,
    decay: 0.05,
    floor: 0.02,
};

pub struct BaseTraining {
    /// PGN files, plain or compressed, or folders of them.
    pub paths: Vec<PathBuf>,
    /// Weights to go on from.
    pub start: Option<Base>,
    /// The run ends at the first of these two limits.
    pub positions: u64,
    pub time: Duration,
    /// The learning rate at the start and at the end, as shares of the usual peak.
    pub rates: (f32, f32),
    /// The rating assumed in games that give none.
    pub unrated: u16,
    /// Positions between two reports.
    pub report_every: u64,
    pub seed: u64,
}

/// The state of a run, with how it did on new positions since the last report.
pub struct BaseReport {
    pub base: Base,
    pub fraction: f32,
    pub passes: u32,
    pub top1: f64,
    pub log_loss: f64,
}

fn device() -> Device {
    #[cfg(feature = "gpu")]
    return Device::wgpu(burn::tensor::DeviceKind::DefaultDevice);
    #[cfg(not(feature = "gpu"))]
    Device::flex()
}

/// Trains until a limit is reached or `report` breaks. The last report has the final weights.
pub fn train_base<B>(
    training: BaseTraining,
    mut report: impl FnMut(BaseReport) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, BaseError> {
    let device = device();
    device.seed(training.seed);
    let (network, seen_before) = match training.start {
        Some(base) => (
            Arc::unwrap_or_clone(base.network).on(&device),
            base.positions_seen,
        ),
        None => (Network::untrained(&device), 0),
    };
    // A resumed run must not meet the files in the order that the last one did.
    let rng = StdRng::seed_from_u64(training.seed ^ seen_before);
    let mut batches = Batches {
        corpus: Corpus::new(&training.paths, training.unrated, training.positions, rng)?,
        patterns: network.patterns.clone(),
        learner: PatternLearner::new(1.0),
    };
    let mut batch = batches.next(0.0)?;
    let mut learner = Learner::new(network, 1.0, HEAD_DECAY);
    let mut tally = Tally::default();
    let (started, mut seen, mut fraction) = (Instant::now(), 0, 0.0);

    while fraction < 1.0 {
        let warmth = ((seen / BATCH as u64 + 1) as f32 / WARM_UP_STEPS).min(1.0);
        let rate = warmth * (training.rates.0 + (training.rates.1 - training.rates.0) * fraction);
        // Each has stretches that only one thread can do, which the other then fills.
        let (next, ()) = rayon::join(
            || batches.next(rate),
            || learn(&mut learner, &batch, rate, &mut tally),
        );
        batch = next?;
        if !tally.loss.is_finite() {
            return Err(BaseError::Diverged);
        }
        seen += BATCH as u64;
        let by_time = started.elapsed().div_duration_f32(training.time);
        fraction = (seen as f32 / training.positions as f32)
            .max(by_time)
            .min(1.0);

        if fraction >= 1.0 || tally.positions as u64 >= training.report_every {
            let Tally {
                positions,
                hits,
                loss,
            } = std::mem::take(&mut tally);
            learner.network.patterns.clone_from(&batches.patterns);
            let network = Arc::new(learner.network.clone().on(&Device::flex()));
            let flow = report(BaseReport {
                base: Base {
                    network,
                    positions_seen: seen_before + seen,
                },
                fraction,
                passes: batches.corpus.passes,
                top1: hits as f64 / positions as f64,
                log_loss: loss / positions as f64,
            });
            if flow.is_break() {
                return Ok(flow);
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// A position as the head takes it, with the move played and the next, as places in its shortlist.
type Labelled = (Encoded, usize, Option<usize>);

/// Encodes the corpus, and teaches the shortlist's weights as it goes.
struct Batches {
    corpus: Corpus,
    patterns: Vec<f32>,
    learner: PatternLearner,
}

impl Batches {
    fn next(&mut self, rate: f32) -> Result<Vec<Labelled>, BaseError> {
        let samples = self.corpus.take(BATCH)?;
        let encode = |sample: &Sample| Encoded::new(&self.patterns, &sample.context);
        let encoded: Vec<_> = samples.par_iter().with_max_len(32).map(encode).collect();
        let label = |(sample, (encoded, patterns)): (&Sample, (Encoded, Vec<_>))| {
            let played = encoded.shortlist.place_of(sample.played)?;
            let (baseline, rates) = (vec![0.0; patterns.len()], [rate * PATTERN_RATE; _]);
            (self.learner).learn(&mut self.patterns, &baseline, &patterns, played, &rates);
            let follow_up = sample
                .follow_up
                .and_then(|mv| encoded.shortlist.place_of(mv));
            Some((encoded, played, follow_up))
        };
        Ok(samples.iter().zip(encoded).filter_map(label).collect())
    }
}

fn learn(learner: &mut Learner, batch: &[Labelled], rate: f32, tally: &mut Tally) {
    let examples = Vec::from_iter(
        batch
            .iter()
            .map(|&(ref encoded, played, follow_up)| Example {
                follow_up,
                ..Example::new(encoded, played)
            }),
    );
    let rates = Rates {
        head: f64::from(rate * HEAD_RATE),
        table: TableStep {
            rate: rate * TABLE.rate,
            ..TABLE
        },
    };
    learner.step(&examples, rates, tally);
}
