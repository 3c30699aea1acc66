//! OpenAI's Whisper: an encoder over a sound's spectrum, and a decoder of tokens.

mod layers;
mod spectrum;
mod tokens;

use burn::tensor::{
    Device, Tensor, TensorData,
    activation::{gelu, log_softmax},
};

pub use self::tokens::{Token, Tokens};
use self::{
    layers::{Block, Memory, Norm, Weights},
    spectrum::Spectrum,
};

/// The encoder has a position for every 20 ms.
pub const SAMPLES_PER_POSITION: usize = 2 * spectrum::HOP;

const POSITIONS: usize = 1500;
/// After the sound, so many positions stand for themselves, and then each for a stretch.
const TRUE_SILENCE: usize = 130;
const STRETCH: usize = 9;

pub struct Whisper {
    spectrum: Spectrum,
    convolutions: [layers::Linear; 2],
    sound_positions: Tensor<2>,
    encoder: Vec<Block>,
    encoder_norm: Norm,
    embeddings: Tensor<2>,
    text_positions: Tensor<2>,
    decoder: Vec<Block>,
    decoder_norm: Norm,
}

fn matrix(values: Vec<f32>, columns: usize) -> Tensor<2> {
    let rows = values.len() / columns;
    Tensor::from_data(TensorData::new(values, [rows, columns]), &Device::flex())
}

fn rows(table: &Tensor<2>, indices: impl Iterator<Item = usize>) -> Tensor<2> {
    Tensor::cat(
        indices.map(|row| table.clone().narrow(0, row, 1)).collect(),
        0,
    )
}

impl Whisper {
    /// Reads safetensors under the names that Transformers gives them. It will know only `tokens`,
    /// each by its index there.
    pub fn read(bytes: &[u8], tokens: &[Token]) -> Result<Self, String> {
        let weights = Weights::new(bytes)?;
        let (width, bands) = (weights.width, weights.bands);
        Ok(Self {
            spectrum: Spectrum::new(bands),
            convolutions: [
                weights.convolution("encoder.conv1", bands)?,
                weights.convolution("encoder.conv2", width)?,
            ],
            sound_positions: weights
                .tensor("encoder.embed_positions.weight", [POSITIONS, width])?,
            encoder: weights.blocks("encoder")?,
            encoder_norm: weights.norm("encoder.layer_norm")?,
            embeddings: weights.rows("decoder.embed_tokens.weight", tokens)?,
            text_positions: weights.tensor("decoder.embed_positions.weight", [448, width])?,
            decoder: weights.blocks("decoder")?,
            decoder_norm: weights.norm("decoder.layer_norm")?,
        })
    }

    /// Whisper was trained on thirty seconds, of which a move fills two. Cutting the silence off
    /// confuses it, so each of a few positions stands for a stretch, with that stretch's weight.
    pub fn listen(&self, samples: &[f32]) -> Decoding<'_> {
        let heard = samples.len() / SAMPLES_PER_POSITION + TRUE_SILENCE;
        let mut x = self.spectrum.of(samples, 2 * (heard + 1));
        for (convolution, stride) in self.convolutions.iter().zip([1, 2]) {
            x = gelu(convolution.apply(layers::neighbourhoods(x, stride)));
        }
        let positions =
            Vec::from_iter((0..heard).chain((heard + STRETCH / 2..POSITIONS).step_by(STRETCH)));
        let weight = |&position: &usize| {
            if position < heard {
                0.0
            } else {
                (STRETCH as f32).ln()
            }
        };
        let weights = matrix(positions.iter().map(weight).collect(), positions.len());
        x = rows(
            &x,
            positions.iter().map(|&position| position.min(heard - 1)),
        ) + rows(&self.sound_positions, positions.into_iter());
        for block in &self.encoder {
            x = block.apply(x, &mut None, &weights, None);
        }
        let sound = self.encoder_norm.apply(x);
        Decoding {
            whisper: self,
            sound: self
                .decoder
                .iter()
                .map(|block| block.memory_of(&sound))
                .collect(),
            text: vec![None; self.decoder.len()],
            weights,
            lineages: Vec::new(),
        }
    }
}

/// A tree of tokens that the decoder has read. Its branches share the work on their common start.
pub struct Decoding<'a> {
    whisper: &'a Whisper,
    sound: Vec<Option<Memory>>,
    weights: Tensor<2>,
    text: Vec<Option<Memory>>,
    /// For each node, the nodes from the root to itself.
    lineages: Vec<Vec<usize>>,
}

impl Decoding<'_> {
    /// The number that the next token will get.
    pub fn nodes(&self) -> usize {
        self.lineages.len()
    }

    /// Adds each token under its parent node. For the last `wanted`, gives the log-probability
    /// of every token that could follow.
    pub fn add(&mut self, tokens: &[(Token, Option<usize>)], wanted: usize) -> Vec<f32> {
        let (whisper, known) = (self.whisper, self.nodes());
        let nodes = known + tokens.len();
        let mut mask = vec![f32::MIN; tokens.len() * nodes];
        for (&(_, parent), row) in tokens.iter().zip(mask.chunks_mut(nodes)) {
            let mut lineage = parent.map_or(Vec::new(), |parent| self.lineages[parent].clone());
            lineage.push(self.nodes());
            lineage.iter().for_each(|&node| row[node] = 0.0);
            self.lineages.push(lineage);
        }
        let mask = matrix(mask, nodes);
        let depths = self.lineages[known..]
            .iter()
            .map(|lineage| lineage.len() - 1);
        let mut x = rows(&whisper.embeddings, tokens.iter().map(|&(token, _)| token))
            + rows(&whisper.text_positions, depths);
        for ((block, text), sound) in whisper.decoder.iter().zip(&mut self.text).zip(&self.sound) {
            x = block.apply(x, text, &mask, sound.as_ref().zip(Some(&self.weights)));
        }
        let x = whisper
            .decoder_norm
            .apply(x.narrow(0, tokens.len() - wanted, wanted));
        log_softmax(x.matmul(whisper.embeddings.clone().transpose()), 1)
            .try_into_vec_as()
            .expect("a float tensor can be read")
    }
}
