//! A transformer's layers, and their weights by name.

use burn::tensor::{
    DType, Device, Tensor, TensorData,
    activation::{gelu, softmax},
    module::layer_norm,
};
use safetensors::{Dtype, SafeTensors};

const HEAD_WIDTH: usize = 64;

pub struct Weights<'a> {
    file: SafeTensors<'a>,
    pub width: usize,
    pub bands: usize,
}

pub struct Linear {
    weights: Tensor<2>,
    biases: Option<Tensor<1>>,
}

pub struct Norm(Tensor<1>, Tensor<1>);

struct Attention {
    norm: Norm,
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
}

/// Keys and values, as `[heads, positions, HEAD_WIDTH]`.
#[derive(Clone)]
pub struct Memory(Tensor<3>, Tensor<3>);

pub struct Block {
    own: Attention,
    /// A decoder's, to the sound.
    cross: Option<Attention>,
    norm: Norm,
    widen: Linear,
    narrow: Linear,
}

fn floats<const D: usize>(bytes: Vec<u8>, shape: [usize; D]) -> Tensor<D> {
    Tensor::from_data(
        TensorData::from_bytes_vec(bytes, shape, DType::F32),
        &Device::flex(),
    )
}

impl<'a> Weights<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        let file = SafeTensors::deserialize(bytes).map_err(|error| error.to_string())?;
        let first = file.tensor("model.encoder.conv1.weight");
        match first.as_ref().map(|first| first.shape()) {
            Ok(&[width, bands, 3])
                if width > 0 && bands > 0 && width.is_multiple_of(HEAD_WIDTH) =>
            {
                Ok(Self { file, width, bands })
            }
            _ => Err("it has no encoder".into()),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.file.tensor(&format!("model.{name}")).is_ok()
    }

    pub fn tensor<const D: usize>(
        &self,
        name: &str,
        shape: [usize; D],
    ) -> Result<Tensor<D>, String> {
        let view = (self.file.tensor(&format!("model.{name}")).ok())
            .filter(|view| view.shape() == shape && view.dtype() == Dtype::F32)
            .ok_or_else(|| format!("it has no {name} of {shape:?} 32-bit floats"))?;
        Ok(floats(view.data().to_vec(), shape))
    }

    pub fn rows(&self, name: &str, rows: &[usize]) -> Result<Tensor<2>, String> {
        let gather = || {
            let view = self.file.tensor(&format!("model.{name}")).ok()?;
            let (bytes, length) = (view.data(), size_of::<f32>() * self.width);
            let row = |&row: &usize| bytes.get(row * length..(row + 1) * length);
            Some(rows.iter().map(row).collect::<Option<Vec<_>>>()?.concat())
        };
        let bytes = gather().ok_or_else(|| format!("its {name} does not fit its tokenizer"))?;
        Ok(floats(bytes, [rows.len(), self.width]))
    }

    fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<Linear, String> {
        let bias = format!("{name}.bias");
        Ok(Linear {
            weights: self
                .tensor(&format!("{name}.weight"), [outputs, inputs])?
                .transpose(),
            biases: self
                .has(&bias)
                .then(|| self.tensor(&bias, [outputs]))
                .transpose()?,
        })
    }

    /// As a layer over [`neighbourhoods`].
    pub fn convolution(&self, name: &str, inputs: usize) -> Result<Linear, String> {
        let kernels = self.tensor(&format!("{name}.weight"), [self.width, inputs, 3])?;
        Ok(Linear {
            weights: kernels.swap_dims(0, 2).reshape([3 * inputs, self.width]),
            biases: Some(self.tensor(&format!("{name}.bias"), [self.width])?),
        })
    }

    pub fn norm(&self, name: &str) -> Result<Norm, String> {
        let part = |part| self.tensor(&format!("{name}.{part}"), [self.width]);
        Ok(Norm(part("weight")?, part("bias")?))
    }

    fn attention(&self, name: &str) -> Result<Attention, String> {
        let part = |part| self.linear(&format!("{name}.{part}_proj"), self.width, self.width);
        Ok(Attention {
            norm: self.norm(&format!("{name}_layer_norm"))?,
            query: part("q")?,
            key: part("k")?,
            value: part("v")?,
            output: part("out")?,
        })
    }

    pub fn blocks(&self, half: &str) -> Result<Vec<Block>, String> {
        let block = |name: String| {
            Ok(Block {
                own: self.attention(&format!("{name}.self_attn"))?,
                cross: (half == "decoder")
                    .then(|| self.attention(&format!("{name}.encoder_attn")))
                    .transpose()?,
                norm: self.norm(&format!("{name}.final_layer_norm"))?,
                widen: self.linear(&format!("{name}.fc1"), self.width, 4 * self.width)?,
                narrow: self.linear(&format!("{name}.fc2"), 4 * self.width, self.width)?,
            })
        };
        (0..)
            .map(|index| format!("{half}.layers.{index}"))
            .take_while(|name| self.has(&format!("{name}.fc1.weight")))
            .map(block)
            .collect()
    }
}

