//! One queue of drills, from the owner's verified mistakes and the repertoire moves that they will need.

mod needs;

use copychess_chess::{MoveLine, legal_move, listed};
use copychess_coach::{Diagram, NamedMove, Retry, is_as_good, notation::numbered};
use copychess_engine::Engine;
use copychess_games::prelude::*;
use jiff::civil::Date;
use serde::Serialize;
use shakmaty::Position;
use ts_rs::TS;

use crate::{
    OpponentId, Result, Session,
    library::{GameId, Library},
    opponents::Opponents,
    people::People,
    play::typical,
    repertoires::Repertoires,
    store::{
        drills::{self, Exercise, Row},
        sources,
    },
};

#[derive(Clone)]
pub struct Drills {
    session: Session,
    people: People,
    library: Library,
    opponents: Opponents,
    repertoires: Repertoires,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DrillDay {
    /// What is left to do today: those that have come back, and new ones.
    pub due: usize,
    pub new: usize,
    pub total: u32,
    pub seen: u32,
    /// The next day that has any.
    pub next_due: Option<String>,
    pub next: Option<Drill>,
}

/// It holds nothing of the answer.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Drill {
    pub id: u32,
    pub line: MoveLine,
    /// Where it comes from, and what to do.
    pub source: String,
    pub task: String,
    /// Whom to play on against.
    pub opponent: OpponentId,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DrillAnswer {
    pub outcome: DrillOutcome,
    pub text: String,
    /// Missing while the drill is still open.
    pub solution: Option<DrillSolution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DrillOutcome {
    Right,
    /// As good as the repertoire's move, which is still to be found. It counts for nothing.
    AsGood,
    Wrong,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DrillSolution {
    pub moves: Vec<NamedMove>,
    pub why: String,
    /// Until it comes back.
    pub days: i32,
}

pub fn today() -> Date {
    crate::local_time::now().date()
}

impl Drills {
    pub(crate) fn new(
        session: &Session,
        people: &People,
        library: &Library,
        opponents: &Opponents,
        repertoires: &Repertoires,
    ) -> Self {
        Self {
            session: session.clone(),
            people: people.clone(),
            library: library.clone(),
            opponents: opponents.clone(),
            repertoires: repertoires.clone(),
        }
    }

    pub fn drill_day(&self, today: Date) -> Result<DrillDay> {
        self.refresh_needs()?;
        let (agenda, next) = self.session.store().read(|db| {
            let agenda = drills::agenda(db, today)?;
            let next = agenda
                .urgent
                .iter()
                .chain(&agenda.due)
                .chain(&agenda.new)
                .next();
            let next = next.map(|&id| drills::get(db, id)).transpose()?;
            Ok((agenda, next))
        })?;
        Ok(DrillDay {
            due: agenda.due.len(),
            new: agenda.new.len(),
            total: agenda.total,
            seen: agenda.seen,
            next_due: agenda.next_due.map(|day| day.to_string()),
            next: next.map(|row| self.drill(row)).transpose()?,
        })
    }

    fn drill(&self, Row { id, game, exercise }: Row) -> Result<Drill> {
        let (line, source, task, rival) = match exercise {
            Exercise::Mistake { line, diagram } => {
                let task = format!("You played {}. Find a better move.", diagram.played.text);
                (line, diagram.source, task, None)
            }
            Exercise::Repertoire {
                line,
                rival,
                chance,
            } => {
                let rivals = self.opponents.opponents()?;
                let known = rivals
                    .iter()
                    .find(|known| rival.is_some_and(|id| known.id == OpponentId::Rival { id }));
                let whom = known.map_or("a player of your rating", |known| &known.name);
                let source = match chance > 0.0 {
                    true => format!(
                        "Against {whom} you get here {:.0}% of the time",
                        (100.0 * chance).max(1.0)
                    ),
                    false => "You left your repertoire here in a game".into(),
                };
                (
                    line,
                    source,
                    "Play your repertoire's move.".into(),
                    known.map(|known| known.id),
                )
            }
        };
        let opponent = match (rival, game) {
            (Some(rival), _) => rival,
            (None, Some(game)) => self.opponent_in(game)?,
            (None, None) => typical(self.people.me()?.rating.common()),
        };
        Ok(Drill {
            id,
            line,
            source,
            task,
            opponent,
        })
    }

    /// The model of whoever the owner faced in a game, or else a typical player as strong.
    fn opponent_in(&self, id: GameId) -> Result<OpponentId> {
        let played = self.library.any_game(id)?;
        let theirs = played.own_side.and_then(|own| played.game.alias(!own));
        let rival = theirs.map_or(Ok(None), |alias| {
            (self.session.store()).read(|db| sources::rival_who_is(db, &alias))
        })?;
        let rating = played
            .own_side
            .and_then(|own| played.game.common_rating(!own));
        let known = played.opponent.or(rival.map(|id| OpponentId::Rival { id }));
        Ok(known.unwrap_or(typical(rating.unwrap_or(self.people.me()?.rating.common()))))
    }

    /// Judges a try, or without one gives the answer. The day's first of either sets the schedule.
    pub fn answer_drill(&self, id: u32, tried: Option<&str>, today: Date) -> Result<DrillAnswer> {
        let exercise = self
            .session
            .store()
            .read(|db| drills::get(db, id))?
            .exercise;
        let (Exercise::Mistake { line, .. } | Exercise::Repertoire { line, .. }) = &exercise;
        let position = line.to_game()?.final_position();
        let tried = tried.map(|uci| legal_move(&position, uci)).transpose()?;
        let (verdict, moves, why) = match &exercise {
            Exercise::Mistake { diagram, .. } => {
                let Diagram {
                    played,
                    better,
                    why,
                    ..
                } = &**diagram;
                let retry = Retry {
                    position: &position,
                    played: legal_move(&position, &played.uci)?,
                    better: legal_move(
                        &position,
                        better.as_ref().map_or("", |better| &better.uci),
                    )?,
                };
                let verdict = tried.map(|mv| retry.judge(&mut Engine::built_in(), mv));
                (
                    verdict.map(|verdict| (verdict.passed, verdict.text)),
                    vec![retry.better],
                    format!("{}: {why}", played.text),
                )
            }
            Exercise::Repertoire { .. } => {
                let moves: Vec<_> = self
                    .repertoires
                    .repertoire(position.turn())?
                    .moves(&position)
                    .collect();
                if let Some((mv, &main)) = tried.filter(|mv| !moves.contains(mv)).zip(moves.first())
                    && is_as_good(&mut Engine::built_in(), &position, mv, main)
                {
                    return Ok(DrillAnswer {
                        outcome: DrillOutcome::AsGood,
                        text: format!(
                            "{} is just as good, and is not held against you. Which move did you prepare?",
                            numbered(&position, &[mv])
                        ),
                        solution: None,
                    });
                }
                let verdict = tried.map(|mv| {
                    let (is_own, name) = (moves.contains(&mv), numbered(&position, &[mv]));
                    (
                        is_own,
                        format!(
                            "{name} is {}in your repertoire.",
                            if is_own { "" } else { "not " }
                        ),
                    )
                });
                let why = format!(
                    "Your repertoire has {}.",
                    listed(moves.iter().map(|&mv| numbered(&position, &[mv])))
                );
                (verdict, moves, why)
            }
        };
        let (is_right, text) = verdict.unwrap_or_default();
        let days = self
            .session
            .store()
            .write(|db| drills::answer(db, id, today, is_right))?;
        Ok(DrillAnswer {
            outcome: if is_right {
                DrillOutcome::Right
            } else {
                DrillOutcome::Wrong
            },
            text,
            solution: Some(DrillSolution {
                moves: moves
                    .into_iter()
                    .map(|mv| NamedMove::new(&position, mv))
                    .collect(),
                why,
                days,
            }),
        })
    }
}
