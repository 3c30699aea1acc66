//! Everything a player knows when it is their move.

use std::time::Duration;

use copychess_chess::Game;
use copychess_games::{RatingScale, Speed, TimeControl, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, ByColor, Chess, Color, Move, Position, Square};

/// Assumed when neither side has a rating.
pub(crate) const DEFAULT_RATING: u16 = 1700;

/// The initial and added seconds of a game that gives none, over the board and online.
const CLASSICAL: (f32, f32) = (5400.0, 30.0);
const BLITZ: (f32, f32) = (180.0, 2.0);

/// Lichess ratings from before this year mean something else than today's.
const FIRST_MODERN_YEAR: u16 = 2018;

/// Where a game was played. Habits differ between venues at the same rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Venue {
    Lichess,
    EarlyLichess,
    ChessCom,
    Board,
}

impl Venue {
    pub fn of(game: &Game) -> Self {
        let early = game.date().is_some_and(|d| d.year < FIRST_MODERN_YEAR);
        match game.rating_scale() {
            RatingScale::Lichess if early => Self::EarlyLichess,
            RatingScale::Lichess => Self::Lichess,
            RatingScale::ChessCom => Self::ChessCom,
            RatingScale::Fide => Self::Board,
        }
    }
}

/// What holds for a whole game. Ratings are on the common scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub ratings: ByColor<u16>,
    pub venue: Venue,
    /// In a context, the mover's.
    pub time_control: Option<TimeControl>,
}

impl Setting {
    /// A side without a rating is taken to match the other, or else `unrated`.
    pub fn of(game: &Game, unrated: u16) -> Self {
        let known = ByColor::new_with(|side| game.common_rating(side));
        Self {
            ratings: ByColor::new_with(|side| known[side].or(known[!side]).unwrap_or(unrated)),
            venue: Venue::of(game),
            time_control: Self::control_of(game),
        }
    }

    /// Over the board, a game is classical unless it says otherwise, if only by its event's name.
    fn control_of(game: &Game) -> Option<TimeControl> {
        game.time_control().or_else(|| {
            let (minutes, seconds) = match game.speed()? {
                Speed::UltraBullet | Speed::Bullet => (1, 0),
                Speed::Blitz => (3, 2),
                Speed::Rapid => (15, 10),
                Speed::Classical | Speed::Correspondence => return None,
            };
            (Venue::of(game) == Venue::Board).then_some(TimeControl {
                initial: Duration::from_mins(minutes),
                increment: Duration::from_secs(seconds),
            })
        })
    }

    /// Classical play over the board is a setting of its own, whatever its clock, and has none here.
    pub fn pace(&self) -> Option<TimeControl> {
        let is_classical =
            |control: &TimeControl| control.over_the_board_speed() == Speed::Classical;
        self.time_control
            .filter(|control| self.venue != Venue::Board || !is_classical(control))
    }
}

/// One side's clock, as far as it has been shown.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub seconds_left: Option<f32>,
    pub last_think: Option<f32>,
}

/// How the piece on a square came to stand there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub ply: u16,
    pub from: Square,
}

/// A position with as much of its past as the network reads. It owns no heap
/// memory, so that training can shuffle hundreds of thousands cheaply.
#[derive(Clone, Debug)]
pub(crate) struct PositionContext {
    pub position: Chess,
    pub setting: Setting,
    /// Plies since the first move, also in a game that starts from a FEN.
    pub ply: u16,
    pub clocks: ByColor<Clock>,
    /// The newest first, as in `earlier_boards` and `earlier_keys`.
    pub recent_moves: [Option<Move>; 4],
    pub earlier_boards: [Board; 2],
    earlier_keys: [u32; 12],
    pub arrivals: [Option<Arrival>; 64],
}

impl PositionContext {
    pub fn at_start(game: &Game, setting: Setting) -> Self {
        let position = game.start.clone();
        let moves_made = position.fullmoves().get().min(500) as u16 - 1;
        Self {
            ply: moves_made * 2 + u16::from(position.turn().is_black()),
            earlier_boards: [position.board().clone(), position.board().clone()],
            position,
            setting,
            clocks: ByColor::default(),
            recent_moves: [None; 4],
            earlier_keys: [0; 12],
            arrivals: [None; 64],
        }
    }

