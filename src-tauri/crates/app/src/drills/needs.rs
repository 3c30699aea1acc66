//! Which moves of the repertoires are worth drilling: those that the rivals are likeliest to call for.

use std::{cmp::Reverse, collections::HashMap};

use copychess_chess::{MoveLine, PositionKey, uci_of};
use copychess_imitation::Imitator;
use jiff::civil::Date;
use shakmaty::{Color, Position};

use super::Drills;
use crate::{
    OpponentId, Result,
    prepare::next_game,
    store::{
        drills::{self, Exercise, FOR_NEXT_GAME, FORGOTTEN},
        records,
    },
};

/// What the repertoire's drills were last made from.
const INPUTS_KEY: &str = "repertoire-drill-inputs";
/// The newest so many rivals count.
const MAX_RIVALS: usize = 20;
const MIN_CHANCE: f32 = 0.01;

impl Drills {
    /// Puts the move that is wanted at the end of `line` first among today's drills.
    pub fn drill_forgotten(&self, line: MoveLine, today: Date) -> Result<()> {
        let key = PositionKey::of(&line.to_game()?.final_position());
        self.session.store().write(|db| {
            let mut lines: Vec<MoveLine> =
                records::load(db, records::FORGOTTEN_MOVES)?.unwrap_or_default();
            lines.retain(|known| *known != line);
            lines.push(line);
            records::save(db, records::FORGOTTEN_MOVES, &lines)?;
            drills::make_due(db, key, today)
        })
    }

    /// Does nothing unless a repertoire, a model or the next game has changed.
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
        let next = self
            .session
            .store()
            .read(next_game)?
            .filter(|next| next.game.is_none());
        let next = next.map(|next| (Some(next.rival), Color::from(next.side)));
        let forgotten: Vec<MoveLine> = self
            .session
            .load(records::FORGOTTEN_MOVES)?
            .unwrap_or_default();
        let revisions = [
            self.repertoires.revision(Color::White)?,
            self.repertoires.revision(Color::Black)?,
        ];
        let inputs = serde_json::to_string(&(
            &rivals,
            revisions,
            next.map(|it| (it.0, it.1.is_white())),
            &forgotten,
        ))?;
        if self.session.load::<String>(INPUTS_KEY)?.as_ref() == Some(&inputs) {
            return Ok(());
        }
        let repertoires = [
            self.repertoires.repertoire(Color::White)?,
            self.repertoires.repertoire(Color::Black)?,
        ];
        let mut needs = HashMap::<_, (_, f32)>::new();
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
            for repertoire in &repertoires {
                let urgency = if next == Some((rival, repertoire.side)) {
                    FOR_NEXT_GAME
                } else {
                    0.0
                };
                for (key, (moves, chance)) in repertoire.needs(&imitator) {
                    // Nobody forgets their first move.
                    if !moves.is_empty()
                        && chance >= MIN_CHANCE
                        && needs
                            .get(&key)
                            .is_none_or(|known| urgency + chance > known.1)
                    {
                        let line = MoveLine::from(Vec::from_iter(moves.into_iter().map(uci_of)));
                        needs.insert(
                            key,
                            (
                                Exercise::Repertoire {
                                    line,
                                    rival,
                                    chance,
                                },
                                urgency + chance,
                            ),
                        );
                    }
                }
            }
        }
        for line in forgotten {
            let position = line.to_game()?.final_position();
            if repertoires
                .iter()
                .any(|it| it.side == position.turn() && it.main_move(&position).is_some())
            {
                needs.insert(
                    PositionKey::of(&position),
                    (
                        Exercise::Repertoire {
                            line,
                            rival: None,
                            chance: 0.0,
                        },
                        FORGOTTEN,
                    ),
                );
            }
        }
        let drill = |(key, (exercise, need))| (key, exercise, need);
        self.session.store().write(|db| {
            drills::replace(db, None, needs.into_iter().map(drill))?;
            records::save(db, INPUTS_KEY, &inputs)
        })
    }
}
