//! An account's current game in memory. Every change is saved before anyone hears of it.

use std::time::Instant;

use copychess_chess::{Ending, PositionKey};
use copychess_opponents::Choice;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    GameView,
    blindfold::TALLY_NOTE,
    clock::Clocks,
    current::CurrentGame,
    stand_in::typical,
    turn,
    unfinished::{ADJOURNMENT_NOTE, Adjournment},
};
use crate::{
    Error, Opponent, Result,
    library::{FinishedGame, GameId},
    lock,
    play::Play,
};

/// A change of format that defaults cannot bridge takes a new key.
const RECORD: &str = "current-game-1";
/// The library note that holds the key of the position from which a game was played.
pub(crate) const START_NOTE: &str = "start-position";
const UNREADABLE_RECORD: &str = "unreadable-game";

#[derive(Default)]
pub(super) struct GameSession {
    loaded: bool,
    pub seated: Option<(CurrentGame, Opponent)>,
    /// Set while the player looks at the game. Otherwise the clocks and the opponent wait.
    pub attendance: Option<Attendance>,
    pub problem: Option<String>,
    /// Says that someone else plays for the opponent, for as long as the game lasts.
    stand_in_notice: Option<String>,
    revision: u64,
    pub game_number: u64,
    /// The background work of the present turn, which stops when this is dropped.
    turn: Option<(TurnKey, DropGuard)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Attendance {
    pub instant_replies: bool,
}

/// The game's number, its length in plies, and whose move it is.
type TurnKey = (u64, usize, Color);

impl Play {
    pub(super) fn with_game<T>(
        &self,
        work: impl FnOnce(&mut GameSession) -> Result<T>,
    ) -> Result<T> {
        if self.session.until_sign_out().is_cancelled() {
            return Err(Error::locked());
        }
        let mut game = lock(&self.game);
        game.load(self)?;
        game.keep_time(self)?;
        work(&mut game)
    }

    /// Saves a running clock as it stands, for when the app is about to quit or be suspended.
    pub fn save_clocks(&self) -> Result<()> {
        let loaded = lock(&self.game).loaded;
        if !loaded {
            return Ok(());
        }
        self.with_game(|game| game.save_running_clocks(self))
    }

    /// Something that the player does, which closes the open question.
    pub(super) fn change_game<T>(
        &self,
        change: impl FnOnce(&mut CurrentGame) -> Result<T>,
    ) -> Result<T> {
        self.with_game(|game| {
            game.change(self, |current| {
                current.close_question();
                change(current)
            })
        })
    }
}

impl turn::Seat for Play {
    fn tell(&self, over: &CancellationToken, news: turn::News) -> Result<()> {
        // Taking the lock reads the clocks. A turn ends only under the lock.
        self.with_game(|game| match news {
            _ if over.is_cancelled() => Ok(()),
            turn::News::Tick { save: false } => Ok(()),
            turn::News::Tick { save: true } => game.save_running_clocks(self),
            turn::News::Reply(choice, problem) => game.reply(self, choice, problem),
            turn::News::Problem(problem) => {
                game.problem = Some(problem);
                game.announce(self);
                Ok(())
            }
        })
    }
}

impl GameSession {
    fn reply(&mut self, play: &Play, choice: Choice, problem: Option<String>) -> Result<()> {
        self.problem = problem;
        self.change(play, |current| {
            current.reply(choice);
            Ok(())
        })
    }

    fn load(&mut self, play: &Play) -> Result<()> {
        if self.loaded {
            return Ok(());
        }
        if let Some(stored) = play.session.load::<serde_json::Value>(RECORD)? {
            let current = match CurrentGame::deserialize(&stored) {
                Ok(current) => current,
                // Kept aside and said once; after that a new game can be started.
                Err(error) => {
                    play.session.save(UNREADABLE_RECORD, &stored)?;
                    play.session.forget(RECORD)?;
                    return Err(error.into());
                }
            };
            // A kill may have come between taking the game up and removing it from the library.
            if let Some(id) = current
                .continues
                .filter(|&id| play.library.game(id).is_ok())
            {
                play.library.erase_games(&[id])?;
            }
            let rating = current.opponent_rating;
            let (opponent, notice) = match current.ending {
                // Nobody moves in a finished game, so it is not worth a model or an engine.
                Some(_) => (play.opponents.opponent(typical(rating))?, None),
                None => play.opponent_or_stand_in(current.opponent, Some(rating))?,
            };
            (self.problem, self.stand_in_notice) = (opponent.player.problem(), notice);
            self.seated = Some((current, opponent));
        }
        self.loaded = true;
        Ok(())
    }

