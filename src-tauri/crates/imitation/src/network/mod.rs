//! The network: a shortlist, an embedding table and a dense head.

mod head;
mod learner;
pub mod packing;
pub mod shortlist;
mod table;

use burn::{
    module::Module,
    tensor::{Device, Tensor, TensorData},
};

pub use self::{
    head::values,
    learner::{Example, Learner, Rates, Tally},
    table::TableStep,
};
use self::{
    head::{Head, OUTPUTS, SCENE_INPUTS, SLOT_INPUTS},
    packing::Packed,
    shortlist::{Shortlist, by_slot},
    table::{Row, WIDTH, append_sum},
};
use crate::{
    features::{Context, Features, NUMBER_STEP, PATTERN_SLOTS, Patterns, ROWS, SLOTS},
    position_context::PositionContext,
};

/// Positions in one pass through the head: few enough to stay in a core's cache.
pub const SHARD: usize = 24;

#[derive(Clone)]
pub struct Network {
    pub patterns: Vec<f32>,
    table: Vec<Row>,
    head: Head,
    device: Device,
}

/// A position, ready for the head.
pub struct Encoded {
    pub shortlist: Shortlist,
    inputs: Features,
}

impl Encoded {
    /// `weights` are a network's `patterns`. Also returns the patterns of the shortlist's moves.
    pub fn new(weights: &[f32], position_context: &PositionContext) -> (Self, Vec<Patterns>) {
        let context = Context::of(position_context);
        let (shortlist, patterns) = Shortlist::rank(weights, &context);
        let inputs = Features::new(&context, &shortlist.moves, &by_slot(&shortlist.log_probs));
        (Self { shortlist, inputs }, patterns)
    }
}

impl Network {
    pub fn untrained(device: &Device) -> Self {
        Self {
            patterns: vec![0.0; PATTERN_SLOTS],
            table: vec![[0.0; WIDTH]; ROWS],
            // Reading the layers now makes every clone share their random start.
            head: Head::new(device).valid(),
            device: device.clone(),
        }
    }

    pub fn on(self, device: &Device) -> Self {
        Self {
            head: self.head.fork(device),
            device: device.clone(),
            ..self
        }
    }

    pub fn weights(&self) -> Vec<f32> {
        let mut weights = [&self.patterns, self.table.as_flattened()].concat();
        self.head.append_weights(&mut weights);
        weights
    }

    /// None unless `weights` has the length that [`Self::weights`] gives.
    pub fn from_weights(weights: &[f32]) -> Option<Self> {
        let (patterns, rest) = weights.split_at_checked(PATTERN_SLOTS)?;
        let (table, head) = rest.split_at_checked(ROWS * WIDTH)?;
        let device = Device::flex();
        Some(Self {
            patterns: patterns.to_vec(),
            table: table.as_chunks().0.to_vec(),
            head: Head::from_weights(head, &device)?,
            device,
        })
    }

    pub fn change_from(&self, base: &Self) -> impl Iterator<Item = f32> + use<> {
        let pairs = self.weights().into_iter().zip(base.weights());
        pairs.map(|(tuned, base)| tuned - base)
    }

    /// None if `change` is not from a network of this shape.
    pub fn changed_by(&self, change: &Packed) -> Option<Self> {
        let (mut weights, change) = (self.weights(), change.weights()?);
        weights
            .iter_mut()
            .zip(&change)
            .for_each(|(weight, change)| *weight += change);
        Self::from_weights(&weights).filter(|_| change.len() == weights.len())
    }

    /// For each position, of its shortlist's moves.
    pub fn log_probs(&self, positions: &[&Encoded]) -> Vec<Vec<f32>> {
        let mut all = Vec::with_capacity(positions.len());
        for shard in positions.chunks(SHARD) {
            let [scenes, slots, log_probs] = self.tensors(shard);
            let outputs = values(self.head.forward(scenes, slots, log_probs));
            for (index, encoded) in shard.iter().enumerate() {
                let corrections =
                    std::array::from_fn(|slot| outputs[(index * SLOTS + slot) * OUTPUTS]);
                all.push(encoded.shortlist.corrected(&corrections));
            }
        }
        all
    }

    /// The arguments of [`Head::forward`].
    fn tensors(&self, shard: &[&Encoded]) -> [Tensor<2>; 3] {
        let number = |&steps: &i8| f32::from(steps) * NUMBER_STEP;
        let mut scenes = Vec::with_capacity(shard.len() * SCENE_INPUTS);
        let mut slots = Vec::with_capacity(shard.len() * SLOTS * SLOT_INPUTS);
        let mut log_probs = Vec::with_capacity(shard.len() * SLOTS);
        for Encoded { inputs, shortlist } in shard {
            inputs
                .global_bags()
                .for_each(|bag| append_sum(&self.table, bag, &mut scenes));
            scenes.extend(inputs.global_numbers.iter().map(number));
            for (slot, numbers) in inputs.slot_numbers.iter().enumerate() {
                inputs
                    .slot_bags(slot)
                    .for_each(|bag| append_sum(&self.table, bag, &mut slots));
                slots.extend(numbers.iter().map(number));
            }
            log_probs.extend(by_slot(&shortlist.log_probs));
        }
        [
            (scenes, SCENE_INPUTS),
            (slots, SLOT_INPUTS),
            (log_probs, SLOTS),
        ]
        .map(|(values, columns)| matrix(values, columns, &self.device))
    }
}

pub fn matrix(values: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), device)
}
