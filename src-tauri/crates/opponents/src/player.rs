//! One opponent, of any kind.

use std::{sync::Arc, time::Duration};

use copychess_chess::Game;
use copychess_games::PlayerGame;
use copychess_imitation::Imitator;
use rand::Rng;
use shakmaty::{Color, Move};

use crate::{
    Gesture, Personality, SearchSettings, engine::EnginePlayer, human, manners::Manners,
    timing::Timing,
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

pub(crate) enum MoveSelector {
    Human(SearchSettings),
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
        Self::new(name, rating, imitator, games).with_selector(MoveSelector::Human(
            SearchSettings::at(rating).with_own_model(),
        ))
    }

    pub(crate) fn new(name: &str, rating: u16, imitator: Imitator, games: &[PlayerGame]) -> Self {
        Self {
            name: name.into(),
            rating,
            imitator: Arc::new(imitator),
            selector: MoveSelector::Human(SearchSettings::at(rating)),
            timing: Timing::of(rating, games),
            manners: Manners::of(rating, games),
        }
    }

    pub(crate) fn with_selector(self, selector: MoveSelector) -> Self {
        Self { selector, ..self }
    }

    /// Changes how far a copied or typical player searches, and trusts it. Others stay as they are.
    pub fn with_search_settings(mut self, adjust: impl FnOnce(&mut SearchSettings)) -> Self {
        if let MoveSelector::Human(settings) = &mut self.selector {
            adjust(settings);
        }
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Marks an imitation, so that its games are never taken for the person's own.
    pub fn name_in_pgn(&self) -> String {
        match self.selector {
            MoveSelector::Human(_) => format!("{} (model)", self.name),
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
        let think_time = self.timing.consider(so_far)?;
        let (mv, pause) = match &self.selector {
            MoveSelector::Human(settings) => {
                match human::from_repertoire(&self.imitator, so_far, rng) {
                    Some(mv) => (mv, think_time.pause_in_book(mv, rng)),
                    None => {
                        let settings = settings.scaled(think_time.difficulty());
                        let mv = human::think(&self.imitator, settings, so_far, time, rng)?;
                        (mv, think_time.pause(mv, rng))
                    }
                }
            }
            MoveSelector::Personality(personality) => {
                let mv = personality.choose(so_far, &self.imitator.policy(so_far), rng)?;
                (mv, think_time.pause(mv, rng))
            }
            MoveSelector::Engine(engine) => (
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