/// Every `stride`th row, between the row before it and the row after.
pub fn neighbourhoods(x: Tensor<2>, stride: usize) -> Tensor<2> {
    let [rows, columns] = x.dims();
    let zeros = Tensor::zeros([1, columns], &x.device());
    let padded = Tensor::cat(vec![zeros.clone(), x, zeros], 0);
    let shifted = (0..3).map(|shift| {
        let runs = padded
            .clone()
            .narrow(0, shift, rows)
            .reshape([rows / stride, stride * columns]);
        runs.narrow(1, 0, columns)
    });
    Tensor::cat(shifted.collect(), 1)
}

impl Linear {
    pub fn apply(&self, x: Tensor<2>) -> Tensor<2> {
        let product = x.matmul(self.weights.clone());
        match &self.biases {
            Some(biases) => product + biases.clone().unsqueeze(),
            None => product,
        }
    }

    fn by_heads(&self, x: &Tensor<2>) -> Tensor<3> {
        let [rows, width] = x.dims();
        self.apply(x.clone())
            .reshape([rows, width / HEAD_WIDTH, HEAD_WIDTH])
            .swap_dims(0, 1)
    }
}

impl Norm {
    pub fn apply(&self, x: Tensor<2>) -> Tensor<2> {
        layer_norm(x, self.0.clone(), Some(self.1.clone()), 1e-5)
    }
}

impl Attention {
    fn memory_of(&self, x: &Tensor<2>) -> Memory {
        Memory(self.key.by_heads(x), self.value.by_heads(x))
    }

    fn recall(&self, x: &Tensor<2>, Memory(keys, values): &Memory, bias: &Tensor<2>) -> Tensor<2> {
        let queries = self.query.by_heads(x) / (HEAD_WIDTH as f32).sqrt();
        let scores = queries.matmul(keys.clone().transpose()) + bias.clone().unsqueeze();
        let mixed = softmax(scores, 2).matmul(values.clone());
        self.output.apply(mixed.swap_dims(0, 1).reshape(x.dims()))
    }
}

impl Block {
    pub fn memory_of(&self, sound: &Tensor<2>) -> Option<Memory> {
        Some(self.cross.as_ref()?.memory_of(sound))
    }

    /// Adds the rows of `x` to those that it has `seen`, and attends to them all. A `bias` is added to the log of each weight.
    pub fn apply(
        &self,
        mut x: Tensor<2>,
        seen: &mut Option<Memory>,
        bias: &Tensor<2>,
        sound: Option<(&Memory, &Tensor<2>)>,
    ) -> Tensor<2> {
        let normed = self.own.norm.apply(x.clone());
        let memory = match (seen.take(), self.own.memory_of(&normed)) {
            (Some(old), new) => Memory(
                Tensor::cat(vec![old.0, new.0], 1),
                Tensor::cat(vec![old.1, new.1], 1),
            ),
            (None, new) => new,
        };
        x = x + self.own.recall(&normed, seen.insert(memory), bias);
        if let Some((cross, (sound, bias))) = self.cross.as_ref().zip(sound) {
            x = x.clone() + cross.recall(&cross.norm.apply(x), sound, bias);
        }
        x.clone()
            + self
                .narrow
                .apply(gelu(self.widen.apply(self.norm.apply(x))))
    }
}
