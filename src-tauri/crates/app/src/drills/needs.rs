//! Which moves of the repertoires are worth drilling: those that the rivals are likeliest to call for.

use std::{cmp::Reverse, collections::HashMap};

use copychess_chess::{MoveLine, uci_of};
use copychess_imitation::Imitator;
use shakmaty::Color;

use super::Drills;
use crate::{
    OpponentId, Result,
    store::{
        drills::{self, Exercise},
        records,
    },
};

/// What the repertoire's drills were last made from.
const INPUTS_KEY: &str = "repertoire-drill-inputs";
/// The newest so many rivals count.
const MAX_RIVALS: usize = 20;
const MIN_CHANCE: f32 = 0.01;

impl Drills {
    /// Does nothing unless a repertoire or a model has changed.
    pub(super) fn refresh_needs(&self) -> Result<()> {
        let rival = |known: crate::OpponentSummary| match known.id {
            OpponentId::Rival { id } => Some((id, known.games)),
            _ => None,
        };
        let mut rivals: Vec<_> = self
            .opponents
            .opponents()?
            .into_iter()
            .filter_map(rival)
            .collect();
        rivals.sort_by_key(|(id, _)| Reverse(id.0));
        rivals.truncate(MAX_RIVALS);
        let inputs = serde_json::to_string(&(&rivals, self.repertoires.revision()?))?;
        if self.session.load::<String>(INPUTS_KEY)?.as_ref() == Some(&inputs) {
            return Ok(());
        }
        let repertoires = [
            self.repertoires.repertoire(Color::White)?,
            self.repertoires.repertoire(Color::Black)?,
        ];
        let mut needs = HashMap::<_, (_, _, f32)>::new();
        let asked: Vec<_> = if rivals.is_empty() {
            vec![None]
        } else {
            rivals.iter().map(|&(id, _)| Some(id)).collect()
        };
        for rival in asked
            .into_iter()
            .filter(|_| repertoires.iter().any(|repertoire| !repertoire.is_empty()))
        {
            // In the opening, pattern and book tell nearly all, and take a hundredth of the time.
            let imitator = match rival {
                Some(id) => Imitator::of(&self.opponents.model(id)?, None),
                None => Imitator::generic(self.people.me()?.rating.common()),
            };
            let imitator = imitator.by_pattern();
            for (key, (moves, chance)) in repertoires
                .iter()
                .flat_map(|repertoire| repertoire.needs(&imitator))
            {
                // Nobody forgets their first move.
                if !moves.is_empty()
                    && chance >= needs.get(&key).map_or(MIN_CHANCE, |known| known.2)
                {
                    needs.insert(key, (moves, rival, chance));
                }
            }
        }
        let drill = |(key, (moves, rival, chance)): (_, (Vec<_>, _, _))| {
            let moves = moves.into_iter().map(uci_of).collect();
            let line = MoveLine { fen: None, moves };
            (
                key,
                Exercise::Repertoire {
                    line,
                    rival,
                    chance,
                },
                chance,
            )
        };
        self.session.store().write(|db| {
            drills::replace(db, None, needs.into_iter().map(drill))?;
            records::save(db, INPUTS_KEY, &inputs)
        })
    }
}