    /// The context before each ply of `game`, and last the one after its end.
    pub fn all(game: &Game, setting: Setting) -> impl Iterator<Item = Self> {
        let mut plies = game.plies.iter().enumerate();
        let controls =
            ByColor::new_with(|side| game.time_control_of(side).or(setting.time_control));
        std::iter::successors(Some(Self::at_start(game, setting)), move |context| {
            let (index, ply) = plies.next()?;
            let mut next = context.clone();
            next.advance(ply.mv, ply.clock);
            // A side's first clock reading shows whether it went berserk.
            if index > 0 {
                next.setting.time_control = controls[next.mover()];
            }
            Some(next)
        })
    }

    fn advance(&mut self, mv: Move, clock: Option<Duration>) {
        let mover = self.mover();
        let increment = self.setting.time_control.map(|control| control.increment);
        let seconds_left = clock.map(|left| left.as_secs_f32());
        let last_think = self.clocks[mover].seconds_left.zip(seconds_left);
        self.clocks[mover] = Clock {
            seconds_left,
            last_think: last_think.map(|(before, after)| {
                (before + increment.unwrap_or_default().as_secs_f32() - after).max(0.0)
            }),
        };

        let (from, to) = path(mv);
        self.arrivals[from as usize] = None;
        self.arrivals[to as usize] = Some(Arrival {
            ply: self.ply,
            from,
        });
        push_front(&mut self.recent_moves, Some(mv));
        push_front(&mut self.earlier_boards, self.position.board().clone());
        push_front(
            &mut self.earlier_keys,
            board_key(self.position.board()) as u32,
        );
        self.position.play_unchecked(mv);
        self.ply = self.ply.saturating_add(1);
    }

    pub fn mover(&self) -> Color {
        self.position.turn()
    }

    /// What the mover can spend on an ordinary move.
    pub fn seconds_a_move(&self) -> f32 {
        let (initial, increment) = match (self.setting.time_control, self.setting.venue) {
            (Some(control), _) => (
                control.initial.as_secs_f32(),
                control.increment.as_secs_f32(),
            ),
            (None, Venue::Board) => CLASSICAL,
            (None, _) => BLITZ,
        };
        let share = self.clocks[self.mover()]
            .seconds_left
            .map_or(initial, |left| initial.min(2.0 * left));
        (share / 40.0 + increment).clamp(0.1, 300.0)
    }

    /// How often `board` has stood lately with the other side to move.
    pub fn times_seen(&self, board: &Board) -> usize {
        let key = board_key(board) as u32;
        let theirs = self.earlier_keys.iter().step_by(2);
        theirs.filter(|&&earlier| earlier == key).count()
    }
}

fn push_front<T>(newest_first: &mut [T], value: T) {
    newest_first.rotate_right(1);
    newest_first[0] = value;
}

/// Where the moving piece starts and lands; for castling, the king.
pub(crate) fn path(mv: Move) -> (Square, Square) {
    let from = mv.from().unwrap_or(mv.to());
    match mv.castling_side() {
        Some(side) => (from, Square::from_coords(side.king_to_file(), from.rank())),
        None => (from, mv.to()),
    }
}

/// Folds `value` into a hash. Trained weights are addressed by it, so unlike a
/// library's hasher it must give the same result everywhere and for ever.
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ (product >> 32))
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        .rotate_left(32)
}

pub(crate) fn board_key(board: &Board) -> u64 {
    let sets = [
        board.white(),
        board.black(),
        board.pawns(),
        board.knights(),
        board.bishops_and_queens(),
        board.rooks_and_queens(),
    ];
    sets.into_iter().fold(1, |hash, set| mix(hash, set.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn a_berserk_side_has_no_increment_to_think_with() {
        let game = game(
            r#"[Site "lichess.org"] [TimeControl "180+2"] 1. e4 {[%clk 0:01:30]} e5 {[%clk 0:03:00]}
            2. Nf3 {[%clk 0:01:29]} Nc6 {[%clk 0:02:59]}"#,
        );
        let last = PositionContext::all(&game, Setting::of(&game, 1700))
            .last()
            .unwrap();
        let thinks = Color::ALL.map(|side| last.clocks[side].last_think);
        assert_eq!(thinks, [Some(1.0), Some(3.0)]);
    }
}
