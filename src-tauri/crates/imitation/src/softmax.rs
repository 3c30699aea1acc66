//! Arithmetic on distributions that are held as logarithms.

fn highest(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(f32::NEG_INFINITY, f32::max)
}

pub fn log_sum_exp(scores: &[f32]) -> f32 {
    let highest = highest(scores);
    highest
        + scores
            .iter()
            .map(|score| (score - highest).exp())
            .sum::<f32>()
            .ln()
}

/// Turns scores into the logarithms of probabilities.
pub fn log_softmax(mut scores: Vec<f32>) -> Vec<f32> {
    // In two steps, as a total beside large scores would be rounded.
    let highest = highest(&scores);
    scores.iter_mut().for_each(|score| *score -= highest);
    let total = log_sum_exp(&scores);
    scores.iter_mut().for_each(|score| *score -= total);
    scores
}

/// Whether `place` has strictly the highest score; a tie is not a hit.
pub fn is_first(scores: &[f32], place: usize) -> bool {
    scores
        .iter()
        .filter(|&&score| score >= scores[place])
        .count()
        == 1
}
