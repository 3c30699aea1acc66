//! The embedding table.
//!
//! A position sums over a thousand of its rows. burn has no operation that sums rows
//! without first copying each, so the sums and their sparse updates are done
//! here, and burn supplies their gradients.

use multiversion::multiversion;

use crate::features::ROWS;

pub const WIDTH: usize = 64;

pub type Row = [f32; WIDTH];

/// Appends the sum of each bag's rows to `out`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn append_sum(table: &[Row], bag: &[u16], out: &mut Vec<f32>) {
    let mut sum = [0.0; WIDTH];
    for &row in bag {
        add(&mut sum, &table[usize::from(row)]);
    }
    out.extend_from_slice(&sum);
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut()
        .zip(row)
        .for_each(|(sum, value)| *sum += value);
}

#[derive(Clone, Copy)]
struct RowState {
    gradient: Row,
    /// A running mean of the gradient's square, and how much of it has filled.
    power: f32,
    filled: f32,
    touched: bool,
}

/// RMSprop with one step size for each row, applied only to the rows in use.
pub struct TableLearner {
    rows: Vec<RowState>,
}

#[derive(Clone, Copy)]
pub struct TableStep {
    pub rate: f32,
    pub decay: f32,
    /// Gradients well below this size, as a rare row's are, take shorter steps.
    pub floor: f32,
}

impl TableLearner {
    pub fn new() -> Self {
        let fresh = RowState {
            gradient: [0.0; WIDTH],
            power: 0.0,
            filled: 0.0,
            touched: false,
        };
        Self {
            rows: vec![fresh; ROWS],
        }
    }

    /// `bags` pairs each bag with the gradient of its sum.
    pub fn step(&mut self, table: &mut [Row], bags: &[(&[u16], &Row)], step: TableStep) {
        step_rows(table, &mut self.rows, bags, step);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn step_rows(table: &mut [Row], states: &mut [RowState], bags: &[(&[u16], &Row)], step: TableStep) {
    const MEMORY: f32 = 0.98;
    for &(bag, &gradient) in bags {
        for &row in bag {
            let state = &mut states[usize::from(row)];
            add(&mut state.gradient, &gradient);
            state.touched = true;
        }
    }
    for (row, state) in table
        .iter_mut()
        .zip(states)
        .filter(|(_, state)| state.touched)
    {
        let mut squares = [0.0; 16];
        for part in state.gradient.as_chunks::<16>().0 {
            squares
                .iter_mut()
                .zip(part)
                .for_each(|(square, value)| *square += value * value);
        }
        state.power += (1.0 - MEMORY) * (squares.iter().sum::<f32>() / WIDTH as f32 - state.power);
        state.filled += (1.0 - MEMORY) * (1.0 - state.filled);
        let scale = step.rate / ((state.power / state.filled).sqrt() + step.floor);
        let kept = 1.0 - step.rate * step.decay;
        row.iter_mut()
            .zip(&state.gradient)
            .for_each(|(weight, gradient)| *weight = *weight * kept - scale * gradient);
        state.gradient = [0.0; WIDTH];
        state.touched = false;
    }
}