    pub fn seated(&self) -> Result<&(CurrentGame, Opponent)> {
        self.seated
            .as_ref()
            .ok_or_else(|| Error::not_found("There is no game in progress."))
    }

    pub fn view(&self) -> Option<GameView> {
        let (current, opponent) = self.seated.as_ref()?;
        let problem = self.problem.as_ref().or(self.stand_in_notice.as_ref());
        Some(GameView::of(
            current,
            opponent,
            self.revision,
            self.game_number,
            problem.cloned(),
        ))
    }

    fn keep_time(&mut self, play: &Play) -> Result<()> {
        let Some((current, _)) = &mut self.seated else {
            return Ok(());
        };
        current.keep_time(self.attendance.is_some(), Instant::now());
        if !current.flag_has_fallen() {
            return Ok(());
        }
        self.change(play, |current| {
            current.end(Ending::flag_fall(&current.game.final_position()));
            Ok(())
        })
    }

    pub fn save_running_clocks(&self, play: &Play) -> Result<()> {
        match &self.seated {
            Some((current, _)) if current.clocks.as_ref().and_then(Clocks::running).is_some() => {
                play.session.save(RECORD, current)
            }
            _ => Ok(()),
        }
    }

    /// Applies `change` to a copy, so that a refusal or a failed save changes nothing.
    pub fn change<T>(
        &mut self,
        play: &Play,
        change: impl FnOnce(&mut CurrentGame) -> Result<T>,
    ) -> Result<T> {
        let (mut current, opponent) = self.seated()?.clone();
        let value = change(&mut current)?;
        save(play, &mut current)?;
        self.seated = Some((current, opponent));
        self.announce(play);
        Ok(value)
    }

    /// Replaces the game. An unfinished one in which the player has moved goes to the library.
    pub fn seat(
        &mut self,
        play: &Play,
        mut current: CurrentGame,
        opponent: Opponent,
        stand_in_notice: Option<String>,
    ) -> Result<()> {
        if let Some((old, _)) = &self.seated
            && old.ending.is_none()
            && old.players_last_ply().is_some()
        {
            let mut abandoned = old.clone();
            abandoned.end(Ending::Abandoned);
            file(play, &abandoned, Some(Adjournment::of(old)), |_| &current)?;
        } else {
            save(play, &mut current)?;
        }
        (self.problem, self.stand_in_notice) = (opponent.player.problem(), stand_in_notice);
        self.seated = Some((current, opponent));
        self.game_number += 1;
        self.announce(play);
        Ok(())
    }

    /// Starts whatever the game now waits for, and tells the interface.
    pub fn announce(&mut self, play: &Play) {
        let Some((current, opponent)) = &mut self.seated else {
            return;
        };
        current.keep_time(self.attendance.is_some(), Instant::now());
        match current.to_move().zip(self.attendance) {
            Some((side, attendance)) => {
                let key = (self.game_number, current.game.plies.len(), side);
                if self
                    .turn
                    .as_ref()
                    .is_none_or(|(running, _)| *running != key)
                {
                    self.turn = Some((
                        key,
                        turn::begin(
                            play,
                            &play.session,
                            current,
                            opponent,
                            attendance.instant_replies,
                        ),
                    ));
                }
            }
            None => self.turn = None,
        }
        self.revision += 1;
        if let Some(view) = self.view() {
            play.session.emit(&view);
        }
    }
}

fn save(play: &Play, current: &mut CurrentGame) -> Result<()> {
    if current.ending.is_none() || current.filed.is_some() {
        return play.session.save(RECORD, current);
    }
    current.filed = Some(file(play, current, None, |id| CurrentGame {
        filed: Some(id),
        ..current.clone()
    })?);
    Ok(())
}

/// Puts `ended` in the library and, in the same transaction, saves `next` as the current game.
fn file<T: Serialize>(
    play: &Play,
    ended: &CurrentGame,
    adjournment: Option<Adjournment>,
    next: impl FnOnce(GameId) -> T,
) -> Result<GameId> {
    let start = PositionKey::of(&ended.rematch().start.to_game()?.final_position());
    let mut notes = vec![
        (TALLY_NOTE, serde_json::to_value(&ended.blindfold.tally)?),
        (START_NOTE, i64::from(start).into()),
    ];
    if let Some(adjournment) = adjournment {
        notes.push((ADJOURNMENT_NOTE, serde_json::to_value(adjournment)?));
    }
    let finished = FinishedGame {
        game: &ended.game,
        own_side: ended.color(),
        opponent: ended.opponent,
        notes,
    };
    play.library.file_game(&finished, RECORD, next)
}
