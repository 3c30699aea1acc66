//! One opponent, of any kind.

use std::{sync::Arc, time::Duration};

use copychess_chess::Game;
use copychess_games::PlayerGame;
use copychess_imitation::Imitator;
use rand::Rng;
use shakmaty::{Color, Move};

use crate::{
    Care, Gesture, Personality, engine::EnginePlayer, human, manners::Manners, timing::Timing,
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

pub(crate) enum Mind {
    Human(Care),
    Personality(Personality),
    Engine(Box<EnginePlayer>),
}

/// It keeps nothing between moves, so one can play many games at once, and a
/// seeded generator repeats them.
pub struct Player {
    name: String,
    rating: u16,
    imitator: Arc<Imitator>,
    mind: Mind,
    timing: Timing,
    manners: Manners,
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
    /// reading them takes up to half a second.
    pub fn copy(name: &str, rating: u16, imitator: Imitator, games: &[PlayerGame]) -> Self {
        Self::new(name, rating, imitator, games)
            .with_mind(Mind::Human(Care::at(rating).with_own_model()))
    }

    pub(crate) fn new(name: &str, rating: u16, imitator: Imitator, games: &[PlayerGame]) -> Self {
        Self {
            name: name.into(),
            rating,
            imitator: Arc::new(imitator),
            mind: Mind::Human(Care::at(rating)),
            timing: Timing::of(rating, games),
            manners: Manners::of(rating, games),
        }
    }

    pub(crate) fn with_mind(self, mind: Mind) -> Self {
        Self { mind, ..self }
    }

    /// For calibrating.
    #[doc(hidden)]
    pub fn adjusted(mut self, adjust: impl FnOnce(&mut Care)) -> Self {
        if let Mind::Human(care) = &mut self.mind {
            adjust(care);
        }
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Marks an imitation, so that its games are never taken for the person's own.
    pub fn name_in_pgn(&self) -> String {
        match self.mind {
            Mind::Human(_) => format!("{} (model)", self.name),
            Mind::Personality(_) | Mind::Engine(_) => self.name.clone(),
        }
    }

    /// On the common scale, Lichess blitz.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// The odds of this player's moves. For an engine or a personality, those of a person as strong.
    pub fn imitator(&self) -> &Arc<Imitator> {
        &self.imitator
    }

    /// Why the built-in engine plays in place of another, if it does.
    pub fn problem(&self) -> Option<String> {
        match &self.mind {
            Mind::Engine(engine) => engine.problem(),
            _ => None,
        }
    }

    /// None when there is no legal move.
    pub fn choose(&self, so_far: &Game, rng: &mut impl Rng) -> Option<Choice> {
        self.choose_within(so_far, None, rng)
    }

    /// Cuts any search short at `time`, as it also does when the clock is low.
    pub fn choose_within(
        &self,
        so_far: &Game,
        time: Option<Duration>,
        rng: &mut impl Rng,
    ) -> Option<Choice> {
        let left = so_far.plies.iter().rev().nth(1).and_then(|ply| ply.clock);
        let affordable = left.map(|left| left / SEARCHES_LEFT);
        let time = time.into_iter().chain(affordable).min();
        let thought = self.timing.consider(so_far)?;
        let (mv, pause) = match &self.mind {
            Mind::Human(care) => match human::from_repertoire(&self.imitator, so_far, rng) {
                Some(mv) => (mv, thought.pause_in_book(mv, rng)),
                None => {
                    let care = care.scaled(thought.difficulty());
                    let mv = human::think(&self.imitator, care, so_far, time, rng)?;
                    (mv, thought.pause(mv, rng))
                }
            },
            Mind::Personality(personality) => {
                let mv = personality.choose(so_far, &self.imitator.odds(so_far), rng)?;
                (mv, thought.pause(mv, rng))
            }
            Mind::Engine(engine) => (
                engine.choose(so_far, time, rng)?,
                affordable.map_or(ENGINE_PAUSE, |most| most.min(ENGINE_PAUSE)),
            ),
        };
        Some(Choice {
            mv,
            pause,
            gesture: self.manners.gesture(so_far, rng),
        })
    }

    /// The answer of this player, who has `side`. Asking again does not change it.
    pub fn accepts_draw(&self, so_far: &Game, side: Color) -> bool {
        self.manners.accepts_draw(so_far, side)
    }
}
