//! Ridge regression toward given weights.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::Array2;

use super::features::{FEATURES, Features};

/// The weights that best give each sample's value, when straying from `centre`
/// by one costs as much as `penalty` errors of one.
pub fn fit(
    samples: impl Iterator<Item = (Features, f32)>,
    centre: &[f32],
    penalty: f64,
) -> Vec<f32> {
    // The normal equations.
    let mut gram = Array2::<f64>::eye(FEATURES) * penalty;
    let mut moments =
        Array2::from_shape_fn((FEATURES, 1), |(at, _)| penalty * f64::from(centre[at]));
    for (features, value) in samples {
        let rows = gram
            .as_slice_mut()
            .expect("a new array is contiguous")
            .chunks_mut(FEATURES);
        for ((row, moment), &feature) in rows.zip(&mut moments).zip(&features) {
            for (sum, &other) in row.iter_mut().zip(&features) {
                *sum += f64::from(feature * other);
            }
            *moment += f64::from(feature * value);
        }
    }
    // The penalty makes them positive definite, unless a sample is not a number.
    gram.solvec_into(moments).map_or_else(
        |_| centre.to_vec(),
        |weights| weights.iter().map(|&weight| weight as f32).collect(),
    )
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn many_samples_give_their_weights_and_none_give_the_centre() {
        let mut rng = StdRng::seed_from_u64(1);
        let samples = std::iter::repeat_with(|| {
            let features: Features = std::array::from_fn(|_| rng.random_range(-1.0..1.0));
            (features, 2.0 * features[3] - features[77])
        });
        let weights = fit(samples.take(2000), &[0.0; FEATURES], 0.01);
        assert!((weights[3] - 2.0).abs() < 0.01 && (weights[77] + 1.0).abs() < 0.01);
        assert!(weights[4].abs() < 0.01);
        assert_eq!(
            fit(std::iter::empty(), &[0.5; FEATURES], 8.0),
            [0.5; FEATURES]
        );
    }
}
