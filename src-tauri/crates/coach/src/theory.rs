//! Opening theory, which a short search must not call an error.

use copychess_book::CrowdBook;
use copychess_chess::is_on_named_line;
use copychess_engine::material::after;
use shakmaty::{Chess, Move, Position};

use crate::grading::{BLUNDER, MISTAKE};

/// No move counts as theory later than this.
const LAST_MOVE: u32 = 25;
/// On the common scale; about 2300 FIDE.
const MASTER: u16 = 2485;
const MIN_GAMES: u32 = 5;
/// In so many games even masters slip, so a move must be one in this many of theirs.
const RAREST: u32 = 50;

fn masters_keep_playing(position: &Chess, mv: Move) -> bool {
    let counts = CrowdBook::embedded().tournament_counts(position);
    let masters = || counts.iter().filter(|it| it.group.rating() >= MASTER);
    let games: u32 = masters().filter(|it| it.mv == mv).map(|it| it.games).sum();
    games >= MIN_GAMES && games * RAREST >= masters().map(|it| it.games).sum()
}

/// Whether a move that seems to lose so many points is theory all the same. Traps have names too,
/// and masters fall into some again and again, so no reputation excuses everything.
pub(crate) fn excuses(position: &Chess, mv: Move, loss: f32) -> bool {
    let is_named = || is_on_named_line(position) && is_on_named_line(&after(position, mv));
    position.fullmoves().get() <= LAST_MOVE
        && (loss < BLUNDER && masters_keep_playing(position, mv) || loss < MISTAKE && is_named())
}

/// The moves of the book's tournament games, with their number, the commonest first.
pub(crate) fn crowd_moves(position: &Chess) -> Vec<(Move, usize)> {
    let mut moves = Vec::<(Move, usize)>::new();
    for count in CrowdBook::embedded().tournament_counts(position) {
        match moves.iter_mut().find(|(mv, _)| *mv == count.mv) {
            Some((_, games)) => *games += count.games as usize,
            None => moves.push((count.mv, count.games as usize)),
        }
    }
    moves.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    moves
}
