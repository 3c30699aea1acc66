//! Ridge regression toward given weights.

use super::features::{FEATURES, Features};

/// The weights that best give each sample's value, when straying from `centre`
/// by one costs as much as `penalty` errors of one.
pub fn fit(
    samples: impl Iterator<Item = (Features, f32)>,
    centre: &[f32],
    penalty: f64,
) -> Vec<f32> {
    // The normal equations, each with its right-hand side last.
    let mut equations = vec![[0.0f64; FEATURES + 1]; FEATURES];
    for (features, value) in samples {
        for (equation, &feature) in equations.iter_mut().zip(&features) {
            for (sum, &other) in equation.iter_mut().zip(&features) {
                *sum += f64::from(feature * other);
            }
            equation[FEATURES] += f64::from(feature * value);
        }
    }
    for (index, equation) in equations.iter_mut().enumerate() {
        equation[index] += penalty;
        equation[FEATURES] += penalty * f64::from(centre[index]);
    }
    // They are positive definite, so elimination needs no pivoting.
    for index in 0..FEATURES {
        let pivot = equations[index].map(|term| term / equations[index][index]);
        for equation in &mut equations {
            let share = equation[index];
            for (term, pivot) in equation.iter_mut().zip(pivot) {
                *term -= share * pivot;
            }
        }
        equations[index] = pivot;
    }
    equations
        .iter()
        .map(|solved| solved[FEATURES] as f32)
        .collect()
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
