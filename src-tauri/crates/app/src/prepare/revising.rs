//! Revising the lines for one game, the likeliest first, until each has been played without a slip.

use copychess_chess::{MoveLine, PlayerSide, Ply, legal_move, listed};
use copychess_coach::{NamedMove, notation::numbered};
use copychess_imitation::Imitator;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};
use ts_rs::TS;

use super::Prepare;
use crate::{
    Error, OpponentId, Result,
    store::preparations::{self, Part},
};

const MAX_LINES: usize = 12;
const MIN_CHANCE: f32 = 0.02;

/// The lines that have been played right.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Revised(pub Vec<Vec<String>>);

impl Part for Revised {
    const NAME: &'static str = "revised";
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Revision {
    pub lines: usize,
    /// Those that are not yet right, the likeliest first.
    pub left: Vec<Vec<String>>,
    /// To spar from.
    pub likeliest: Vec<String>,
}

/// How far the owner has come in one line.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Recital {
    /// What is on the board.
    pub line: MoveLine,
    pub text: String,
    /// After a wrong move, the right one.
    pub expected: Option<NamedMove>,
    pub is_done: bool,
}

impl Prepare {
    /// `side` is the owner's.
    pub fn revision(&self, opponent: OpponentId, side: PlayerSide) -> Result<Revision> {
        let (side, (_, model)) = (Color::from(side), self.reports.person_to_report(opponent)?);
        let mut lines = Vec::<(Vec<String>, f32)>::new();
        // In the opening, pattern and book tell nearly all, and take a hundredth of the time.
        for mut route in self
            .repertoires
            .repertoire(side)?
            .routes(&Imitator::of(&model, None).by_pattern())
        {
            if route.game.final_position().turn() == side {
                route.game.plies.pop();
            }
            let moves = MoveLine::of(&route.game).moves;
            // Nobody forgets their first move.
            if moves.len() > 1 && route.probability >= MIN_CHANCE {
                lines.push((moves, route.probability));
            }
        }
        let mut wanted = Vec::<Vec<String>>::new();
        for (moves, _) in &lines {
            let is_part_of_another = lines
                .iter()
                .any(|(other, _)| other.len() > moves.len() && other.starts_with(moves));
            if !is_part_of_another && !wanted.contains(moves) && wanted.len() < MAX_LINES {
                wanted.push(moves.clone());
            }
        }
        let Revised(right) = self
            .session
            .store()
            .read(|db| preparations::load(db, opponent, side))?
            .unwrap_or_default();
        Ok(Revision {
            lines: wanted.len(),
            likeliest: wanted.first().cloned().unwrap_or_default(),
            left: wanted
                .into_iter()
                .filter(|line| !right.contains(line))
                .collect(),
        })
    }

    /// Judges what the owner has `tried` after so many `plies` of `line`, and plays the reply.
    pub fn recite(
        &self,
        side: PlayerSide,
        line: Vec<String>,
        plies: usize,
        tried: Option<&str>,
    ) -> Result<Recital> {
        let (side, whole) = (Color::from(side), MoveLine::from(line).to_game()?);
        let (mut game, mut text, mut expected) = (whole.beginning(plies), String::new(), None);
        if let Some(tried) = tried {
            let position = game.final_position();
            let wanted = whole
                .plies
                .get(plies)
                .ok_or_else(|| Error::invalid("That line has ended."))?
                .mv;
            let (tried, own) = (
                legal_move(&position, tried)?,
                Vec::from_iter(self.repertoires.repertoire(side)?.moves(&position)),
            );
            let name = |mv: &_| numbered(&position, &[*mv]);
            if tried == wanted {
                game.plies.push(Ply::new(wanted));
            } else if own.contains(&tried) {
                text = format!(
                    "{} is in your repertoire too. Which is your main move? ",
                    name(&tried)
                );
            } else {
                text = format!(
                    "{} leaves your repertoire, which has {}. ",
                    name(&tried),
                    listed(own.iter().map(name))
                );
                expected = Some(NamedMove::new(&position, wanted));
            }
        }
        let position = game.final_position();
        if let Some(reply) = whole
            .plies
            .get(game.plies.len())
            .filter(|_| position.turn() != side)
        {
            text = format!("They play {}. ", numbered(&position, &[reply.mv]));
            game.plies.push(reply.clone());
        }
        let is_done = game.plies.len() == whole.plies.len();
        text += if is_done {
            "That is the end of the line."
        } else {
            "Your move."
        };
        Ok(Recital {
            line: MoveLine::of(&game),
            text,
            expected,
            is_done,
        })
    }

    pub fn mark_revised(
        &self,
        opponent: OpponentId,
        side: PlayerSide,
        line: Vec<String>,
    ) -> Result<()> {
        self.session.store().write(|db| {
            let mut right: Revised =
                preparations::load(db, opponent, side.into())?.unwrap_or_default();
            right.0.push(line);
            preparations::save(db, opponent, side.into(), &right)
        })
    }

    pub fn revise_afresh(&self, opponent: OpponentId, side: PlayerSide) -> Result<()> {
        self.session
            .store()
            .write(|db| preparations::save(db, opponent, side.into(), &Revised::default()))
    }
}
