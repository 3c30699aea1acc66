//! An account's watched game: starting it, letting it run, and stepping it. It is not stored.

use copychess_chess::Game;
use tokio::{
    task::spawn_blocking,
    time::{Instant, sleep_until},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Matchup, WatchPace, WatchView, game::Watched};
use crate::{Error, Result, lock, watch::Watch};

#[derive(Default)]
pub(super) struct Watching {
    watched: Option<Watched>,
    /// The task that makes the moves, which stops when this is dropped.
    playing: Option<DropGuard>,
    revision: u64,
}

impl Watch {
    /// Sets up a game, paused, in place of the one being watched.
    pub fn start_watching(&self, matchup: &Matchup) -> Result<()> {
        let mut watched = Watched::new(matchup.load(&self.opponents)?);
        self.with_state(|state| {
            watched.number = state.revision;
            (state.watched, state.playing) = (Some(watched), None);
            state.announce(self);
            Ok(())
        })
    }

    pub fn watched_game(&self) -> Result<Option<WatchView>> {
        self.with_state(|state| Ok(state.view()))
    }

    /// The watched game as it stands, with its tags.
    pub(crate) fn last_game(&self) -> Result<Game> {
        let game = self.with_state(|state| Ok(state.watched.as_ref().map(Watched::game)))?;
        game.ok_or_else(|| Error::not_found("No game is being watched."))
    }

    /// Lets the watched game run, or pauses it if there is no `pace`.
    pub fn pace_watching(&self, pace: Option<WatchPace>) -> Result<()> {
        self.with_state(|state| {
            state.playing = None;
            if let Some(pace) = pace
                && state.unfinished().is_ok()
            {
                let stop = self.session.until_sign_out();
                let run = self.clone().run_watched(pace, stop.clone());
                self.session
                    .runtime()
                    .spawn(stop.clone().run_until_cancelled_owned(run));
                state.playing = Some(stop.drop_guard());
            }
            state.announce(self);
            Ok(())
        })
    }

    /// Pauses the watched game, and makes one move in it.
    pub fn step_watching(&self) -> Result<()> {
        self.pace_watching(None)?;
        let mut watched = self.with_state(|state| state.unfinished())?;
        let before = watched.moment();
        watched.advance()?;
        self.with_state(|state| {
            state.show(self, before, watched);
            Ok(())
        })
    }

    async fn run_watched(self, pace: WatchPace, stop: CancellationToken) {
        while !stop.is_cancelled() {
            if let Err(error) = self.next_watched_move(pace, &stop).await {
                self.unless_stopped(&stop, |state| {
                    state.playing = None;
                    if let Some(watched) = &mut state.watched {
                        watched.problem = Some(error.message);
                    }
                    state.announce(&self);
                });
            }
        }
    }

    async fn next_watched_move(&self, pace: WatchPace, stop: &CancellationToken) -> Result<()> {
        let started = Instant::now();
        let mut watched = self.with_state(|state| state.unfinished())?;
        let before = watched.moment();
        let (thought, watched) = spawn_blocking(move || (watched.advance(), watched)).await?;
        sleep_until(started + pace.wait(thought?)).await;
        self.unless_stopped(stop, |state| state.show(self, before, watched));
        Ok(())
    }

    /// A run is stopped only while the state is locked, or by a sign-out.
    fn unless_stopped(&self, stop: &CancellationToken, work: impl FnOnce(&mut Watching)) {
        let mut state = lock(&self.watching);
        if !stop.is_cancelled() {
            work(&mut state);
        }
    }

    fn with_state<T>(&self, work: impl FnOnce(&mut Watching) -> Result<T>) -> Result<T> {
        self.session.ensure_open()?;
        let mut state = lock(&self.watching);
        work(&mut state)
    }
}

impl Watching {
    /// A copy, to think on without the lock.
    fn unfinished(&self) -> Result<Watched> {
        match &self.watched {
            None => Err(Error::not_found("No game is being watched.")),
            Some(watched) if watched.is_over() => Err(Error::invalid("The game is over.")),
            Some(watched) => Ok(watched.clone()),
        }
    }

    /// Takes `advanced` for the game, unless that has changed since `before`.
    fn show(&mut self, watch: &Watch, before: (u64, usize), advanced: Watched) {
        if self.watched.as_ref().map(Watched::moment) != Some(before) {
            return;
        }
        if advanced.is_over() {
            self.playing = None;
        }
        self.watched = Some(advanced);
        self.announce(watch);
    }

    fn view(&self) -> Option<WatchView> {
        let watched = self.watched.as_ref()?;
        Some(watched.view(self.revision, self.playing.is_some()))
    }

    fn announce(&mut self, watch: &Watch) {
        self.revision += 1;
        if let Some(view) = self.view() {
            watch.session.emit(&view);
        }
    }
}
