//! 3x3 convolutions over 8x8 boards by Winograd's F(4x4, 3x3), which needs a
//! quarter of the multiplications. They become one batched product in burn.

use std::array::from_fn;

use burn::tensor::{Device, Tensor, TensorData};
use multiversion::multiversion;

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
        let products = products.into_data();
        from_points(
            products.as_slice().expect("the products are floats"),
            &self.biases,
            floor,
        )
    }
}

/// Channels that are transformed side by side, in one vector register.
type Lanes = [f32; LANES];

#[inline(always)]
fn widen([a, b, c, d, e, f]: [f32; 6]) -> [f32; 6] {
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
fn narrow([a, b, c, d, e, f]: [f32; 6]) -> [f32; 4] {
    let (p, q, r, s) = (b + c, b - c, d + e, d - e);
    [a + p + r, q + s * 2.0, p + r * 4.0, q + s * 8.0 + f]
}

/// Applies `transform` to a line of six. The lanes are the innermost loop, as
/// only then does the compiler vectorise along them.
#[inline(always)]
fn along<const N: usize>(
    line: [&Lanes; 6],
    transform: impl Fn([f32; 6]) -> [f32; N],
) -> [Lanes; N] {
    let mut out = [[0.0; LANES]; N];
    for lane in 0..LANES {
        let values = transform([
            line[0][lane],
            line[1][lane],
            line[2][lane],
            line[3][lane],
            line[4][lane],
            line[5][lane],
        ]);
        for index in 0..N {
            out[index][lane] = values[index];
        }
    }
    out
}

/// Transforms the rows of a 6x6 window and then its columns, giving `put` each result.
#[inline(always)]
fn both_ways<'a, const N: usize>(
    at: impl Fn(usize, usize) -> &'a Lanes,
    transform: impl Fn([f32; 6]) -> [f32; N] + Copy,
    mut put: impl FnMut(usize, usize, &Lanes),
) {
    let mut rows = [[[0.0; LANES]; N]; 6];
    for (y, row) in rows.iter_mut().enumerate() {
        *row = along(
            [at(y, 0), at(y, 1), at(y, 2), at(y, 3), at(y, 4), at(y, 5)],
            transform,
        );
    }
    let [a, b, c, d, e, f] = &rows;
    for x in 0..N {
        let column = along([&a[x], &b[x], &c[x], &d[x], &e[x], &f[x]], transform);
        column
            .iter()
            .enumerate()
            .for_each(|(y, value)| put(y, x, value));
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn into_points(boards: &[f32], groups: usize) -> Vec<f32> {
    let squares = boards.as_chunks::<LANES>().0;
    let per_point = squares.len() / 64 * TILES.len();
    let mut points = vec![[0.0; LANES]; POINTS * per_point];
    for place in 0..per_point {
        let (board, (top, left), group) = locate(place, groups);
        let at = |y: usize, x: usize| match ((top + y).wrapping_sub(1), (left + x).wrapping_sub(1))
        {
            (rank @ 0..8, file @ 0..8) => &squares[(board * 64 + rank * 8 + file) * groups + group],
            _ => &[0.0; LANES],
        };
        both_ways(at, widen, |y, x, value| {
            points[(y * 6 + x) * per_point + place] = *value
        });
    }
    points.into_flattened()
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn from_points(points: &[f32], biases: &[f32], floor: f32) -> Vec<f32> {
    let (points, biases) = (points.as_chunks::<LANES>().0, biases.as_chunks::<LANES>().0);
    let (groups, per_point) = (biases.len(), points.len() / POINTS);
    let mut squares = vec![[0.0; LANES]; per_point / TILES.len() * 64];
    for place in 0..per_point {
        let (board, (top, left), group) = locate(place, groups);
        both_ways(
            |y, x| &points[(y * 6 + x) * per_point + place],
            narrow,
            |y, x, value| {
                let square = &mut squares[(board * 64 + (top + y) * 8 + left + x) * groups + group];
                for lane in 0..LANES {
                    square[lane] = (value[lane] + biases[group][lane]).max(floor);
                }
            },
        );
    }
    squares.into_flattened()
}

/// The board, tile and group of channels at one place among a point's values.
#[inline(always)]
fn locate(place: usize, groups: usize) -> (usize, (usize, usize), usize) {
    let tile = place / groups;
    (
        tile / TILES.len(),
        TILES[tile % TILES.len()],
        place % groups,
    )
}
