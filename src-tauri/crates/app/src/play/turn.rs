//! The background work of one turn: watching the flag, and the opponent's reply.

use std::{sync::Arc, time::Duration};

use copychess_chess::Game;
use copychess_games::prelude::*;
use copychess_opponents::{Choice, Player};
use rand::{SeedableRng, rngs::StdRng};
use tokio::{
    task::spawn_blocking,
    time::{Instant, sleep, sleep_until},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    clock::{BETWEEN_SAVES, TICK},
    current::{CurrentGame, mark_given},
};
use crate::{Opponent, Result, Session};

/// Without a clock, a long think would only look like a hang.
pub(crate) const LONGEST_UNTIMED_PAUSE: Duration = Duration::from_secs(6);
/// The wait before a move that could not be saved is tried again.
const RETRY: Duration = Duration::from_secs(3);

/// What a turn has for the game.
#[derive(Clone)]
pub(super) enum News {
    /// The clocks are to be read, and perhaps saved.
    Tick {
        save: bool,
    },
    /// The opponent's choice, and what is wrong with its engine, if anything.
    Reply(Choice, Option<String>),
    Problem(String),
}

/// Where the game is kept.
pub(super) trait Seat: Clone + Send + Sync + 'static {
    /// Takes the news, unless the turn is `over`.
    fn tell(&self, over: &CancellationToken, news: News) -> Result<()>;
}

#[derive(Clone)]
struct Turn<S> {
    seat: S,
    session: Session,
    over: CancellationToken,
}

pub(super) fn begin(
    seat: &impl Seat,
    session: &Session,
    current: &CurrentGame,
    opponent: &Opponent,
    instant_replies: bool,
) -> DropGuard {
    let turn = Turn {
        seat: seat.clone(),
        session: session.clone(),
        over: session.until_sign_out(),
    };
    if current.clocks.is_some() {
        turn.spawn(turn.clone().watch_flag());
    }
    if current.to_move() != Some(current.color()) {
        let longest_pause = match (instant_replies, &current.clocks) {
            (true, _) => Duration::ZERO,
            (false, None) => LONGEST_UNTIMED_PAUSE,
            (false, Some(clocks)) => clocks.left(!current.color()),
        };
        let mut game = current.game.clone();
        mark_given(&mut game, current.given);
        turn.spawn(
            turn.clone()
                .reply(opponent.player.clone(), game, longest_pause),
        );
    }
    turn.over.drop_guard()
}

impl<S: Seat> Turn<S> {
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.session
            .runtime()
            .spawn(self.over.clone().run_until_cancelled_owned(work));
    }

    async fn watch_flag(self) {
        let mut saved = Instant::now();
        loop {
            sleep(TICK).await;
            let is_due = saved.elapsed() >= BETWEEN_SAVES;
            if is_due {
                saved = Instant::now();
            }
            // What cannot be saved is tried again.
            let _ = self.tell(News::Tick { save: is_due }).await;
        }
    }

    async fn reply(self, player: Arc<Player>, game: Game, longest_pause: Duration) {
        let started = Instant::now();
        let seed = (self.session.config().seed)
            .map_or_else(rand::random, |seed| seed ^ game.moves_digest());
        let chosen = spawn_blocking(move || {
            let choice = player.choose(&game, &mut StdRng::seed_from_u64(seed));
            (choice, player.problem())
        })
        .await;
        let Ok((Some(choice), problem)) = chosen else {
            return self
                .report("The opponent found no move. Take a move back or start a new game.".into())
                .await;
        };
        sleep_until(started + choice.pause.min(longest_pause)).await;
        let reply = News::Reply(choice, problem);
        while let Err(error) = self.tell(reply.clone()).await {
            self.report(error.message).await;
            sleep(RETRY).await;
        }
    }

    async fn report(&self, problem: String) {
        // This fails only once nobody is left to tell.
        let _ = self.tell(News::Problem(problem)).await;
    }

    async fn tell(&self, news: News) -> Result<()> {
        let Self { seat, over, .. } = self.clone();
        spawn_blocking(move || seat.tell(&over, news)).await?
    }
}
