//! The network's weights, and its arithmetic. All of it is in integers, so every processor gives
//! the same result. The loops are written for the compiler to turn into vector instructions.

use std::sync::LazyLock;

use super::inputs::{INPUTS, STAGES};

pub const WIDTH: usize = 384;
/// A hidden unit is the square of its sum, held between 0 and this.
pub const ONE: i16 = 127;
/// The output layer's total is shifted right by this.
pub const OUTPUT_SHIFT: u32 = 16;

/// A value for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>(pub [T; WIDTH]);

pub struct Network {
    pub inputs: Vec<Row<i8>>,
    pub biases: Row<i16>,
    /// At each stage, for the side to move and for the other.
    pub outputs: Vec<[Row<i16>; 2]>,
}

/// The inputs' rows as bytes, then the biases and the outputs' rows as little-endian `i16`s.
const BYTES: usize = WIDTH * (INPUTS + 2 * (1 + 2 * STAGES));

pub(super) static EMBEDDED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

impl Network {
    pub fn from_bytes(bytes: &[u8; BYTES]) -> Self {
        let (narrow, wide) = bytes.split_at(INPUTS * WIDTH);
        let (wide, _) = wide.as_chunks::<2>().0.as_chunks::<WIDTH>();
        let wide = |row: usize| Row(wide[row].map(i16::from_le_bytes));
        let narrow = narrow.as_chunks::<WIDTH>().0.iter();
        Self {
            inputs: narrow.map(|row| Row(row.map(u8::cast_signed))).collect(),
            biases: wide(0),
            outputs: (0..STAGES)
                .map(|stage| [wide(1 + 2 * stage), wide(2 + 2 * stage)])
                .collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let narrow = self.inputs.iter().flat_map(|row| row.0);
        let wide = [&self.biases]
            .into_iter()
            .chain(self.outputs.as_flattened());
        let wide = wide.flat_map(|row| row.0).flat_map(i16::to_le_bytes);
        narrow.map(i8::cast_unsigned).chain(wide).collect()
    }

    /// The value for the side to move, whose sums come first.
    #[inline(always)]
    pub fn output(&self, sums: [&Row<i16>; 2], stage: usize) -> i32 {
        let mut total = 0_i32;
        for (sums, weights) in sums.into_iter().zip(&self.outputs[stage]) {
            for unit in 0..WIDTH {
                let held = sums.0[unit].clamp(0, ONE);
                total = total.wrapping_add(i32::from(held * held) * i32::from(weights.0[unit]));
            }
        }
        total >> OUTPUT_SHIFT
    }
}
