//! An account's watched game: starting it, letting it run, and stepping it. It is not stored.

use std::sync::Mutex;

use tokio::{
    task::spawn_blocking,
    time::{Instant, sleep_until},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Matchup, Pace, WatchView, game::Watched};
use crate::{Account, Error, Result, lock};

#[derive(Default)]
struct Theatre {
    watched: Option<Watched>,
    /// The task that makes the moves, which stops when this is dropped.
    playing: Option<DropGuard>,
    revision: u64,
}

impl Account {
    /// Sets up a game, paused, in place of the one being watched.
    pub fn start_watching(&self, matchup: &Matchup) -> Result<()> {
        let mut watched = Watched::new(matchup.cast(self)?);
        self.in_theatre(|theatre| {
            watched.number = theatre.revision;
            (theatre.watched, theatre.playing) = (Some(watched), None);
            theatre.announce(self);
            Ok(())
        })
    }

    pub fn watched_game(&self) -> Result<Option<WatchView>> {
        self.in_theatre(|theatre| Ok(theatre.view()))
    }

    /// Lets the watched game run, or pauses it if there is no `pace`.
    pub fn pace_watching(&self, pace: Option<Pace>) -> Result<()> {
        self.in_theatre(|theatre| {
            theatre.playing = None;
            if let Some(pace) = pace
                && theatre.unfinished().is_ok()
            {
                let stop = self.until_sign_out();
                let run = self.clone().run_watched(pace, stop.clone());
                self.runtime()
                    .spawn(stop.clone().run_until_cancelled_owned(run));
                theatre.playing = Some(stop.drop_guard());
            }
            theatre.announce(self);
            Ok(())
        })
    }

    /// Pauses the watched game, and makes one move in it.
    pub fn step_watching(&self) -> Result<()> {
        self.pace_watching(None)?;
        let mut watched = self.in_theatre(|theatre| theatre.unfinished())?;
        let before = watched.moment();
        watched.advance()?;
        self.in_theatre(|theatre| {
            theatre.show(self, before, watched);
            Ok(())
        })
    }

    async fn run_watched(self, pace: Pace, stop: CancellationToken) {
        while !stop.is_cancelled() {
            if let Err(error) = self.next_watched_move(pace, &stop).await {
                self.unless_stopped(&stop, |theatre| {
                    theatre.playing = None;
                    if let Some(watched) = &mut theatre.watched {
                        watched.problem = Some(error.message);
                    }
                    theatre.announce(&self);
                });
            }
        }
    }

    async fn next_watched_move(&self, pace: Pace, stop: &CancellationToken) -> Result<()> {
        let started = Instant::now();
        let mut watched = self.in_theatre(|theatre| theatre.unfinished())?;
        let before = watched.moment();
        let (thought, watched) = spawn_blocking(move || (watched.advance(), watched)).await?;
        sleep_until(started + pace.wait(thought?)).await;
        self.unless_stopped(stop, |theatre| theatre.show(self, before, watched));
        Ok(())
    }

    /// A run is stopped only while the theatre is locked, or by a sign-out.
    fn unless_stopped(&self, stop: &CancellationToken, work: impl FnOnce(&mut Theatre)) {
        let theatre = self.state::<Mutex<Theatre>>();
        let mut theatre = lock(&theatre);
        if !stop.is_cancelled() {
            work(&mut theatre);
        }
    }

    fn in_theatre<T>(&self, work: impl FnOnce(&mut Theatre) -> Result<T>) -> Result<T> {
        self.ensure_open()?;
        let theatre = self.state::<Mutex<Theatre>>();
        let mut theatre = lock(&theatre);
        work(&mut theatre)
    }
}

impl Theatre {
    /// A copy, to think on without the lock.
    fn unfinished(&self) -> Result<Watched> {
        match &self.watched {
            None => Err(Error::not_found("No game is being watched.")),
            Some(watched) if watched.is_over() => Err(Error::invalid("The game is over.")),
            Some(watched) => Ok(watched.clone()),
        }
    }

    /// Takes `advanced` for the game, unless that has changed since `before`.
    fn show(&mut self, account: &Account, before: (u64, usize), advanced: Watched) {
        if self.watched.as_ref().map(Watched::moment) != Some(before) {
            return;
        }
        if advanced.is_over() {
            self.playing = None;
        }
        self.watched = Some(advanced);
        self.announce(account);
    }

    fn view(&self) -> Option<WatchView> {
        let watched = self.watched.as_ref()?;
        Some(watched.view(self.revision, self.playing.is_some()))
    }

    fn announce(&mut self, account: &Account) {
        self.revision += 1;
        if let Some(view) = self.view() {
            account.emit(&view);
        }
    }
}
