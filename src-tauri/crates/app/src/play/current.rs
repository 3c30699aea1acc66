//! One game against an opponent: its rules and state, with no storage and no threads.

use std::time::Instant;

use copychess_chess::{Ending, Game, MoveLine, PlayerSide, Ply};
use copychess_games::{APP_SITE, prelude::*};
use copychess_opponents::{Choice, Gesture};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move, Position};
use ts_rs::TS;

use super::{
    GameQuestion,
    blindfold::{Blindfold, BlindfoldSetting},
    clock::{ClockSetting, Clocks},
    stored,
};
use crate::{Error, Opponent, OpponentId, Result, library::GameId};

/// An opponent whose offer was turned down does not ask again for this many plies.
const BETWEEN_DRAW_OFFERS: usize = 20;

/// Tags how many of the first plies the players did not choose.
pub(crate) fn mark_given(game: &mut Game, plies: usize) {
    if plies > 0 {
        game.tags.set("GivenPlies", plies.to_string());
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct NewGame {
    pub opponent: OpponentId,
    /// The player's side; drawn by lot if none.
    pub side: Option<PlayerSide>,
    pub start: MoveLine,
    /// None for untimed play.
    pub clock: Option<ClockSetting>,
    pub blindfold: Option<BlindfoldSetting>,
}

/// Stored as JSON: a new field needs a default, so that older games still load.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CurrentGame {
    #[serde(with = "stored")]
    pub game: Game,
    /// How many plies were given at the start rather than played.
    pub given: usize,
    pub side: PlayerSide,
    pub opponent: OpponentId,
    pub opponent_name: String,
    pub opponent_rating: u16,
    pub clocks: Option<Clocks>,
    pub blindfold: Blindfold,
    /// Whether the opponent's offer of a draw stands. It does until the player moves or answers.
    pub draw_offered: bool,
    #[serde(skip)]
    pub question: Option<GameQuestion>,
    /// The game's length in plies at the opponent's last offer.
    pub last_draw_offer: Option<usize>,
    pub ending: Option<Ending>,
    /// Its place in the library, once it has ended.
    pub filed: Option<GameId>,
    /// The unfinished game of the library that this one took the place of.
    #[serde(default)]
    pub continues: Option<GameId>,
}

impl CurrentGame {
    pub fn new(request: &NewGame, player: &str, opponent: &Opponent) -> Result<Self> {
        let game = request.start.to_unfinished_game()?;
        let mut current = Self {
            given: game.plies.len(),
            game,
            side: request
                .side
                .unwrap_or_else(|| Color::from_white(rand::random()).into()),
            opponent: opponent.id,
            opponent_name: opponent.name.clone(),
            opponent_rating: opponent.rating,
            clocks: request.clock.map(Clocks::new).transpose()?,
            blindfold: Blindfold::new(request.blindfold),
            draw_offered: false,
            question: None,
            last_draw_offer: None,
            ending: None,
            filed: None,
            continues: None,
        };
        current.write_tags(player, opponent);
        Ok(current)
    }

    fn write_tags(&mut self, player: &str, opponent: &Opponent) {
        let [ours, theirs] = self.color().fold_wb(["White", "Black"], ["Black", "White"]);
        let time_control = self
            .clocks
            .as_ref()
            .map_or("-".into(), |Clocks { setting, .. }| {
                format!("{}+{}", setting.initial_seconds, setting.increment_seconds)
            });
        let now = crate::local_time::now();
        let tags = &mut self.game.tags;
        tags.set("Event", "Training game");
        tags.set("Site", APP_SITE);
        tags.set("Date", now.strftime("%Y.%m.%d").to_string());
        tags.set("Round", "-");
        tags.set(ours, player);
        tags.set(theirs, opponent.player.name_in_pgn());
        tags.set("Result", "*");
        tags.set("Time", now.strftime("%H:%M:%S").to_string());
        tags.set(format!("{theirs}Type"), "program");
        tags.set("TimeControl", time_control);
        if opponent.id.is_rated() {
            self.game.set_rating(!self.color(), opponent.own_rating());
        }
    }

    pub fn color(&self) -> Color {
        self.side.into()
    }

    /// Whose move it is, while the game lasts and no check of the player's picture is waiting.
    pub fn to_move(&self) -> Option<Color> {
        (self.ending.is_none() && self.blindfold.quiz.is_none())
            .then(|| self.game.final_position().turn())
    }

    /// The position, if the player may move in it.
    pub fn players_turn(&self) -> Result<Chess> {
        self.ongoing()?;
        if self.to_move() != Some(self.color()) {
            return Err(Error::invalid("It is not your move."));
        }
        Ok(self.game.final_position())
    }

    pub fn ongoing(&self) -> Result<()> {
        match self.ending {
            Some(_) => Err(Error::invalid("The game is over.")),
            None => Ok(()),
        }
    }

    fn played(&self) -> usize {
        self.game.plies.len().saturating_sub(self.given)
    }

    /// As online, each side's first move is free.
    fn clocks_have_started(&self) -> bool {
        self.played() >= 2
    }

    /// Brings the clocks up to `now`, and leaves the right one running if the player is `present`.
    pub fn keep_time(&mut self, present: bool, now: Instant) {
        let side = self
            .to_move()
            .filter(|_| present && self.clocks_have_started());
        if let Some(clocks) = &mut self.clocks {
            clocks.run(side, now);
        }
    }

    pub fn flag_has_fallen(&self) -> bool {
        let clock = self.clocks.as_ref().zip(self.to_move());
        clock.is_some_and(|(clocks, side)| clocks.left(side).is_zero())
    }

    /// Plays a legal move for whichever side is to move.
    pub fn play(&mut self, mv: Move) {
        let (mover, timed) = (
            self.game.final_position().turn(),
            self.clocks_have_started(),
        );
        let mut ply = Ply::new(mv);
        if let Some(clocks) = &mut self.clocks {
            if timed {
                clocks.add_increment(mover);
            }
            ply.clock = Some(clocks.left(mover));
        }
        self.game.plies.push(ply);
        self.draw_offered = false;
        if mover == self.color() {
            self.blindfold.count_move();
        }
        if let Some(ending) = Ending::on_the_board(&self.game) {
            self.end(ending);
        } else if mover != self.color() {
            self.blindfold.set_quiz_if_due(&self.game, !mover);
        }
    }

    /// Does what the opponent has chosen: a move, perhaps with an offer, or a resignation.
    pub fn reply(&mut self, choice: Choice) {
        if choice.gesture == Some(Gesture::Resign) {
            return self.end(Ending::Resignation { winner: self.side });
        }
        self.play(choice.mv);
        let plies = self.game.plies.len();
        let may_offer = self
            .last_draw_offer
            .is_none_or(|last| plies >= last + BETWEEN_DRAW_OFFERS);
        let is_free = self.to_move().is_some();
        if choice.gesture == Some(Gesture::OfferDraw) && may_offer && is_free {
            (self.draw_offered, self.last_draw_offer) = (true, Some(plies));
        }
        // An offer or a check is the question now, and doubtful words were for an earlier position.
        if self.draw_offered || !is_free || self.doubted().is_some() {
            self.close_question();
        }
    }

    pub fn resign(&mut self) {
        self.end(Ending::Resignation {
            winner: (!self.color()).into(),
        });
    }

    pub fn answer_draw(&mut self, accept: bool) -> Result<()> {
        if !std::mem::take(&mut self.draw_offered) {
            return Err(Error::invalid("No draw is on offer."));
        }
        if accept {
            self.end(Ending::Agreement);
        }
        Ok(())
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.draw_offered = false;
        self.blindfold.quiz = None;
        self.close_question();
        mark_given(&mut self.game, self.given);
        let opening = copychess_chess::opening_of(&self.game);
        let tags = &mut self.game.tags;
        tags.set("Result", ending.outcome().as_str());
        tags.set("Termination", ending.termination());
        if let Some(opening) = opening {
            tags.set("ECO", opening.eco);
            tags.set("Opening", opening.name);
        }
        let event = match self.blindfold.was_mostly_on() {
            true => "Blindfold training game",
            false => "Training game",
        };
        tags.set("Event", event);
        self.blindfold.tally.write_tags(tags);
    }

    /// The index of the player's latest move, if they have made one.
    pub fn players_last_ply(&self) -> Option<usize> {
        let waiting = self.game.final_position().turn() != self.color();
        let ply = self
            .game
            .plies
            .len()
            .checked_sub(if waiting { 1 } else { 2 })?;
        (ply >= self.given).then_some(ply)
    }

    /// Goes back to before the player's latest move, clocks included.
    pub fn take_back(&mut self) -> Result<()> {
        self.ongoing()?;
        let ply = self
            .players_last_ply()
            .ok_or_else(|| Error::invalid("You have no move to take back."))?;
        self.game.plies.truncate(ply);
        self.blindfold.uncount_move();
        self.draw_offered = false;
        self.blindfold.quiz = None;
        if let Some(clocks) = &mut self.clocks {
            clocks.set_as_after(&self.game);
        }
        Ok(())
    }

    /// The same game afresh. Colours swap, unless it was sparring from a position.
    pub fn rematch(&self) -> NewGame {
        let mut start = MoveLine::of(&self.game);
        start.moves.truncate(self.given);
        NewGame {
            opponent: self.opponent,
            side: Some(if start == MoveLine::default() {
                (!self.color()).into()
            } else {
                self.side
            }),
            start,
            clock: self.clocks.as_ref().map(|clocks| clocks.setting),
            blindfold: self.blindfold.setting,
        }
    }

    /// The blindfold that is on. The end of the game lifts it.
    pub fn worn_blindfold(&self) -> Option<BlindfoldSetting> {
        self.blindfold.setting.filter(|_| self.ending.is_none())
    }
}
