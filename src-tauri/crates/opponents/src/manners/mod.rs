//! Resigning, and offering and answering draws.

mod buckets;

use std::sync::LazyLock;

use copychess_chess::Game;
use copychess_engine::{Engine, Limit, Query, budget};
use copychess_games::{PlayerGame, RatingScale, prelude::*};
use rand::{Rng, RngExt};
use shakmaty::{Chess, Color, Position};

pub use self::buckets::{BUCKETS, EndingCounts};
use self::buckets::{EvalBucket, for_side, stage};

/// Where each band of ratings after the first starts.
pub const RATING_BANDS: [u16; 4] = [1200, 1600, 2000, 2400];
const GAMES_TO_FIT: usize = 150;
/// At each stage, the best evaluation in which an ordinary player takes a draw.
const TAKES_DRAW_BELOW: [f32; 4] = [-100.0, -50.0, 30.0, 60.0];
/// More given plies than this are no longer a choice of opening.
const LONGEST_OPENING: usize = 20;
const ORDINARY_DRAW_RATE: f32 = 0.003;

/// For each [`venue`], and each [`band`] in it.
pub type Groups<T> = [[T; RATING_BANDS.len() + 1]; 2];

static USUAL: LazyLock<Groups<[f32; BUCKETS]>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rates.json")).expect("the embedded rates are JSON")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// In place of the move.
    Resign,
    /// With the move.
    OfferDraw,
}

/// Online, or over the board, where far more games are agreed drawn and far fewer played to the mate.
pub fn venue(game: &Game) -> usize {
    usize::from(game.rating_scale() == RatingScale::Fide)
}

pub fn band(rating: u16) -> usize {
    RATING_BANDS.partition_point(|&start| start <= rating)
}

/// Whoever sets up a position, or takes a game over, wants to play it out to the mate.
fn is_practice(game: &Game) -> bool {
    game.start != Chess::default() || game.given_plies() > LONGEST_OPENING
}

/// Centipawns for `side`. The quiescence search can take a sacrifice for a loss, so a decision rests on this.
fn checked(position: &Chess, side: Color) -> Option<i32> {
    let lines = Engine::built_in().analyse(&Query::new(position, &[], Limit::nodes(budget::CHECK)));
    Some(for_side(position, side, lines.first()?.score))
}

/// In each bucket, the chance at each turn that the player ends the game.
pub struct ResignDrawModel(pub [f32; BUCKETS]);

impl ResignDrawModel {
    /// `games` are oldest first.
    pub fn of(rating: u16, games: &[PlayerGame]) -> Self {
        let (mut counts, mut by_venue) = (EndingCounts::default(), [0; 2]);
        for played in games.iter().rev().take(GAMES_TO_FIT) {
            counts.add(played);
            by_venue[venue(&played.game)] += 1;
        }
        Self(counts.rates(USUAL[usize::from(by_venue[1] > by_venue[0])][band(rating)]))
    }

    pub(crate) fn gesture(&self, so_far: &Game, rng: &mut impl Rng) -> Option<Gesture> {
        let position = so_far.final_position();
        let shallow = EvalBucket::of(
            &position,
            Engine::built_in().quiescence_eval(&position).clamped(),
        )?;
        if rng.random::<f32>() >= self.0[shallow.index()] {
            return None;
        }
        // Nobody gives up to an opponent who cannot win, or a game that has only just begun.
        let can_lose = !position.has_insufficient_material(!position.turn());
        let may_resign = can_lose && !is_practice(so_far);
        let checked = EvalBucket::of(&position, checked(&position, position.turn())?)?;
        match (shallow, checked) {
            _ if so_far.plies.len() < 6 => None,
            (EvalBucket::Losing(_), EvalBucket::Losing(_)) if may_resign => Some(Gesture::Resign),
            (EvalBucket::Level(_), EvalBucket::Level(_)) => Some(Gesture::OfferDraw),
            _ => None,
        }
    }

    pub(crate) fn accepts_draw(&self, so_far: &Game, side: Color) -> bool {
        let position = so_far.final_position();
        let stage = stage(&position);
        let peacefulness = (self.0[EvalBucket::Level(stage).index()] / ORDINARY_DRAW_RATE).ln();
        let limit = (TAKES_DRAW_BELOW[stage] + 30.0 * peacefulness).clamp(-200.0, 70.0);
        checked(&position, side).is_some_and(|own| (own as f32) < limit)
    }
}
