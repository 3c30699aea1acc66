//! The policy of one kind of player.

use std::{ops::RangeInclusive, sync::Arc};

use copychess_chess::{Game, PositionKey};
use shakmaty::{Chess, Color, Move, Position};

use crate::{
    Base, PlayerModel, Prior,
    blend::Blend,
    features::Patterns,
    moment::{DEFAULT_RATING, Moment, Setting},
    network::{Encoded, Network},
    personal::{book::Book, habits::Habits, persona::Persona},
    softmax::log_softmax,
};

pub const GENERIC_RATINGS: RangeInclusive<u16> = 600..=2600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveProbability {
    pub mv: Move,
    pub probability: f32,
}

/// How well the moves of some games were predicted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub positions: usize,
    /// Positions in which the move played was strictly the likeliest.
    pub hits: usize,
    /// The summed negative logarithms of the played moves' probabilities.
    pub loss: f64,
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |a, b| Self {
            positions: a.positions + b.positions,
            hits: a.hits + b.hits,
            loss: a.loss + b.loss,
        })
    }
}

/// Predicts moves. It reads the clocks and time control from the game.
pub struct Imitator {
    network: Arc<Network>,
    /// None to take each side for the player that the game's tags describe.
    persona: Option<Persona>,
    priors: Vec<Prior>,
    habits: Option<Habits>,
    book: Book,
}

impl Imitator {
    /// Whoever the tags of each game describe.
    pub fn by_tags(base: &Base) -> Self {
        Self {
            network: base.network.clone(),
            persona: None,
            priors: Vec::new(),
            habits: None,
            book: Book::default(),
        }
    }

    /// A typical player of a rating on the common scale.
    pub fn generic(rating: u16) -> Self {
        Self::as_persona(Persona::generic(rating))
    }

    pub(crate) fn as_persona(persona: Persona) -> Self {
        Self {
            persona: Some(persona),
            ..Self::by_tags(Base::embedded())
        }
    }

    /// A model plays without the prior that it was tuned with, only a little less like its player.
    pub fn of(model: &PlayerModel, prior: Option<Prior>) -> Self {
        Self {
            network: model
                .network()
                .map_or_else(|| Base::embedded().network.clone(), Arc::new),
            persona: Some(model.persona()),
            priors: prior.into_iter().collect(),
            habits: model.habits(),
            book: Book::of(model.games()),
        }
    }

    /// Blends in, for each move, the one of `priors` that is nearest the mover's rating.
    pub fn with_priors(self, priors: Vec<Prior>) -> Self {
        Self { priors, ..self }
    }

    /// Every legal move after `so_far`, likeliest first.
    pub fn policy(&self, so_far: &Game) -> Vec<MoveProbability> {
        let mut answers = self.answer(so_far, |ply, _| ply == so_far.plies.len());
        answers.pop().map(|(_, policy)| policy).unwrap_or_default()
    }

    /// The moves that the player has made in `position`, each with the number of their games that
    /// have it. An old game counts for less than one.
    pub fn repertoire(&self, position: &Chess) -> Vec<(Move, f32)> {
        self.book.played(PositionKey::of(position))
    }

    /// The policy before each ply of one side, or of both, from what was known then.
    pub fn policy_by_ply(
        &self,
        game: &Game,
        side: Option<Color>,
    ) -> Vec<(usize, Vec<MoveProbability>)> {
        self.policy_from(game, side, 0)
    }

    pub fn score(&self, game: &Game, side: Option<Color>, from_ply: usize) -> Score {
        let score = |(ply, policy): (usize, Vec<MoveProbability>)| {
            let played = policy
                .iter()
                .find(|entry| entry.mv == game.plies[ply].mv)
                .map_or(0.0, |entry| entry.probability);
            let as_likely = policy
                .iter()
                .filter(|entry| entry.probability >= played)
                .count();
            Score {
                positions: 1,
                hits: usize::from(as_likely == 1),
                loss: -f64::from(played.max(1e-9).ln()),
            }
        };
        self.policy_from(game, side, from_ply.max(game.given_plies()))
            .into_iter()
            .map(score)
            .sum()
    }

