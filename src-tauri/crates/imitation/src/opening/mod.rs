//! Weighing, in an opening, what the crowd plays, what the player has played, and the network.
//!
//! A first estimate adds the counts to the network's odds, as if those were a game or two. A small
//! network, fitted on thousands of players, then corrects each move's score. It sees the counts
//! under several weights and rates of fading, so that none of those has to be right.

mod crowd;
pub mod own;
mod system;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use copychess_book::{Count, CrowdBook, DEPTH};
use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use shakmaty::{Chess, Move, Position};

use self::{own::OwnBook, system::Systems};
use crate::{
    calculation::{Inputs, Reranker, SearchBudget, Temperature, log_probs_at},
    embedded,
    position_context::{PositionContext, Venue},
    sealed,
    softmax::log_softmax,
};

/// In the first estimate, what is known before a book counts as so many of its games.
const PRIOR_GAMES: f32 = 1.5;
/// After so many tournament games, a search has nothing to add to the counts.
const WELL_KNOWN: u32 = 50;

/// Set by hand: what a move must lose, in pawns, to be a blunder, and how much lower a group must be
/// rated for its blunders to be no example.
const BLUNDER: f32 = 1.5;
const FAR_WEAKER: u16 = 400;

static WEIGHING: LazyLock<Reranker> =
    LazyLock::new(|| sealed::decode(embedded::WEIGHING).expect("the embedded weighing loads"));

/// A decision in the opening.
#[derive(Clone)]
pub struct Situation {
    position: Chess,
    ply: u16,
    rating: u16,
    is_over_the_board: bool,
}

impl Situation {
    /// None past the depth of the books.
    pub(crate) fn of(context: &PositionContext) -> Option<Self> {
        (usize::from(context.ply) < DEPTH).then(|| Self {
            position: context.position.clone(),
            ply: context.ply,
            rating: context.setting.ratings[context.mover()],
            is_over_the_board: context.setting.venue == Venue::Board,
        })
    }

    /// Whether `count` is of a blunder by far weaker players. Where only beginners have been, the
    /// book has nothing else, and a master would leave a queen untaken as often as they do.
    fn knows_better(&self, count: &Count, moves: &[Move], losses: &[f32]) -> bool {
        let is_blunder = |(&mv, &loss): (&Move, &f32)| mv == count.mv && loss >= BLUNDER;
        count.group.rating() + FAR_WEAKER < self.rating && moves.iter().zip(losses).any(is_blunder)
    }
}

/// Weighted games, for each move of a position.
struct Shares {
    games: Vec<f32>,
    total: f32,
}

impl Shares {
    fn of(moves: &[Move], weighted: impl Iterator<Item = (Move, f32)>) -> Self {
        let mut games = vec![0.0; moves.len()];
        for (mv, weight) in weighted {
            if let Some(place) = moves.iter().position(|&legal| legal == mv) {
                games[place] += weight;
            }
        }
        Self {
            total: games.iter().sum(),
            games,
        }
    }

    /// A move's probability once these games are known.
    fn updated(&self, place: usize, probability: f32) -> f32 {
        (self.games[place] + PRIOR_GAMES * probability) / (self.total + PRIOR_GAMES)
    }

    fn amount(&self) -> f32 {
        self.total.ln_1p() / 3.0
    }
}

/// What the books hold for one decision.
pub struct Evidence {
    crowd: crowd::Evidence,
    own: own::Evidence,
    system: system::Evidence,
    scene: [f32; 4],
}

fn scaled(probability: f32) -> f32 {
    (probability + 1e-5).ln() / 3.0 + 1.0
}

impl Evidence {
    /// Log-probabilities, from the network's.
    pub fn first_estimate(&self, log_probs: &[f32]) -> Vec<f32> {
        let estimate = |(place, log_prob): (usize, &f32)| {
            let with_crowd = self.crowd.peers.updated(place, log_prob.exp());
            let with_own = self.own.lately.updated(place, with_crowd);
            with_own.max(f32::MIN_POSITIVE).ln()
        };
        log_probs.iter().enumerate().map(estimate).collect()
    }

