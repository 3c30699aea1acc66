//! One opponent, of any kind.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use copychess_chess::Game;
use copychess_engine::{Limit, Query};
use copychess_games::PlayerGame;
use copychess_imitation::{Imitator, MoveProbability};
use rand::{Rng, seq::IndexedRandom};
use shakmaty::{Color, Move};

use crate::{
    Gesture, Personality, engine::EnginePlayer, manners::ResignDrawModel, technique, timing::Timing,
};

/// No search takes more than this share of the clock.
const SEARCHES_LEFT: u32 = 40;
/// Long enough to see one's own move land first.
const ENGINE_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// Also given with a resignation, for hosts in which nobody may resign.
    pub mv: Move,
    /// How long to seem to think, the search included.
    pub pause: Duration,
    pub gesture: Option<Gesture>,
}

/// What a host asks of one choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Constraints<'a> {
    /// Any search is cut short after this long.
    pub time: Option<Duration>,
    /// The moves to choose among; all of them if it names no legal one.
    pub only: &'a [Move],
    /// Setting this asks for the move at once.
    pub stop: Option<&'a AtomicBool>,
}

pub(crate) enum MoveSelector {
    Human,
    Personality(Personality),
    Engine(Box<EnginePlayer>),
}

/// It keeps nothing between moves, so one can play many games at once, and a
/// seeded generator repeats them.
pub struct Player {
    name: String,
    rating: u16,
    imitator: Arc<Imitator>,
    selector: MoveSelector,
    timing: Timing,
    manners: ResignDrawModel,
}

impl Player {
    /// A typical player of a rating on the common scale.
    pub fn typical(rating: u16) -> Self {
        Self::typical_with(rating, Imitator::generic(rating))
    }

    /// The same, with an imitator of that rating that has its priors.
    pub fn typical_with(rating: u16, imitator: Imitator) -> Self {
        Self::new(&format!("Typical {rating}"), rating, imitator, &[])
    }

    /// A person. Their `games`, oldest first, tell their use of time and when they give up;
    /// reading them takes a moment.
    pub fn new(name: &str, rating: u16, imitator: Imitator, games: &[PlayerGame]) -> Self {
        Self {
            name: name.into(),
            rating,
            imitator: Arc::new(imitator),
            selector: MoveSelector::Human,
            timing: Timing::of(rating, games),
            manners: ResignDrawModel::of(rating, games),
        }
    }

    pub(crate) fn with_selector(self, selector: MoveSelector) -> Self {
        Self { selector, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Marks an imitation, so that its games are never taken for the person's own.
    pub fn name_in_pgn(&self) -> String {
        match self.selector {
            MoveSelector::Human => format!("{} (model)", self.name),
            MoveSelector::Personality(_) | MoveSelector::Engine(_) => self.name.clone(),
        }
    }

    /// On the common scale, Lichess blitz.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// This player's policy. For an engine or a personality, that of a person as strong.
    pub fn imitator(&self) -> &Arc<Imitator> {
        &self.imitator
    }

    /// Why the built-in engine plays in place of another, if it does.
    pub fn problem(&self) -> Option<String> {
        match &self.selector {
            MoveSelector::Engine(engine) => engine.problem(),
            _ => None,
        }
    }

    /// None when there is no legal move.
    pub fn choose(&self, so_far: &Game, rng: &mut impl Rng) -> Option<Choice> {
        self.choose_within(so_far, Constraints::default(), rng)
    }

    /// A low clock cuts a search short too.
    pub fn choose_within(
        &self,
        so_far: &Game,
        Constraints { time, only, stop }: Constraints<'_>,
        rng: &mut impl Rng,
    ) -> Option<Choice> {
        let left = so_far.plies.iter().rev().nth(1).and_then(|ply| ply.clock);
        let affordable = left.map(|left| left / SEARCHES_LEFT);
        let moves = so_far.moves();
        let query = Query {
            only,
            stop,
            ..Query::new(
                &so_far.start,
                &moves,
                Limit::NONE.within(time).within(affordable),
            )
        };
        let (mv, pause) = match &self.selector {
            MoveSelector::Engine(engine) => (
                engine.choose(so_far, &query, rng)?,
                affordable.map_or(ENGINE_PAUSE, |most| most.min(ENGINE_PAUSE)),
            ),
            MoveSelector::Human => self.as_a_person(so_far, &query, rng)?,
            MoveSelector::Personality(personality) => {
                let policy = allowed(self.imitator.policy(so_far), &query);
                let mv = personality.choose(so_far, &query, &policy, rng)?;
                (mv, self.timing.consider(so_far)?.pause(mv, rng))
            }
        };
        Some(Choice {
            mv,
            pause,
            gesture: self.manners.gesture(so_far, rng),
        })
    }

    fn as_a_person(
        &self,
        so_far: &Game,
        query: &Query<'_>,
        rng: &mut impl Rng,
    ) -> Option<(Move, Duration)> {
        let (position, think_time) = (so_far.final_position(), self.timing.consider(so_far)?);
        let mv =
            if technique::is_mopping_up(&position) && technique::comes_to_mind(self.rating, rng) {
                technique::best_move(query)?
            } else {
                let policy = allowed(self.imitator.policy_in_play(so_far, query), query);
                let drawn = policy.choose_weighted(rng, |entry| entry.probability);
                drawn.ok().or(policy.first())?.mv
            };
        let pause = match self.imitator.precedent(&position, mv) {
            Some(_) => think_time.pause_in_book(mv, rng),
            None => think_time.pause(mv, rng),
        };
        Some((mv, pause))
    }

    /// The answer of this player, who has `side`. Asking again does not change it.
    pub fn accepts_draw(&self, so_far: &Game, side: Color) -> bool {
        self.manners.accepts_draw(so_far, side)
    }
}

fn allowed(mut policy: Vec<MoveProbability>, query: &Query<'_>) -> Vec<MoveProbability> {
    let allowed = query.root_moves(&query.position());
    policy.retain(|entry| allowed.contains(&entry.mv));
    policy
}
