//! What a player does in a game. Each change reaches the interface as a [`GameView`] event.

use copychess_chess::{Ending, legal_move};

use super::{GameView, NewGame, current::CurrentGame, game_session::Attendance};
use crate::{Result, play::Play};

impl Play {
    /// Starts a game in place of the current one.
    pub fn start_game(&self, request: &NewGame) -> Result<()> {
        let (opponent, notice) = self.opponent_or_stand_in(request.opponent, None)?;
        let current = CurrentGame::new(request, &self.session.name()?, &opponent)?;
        self.with_game(|game| game.seat(self, current, opponent, notice))
    }

    /// Plays the game with this number again. Asking twice starts one rematch.
    pub fn rematch(&self, game_number: u64) -> Result<()> {
        let played = self.with_game(|game| Ok(game.seated()?.0.clone()))?;
        let (opponent, notice) =
            self.opponent_or_stand_in(played.opponent, Some(played.opponent_rating))?;
        let current = CurrentGame::new(&played.rematch(), &self.session.name()?, &opponent)?;
        self.with_game(|game| match game.game_number == game_number {
            true => game.seat(self, current, opponent, notice),
            false => Ok(()),
        })
    }

    pub fn current_game(&self) -> Result<Option<GameView>> {
        self.with_game(|game| Ok(game.view()))
    }

    /// The player is looking at the game: the clocks run and the opponent moves.
    pub fn attend_game(&self, instant_replies: bool) -> Result<()> {
        self.with_game(|game| {
            game.attendance = Some(Attendance { instant_replies });
            game.announce(self);
            Ok(())
        })
    }

    /// The player has looked away, or the app is being suspended: everything waits.
    pub fn leave_game(&self) -> Result<()> {
        self.with_game(|game| {
            game.attendance = None;
            if let Some((current, _)) = &mut game.seated {
                current.close_question();
            }
            game.announce(self);
            let timed = game
                .seated
                .as_ref()
                .is_some_and(|(current, _)| current.clocks.is_some());
            // An empty change saves the clocks.
            if timed {
                game.change(self, |_| Ok(()))
            } else {
                Ok(())
            }
        })
    }

    pub fn play_move(&self, uci: &str) -> Result<()> {
        self.change_game(|current| {
            current.play(legal_move(&current.players_turn()?, uci)?);
            Ok(())
        })
    }

    pub fn take_back(&self) -> Result<()> {
        self.change_game(CurrentGame::take_back)
    }

    pub fn resign(&self) -> Result<()> {
        self.change_game(|current| {
            current.ongoing()?;
            current.resign();
            Ok(())
        })
    }

    /// Whether the opponent took the draw.
    pub fn offer_draw(&self) -> Result<bool> {
        let (offered, opponent) = self.with_game(|game| Ok(game.seated()?.clone()))?;
        offered.ongoing()?;
        // Judged outside the lock, so that the clocks go on being read.
        if !offered.draw_offered
            && !opponent
                .player
                .accepts_draw(&offered.game, !offered.color())
        {
            return Ok(false);
        }
        self.change_game(|current| {
            current.ongoing()?;
            current.end(Ending::Agreement);
            Ok(true)
        })
    }

    /// Answers the opponent's offer of a draw. Making a move declines it too.
    pub fn answer_draw(&self, accept: bool) -> Result<()> {
        self.change_game(|current| current.answer_draw(accept))
    }
}
