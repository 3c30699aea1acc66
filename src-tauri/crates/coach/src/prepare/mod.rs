//! The plan for one game: where a repertoire meets a rival's openings.

mod precedents;
mod repertoire;
mod routes;
mod text;

use copychess_chess::{Game, PlayerSide, fen_of, opening_of, uci_of};
use copychess_engine::{Engine, budget};
use copychess_games::PlayerGame;
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{Chess, Position};
use ts_rs::TS;

use self::precedents::{Precedents, Sequel, WeakSpot};
pub use self::{repertoire::Repertoire, routes::Route};
use crate::{
    Cancelled, NamedMove, OnProgress, Openings, Outcomes, Policy,
    judge::Evaluation,
    notation::{counted, last_numbered, numbered},
    scout::{Trap, TrapSearch},
    workers::par_map,
};

/// So many lines are looked into, and besides them so many of the likeliest gaps.
pub const MAIN_LINES: usize = 8;
const GAPS: usize = 8;
const NEXT_MOVES: usize = 3;
const MIN_ODDS: f32 = 0.05;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GamePlan {
    pub rival: String,
    /// That of the player who prepares.
    pub side: PlayerSide,
    /// The rival's, with the other colour.
    pub games: usize,
    /// The likeliest first.
    pub lines: Vec<PlanLine>,
    /// The places in `lines` of the main ones, and of the likeliest that end without an answer.
    pub main: Vec<usize>,
    pub gaps: Vec<usize>,
    pub weak_spots: Vec<WeakSpot>,
    /// Missing until they have been looked for.
    pub traps: Option<Vec<Trap>>,
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanLine {
    pub moves: Vec<String>,
    pub text: String,
    pub opening: Option<&'static str>,
    /// At its end.
    pub fen: String,
    pub probability: f32,
    /// The rival's real games that got to its end, and their score.
    #[serde(flatten)]
    pub outcomes: Outcomes,
    pub precedents: Vec<String>,
    pub sequel: Option<Sequel>,
    /// Whether it ends with a move of theirs that has no answer.
    pub is_gap: bool,
    /// Who leaves known ground first, as a sentence.
    pub known: String,
    /// For a main line that ends at their turn: their model's likeliest moves.
    pub next: Vec<(NamedMove, f32)>,
    /// For a main line or a gap, once the engine has seen it.
    pub evaluation: Option<Assessment>,
    #[serde(skip)]
    game: Game,
}

#[derive(Clone, Serialize, TS)]
pub struct Assessment {
    /// White's: `+0.4`.
    pub score: String,
    pub best: Option<NamedMove>,
}

pub struct Preparation<'a> {
    pub rival: &'a str,
    /// The rival's, oldest first.
    pub games: &'a [PlayerGame],
    pub model: &'a dyn Policy,
    pub repertoire: &'a Repertoire,
}

impl Preparation<'_> {
    /// All that needs no engine.
    pub fn outline(&self) -> GamePlan {
        let side = self.repertoire.side;
        let precedents = Precedents::of(self.games, !side);
        let routes = self.repertoire.routes(self.model);
        let mut lines: Vec<_> = routes
            .into_iter()
            .map(|route| self.line(route, &precedents))
            .collect();
        let main = lines.len().min(MAIN_LINES);
        lines[..main]
            .par_iter_mut()
            .filter(|line| !line.is_gap)
            .for_each(|line| {
                let (position, policy) =
                    (line.game.final_position(), self.model.policy(&line.game));
                let likely = policy
                    .into_iter()
                    .take(NEXT_MOVES)
                    .filter(|&(_, odds)| odds >= MIN_ODDS);
                line.next = likely
                    .map(|(mv, odds)| (NamedMove::new(&position, mv), odds))
                    .collect();
            });
        GamePlan {
            rival: self.rival.to_owned(),
            side: side.into(),
            games: precedents.at(&Chess::new()).len(),
            main: (0..main).collect(),
            gaps: (0..lines.len())
                .filter(|&place| lines[place].is_gap)
                .take(GAPS)
                .collect(),
            lines,
            weak_spots: precedents.weak_spots(self.repertoire),
            traps: None,
        }
    }

    fn line(&self, Route { game, probability }: Route, precedents: &Precedents<'_>) -> PlanLine {
        let (end, moves) = (game.final_position(), game.moves());
        let (outcomes, sequel) = (
            precedents.outcomes(precedents.at(&end)),
            precedents.sequel(&end),
        );
        let known = if outcomes.games > 0 {
            format!(
                "You leave known ground first: they have been here in {}.",
                counted(outcomes.games, "game")
            )
        } else {
            let reached: Vec<_> = game
                .positions()
                .map(|(position, _)| precedents.at(&position).len())
                .collect();
            let plies = reached
                .iter()
                .rposition(|&games| games > 0)
                .map_or(1, |ply| ply + 1);
            let mv = last_numbered(&game.start, &moves[..plies]);
            match (plies == moves.len(), end.turn() == self.repertoire.side) {
                (true, true) => format!("It is new to you both: no game of theirs has {mv}."),
                _ => format!("They leave known ground first: no game of theirs has {mv}."),
            }
        };
        PlanLine {
            text: numbered(&game.start, &moves),
            moves: moves.into_iter().map(uci_of).collect(),
            opening: opening_of(&game).map(|opening| opening.name),
            fen: fen_of(&end),
            probability,
            outcomes,
            precedents: precedents.titles(&end),
            sequel,
            is_gap: end.turn() == self.repertoire.side
                && !end.is_game_over()
                && !self.repertoire.goes_on(&end),
            known,
            next: Vec::new(),
            evaluation: None,
            game,
        }
    }

    /// Sound traps that begin with the repertoire's own moves.
    pub fn traps(&self, on_progress: OnProgress<'_>) -> Result<Vec<Trap>, Cancelled> {
        let side = !self.repertoire.side;
        let search = TrapSearch {
            model: self.model,
            openings: &Openings::of(self.games, side),
            side,
            against: Some(self.repertoire),
        };
        search.traps(on_progress)
    }
}

impl GamePlan {
    /// Evaluates the main lines and the gaps. `seen` gets the plan as each is filled in.
    pub fn evaluate(
        &mut self,
        mut seen: impl FnMut(&Self) -> std::ops::ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let gaps = self.gaps.iter().filter(|place| !self.main.contains(place));
        let wanted: Vec<_> = (self.main.iter().chain(gaps))
            .map(|&place| (place, self.lines[place].game.clone()))
            .collect();
        let assess = |engine: &mut Engine, (place, game): &(usize, Game)| {
            let (found, end) = (
                Evaluation::of(engine, &game.start, &game.moves(), budget::PROOF),
                game.final_position(),
            );
            let assessment = Assessment {
                score: end.turn().fold_wb(found.score, -found.score).to_string(),
                best: found.line.first().map(|&mv| NamedMove::new(&end, mv)),
            };
            (*place, assessment)
        };
        let fill_in = |(place, assessment): &(usize, Assessment)| {
            self.lines[*place].evaluation = Some(assessment.clone());
            seen(self)
        };
        par_map(&wanted, Engine::built_in, assess, fill_in).map(drop)
    }
}
