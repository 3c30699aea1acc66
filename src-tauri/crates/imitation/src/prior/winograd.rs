//! 3x3 convolutions over 8x8 boards by Winograd's F(4x4, 3x3), which needs a
//! quarter of the multiplications. They become one batched product in burn.

use std::{
    array::from_fn,
    ops::{Add, Mul, Sub},
};

use burn::tensor::{Device, Tensor, TensorData};
use multiversion::multiversion;

use crate::network::values;

const LANES: usize = 16;
/// A board is four tiles, each read through a window of 6x6 points.
const TILES: [(usize, usize); 4] = [(0, 0), (0, 4), (4, 0), (4, 4)];
const POINTS: usize = 36;

pub struct Convolution {
    /// `[POINTS, inputs, outputs]`
    kernels: Tensor<3>,
    biases: Vec<f32>,
}

impl Convolution {
    /// `kernels` is `[outputs, inputs, 3, 3]`; both counts are multiples of 16.
    pub fn new(kernels: &[f32], biases: Vec<f32>) -> Self {
        let spread = |[a, b, c]: [f32; 3]| {
            let (near, far) = (-(a + c) / 6.0, a / 24.0 + c / 6.0);
            [
                a / 4.0,
                near - b / 6.0,
                near + b / 6.0,
                far + b / 12.0,
                far - b / 12.0,
                c,
            ]
        };
        let outputs = biases.len();
        let inputs = kernels.len() / 9 / outputs;
        let mut spread_out = vec![0.0; POINTS * inputs * outputs];
        for (index, kernel) in kernels.chunks(9).enumerate() {
            let (output, input) = (index / inputs, index % inputs);
            let rows: [_; 3] = from_fn(|y| spread(from_fn(|x| kernel[y * 3 + x])));
            for x in 0..6 {
                for (y, value) in spread(rows.map(|row| row[x])).into_iter().enumerate() {
                    spread_out[((y * 6 + x) * inputs + input) * outputs + output] = value;
                }
            }
        }
        let data = TensorData::new(spread_out, [POINTS, inputs, outputs]);
        Self {
            kernels: Tensor::from_data(data, &Device::flex()),
            biases,
        }
    }

    /// From `[boards, 64, inputs]` to `[boards, 64, outputs]`, no value below `floor`.
    pub fn apply(&self, boards: &[f32], floor: f32) -> Vec<f32> {
        let [_, inputs, _] = self.kernels.dims();
        let tiles = boards.len() / (64 * inputs) * TILES.len();
        let data = TensorData::new(into_points(boards, inputs / LANES), [POINTS, tiles, inputs]);
        let products = Tensor::<3>::from_data(data, &Device::flex()).matmul(self.kernels.clone());
        from_points(&values(products), &self.biases, floor)
    }
}

/// Sixteen channels of one square, which compile to vector registers.
#[derive(Clone, Copy)]
struct Lanes([f32; LANES]);

impl Lanes {
    const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    fn with(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Lanes {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, f32::add)
    }
}

impl Sub for Lanes {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, f32::sub)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.with(Self([factor; LANES]), f32::mul)
    }
}

#[inline(always)]
fn widen([a, b, c, d, e, f]: [Lanes; 6]) -> [Lanes; 6] {
    let (p, q, r, s) = (e - c * 4.0, d - b * 4.0, e - c, (d - b) * 2.0);
    [
        (a - c) * 4.0 + r,
        p + q,
        p - q,
        r + s,
        r - s,
        f - d - s * 2.0,
    ]
}

#[inline(always)]
fn narrow([a, b, c, d, e, f]: [Lanes; 6]) -> [Lanes; 4] {
    let (p, q, r, s) = (b + c, b - c, d + e, d - e);
    [a + p + r, q + s * 2.0, p + r * 4.0, q + s * 8.0 + f]
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn into_points(boards: &[f32], groups: usize) -> Vec<f32> {
    let squares = boards.as_chunks::<LANES>().0;
    let per_point = squares.len() / 64 * TILES.len();
    let mut points = vec![[0.0; LANES]; POINTS * per_point];
    let mut padded = [[Lanes::ZERO; 10]; 10];
    for (number, board) in squares.chunks(64 * groups).enumerate() {
        for group in 0..groups {
            for square in 0..64 {
                padded[square / 8 + 1][square % 8 + 1] = Lanes(board[square * groups + group]);
            }
            for (tile, &(top, left)) in TILES.iter().enumerate() {
                let mut columns = [[Lanes::ZERO; 6]; 6];
                for (y, row) in padded[top..top + 6].iter().enumerate() {
                    let row = widen([
                        row[left],
                        row[left + 1],
                        row[left + 2],
                        row[left + 3],
                        row[left + 4],
                        row[left + 5],
                    ]);
                    columns
                        .iter_mut()
                        .zip(&row)
                        .for_each(|(column, &value)| column[y] = value);
                }
                let place = (number * TILES.len() + tile) * groups + group;
                for (x, &column) in columns.iter().enumerate() {
                    for (y, value) in widen(column).iter().enumerate() {
                        points[(y * 6 + x) * per_point + place] = value.0;
                    }
                }
            }
        }
    }
    points.into_flattened()
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn from_points(points: &[f32], biases: &[f32], floor: f32) -> Vec<f32> {
    let (points, biases) = (points.as_chunks::<LANES>().0, biases.as_chunks::<LANES>().0);
    let (groups, per_point) = (biases.len(), points.len() / POINTS);
    let mut squares = vec![[0.0; LANES]; per_point / TILES.len() * 64];
    for place in 0..per_point {
        let (tile, group) = (place / groups, place % groups);
        let (board, (top, left)) = (tile / TILES.len(), TILES[tile % TILES.len()]);
        let mut columns = [[Lanes::ZERO; 6]; 4];
        for y in 0..6 {
            let at = |x: usize| Lanes(points[(y * 6 + x) * per_point + place]);
            let row = narrow([at(0), at(1), at(2), at(3), at(4), at(5)]);
            columns
                .iter_mut()
                .zip(&row)
                .for_each(|(column, &value)| column[y] = value);
        }
        for (x, &column) in columns.iter().enumerate() {
            for (y, &value) in narrow(column).iter().enumerate() {
                let square = board * 64 + (top + y) * 8 + left + x;
                let value = value + Lanes(biases[group]);
                squares[square * groups + group] = value.with(Lanes([floor; LANES]), f32::max).0;
            }
        }
    }
    squares.into_flattened()
}
