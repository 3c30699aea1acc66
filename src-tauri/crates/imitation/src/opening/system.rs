//! What the player has done in like positions, at the same move of other games. It carries a
//! system, such as an early g3, to defences that they have not met it with yet.

use copychess_book::DEPTH;
use copychess_games::PlayerGame;
use shakmaty::{Bitboard, Board, ByColor, Chess, Color, Move, Position, Role};

use super::own::OwnBook;

/// Of each colour, the newest.
const MAX_GAMES: usize = 150;
/// A move is played soon if it is among so many next ones.
const SOON: usize = 4;
/// A game is like this one if no more of the player's men, and of the opponent's, stand elsewhere.
const MAX_OURS_MOVED: usize = 3;
const MAX_THEIRS_MOVED: usize = 7;

/// A way to weigh the games: what one keeps for each man of either side that stands elsewhere, for
/// each year, and for each later game.
struct Kernel {
    ours: f32,
    theirs: f32,
    year: f32,
    game: f32,
}

const KERNELS: [Kernel; 3] = [
    Kernel {
        ours: 0.15,
        theirs: 0.35,
        year: 0.8,
        game: 0.99,
    },
    Kernel {
        ours: 0.4,
        theirs: 0.7,
        year: 0.9,
        game: 0.995,
    },
    Kernel {
        ours: 0.3,
        theirs: 0.6,
        year: 0.35,
        game: 0.95,
    },
];
/// Shares are held back as if by a game of this weight with another move.
const DOUBT: f32 = 0.15;

/// The player's turns in one game.
struct Line {
    turns: Vec<(Board, Move)>,
    age: f32,
}

/// Newest first.
pub struct Systems(ByColor<Vec<Line>>);

/// For one kernel and one move: the weight of the games in which its man stood on the same square,
/// of those in which the move was then played at once, and of those in which it was played soon.
#[derive(Clone, Copy, Default)]
struct Tally {
    chances: f32,
    next: f32,
    soon: f32,
}

/// Empty if no game is like this one.
pub struct Evidence(Vec<[Tally; KERNELS.len()]>);

/// The men of `side` that stand alike on both boards.
fn in_place(ours: &Board, other: &Board, side: Color) -> Bitboard {
    let alike = Role::ALL.map(|role| ours.by_role(role) & other.by_role(role));
    alike.into_iter().fold(Bitboard::EMPTY, |all, it| all | it)
        & ours.by_color(side)
        & other.by_color(side)
}

impl Systems {
    pub fn of(games: &[PlayerGame], book: &OwnBook) -> Self {
        Self(ByColor::new_with(|colour| {
            let is_usable = |(_, PlayerGame { game, side }): &(usize, &PlayerGame)| {
                *side == colour && game.given_plies() == 0 && game.start == Chess::new()
            };
            let line = |(index, played): (usize, &PlayerGame)| {
                let opening = played.game.positions().take(DEPTH);
                let own = opening.filter(|(position, _)| position.turn() == colour);
                Line {
                    turns: own.map(|(at, ply)| (at.board().clone(), ply.mv)).collect(),
                    age: book.age(index),
                }
            };
            let newest = games.iter().enumerate().rev().filter(is_usable);
            newest.take(MAX_GAMES).map(line).collect()
        }))
    }

    pub fn games(&self, side: Color) -> usize {
        self.0[side].len()
    }

    pub fn evidence(&self, position: &Chess, ply: u16, moves: &[Move]) -> Evidence {
        let (board, us, mut tallies) = (position.board(), position.turn(), Vec::new());
        for (later_games, line) in self.0[us].iter().enumerate() {
            let Some(turns @ [(other, _), ..]) = line.turns.get(usize::from(ply / 2)..) else {
                continue;
            };
            let alike = ByColor::new_with(|side| in_place(board, other, side));
            let [ours, theirs] = [us, !us].map(|side| (board.by_color(side) ^ alike[side]).count());
            // The same position is the own book's.
            if ours > MAX_OURS_MOVED || theirs > MAX_THEIRS_MOVED || board == other {
                continue;
            }
            let weights = KERNELS.each_ref().map(|kernel| {
                kernel.ours.powi(ours as i32)
                    * kernel.theirs.powi(theirs as i32)
                    * kernel.year.powf(line.age)
                    * kernel.game.powi(later_games as i32)
            });
            tallies.resize(moves.len(), [Tally::default(); KERNELS.len()]);
            for (mv, tallies) in moves.iter().zip(&mut tallies) {
                if !mv.from().is_some_and(|from| alike[us].contains(from)) {
                    continue;
                }
                let when = turns.iter().take(SOON).position(|(_, played)| played == mv);
                for (tally, weight) in tallies.iter_mut().zip(weights) {
                    tally.chances += weight;
                    tally.next += weight * f32::from(when == Some(0));
                    tally.soon += weight * f32::from(when.is_some());
                }
            }
        }
        Evidence(tallies)
    }
}

impl Evidence {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn inputs(&self, place: usize) -> impl Iterator<Item = f32> {
        let tallies = self.0.get(place).copied().unwrap_or_default();
        tallies.into_iter().flat_map(|tally| {
            let [next, soon] = [tally.next, tally.soon].map(|it| it / (tally.chances + DOUBT));
            let amount = (tally.chances / DOUBT).ln_1p() / 2.0;
            [next * 2.0, next.sqrt(), soon.sqrt() * 2.0, amount]
        })
    }
}
