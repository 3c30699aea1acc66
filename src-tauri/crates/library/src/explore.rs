//! Counting what was played in a position.

use std::{cmp::Reverse, collections::BinaryHeap};

use copychess_games::{GameDate, GameFilter};
use shakmaty::{Chess, Color, KnownOutcome, Move, Position};

use crate::{GameId, Library, Result, Summary};

/// The games that went on from a position in one way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation {
    /// None for the games that ended there.
    pub next: Option<Move>,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub last: Option<GameDate>,
    last_key: u64,
}

impl Library<'_> {
    /// What was played at `position`, and so many of the `newest` games that got there. With
    /// `players`, which are by id, it is in those games and their results are that side's. Else it
    /// is in all but the analyses, and the results are those of the side to move.
    pub fn explore(
        self,
        position: &Chess,
        players: Option<&[(GameId, Color)]>,
        filter: &GameFilter,
        newest: usize,
    ) -> Result<(Vec<Continuation>, Vec<GameId>)> {
        let ids = players.map(|games| Vec::from_iter(games.iter().map(|&(id, _)| id)));
        let side_in = |game: &Summary| match players {
            Some(games) => Some(games[games.binary_search_by_key(&game.id, |it| it.0).ok()?].1),
            None => game.is_record().then_some(position.turn()),
        };
        let (mut all, mut listed) = (Vec::<Continuation>::new(), BinaryHeap::new());
        let is_filtered = *filter != GameFilter::default();
        self.games_at(position, ids.as_deref(), |game, next| {
            let is_wanted =
                game.plies > 0 && (!is_filtered || filter.admits(game.speed, game.date()));
            let Some(side) = side_in(&game).filter(|_| is_wanted) else {
                return;
            };
            let place = all
                .iter()
                .position(|known| known.next == next)
                .unwrap_or_else(|| {
                    all.push(Continuation {
                        next,
                        ..Continuation::default()
                    });
                    all.len() - 1
                });
            let counts = &mut all[place];
            counts.games += 1;
            counts.draws += u32::from(game.outcome.known() == Some(KnownOutcome::Draw));
            counts.wins += u32::from(game.outcome.winner() == Some(side));
            counts.losses += u32::from(game.outcome.winner() == Some(!side));
            if game.date_key > counts.last_key {
                (counts.last_key, counts.last) = (game.date_key, game.date());
            }
            let entry = Reverse((game.date_key, game.id));
            if listed.len() < newest {
                listed.push(entry);
            } else if let Some(mut oldest) = listed.peek_mut().filter(|oldest| entry < **oldest) {
                *oldest = entry;
            }
        })?;
        let listed = listed.into_sorted_vec().into_iter();
        Ok((all, listed.map(|Reverse((_, id))| id).collect()))
    }
}