    /// For each move, from the network's log-probabilities after so many `stages` of calculation.
    pub fn inputs(&self, log_probs: &[f32], stages: usize) -> Vec<Inputs> {
        let of_move = |(place, log_prob): (usize, &f32)| {
            let probability = log_prob.exp();
            let with_crowd = self.crowd.peers.updated(place, probability);
            let mut numbers = (self.scene.into_iter())
                .chain([stages as f32 / 4.0, scaled(probability), probability * 2.0])
                .chain(self.crowd.inputs(place, probability))
                .chain(self.own.inputs(place, with_crowd))
                .chain(self.system.inputs(place));
            let inputs = std::array::from_fn(|_| numbers.next().expect("too few inputs"));
            assert!(numbers.next().is_none(), "too many inputs");
            inputs
        };
        log_probs.iter().enumerate().map(of_move).collect()
    }
}

/// The crowd's book, and one player's games if it is a player's.
pub struct Books<'a> {
    crowd: CrowdBook<'a>,
    pub(crate) own: OwnBook,
    systems: Systems,
}

impl Books<'static> {
    /// `games` are oldest first.
    pub fn of(games: &[PlayerGame]) -> Self {
        Self::with_crowd(CrowdBook::embedded(), games)
    }
}

impl<'a> Books<'a> {
    pub fn with_crowd(crowd: CrowdBook<'a>, games: &[PlayerGame]) -> Self {
        let own = OwnBook::of(games);
        Self {
            crowd,
            systems: Systems::of(games, &own),
            own,
        }
    }

    /// No more than `most`, and nothing where people play from memory.
    pub(crate) fn budget(&self, context: &PositionContext, most: SearchBudget) -> SearchBudget {
        let games = || {
            let counts = self.crowd.tournament_counts(&context.position);
            counts.iter().map(|count| count.games).sum::<u32>()
        };
        match usize::from(context.ply) < DEPTH && games() >= WELL_KNOWN {
            true => SearchBudget::NONE,
            false => most,
        }
    }

    /// The final log-probabilities of `moves`, from their `scores` after so many `stages` of
    /// calculation. Only the network's share is sharpened, so a repertoire keeps its proportions.
    pub(crate) fn weigh(
        &self,
        situation: Option<&Situation>,
        moves: &[Move],
        scores: Vec<f32>,
        stages: usize,
        temperature: Option<&Temperature>,
    ) -> Vec<f32> {
        let sharpened = log_probs_at(temperature, &scores);
        let losses = temperature.map_or(&[][..], |it| &it.losses);
        let evidence = situation.and_then(|situation| {
            let mut counts = self.crowd.counts(&situation.position);
            counts.retain(|count| !situation.knows_better(count, moves, losses));
            self.evidence_with(&counts, situation, moves)
        });
        let Some(evidence) = evidence else {
            return sharpened;
        };
        let inputs = evidence.inputs(&log_softmax(scores), stages);
        let estimate = evidence.first_estimate(&sharpened).into_iter();
        let corrected = |(score, inputs)| score + WEIGHING.forward(inputs).1;
        log_softmax(estimate.zip(&inputs).map(corrected).collect())
    }

    /// None if no book says anything, and the network's odds stand.
    pub(crate) fn evidence(&self, situation: &Situation, moves: &[Move]) -> Option<Evidence> {
        self.evidence_with(&self.crowd.counts(&situation.position), situation, moves)
    }

    fn evidence_with(
        &self,
        counts: &[Count],
        situation: &Situation,
        moves: &[Move],
    ) -> Option<Evidence> {
        let Situation { position, ply, .. } = situation;
        let own = self.own.evidence(PositionKey::of(position), moves);
        let system = self.systems.evidence(position, *ply, moves);
        if counts.is_empty() && own.lately.total == 0.0 && system.is_empty() {
            return None;
        }
        Some(Evidence {
            crowd: crowd::Evidence::of(counts, situation, moves),
            own,
            system,
            scene: [
                (-f32::from(*ply) / 10.0).exp() * 2.0,
                (f32::from(situation.rating.clamp(800, 3000)) - 2000.0) / 500.0,
                situation.is_over_the_board.into(),
                (self.systems.games(position.turn()) as f32).ln_1p() / 3.0,
            ],
        })
    }
}
