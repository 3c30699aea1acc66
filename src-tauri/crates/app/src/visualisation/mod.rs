//! Training the picture of the board, on the owner's games and their rivals'.

mod exercise;
mod history;
mod tactics;

use std::sync::{Arc, Mutex};

use copychess_chess::{PlayerSide, fen_of, side_name};
use copychess_coach::{
    is_as_good,
    notation::{numbered, title},
};
use copychess_engine::Engine;
use copychess_speech::{Grammar, Meaning, SpokenCommand};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Chess, Color, Position, san::SanPlus};
use ts_rs::TS;

use self::exercise::{Exercise, Question, position_after};
pub(crate) use self::history::History;
pub use self::history::VisualisationDay;
use crate::store::records;
use crate::{
    Error, ErrorKind, Result, Session,
    library::Library,
    lock,
    play::{
        Entry, MoveView, TypedMove, is_well_placed, moves_of, what_is_missing,
        words::{armies, spoken, squares_in, where_are, whereabouts},
    },
};

/// Not every game starts from move one.
const GAMES_SEARCHED: u32 = 20;
/// A stretch starts no earlier, as openings are known by heart.
const OPENING_PLIES: usize = 10;

#[derive(Clone)]
pub struct Visualisation {
    session: Session,
    library: Library,
    open: Arc<Mutex<Option<(VisualisationKind, Exercise)>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum VisualisationKind {
    /// Some moves from a position, and then where a piece stands.
    Place,
    /// Some moves from a position, and then the winning move.
    Tactic,
    /// A game from its start, until a check fails.
    Follow,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VisualisationTask {
    pub source: String,
    /// The position before the moves, as a FEN and in words. None when a game is being followed.
    pub start: Option<(String, String)>,
    pub side: PlayerSide,
    pub moves: Vec<MoveView>,
    pub question: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum VisualisationAnswer {
    /// With the true position.
    Marked {
        passed: bool,
        text: String,
        fen: String,
    },
    /// Right, and the game goes on.
    Onward {
        task: VisualisationTask,
    },
    /// Nothing was marked.
    Unclear {
        text: String,
    },
    Command {
        command: SpokenCommand,
    },
}

impl Visualisation {
    pub(crate) fn new(session: &Session, library: &Library) -> Self {
        Self {
            session: session.clone(),
            library: library.clone(),
            open: Arc::default(),
        }
    }

    fn history(&self) -> Result<History> {
        Ok(self
            .session
            .load(records::VISUALISATION)?
            .unwrap_or_default())
    }

    pub fn visualisation_days(&self) -> Result<Vec<VisualisationDay>> {
        Ok(self.history()?.days())
    }

    pub fn start_visualisation(&self, kind: VisualisationKind) -> Result<VisualisationTask> {
        let plies = self.history()?.plies(kind) as usize;
        let least = plies + OPENING_PLIES;
        let games = self
            .library
            .games_to_practise_on(least as u32, GAMES_SEARCHED)?;
        let mut games = games.into_iter().map(|found| found.game);
        let exercise = match kind {
            VisualisationKind::Place => games.next().map(|game| {
                let end = rand::random_range(least..=game.plies.len());
                Exercise::place(game, end - plies..end)
            }),
            VisualisationKind::Tactic => tactics::next_tactic(&self.session, &self.library, plies)?,
            VisualisationKind::Follow => games
                .find(|game| game.start == Chess::new())
                .map(|game| Exercise::place(game, 0..plies)),
        };
        let exercise = exercise.ok_or_else(|| {
            Error::new(
                ErrorKind::NoGames,
                "No game with enough moves was found. Add games of your own, or a rival.",
            )
        })?;
        let task = task_of(kind, &exercise);
        *lock(&self.open) = Some((kind, exercise));
        Ok(task)
    }

    /// Takes squares, a move or a command, typed or heard. "Skip" gives up.
    pub fn answer_visualisation(&self, text: &str, today: Date) -> Result<VisualisationAnswer> {
        let mut open = lock(&self.open);
        let entry = match *open {
            Some((VisualisationKind::Tactic, _)) => Entry::new(text, Grammar::Moves),
            _ => Entry::new(text, Grammar::Squares),
        };
        let gives_up = match entry.meaning() {
            Some(Meaning::Command(SpokenCommand::Skip)) if open.is_some() => true,
            Some(&Meaning::Command(command)) => {
                return Ok(VisualisationAnswer::Command { command });
            }
            _ => false,
        };
        let Some((
            kind,
            Exercise {
                game,
                given,
                question,
            },
        )) = open.clone()
        else {
            return Ok(VisualisationAnswer::Unclear {
                text: "Say yes for another.".into(),
            });
        };
        let position = position_after(&game, given.end);
        let unclear = |text: &str| Ok(VisualisationAnswer::Unclear { text: text.into() });
        let (passed, truth) = match question {
            Question::Place(piece) => {
                let squares = match entry.meaning() {
                    Some(Meaning::Placing(placing)) => placing.squares(),
                    // A question or a move in words names a square, but is no answer.
                    Some(Meaning::Question | Meaning::Move(_)) if text.trim().contains(' ') => {
                        Bitboard::EMPTY
                    }
                    _ => squares_in(text),
                };
                if squares.is_empty() && !gives_up {
                    return unclear("Give the square, or both squares, such as c3 f3.");
                }
                (
                    !gives_up && is_well_placed(position.board(), piece, squares),
                    whereabouts(position.board(), piece),
                )
            }
            Question::Tactic(line) => {
                let passed = match entry.as_move(&position) {
                    TypedMove::Move(mv) => {
                        mv == line[0] || is_as_good(&mut Engine::built_in(), &position, mv, line[0])
                    }
                    TypedMove::Unsure(moves) => return unclear(what_is_missing(&moves)),
                    TypedMove::NotAMove if !gives_up => {
                        return unclear("Give a move, such as Nf3.");
                    }
                    _ => false,
                };
                let first = spoken(SanPlus::from_move(position.clone(), line[0]));
                (
                    passed,
                    format!("The move is {first}.\n{}", numbered(&position, &line)),
                )
            }
        };
        let mut history = self.history()?;
        let depth = if kind == VisualisationKind::Follow {
            given.end
        } else {
            given.len()
        };
        history.record(today.to_string(), kind, depth as u32, passed);
        self.session.save(records::VISUALISATION, &history)?;
        *open = None;
        if passed && kind == VisualisationKind::Follow && given.end < game.plies.len() {
            let end = game
                .plies
                .len()
                .min(given.end + history.plies(kind) as usize);
            let (_, exercise) = open.insert((kind, Exercise::place(game, given.end..end)));
            return Ok(VisualisationAnswer::Onward {
                task: task_of(kind, exercise),
            });
        }
        let verdict = match (passed, kind) {
            (true, VisualisationKind::Follow) => "Right, and that was the whole game. ",
            (true, _) => "Right. ",
            (false, _) if gives_up => "",
            (false, _) => "Not quite. ",
        };
        Ok(VisualisationAnswer::Marked {
            passed,
            text: format!("{verdict}{truth}"),
            fen: fen_of(&position),
        })
    }

    /// The position in which a move is asked for, if one is.
    pub(crate) fn position_to_move_in(&self) -> Option<Chess> {
        let open = lock(&self.open);
        let (_, exercise) = open
            .as_ref()
            .filter(|(kind, _)| *kind == VisualisationKind::Tactic)?;
        Some(position_after(&exercise.game, exercise.given.end))
    }
}

fn task_of(
    kind: VisualisationKind,
    Exercise {
        game,
        given,
        question,
    }: &Exercise,
) -> VisualisationTask {
    let (start, turn) = (
        position_after(game, given.start),
        position_after(game, given.end).turn(),
    );
    VisualisationTask {
        source: title(game),
        start: (kind != VisualisationKind::Follow).then(|| (fen_of(&start), armies(start.board()))),
        side: if kind == VisualisationKind::Follow {
            Color::White
        } else {
            turn
        }
        .into(),
        moves: moves_of(game)[given.clone()].to_vec(),
        question: match question {
            Question::Place(piece) => where_are(*piece),
            Question::Tactic(_) => format!("{} to move. Find the tactic.", side_name(turn)),
        },
    }
}
