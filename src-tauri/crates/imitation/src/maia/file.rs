//! The part of lc0's protobuf weights format that Maia-1 uses.

use prost::Message;

#[derive(Clone, PartialEq, Message)]
pub struct Net {
    #[prost(message, required, tag = "10")]
    pub weights: Weights,
}

#[derive(Clone, PartialEq, Message)]
pub struct Weights {
    #[prost(message, required, tag = "1")]
    pub stem: ConvBlock,
    #[prost(message, repeated, tag = "2")]
    pub blocks: Vec<Residual>,
    #[prost(message, required, tag = "11")]
    pub policy_hidden: ConvBlock,
    #[prost(message, required, tag = "3")]
    pub policy: ConvBlock,
}

#[derive(Clone, PartialEq, Message)]
pub struct Residual {
    #[prost(message, required, tag = "1")]
    pub first: ConvBlock,
    #[prost(message, required, tag = "2")]
    pub second: ConvBlock,
    #[prost(message, required, tag = "3")]
    pub gate: SqueezeExcite,
}

#[derive(Clone, PartialEq, Message)]
pub struct SqueezeExcite {
    #[prost(message, required, tag = "1")]
    pub squeeze: Layer,
    #[prost(message, required, tag = "2")]
    pub squeeze_biases: Layer,
    #[prost(message, required, tag = "3")]
    pub excite: Layer,
    #[prost(message, required, tag = "4")]
    pub excite_biases: Layer,
}

/// A convolution and its batch normalisation. A layer that is absent is empty.
#[derive(Clone, PartialEq, Message)]
pub struct ConvBlock {
    #[prost(message, required, tag = "1")]
    pub kernels: Layer,
    #[prost(message, required, tag = "2")]
    pub biases: Layer,
    #[prost(message, required, tag = "3")]
    pub means: Layer,
    #[prost(message, required, tag = "4")]
    pub variances: Layer,
    #[prost(message, required, tag = "5")]
    pub gammas: Layer,
    #[prost(message, required, tag = "6")]
    pub betas: Layer,
}

/// Numbers as 16-bit fractions of the range from `min` to `max`.
#[derive(Clone, PartialEq, Message)]
pub struct Layer {
    #[prost(float, tag = "1")]
    pub min: f32,
    #[prost(float, tag = "2")]
    pub max: f32,
    #[prost(bytes = "vec", tag = "3")]
    pub fractions: Vec<u8>,
}

impl Layer {
    /// None unless it holds `count` numbers.
    pub fn numbers(&self, count: usize) -> Option<Vec<f32>> {
        let number = |&bytes| {
            f32::from(u16::from_le_bytes(bytes)) / 65535.0 * (self.max - self.min) + self.min
        };
        (self.fractions.len() == 2 * count)
            .then(|| self.fractions.as_chunks().0.iter().map(number).collect())
    }

    fn numbers_or(&self, count: usize, absent: f32) -> Option<Vec<f32>> {
        if self.fractions.is_empty() {
            Some(vec![absent; count])
        } else {
            self.numbers(count)
        }
    }
}

impl ConvBlock {
    /// The kernels and biases, with the normalisation folded into them.
    pub fn folded(&self, inputs: usize, outputs: usize) -> Option<(Vec<f32>, Vec<f32>)> {
        const EPSILON: f32 = 1e-5;
        let mut kernels = self.kernels.numbers(outputs * inputs * 9)?;
        let mut biases = self.biases.numbers_or(outputs, 0.0)?;
        let means = self.means.numbers_or(outputs, 0.0)?;
        let variances = self.variances.numbers_or(outputs, 1.0 - EPSILON)?;
        let gammas = self.gammas.numbers_or(outputs, 1.0)?;
        let betas = self.betas.numbers_or(outputs, 0.0)?;
        for (output, kernels) in kernels.chunks_mut(inputs * 9).enumerate() {
            let scale = gammas[output] / (variances[output] + EPSILON).sqrt();
            kernels.iter_mut().for_each(|weight| *weight *= scale);
            biases[output] = (biases[output] - means[output]) * scale + betas[output];
        }
        Some((kernels, biases))
    }
}
