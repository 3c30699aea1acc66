//! The dense layers, which compare the shortlisted moves in their position.

use burn::{
    module::{Module, ModuleMapper, ModuleVisitor, Param, ParamId},
    nn::{Linear, LinearConfig},
    tensor::{
        Device, Tensor, TensorData,
        activation::{relu, softmax},
    },
};

use super::table::WIDTH;
use crate::features::{GLOBAL_BAGS, NUMBERS, SLOT_BAGS, SLOTS};

pub const SCENE_INPUTS: usize = GLOBAL_BAGS * WIDTH + NUMBERS;
pub const SLOT_INPUTS: usize = SLOT_BAGS * WIDTH + NUMBERS;
const HIDDEN: usize = 128;
const NARROW: usize = 64;

/// The outputs for each slot: a correction of its log-probability, and its chance of
/// being the mover's next move but one, which is only there to be learned from.
pub const OUTPUTS: usize = 2;

#[derive(Module, Debug)]
pub struct Head {
    global: Linear,
    scale: Linear,
    shift: Linear,
    slot: Linear,
    refine: Linear,
    interest: Linear,
    rivals: Linear,
    context: Linear,
    compare: Linear,
    narrow: Linear,
    score: Linear,
}

impl Head {
    pub fn new(device: &Device) -> Self {
        let layer = |inputs, outputs, bias| {
            LinearConfig::new(inputs, outputs)
                .with_bias(bias)
                .init(device)
        };
        Self {
            global: layer(SCENE_INPUTS, HIDDEN, true),
            scale: layer(HIDDEN, HIDDEN, true),
            shift: layer(HIDDEN, HIDDEN, true),
            slot: layer(SLOT_INPUTS, HIDDEN, false),
            refine: layer(HIDDEN, HIDDEN, true),
            interest: layer(HIDDEN, 1, false),
            rivals: layer(HIDDEN, HIDDEN, false),
            context: layer(HIDDEN, HIDDEN, true),
            compare: layer(HIDDEN, HIDDEN, false),
            narrow: layer(HIDDEN, NARROW, true),
            score: layer(NARROW, OUTPUTS, false),
        }
    }

    /// From `[positions, SCENE_INPUTS]`, `[positions * SLOTS, SLOT_INPUTS]` and the
    /// shortlist's `[positions, SLOTS]` log-probabilities, to `[positions, SLOTS, OUTPUTS]`.
    pub fn forward(&self, scenes: Tensor<2>, slots: Tensor<2>, log_probs: Tensor<2>) -> Tensor<3> {
        let [positions, _] = scenes.dims();
        let by_position = |rows: Tensor<2>| rows.reshape([positions, SLOTS, HIDDEN]);
        let by_row = |slots: Tensor<3>| slots.reshape([positions * SLOTS, HIDDEN]);
        let for_all_slots = |row: Tensor<2>| row.reshape([positions, 1, HIDDEN]);

        let global = relu(self.global.forward(scenes));
        let scale = for_all_slots(self.scale.forward(global.clone()) + 1.0);
        let shift = for_all_slots(self.shift.forward(global.clone()));
        let alone = by_row(relu(by_position(self.slot.forward(slots)) * scale + shift));
        let alone = relu(self.refine.forward(alone.clone())) + alone;

        // Each move is then weighed against a blend of its strongest rivals.
        let interest = self
            .interest
            .forward(alone.clone())
            .reshape([positions, SLOTS]);
        let attention = softmax(interest.clone() + log_probs, 1).reshape([positions, 1, SLOTS]);
        let rivals = attention
            .matmul(by_position(alone.clone()))
            .reshape([positions, HIDDEN]);
        let context = for_all_slots(self.rivals.forward(rivals) + self.context.forward(global));
        let compared = by_row(relu(by_position(self.compare.forward(alone)) + context));
        let last = relu(self.narrow.forward(compared));
        let scores = self
            .score
            .forward(last)
            .reshape([positions, SLOTS, OUTPUTS]);
        scores + interest.reshape([positions, SLOTS, 1])
    }

    /// The weights between hidden layers, which suit the Muon optimiser.
    pub fn hidden_matrices(&self) -> [ParamId; 9] {
        let Self {
            global,
            scale,
            shift,
            slot,
            refine,
            rivals,
            context,
            compare,
            narrow,
            ..
        } = self;
        [
            global, scale, shift, slot, refine, rivals, context, compare, narrow,
        ]
        .map(|layer| layer.weight.id)
    }

    pub fn append_weights(&self, out: &mut Vec<f32>) {
        struct Collect<'a>(&'a mut Vec<f32>);
        impl ModuleVisitor for Collect<'_> {
            fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
                self.0.extend(values(param.val()));
            }
        }
        self.visit(&mut Collect(out));
    }

    /// The inverse of [`Self::append_weights`]; None if there are too few or too many.
    pub fn from_weights(weights: &[f32], device: &Device) -> Option<Self> {
        struct Fill<'a>(&'a [f32], &'a Device);
        impl ModuleMapper for Fill<'_> {
            fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
                let shape = param.lazy_shape();
                let (own, rest) = self.0.split_at(shape.num_elements());
                self.0 = rest;
                Param::from_data(TensorData::new(own.to_vec(), shape), self.1)
            }
        }
        let head = Self::new(device);
        (head.num_params() == weights.len()).then(|| head.map(&mut Fill(weights, device)))
    }
}

pub fn values<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor
        .try_into_vec_as()
        .expect("a float tensor can be read")
}
