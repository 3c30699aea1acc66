//! For each level, a 5-gram model of moves as words of SAN.

use copychess_chess::Game;
use shakmaty::{Chess, Move, Position, san::SanPlus};

use super::LEVELS;

/// The words in the longest n-gram.
pub const ORDER: usize = 5;
/// More than there are words of SAN, for spreading what is left over the unseen ones.
pub const VOCABULARY: f32 = 32_768.0;
/// Fills the context before the first move.
pub const START: Word = 0;
/// Stored probabilities are negative logarithms in these steps.
pub const STEPS_PER_NAT: f32 = 16.0;

/// The hash of a move in SAN.
pub type Word = u32;

/// A little-endian 32-bit key, then a byte for the n-gram's own share of probability, and one for
/// the share that it leaves to the next lower order when it is the context.
pub type Entry = [u8; 6];

fn hash(values: impl Iterator<Item = u32>) -> u32 {
    let mixed = values.fold(1_u64, |hash, value| {
        (hash.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    (mixed >> 32) as u32
}

fn word(position: &Chess, mv: Move) -> Word {
    hash(
        SanPlus::from_move(position.clone(), mv)
            .to_string()
            .bytes()
            .map(u32::from),
    )
}

/// The game's moves, after enough [`START`]s that each has a full context.
pub fn words(game: &Game) -> Vec<Word> {
    [START; ORDER - 1]
        .into_iter()
        .chain(
            game.positions()
                .map(|(position, ply)| word(&position, ply.mv)),
        )
        .collect()
}

/// What an n-gram's entry is found by.
pub fn gram_key(gram: &[Word]) -> u32 {
    hash(gram.iter().copied())
}

fn key(&[key @ .., _, _]: &Entry) -> u32 {
    u32::from_le_bytes(key)
}

/// One level's model: entries sorted by key, searched where they lie.
#[derive(Clone, Copy)]
pub struct Ngrams<'a>(pub &'a [Entry]);

impl<'a> Ngrams<'a> {
    /// The embedded models, which `make refit` writes.
    pub fn embedded() -> [Self; LEVELS] {
        Self::unpack(include_bytes!("ngrams.bin"))
    }

    /// Each level is an entry whose key is the count of entries, then those.
    pub fn unpack(bytes: &'a [u8]) -> [Self; LEVELS] {
        let (mut rest, _) = bytes.as_chunks();
        std::array::from_fn(|_| {
            let entries;
            (entries, rest) = rest[1..].split_at(key(&rest[0]) as usize);
            Self(entries)
        })
    }

    fn find(self, gram: &[Word]) -> Option<(f32, f32)> {
        let at = self.0.binary_search_by_key(&gram_key(gram), key).ok()?;
        let [.., own, backoff] = self.0[at];
        let probability = |steps: u8| (-f32::from(steps) / STEPS_PER_NAT).exp();
        Some((probability(own), probability(backoff)))
    }

    /// The probability of the last word of `gram` after the others.
    pub fn probability(self, gram: &[Word]) -> f32 {
        let mut probability = 1.0 / VOCABULARY;
        for start in (0..gram.len()).rev() {
            let Some((_, backoff)) = self.find(&gram[start..gram.len() - 1]) else {
                break;
            };
            probability =
                self.find(&gram[start..]).map_or(0.0, |(own, _)| own) + backoff * probability;
        }
        probability
    }

    /// The surprisal of each move of `words`, in nats.
    pub fn surprisals(self, words: &[Word]) -> impl Iterator<Item = f32> {
        words
            .windows(ORDER)
            .map(move |gram| -self.probability(gram).ln())
    }

    /// The legal moves of `position`, which follows `words`, likeliest first. The odds sum to 1.
    pub fn predict(self, words: &[Word], position: &Chess) -> Vec<(Move, f32)> {
        let context = &words[words.len() + 1 - ORDER..];
        let weigh = |mv| {
            (
                mv,
                self.probability(&[context, &[word(position, mv)]].concat()),
            )
        };
        let mut odds: Vec<_> = position.legal_moves().into_iter().map(weigh).collect();
        let total: f32 = odds.iter().map(|(_, probability)| probability).sum();
        odds.iter_mut()
            .for_each(|(_, probability)| *probability /= total);
        odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        odds
    }
}