    fn policy_from(
        &self,
        game: &Game,
        side: Option<Color>,
        from_ply: usize,
    ) -> Vec<(usize, Vec<MoveProbability>)> {
        let plies = from_ply..game.plies.len();
        self.answer(game, |ply, mover| {
            plies.contains(&ply) && side.is_none_or(|side| side == mover)
        })
    }

    fn answer(
        &self,
        game: &Game,
        wanted: impl Fn(usize, Color) -> bool,
    ) -> Vec<(usize, Vec<MoveProbability>)> {
        let moments: Box<dyn Iterator<Item = Moment>> = match self.persona {
            Some(persona) => Box::new(persona.moments(game)),
            None => Box::new(Moment::all(game, Setting::of(game, DEFAULT_RATING))),
        };
        let asked = moments
            .enumerate()
            .filter(|(ply, moment)| wanted(*ply, moment.mover()));
        let (white, black): (Vec<_>, Vec<_>) = asked
            .filter(|(_, moment)| !moment.position.legal_moves().is_empty())
            .partition(|(_, moment)| moment.mover().is_white());

        let mut answers = Vec::new();
        for moments in [white, black] {
            let Some(rating) = moments
                .first()
                .map(|(_, moment)| moment.setting.ratings[moment.mover()])
            else {
                continue;
            };
            let wanted = crate::PriorId::nearest(rating).rating();
            let prior = self
                .priors
                .iter()
                .min_by_key(|prior| prior.id().rating().abs_diff(wanted));
            let blend = Blend::new(rating, prior.is_some());
            let policies = consult(&self.network, prior, game, moments);
            answers.extend(
                policies
                    .into_iter()
                    .map(|policies| (policies.ply, self.settle(policies, blend))),
            );
        }
        answers.sort_by_key(|&(ply, _)| ply);
        answers
    }

    fn settle(&self, policies: Policies, blend: Blend) -> Vec<MoveProbability> {
        let moves = &policies.encoded.shortlist.moves;
        let mut offsets = blend.offsets(policies.prior.as_deref(), moves.len());
        if let Some(habits) = &self.habits {
            habits.add_to(&mut offsets, &policies.patterns);
        }
        let mut log_probs = log_softmax(blend.scores(&policies.own, &offsets));
        self.book.adjust(
            PositionKey::of(&policies.moment.position),
            moves,
            &mut log_probs,
        );
        let mut policy: Vec<_> = moves
            .iter()
            .zip(log_probs)
            .map(|(&mv, log_prob)| MoveProbability {
                mv,
                probability: log_prob.exp(),
            })
            .collect();
        policy.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        policy
    }
}

/// The log-probabilities that the two networks give the moves of one moment's shortlist.
pub(crate) struct Policies {
    pub ply: usize,
    pub moment: Moment,
    pub encoded: Encoded,
    pub patterns: Vec<Patterns>,
    pub own: Vec<f32>,
    pub prior: Option<Vec<f32>>,
}

/// `moments` are of `game`, each with its ply.
pub(crate) fn consult(
    network: &Network,
    prior: Option<&Prior>,
    game: &Game,
    moments: Vec<(usize, Moment)>,
) -> Vec<Policies> {
    let (encoded, patterns): (Vec<_>, Vec<_>) = moments
        .iter()
        .map(|(_, moment)| network.encode(moment))
        .unzip();
    let own = network.log_probs(&encoded.iter().collect::<Vec<_>>());
    let priors = prior.map(|prior| {
        let plies = moments
            .iter()
            .zip(&encoded)
            .map(|((ply, _), encoded)| (*ply, &encoded.shortlist.moves[..]));
        prior.log_probs(game, &plies.collect::<Vec<_>>())
    });
    let mut priors = priors.into_iter().flatten();
    let parts = moments.into_iter().zip(encoded).zip(patterns).zip(own);
    parts
        .map(|((((ply, moment), encoded), patterns), own)| Policies {
            ply,
            moment,
            encoded,
            patterns,
            own,
            prior: priors.next(),
        })
        .collect()
}
