//! The background work of one turn: watching the flag, and the opponent's reply.

use std::{sync::Arc, time::Duration};

use copychess_chess::Game;
use copychess_opponents::Player;
use tokio::{
    task::spawn_blocking,
    time::{Instant, sleep, sleep_until},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    clock::{BETWEEN_SAVES, TICK},
    current::CurrentGame,
    table::{Attendance, Table},
};
use crate::{Account, Opponent, Result};

/// Without a clock, a long think would only look like a hang.
pub(crate) const LONGEST_UNTIMED_PAUSE: Duration = Duration::from_secs(6);
/// The wait before a move that could not be saved is tried again.
const RETRY: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct Turn {
    account: Account,
    over: CancellationToken,
}

pub(super) fn begin(
    account: &Account,
    current: &CurrentGame,
    opponent: &Opponent,
    attendance: Attendance,
) -> DropGuard {
    let turn = Turn {
        account: account.clone(),
        over: account.until_sign_out(),
    };
    if current.clocks.is_some() {
        turn.spawn(turn.clone().watch_flag());
    }
    if current.to_move() != Some(current.color()) {
        let longest_pause = match (attendance.instant_replies, &current.clocks) {
            (true, _) => Duration::ZERO,
            (false, None) => LONGEST_UNTIMED_PAUSE,
            (false, Some(clocks)) => clocks.left(!current.color()),
        };
        turn.spawn(turn.clone().reply(
            opponent.player.clone(),
            current.game.clone(),
            longest_pause,
        ));
    }
    turn.over.drop_guard()
}

impl Turn {
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.account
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
            // Coming to the table reads the clocks. What cannot be saved is tried again.
            let _ = self
                .at_table(move |table, account| match is_due {
                    true => table.save_running_clocks(account),
                    false => Ok(()),
                })
                .await;
        }
    }

    async fn reply(self, player: Arc<Player>, game: Game, longest_pause: Duration) {
        let started = Instant::now();
        let chosen = spawn_blocking(move || {
            let choice = player.choose(&game, &mut rand::rng());
            (choice, player.problem())
        })
        .await;
        let Ok((Some(choice), problem)) = chosen else {
            return self
                .report("The opponent found no move. Take a move back or start a new game.".into())
                .await;
        };
        sleep_until(started + choice.pause.min(longest_pause)).await;
        let play = move |table: &mut Table, account: &Account| {
            table.problem = problem;
            table.change(account, |current| {
                current.reply(choice);
                Ok(())
            })
        };
        while let Err(error) = self.at_table(play.clone()).await {
            self.report(error.message).await;
            sleep(RETRY).await;
        }
    }

    async fn report(&self, problem: String) {
        let tell = |table: &mut Table, account: &Account| {
            table.problem = Some(problem);
            table.announce(account);
            Ok(())
        };
        // This fails only once nobody is left to tell.
        let _ = self.at_table(tell).await;
    }

    /// Runs `work` unless the turn has ended, which it can do only while the table is locked.
    async fn at_table(
        &self,
        work: impl FnOnce(&mut Table, &Account) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let Self { account, over } = self.clone();
        spawn_blocking(move || {
            account.at_table(|table| {
                if over.is_cancelled() {
                    Ok(())
                } else {
                    work(table, &account)
                }
            })
        })
        .await?
    }
}
