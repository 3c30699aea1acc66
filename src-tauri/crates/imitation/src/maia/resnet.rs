//! Maia-1's layers: a residual tower with squeeze-and-excitation, and its policy head.

use burn::tensor::{
    Device, Tensor,
    activation::{relu, sigmoid},
};

use super::{
    file::{ConvBlock, Layer, Residual, Weights},
    planes::PLANES,
    winograd::Convolution,
};
use crate::network::{matrix, values};

pub const CHANNELS: usize = 64;
pub const SQUEEZED: usize = 8;
pub const MOVE_PLANES: usize = 80;

const RECTIFIED: f32 = 0.0;
const LINEAR: f32 = f32::MIN;

pub struct ResNet {
    stem: Convolution,
    blocks: Vec<Block>,
    policy_hidden: Convolution,
    policy: Convolution,
}

struct Block {
    first: Convolution,
    second: Convolution,
    squeeze: Dense,
    excite: Dense,
}

struct Dense {
    weights: Tensor<2>,
    biases: Tensor<2>,
}

fn convolution(block: &ConvBlock, inputs: usize, outputs: usize) -> Option<Convolution> {
    let (kernels, biases) = block.folded(inputs, outputs)?;
    Some(Convolution::new(&kernels, biases))
}

impl ResNet {
    /// None if a layer does not have Maia-1's shape.
    pub fn new(weights: &Weights) -> Option<Self> {
        Some(Self {
            stem: convolution(&weights.stem, PLANES, CHANNELS)?,
            blocks: weights
                .blocks
                .iter()
                .map(Block::new)
                .collect::<Option<_>>()?,
            policy_hidden: convolution(&weights.policy_hidden, CHANNELS, CHANNELS)?,
            policy: convolution(&weights.policy, CHANNELS, MOVE_PLANES)?,
        })
    }

    /// From `[boards, 64, PLANES]` to `[boards, 64, MOVE_PLANES]`.
    pub fn scores(&self, planes: &[f32]) -> Vec<f32> {
        let mut boards = self.stem.apply(planes, RECTIFIED);
        for block in &self.blocks {
            block.apply(&mut boards);
        }
        self.policy
            .apply(&self.policy_hidden.apply(&boards, RECTIFIED), LINEAR)
    }
}

impl Block {
    fn new(block: &Residual) -> Option<Self> {
        let gate = &block.gate;
        Some(Self {
            first: convolution(&block.first, CHANNELS, CHANNELS)?,
            second: convolution(&block.second, CHANNELS, CHANNELS)?,
            squeeze: Dense::new(&gate.squeeze, &gate.squeeze_biases, CHANNELS, SQUEEZED)?,
            excite: Dense::new(&gate.excite, &gate.excite_biases, SQUEEZED, 2 * CHANNELS)?,
        })
    }

    fn apply(&self, boards: &mut [f32]) {
        let changes = self
            .second
            .apply(&self.first.apply(boards, RECTIFIED), LINEAR);
        let changes = changes.as_chunks::<CHANNELS>().0;
        let means = changes.chunks(64).flat_map(|squares| {
            let mut mean = [0.0; CHANNELS];
            for square in squares {
                mean.iter_mut()
                    .zip(square)
                    .for_each(|(mean, value)| *mean += value / 64.0);
            }
            mean
        });
        let means = matrix(means.collect(), CHANNELS, &Device::flex());
        let excited = self.excite.apply(relu(self.squeeze.apply(means)));
        let gates = values(sigmoid(excited.clone().narrow(1, 0, CHANNELS)));
        let shifts = values(excited.narrow(1, CHANNELS, CHANNELS));
        let (gates, shifts) = (
            gates.as_chunks::<CHANNELS>().0,
            shifts.as_chunks::<CHANNELS>().0,
        );
        for (index, (square, change)) in boards
            .as_chunks_mut::<CHANNELS>()
            .0
            .iter_mut()
            .zip(changes)
            .enumerate()
        {
            let (gate, shift) = (&gates[index / 64], &shifts[index / 64]);
            for channel in 0..CHANNELS {
                square[channel] =
                    (square[channel] + change[channel] * gate[channel] + shift[channel]).max(0.0);
            }
        }
    }
}

impl Dense {
    fn new(weights: &Layer, biases: &Layer, inputs: usize, outputs: usize) -> Option<Self> {
        let device = Device::flex();
        Some(Self {
            weights: matrix(weights.numbers(inputs * outputs)?, inputs, &device).transpose(),
            biases: matrix(biases.numbers(outputs)?, outputs, &device),
        })
    }

    fn apply(&self, rows: Tensor<2>) -> Tensor<2> {
        rows.matmul(self.weights.clone()) + self.biases.clone()
    }
}
