//! Counts a level's games into a model, with interpolated modified Kneser-Ney smoothing.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

use anyhow::Result;
use copychess_coach::level::{Entry, ORDER, START, STEPS_PER_NAT, Word, gram_key, words};

use crate::levels::{SCALE_GAMES, games_by_level};

/// Every level gets the same number of games, or the largest model would seem to fit best.
const GAMES: usize = 10_000;
/// N-grams seen fewer times are pruned, and their share goes to the lower order. From 5,
/// the next move is foreseen over a point less often than from 3, in games left out of the fit.
const KEPT_FROM: u32 = 4;

#[derive(Clone, Copy, Default)]
struct Counts {
    seen: u32,
    /// What smoothing counts: the words that it has followed, or the times seen
    /// where nothing else could come before it.
    adjusted: u32,
}

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let models = games_by_level(files)?.map(|games| {
        let games = games.iter().skip(SCALE_GAMES).take(GAMES);
        train(&games.map(words).collect::<Vec<_>>())
    });
    Ok(models.concat())
}

fn entry(key: u32, own: f32, backoff: f32) -> Entry {
    let steps = |probability: f32| (-probability.ln() * STEPS_PER_NAT).round() as u8;
    let [a, b, c, d] = key.to_le_bytes();
    [a, b, c, d, steps(own), steps(backoff)]
}

/// What is taken from counts of one, two, and three or more.
fn discounts(grams: &HashMap<&[Word], Counts>) -> [f32; 3] {
    let [n1, n2, n3, n4] = [1, 2, 3, 4].map(|count| {
        grams
            .values()
            .filter(|gram| gram.adjusted == count)
            .count()
            .max(1) as f32
    });
    let y = n1 / (n1 + 2.0 * n2);
    [(1.0, n2 / n1), (2.0, n3 / n2), (3.0, n4 / n3)].map(|(count, ratio): (f32, f32)| {
        (count - (count + 1.0) * y * ratio).clamp(0.1, count - 0.05)
    })
}

/// One level's part of the packed models. Each game is from [`words`].
fn train(games: &[Vec<Word>]) -> Vec<u8> {
    let mut shares: BTreeMap<&[Word], (f32, f32)> = BTreeMap::new();
    let mut longer: HashMap<&[Word], Counts> = HashMap::new();
    for order in (1..=ORDER).rev() {
        let mut grams: HashMap<&[Word], Counts> = HashMap::new();
        for gram in games
            .iter()
            .flat_map(|words| words[ORDER - order..].windows(order))
        {
            let counts = grams.entry(gram).or_default();
            counts.seen += 1;
            counts.adjusted += u32::from(order == ORDER || gram[0] == START);
        }
        for gram in longer.keys().filter(|gram| gram[1] != START) {
            grams.entry(&gram[1..]).or_default().adjusted += 1;
        }
        let mut totals: HashMap<&[Word], u32> = HashMap::new();
        for (gram, counts) in &grams {
            *totals.entry(&gram[..order - 1]).or_default() += counts.adjusted;
        }
        let discounts = discounts(&grams);
        let mut kept: Vec<_> = grams
            .iter()
            .filter(|(_, counts)| counts.seen >= KEPT_FROM)
            .collect();
        // In a fixed order, so that rounding gives the same bytes every time.
        kept.sort_unstable_by_key(|&(gram, _)| gram);
        for (&gram, counts) in kept {
            let context = &gram[..order - 1];
            let own = (counts.adjusted as f32 - discounts[counts.adjusted.min(3) as usize - 1])
                / totals[context] as f32;
            shares.entry(gram).or_insert((0.0, 1.0)).0 = own;
            shares.entry(context).or_insert((0.0, 1.0)).1 -= own;
        }
        longer = grams;
    }
    let mut entries: Vec<_> = (shares.into_iter())
        .map(|(gram, shares)| (gram_key(gram), shares))
        .collect();
    entries.sort_by_key(|&(key, _)| key);
    entries.dedup_by_key(|&mut (key, _)| key);
    [entry(entries.len() as u32, 1.0, 1.0)]
        .into_iter()
        .chain(
            entries
                .into_iter()
                .map(|(key, (own, backoff))| entry(key, own, backoff)),
        )
        .flatten()
        .collect()
}

#[cfg(test)]
mod tests {
    use copychess_coach::level::{Ngrams, VOCABULARY};

    use super::*;

    fn model(games: &[(usize, &[Word])]) -> Vec<u8> {
        let padded = games
            .iter()
            .flat_map(|&(count, words)| vec![[&[START; ORDER - 1], words].concat(); count]);
        train(&padded.collect::<Vec<_>>())
    }

    #[test]
    fn probabilities_sum_to_one_in_any_context() {
        let bytes = model(&[
            (9, &[1, 2, 3, 4, 5, 6]),
            (4, &[1, 2, 7, 4, 5]),
            (4, &[8, 2, 3]),
            (1, &[1, 9]),
        ]);
        let ngrams = Ngrams(&bytes.as_chunks().0[1..]);
        for context in [
            [0, 0, 0, 0],
            [0, 0, 1, 2],
            [2, 3, 4, 5],
            [9, 9, 9, 2],
            [9, 9, 9, 9],
        ] {
            let total: f32 = (1..=VOCABULARY as Word)
                .map(|word| ngrams.probability(&[&context[..], &[word]].concat()))
                .sum();
            // Each stored share is rounded by up to half a step.
            assert!(
                (total - 1.0).abs() < 0.5 / STEPS_PER_NAT,
                "{context:?}: {total}"
            );
        }
    }

    #[test]
    fn a_word_after_many_others_beats_a_commoner_one_that_follows_only_one() {
        let bytes = model(&[
            (30, &[1, 2]),
            (2, &[3, 9]),
            (2, &[4, 9]),
            (2, &[5, 9]),
            (2, &[6, 9]),
            (2, &[7, 9]),
        ]);
        let after_novelty =
            |word| Ngrams(&bytes.as_chunks().0[1..]).probability(&[0, 0, 0, 77, word]);
        assert!(after_novelty(9) > after_novelty(2));
    }
}
