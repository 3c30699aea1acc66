//! Rehearsing a plan: the rival's model chooses its moves by their odds, and the owner must keep to their repertoire.

use copychess_chess::{MoveLine, PlayerSide, Ply, listed};
use copychess_coach::{NamedMove, notation::numbered};
use rand::seq::IndexedRandom;
use serde::Serialize;
use shakmaty::{Color, Position};
use ts_rs::TS;

use super::Prepare;
use crate::{OpponentId, Result, RivalId};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Rehearsal {
    /// With the rival's reply, and without a move that left the repertoire.
    pub line: MoveLine,
    pub state: RehearsalState,
    pub text: String,
    /// After a move that left the repertoire: those that it has.
    pub expected: Vec<NamedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RehearsalState {
    YourMove,
    Left,
    /// The repertoire has no answer to the rival's move.
    Gap,
    Done,
}

impl Prepare {
    /// `moves` are from the start, and end with the owner's try, if they have made one.
    pub fn rehearse(
        &self,
        rival: RivalId,
        side: PlayerSide,
        moves: Vec<String>,
    ) -> Result<Rehearsal> {
        let (side, mut game) = (Color::from(side), MoveLine { fen: None, moves }.to_game()?);
        let repertoire = self.repertoires.repertoire(side)?;
        let step = |game: &_, state, text: String, expected| {
            Ok(Rehearsal {
                line: MoveLine::of(game),
                state,
                text,
                expected,
            })
        };
        if let Some((before, tried)) = game
            .positions()
            .last()
            .map(|(before, ply)| (before, ply.mv))
            && before.turn() == side
            && !repertoire.moves(&before).any(|mv| mv == tried)
        {
            let expected: Vec<_> = repertoire
                .moves(&before)
                .map(|mv| NamedMove::new(&before, mv))
                .collect();
            let (tried, own) = (
                numbered(&before, &[tried]),
                listed(expected.iter().map(|mv| &mv.text)),
            );
            game.plies.pop();
            return step(
                &game,
                RehearsalState::Left,
                format!("{tried} leaves your repertoire, which has {own}."),
                expected,
            );
        }
        let position = game.final_position();
        let mut said = String::new();
        if position.turn() != side {
            let is_on = repertoire.goes_on(&position) && game.board_ending().is_none();
            let policy = match is_on {
                true => self
                    .opponents
                    .recalled(OpponentId::Rival { id: rival })?
                    .imitator
                    .policy(&game),
                false => Vec::new(),
            };
            let Ok(reply) = policy.choose_weighted(&mut rand::rng(), |entry| entry.probability)
            else {
                return step(
                    &game,
                    RehearsalState::Done,
                    "You played the line to its end.".into(),
                    Vec::new(),
                );
            };
            game.plies.push(Ply::new(reply.mv));
            said = format!("They play {}. ", numbered(&position, &[reply.mv]));
        }
        match repertoire.main_move(&game.final_position()) {
            Some(_) => step(
                &game,
                RehearsalState::YourMove,
                said + "Your move.",
                Vec::new(),
            ),
            None => step(
                &game,
                RehearsalState::Gap,
                said + "Your repertoire has no move here.",
                Vec::new(),
            ),
        }
    }
}
