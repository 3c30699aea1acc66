//! A model of one player, and its file.

mod games;
mod limits;
mod old_formats;
mod recipe;
#[cfg(test)]
mod tests;

use copychess_games::{PlayerGame, Rating};
use serde::{Deserialize, Serialize};

pub use self::recipe::{RivalRecipe, RivalSubject};
use self::{
    games::StoredGame,
    limits::{MAX_BYTES, MAX_GAMES, MAX_PLIES, MAX_TAGS},
};
use crate::{
    Base, Likeness, MaiaId, embedded,
    features::PATTERN_SLOTS,
    network::{Network, packing::Packed},
    personal::{habits::Habits, persona::Persona},
    sealed::{self, Checksum, Magic, Unsealed},
};

const MAGIC: Magic = *b"CCHSMODL";
const FORMAT: u32 = 3;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("this is not a CopyChess model file")]
    NotAModel,
    #[error(
        "this model file is damaged or cut short; train the model again, or restore it from a copy"
    )]
    Damaged,
    #[error("this model file has format {0}, from a newer CopyChess; update CopyChess to open it")]
    Newer(u32),
    #[error(
        "this model file is past the limit of {MAX_GAMES} games, {MAX_PLIES} plies, {MAX_TAGS} tags or {} MiB unpacked; train the model again from its PGN",
        MAX_BYTES >> 20
    )]
    TooLarge,
}

/// The part that means something only with the base and the engine that it was fitted on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Weights {
    /// None if tuning did not help.
    pub tuning: Option<Packed>,
    pub habits: Packed,
}

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    player: String,
    persona: Persona,
    base_fingerprint: Checksum,
    prior: Option<MaiaId>,
    /// All that is known of a player with no games.
    given_rating: Option<Rating>,
    likeness: Option<Likeness>,
    weights: Weights,
}

#[derive(Clone)]
pub struct PlayerModel {
    header: Header,
    recipe: RivalRecipe,
    games: Vec<PlayerGame>,
}

impl PlayerModel {
    pub(crate) fn new(
        player: String,
        persona: Persona,
        mut games: Vec<PlayerGame>,
        prior: Option<MaiaId>,
        likeness: Option<Likeness>,
        weights: Weights,
    ) -> Self {
        // No file is written that could not be opened.
        games.drain(..games.len() - Self::room_for(&games));
        Self {
            header: Header {
                player,
                persona,
                base_fingerprint: embedded::base_fingerprint(),
                prior,
                likeness,
                weights,
                given_rating: None,
            },
            recipe: RivalRecipe::default(),
            games,
        }
    }

    /// Someone with no games, who plays as a typical player of their `rating`.
    pub fn typical(player: String, rating: Rating) -> Self {
        let weights = Weights {
            tuning: None,
            habits: Packed::of_change(Habits::none().0),
        };
        let persona = Persona::typical(rating);
        let mut model = Self::new(player, persona, Vec::new(), None, None, weights);
        model.header.given_rating = Some(rating);
        model
    }

    /// How many of the newest of `games`, which are oldest first, a model has room for.
    pub fn room_for(games: &[PlayerGame]) -> usize {
        limits::room_for(games)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let (format, payload) =
            sealed::unseal(&MAGIC, FORMAT, bytes).map_err(|problem| match problem {
                Unsealed::OtherKind => ModelError::NotAModel,
                Unsealed::Newer(format) => ModelError::Newer(format),
                Unsealed::Damaged => ModelError::Damaged,
            })?;
        // Every format that a release has written keeps its arm.
        let without_recipe = |(header, games)| (header, games, None);
        let contents = match format {
            1 => old_formats::format_1(payload).map(without_recipe),
            2 => old_formats::format_2(payload).map(without_recipe),
            3 => sealed::decode(payload),
            _ => None,
        };
        let (header, games, recipe): (Header, Vec<u8>, Option<RivalRecipe>) =
            contents.ok_or(ModelError::Damaged)?;
        let games = limits::unpack_games(&games)?;
        Ok(Self {
            header,
            recipe: recipe.unwrap_or_else(|| RivalRecipe::inferred_from(&games)),
            games,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let games: Vec<_> = self.games.iter().map(StoredGame::new).collect();
        sealed::seal(
            &MAGIC,
            FORMAT,
            &(&self.header, sealed::compress(&games), Some(&self.recipe)),
        )
    }

    /// Halves the precision of the weights, for a smaller file.
    pub fn coarsen(&mut self) {
        let Weights { tuning, habits } = &mut self.header.weights;
        for packed in tuning.iter_mut().chain([habits]) {
            packed.coarsen(2.0);
        }
    }

    pub fn player(&self) -> &str {
        &self.header.player
    }

    pub fn rename(&mut self, player: String) {
        self.header.player = player;
    }

    pub fn recipe(&self) -> &RivalRecipe {
        &self.recipe
    }

    pub fn set_recipe(&mut self, recipe: RivalRecipe) {
        self.recipe = recipe;
    }

    /// On the common scale, Lichess blitz.
    pub fn rating(&self) -> u16 {
        self.header.persona.rating
    }

    /// On the scale that the player's games are on.
    pub fn own_rating(&self) -> Rating {
        (self.known_rating()).unwrap_or_else(|| Rating::among(&self.games, self.rating()))
    }

    /// Whether the games give the player no rating.
    pub fn is_rating_estimated(&self) -> bool {
        self.known_rating().is_none()
    }

    fn known_rating(&self) -> Option<Rating> {
        self.header.given_rating.or(Rating::of(&self.games))
    }

    /// Oldest first.
    pub fn games(&self) -> &[PlayerGame] {
        &self.games
    }

    /// None for a draft, and with too few games to hold any back.
    pub fn likeness(&self) -> Option<&Likeness> {
        self.header.likeness.as_ref()
    }

    /// The prior that it was tuned with.
    pub fn prior(&self) -> Option<MaiaId> {
        self.header.prior
    }

    /// Whether it was fitted on another base network or engine than this program's. Until it is
    /// trained again on its [`games`](Self::games), it plays from the base and its books.
    pub fn needs_retraining(&self) -> bool {
        !self.games.is_empty() && self.header.base_fingerprint != embedded::base_fingerprint()
    }

    pub(crate) fn persona(&self) -> Persona {
        self.header.persona
    }

    fn weights(&self) -> Option<&Weights> {
        (!self.needs_retraining()).then_some(&self.header.weights)
    }

    pub(crate) fn network(&self) -> Option<Network> {
        Base::embedded()
            .network
            .changed_by(self.weights()?.tuning.as_ref()?)
    }

    pub(crate) fn habits(&self) -> Option<Habits> {
        self.weights()?
            .habits
            .weights()
            .filter(|weights| weights.len() == PATTERN_SLOTS)
            .map(Habits)
    }
}
