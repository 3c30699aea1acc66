//! Gradient steps on the table and the head.

use burn::{
    module::Module,
    optim::{
        AdamWConfig, AdjustLrFn, GradientsAccumulator, GradientsParams, ModuleOptimizer,
        MuonConfig, decay::WeightDecayConfig,
    },
    tensor::{Device, Tensor, activation::log_softmax},
};
use rayon::prelude::*;

use super::{
    Encoded, Network, SHARD,
    head::{Head, SCENE_INPUTS, SLOT_INPUTS, values},
    matrix,
    shortlist::{by_slot, slot_of},
    table::{Row, TableLearner, TableStep},
};
use crate::{features::SLOTS, softmax::is_first};

const GPU_SHARD: usize = 512;

/// How much the move after next counts beside the move itself.
const FOLLOW_UP_WEIGHT: f32 = 0.3;

/// One position with what was played there, as places in its shortlist.
pub struct Example<'a> {
    pub encoded: &'a Encoded,
    pub played: usize,
    /// The same side's next move, if it could have been played now.
    pub follow_up: Option<usize>,
    /// The scores by slot that the head's corrections are added to.
    pub baseline: [f32; SLOTS],
}

impl<'a> Example<'a> {
    pub fn new(encoded: &'a Encoded, played: usize) -> Self {
        let baseline = by_slot(&encoded.shortlist.log_probs);
        Self {
            encoded,
            played,
            follow_up: None,
            baseline,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rates {
    pub head: f64,
    pub table: TableStep,
}

/// How a batch fared before it was learned from.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub positions: usize,
    pub hits: usize,
    pub loss: f64,
}

pub struct Learner {
    pub network: Network,
    table: TableLearner,
    muon: ModuleOptimizer,
    adam: ModuleOptimizer,
    /// The share of the head's corrections in the final scores.
    share: f32,
}

struct ShardGradients {
    head: GradientsParams,
    scenes: Vec<f32>,
    slots: Vec<f32>,
    scores: Vec<f32>,
}

impl Learner {
    pub fn new(network: Network, share: f32, head_decay: f32) -> Self {
        Self {
            network,
            table: TableLearner::new(),
            muon: MuonConfig::new()
                .with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW)
                .with_weight_decay(Some(WeightDecayConfig::new(head_decay)))
                .init(),
            adam: AdamWConfig::new()
                .with_beta_2(0.99)
                .with_weight_decay(0.0)
                .init(),
            share,
        }
    }

    pub fn step(&mut self, batch: &[Example], rates: Rates, tally: &mut Tally) {
        let on_cpu = self.network.device == Device::flex();
        let shard_size = if on_cpu { SHARD } else { GPU_SHARD };
        let mut shards: Vec<_> = batch
            .par_chunks(shard_size)
            .map(|shard| self.gradients(shard))
            .collect();

        let mut sum = GradientsAccumulator::<Head>::new();
        for shard in &mut shards {
            sum.accumulate(&self.network.head, std::mem::take(&mut shard.head));
        }
        self.step_head(sum.grads(), rates.head);

        let mut bags: Vec<(&[u16], &Row)> = Vec::new();
        for (examples, shard) in batch.chunks(shard_size).zip(&shards) {
            let scenes = shard.scenes.chunks(SCENE_INPUTS);
            let slots = shard.slots.chunks(SLOTS * SLOT_INPUTS);
            for ((example, global), slots) in examples.iter().zip(scenes).zip(slots) {
                let inputs = &example.encoded.inputs;
                bags.extend(inputs.global_bags().zip(global.as_chunks().0));
                for (slot, gradient) in slots.chunks(SLOT_INPUTS).enumerate() {
                    bags.extend(inputs.slot_bags(slot).zip(gradient.as_chunks().0));
                }
            }
            for (example, log_probs) in examples.iter().zip(shard.scores.chunks(SLOTS)) {
                let slot = slot_of(example.played);
                tally.positions += 1;
                tally.hits +=
                    usize::from(slot + 1 < SLOTS && is_first(&log_probs[..SLOTS - 1], slot));
                tally.loss -= f64::from(log_probs[slot]);
            }
        }
        self.table.step(&mut self.network.table, &bags, rates.table);
    }

    fn step_head(&mut self, mut rest: GradientsParams, rate: f64) {
        let head = self.network.head.clone().train();
        let mut hidden = GradientsParams::new();
        for id in head.hidden_matrices() {
            if let Some(gradient) = rest.remove::<2>(id) {
                hidden.register(id, gradient);
            }
        }
        let head = self.muon.step(rate, head, hidden);
        self.network.head = self.adam.step(rate / 2.0, head, rest).valid();
    }

    /// Losses are summed, not averaged: both optimisers ignore a gradient's scale.
    fn gradients(&self, shard: &[Example]) -> ShardGradients {
        let device = self.network.device.clone().autodiff();
        // Fresh leaves, so that shards on other threads share no graph.
        let head = self.network.head.clone().train();
        let encoded: Vec<_> = shard.iter().map(|example| example.encoded).collect();
        let [scenes, slots, log_probs] = self.network.tensors(&encoded).map(Tensor::autodiff);
        let (scenes, slots) = (scenes.require_grad(), slots.require_grad());
        let outputs = head.forward(scenes.clone(), slots.clone(), log_probs);

        let rows = |row: &dyn Fn(&Example) -> [f32; SLOTS]| {
            matrix(shard.iter().flat_map(row).collect(), SLOTS, &device)
        };
        let baseline = rows(&|example| example.baseline);
        let [now, next] = [0, 1].map(|output| {
            let corrections = outputs
                .clone()
                .narrow(2, output, 1)
                .reshape([shard.len(), SLOTS]);
            log_softmax(corrections * self.share + baseline.clone(), 1)
        });
        let played = rows(&|example| target(Some(example.played), 1.0));
        let follow_up = rows(&|example| target(example.follow_up, FOLLOW_UP_WEIGHT));
        let mut gradients = (now.clone() * played + next * follow_up)
            .sum()
            .neg()
            .backward();

        let mut of = |input: Tensor<2>| {
            values(
                input
                    .grad_remove(&mut gradients)
                    .expect("inputs reach the loss"),
            )
        };
        ShardGradients {
            scenes: of(scenes),
            slots: of(slots),
            scores: values(now),
            head: GradientsParams::from_grads(gradients, &head),
        }
    }
}

fn target(place: Option<usize>, weight: f32) -> [f32; SLOTS] {
    std::array::from_fn(|slot| {
        if place.map(slot_of) == Some(slot) {
            weight
        } else {
            0.0
        }
    })
}
