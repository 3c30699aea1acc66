//! What other people's games say of a decision.

use copychess_book::Count;
use shakmaty::{Move, Position};

use super::{Shares, Situation, scaled};

/// A group this far away in rating counts for half.
const RATING_SPREAD: f32 = 250.0;
/// What a game keeps for each period of its age.
const FADE: f32 = 0.55;
/// A move's results are believed halfway after so many games.
const GAMES_TO_BELIEVE: f32 = 10.0;

pub struct Evidence {
    /// Those who play where the mover does, by their nearness in rating and in time.
    pub peers: Shares,
    /// The same for the other place: online for a tournament player.
    others: Shares,
    tournaments: Shares,
    newest_tournaments: Shares,
    /// The tournament games again, each weighted by the mover's points.
    points: Shares,
}

impl Evidence {
    pub fn of(counts: &[Count], situation: &Situation, moves: &[Move]) -> Self {
        let by = |weight: &dyn Fn(&Count) -> f32| {
            let weighted = |count: &Count| (count.mv, count.games as f32 * weight(count));
            Shares::of(moves, counts.iter().map(weighted))
        };
        let near = |count: &Count, is_over_the_board| {
            let distance = f32::from(count.group.rating().abs_diff(situation.rating));
            f32::from(count.group.is_over_the_board() == is_over_the_board)
                * FADE.powi(count.group.age().into())
                / (1.0 + (distance / RATING_SPREAD).powi(2))
        };
        let over_the_board = |count: &Count| f32::from(count.group.is_over_the_board());
        let points = |count: &Count| {
            (count.winner).map_or(0.5, |winner| (winner == situation.position.turn()).into())
        };
        Self {
            peers: by(&|count| near(count, situation.is_over_the_board)),
            others: by(&|count| near(count, !situation.is_over_the_board)),
            tournaments: by(&over_the_board),
            newest_tournaments: by(&|it| over_the_board(it) * f32::from(it.group.age() == 0)),
            points: by(&|count| over_the_board(count) * points(count)),
        }
    }

    pub fn inputs(&self, place: usize, probability: f32) -> [f32; 10] {
        let gain = |it: &Shares| scaled(it.updated(place, probability)) - scaled(probability);
        let games = self.tournaments.games[place];
        let expected = games * self.points.total / self.tournaments.total.max(1.0);
        [
            gain(&self.peers),
            self.peers.updated(place, 0.0) * 2.0,
            self.peers.amount(),
            gain(&self.others),
            self.others.amount(),
            gain(&self.tournaments),
            self.tournaments.amount(),
            games.ln_1p() / 3.0,
            gain(&self.newest_tournaments),
            5.0 * (self.points.games[place] - expected) / (games + GAMES_TO_BELIEVE),
        ]
    }
}
