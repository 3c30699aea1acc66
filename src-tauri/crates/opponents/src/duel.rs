//! One game between two opponents.

use std::time::Duration;

use copychess_chess::{BoardEnding, Game, Ply};
use copychess_games::{APP_SITE, TimeControl};
use rand::Rng;
use shakmaty::{ByColor, Color, KnownOutcome, Position};

use crate::{Gesture, Player};

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    OnTheBoard(BoardEnding),
    /// By the side to move.
    Resignation,
    Agreement,
}

#[derive(Clone)]
pub struct Duel {
    game: Game,
    control: Option<TimeControl>,
    termination: Option<Termination>,
}

impl Duel {
    /// Goes on from the start and the moves of `opening`, which cost no time. Without a `control`,
    /// each side plays as at its usual one.
    pub fn new(opening: &Game, players: ByColor<&Player>, control: Option<TimeControl>) -> Self {
        let mut game = Game {
            start: opening.start.clone(),
            plies: opening.moves().into_iter().map(Ply::new).collect(),
            ..Game::default()
        };
        game.tags.set("Event", "CopyChess match");
        game.tags.set("Site", APP_SITE);
        for (side, player) in players.zip_color() {
            let tag = side.fold_wb("White", "Black");
            game.tags.set(tag, player.name_in_pgn());
            game.tags.set(format!("{tag}Type"), "program");
        }
        if let Some(control) = control {
            game.tags.set("TimeControl", control.to_string());
        }
        let mut duel = Self {
            game,
            control,
            termination: None,
        };
        duel.end_if_over();
        duel
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn termination(&self) -> Option<Termination> {
        self.termination
    }

    /// Lets the side to move act, and gives the time that they would take. None once it is over.
    pub fn step(&mut self, players: ByColor<&Player>, rng: &mut impl Rng) -> Option<Duration> {
        if self.termination.is_some() {
            return None;
        }
        let mover = self.mover();
        let choice = players[mover].choose(&self.game, rng)?;
        if choice.gesture == Some(Gesture::Resign) {
            self.end(Termination::Resignation);
            return Some(choice.pause);
        }
        let mut ply = Ply::new(choice.mv);
        // No pause is more than a share of what is left, so no flag falls.
        ply.clock = self.control.map(|control| {
            let left = self
                .game
                .plies
                .iter()
                .rev()
                .nth(1)
                .and_then(|ply| ply.clock);
            let spent = Duration::from_millis(choice.pause.as_millis() as u64 / 100 * 100);
            left.unwrap_or(control.initial).saturating_sub(spent) + control.increment
        });
        self.game.plies.push(ply);
        self.end_if_over();
        if self.termination.is_none()
            && choice.gesture == Some(Gesture::OfferDraw)
            && players[!mover].accepts_draw(&self.game, !mover)
        {
            self.end(Termination::Agreement);
        }
        Some(choice.pause)
    }

    fn mover(&self) -> Color {
        self.game.final_position().turn()
    }

    fn end_if_over(&mut self) {
        if let Some(ending) = self.game.board_ending() {
            self.end(Termination::OnTheBoard(ending));
        }
    }

    fn end(&mut self, termination: Termination) {
        let is_lost = matches!(
            termination,
            Termination::Resignation | Termination::OnTheBoard(BoardEnding::Checkmate)
        );
        let outcome = KnownOutcome::from_winner(is_lost.then(|| !self.mover()));
        self.game.tags.set("Result", outcome.as_str());
        self.game.tags.set("Termination", "Normal");
        self.termination = Some(termination);
    }
}
