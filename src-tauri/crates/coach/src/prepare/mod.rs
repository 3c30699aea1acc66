//! The plan for one game: where a repertoire meets a rival's openings.

mod advice;
mod brief;
pub mod chapter;
mod precedents;
mod repertoire;
mod routes;
mod text;
mod themes;

use std::ops::ControlFlow;

use copychess_chess::{Game, PlayerSide, fen_of, opening_of, uci_of};
use copychess_engine::{Engine, budget};
use copychess_games::{GameDate, PlayerGame};
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::{Chess, Position};
use ts_rs::TS;

use self::{
    advice::{Answer, then},
    brief::Point,
    precedents::{Precedents, Sequel, WeakSpot},
    themes::Themes,
};
pub use self::{
    repertoire::{Leaving, Repertoire},
    routes::Route,
};
use crate::{
    Cancelled, CitedGame, NamedMove, OnProgress, Openings, Outcomes, Policy,
    citation::{age_warning, games_with_years},
    judge::Evaluation,
    notation::{last_numbered, numbered},
    scout::{Trap, TrapSearch},
    workers::par_map,
};

/// So many lines are looked into, and besides them so many of the likeliest gaps.
pub const MAIN_LINES: usize = 8;
const GAPS: usize = 8;
const NEXT_MOVES: usize = 3;
const MIN_ODDS: f32 = 0.05;
/// A reply this likely is as good as known to them.
const SURE: f32 = 0.8;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GamePlan {
    pub rival: String,
    /// That of the player who prepares.
    pub side: PlayerSide,
    /// The rival's, with the other colour.
    pub games: usize,
    /// Without one, the owner's moves are the commonest in tournament games.
    pub has_repertoire: bool,
    /// Both are empty until the engine has seen the lines. The first is the second as plain sentences.
    pub brief: Vec<String>,
    pub points: Vec<Point>,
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
    pub precedents: Vec<CitedGame>,
    pub sequel: Option<Sequel>,
    /// Whether it ends with a move of theirs that has no answer.
    pub is_gap: bool,
    /// That move or, where the line ends with the owner's, the reply that the rival knows.
    pub gap: Option<Gap>,
    /// For a main line, if there are enough reference games.
    pub themes: Option<Themes>,
    /// How far their real games go with it, as a sentence.
    pub known: String,
    /// For one of the likelier lines that ends at their turn: their model's likeliest moves.
    pub next: Vec<(NamedMove, f32)>,
    /// For a main line, once the engine has seen it.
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

/// A position in which the owner will have no prepared move.
#[derive(Clone, Serialize, TS)]
pub struct Gap {
    pub moves: Vec<String>,
    pub text: String,
    pub probability: f32,
    /// The rival's real games that got there.
    pub games: usize,
    /// For the likeliest gaps, once the engine has seen them.
    pub answer: Option<Answer>,
    #[serde(skip)]
    game: Game,
}

/// The strongest of other people's games that reach a position, each with its id.
pub type ReferenceGames<'a> = &'a (dyn Fn(&Chess) -> Vec<(u32, Game)> + Sync);

pub struct Preparation<'a> {
    pub rival: &'a str,
    /// The rival's, oldest first.
    pub games: &'a [PlayerGame],
    pub model: &'a dyn Policy,
    pub repertoire: &'a Repertoire,
    pub reference: ReferenceGames<'a>,
    pub today: GameDate,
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
        let likelier = lines.len().min(2 * MAIN_LINES);
        lines[..likelier]
            .par_iter_mut()
            .filter(|line| !line.is_gap)
            .for_each(|line| self.look_past(line, &precedents));
        let mut gaps = Vec::from_iter(
            (0..lines.len())
                .filter_map(|place| Some((place, lines[place].gap.as_ref()?.probability))),
        );
        gaps.sort_by(|a, b| b.1.total_cmp(&a.1));
        GamePlan {
            rival: self.rival.to_owned(),
            side: side.into(),
            games: precedents.at(&Chess::new()).len(),
            main: (0..main).collect(),
            has_repertoire: !self.repertoire.is_usual,
            brief: Vec::new(),
            points: Vec::new(),
            gaps: gaps
                .into_iter()
                .take(GAPS)
                .map(|(place, _)| place)
                .collect(),
            lines,
            weak_spots: precedents.weak_spots(self.repertoire),
            traps: None,
        }
    }

    fn gap(&self, game: Game, probability: f32, precedents: &Precedents<'_>) -> Option<Gap> {
        let end = game.final_position();
        let is_open = end.turn() == self.repertoire.side
            && !end.is_game_over()
            && !self.repertoire.goes_on(&end);
        (is_open && !self.repertoire.is_usual).then(|| Gap {
            moves: game.moves().into_iter().map(uci_of).collect(),
            text: numbered(&game.start, &game.moves()),
            probability,
            games: precedents.at(&end).len(),
            answer: None,
            game,
        })
    }

    /// What follows a line that ends with the owner's move.
    fn look_past(&self, line: &mut PlanLine, precedents: &Precedents<'_>) {
        let (position, mut likely) = (line.game.final_position(), self.model.policy(&line.game));
        if position.turn() == self.repertoire.side {
            return;
        }
        likely.retain(|&(_, odds)| odds >= MIN_ODDS);
        let known = likely
            .iter()
            .find(|&&(mv, odds)| odds >= SURE || precedents.has_gone_on_with(&position, mv));
        line.gap = known.and_then(|&(mv, odds)| {
            self.gap(then(&line.game, mv), line.probability * odds, precedents)
        });
        line.next = likely
            .into_iter()
            .take(NEXT_MOVES)
            .map(|(mv, odds)| (NamedMove::new(&position, mv), odds))
            .collect();
    }

    fn line(&self, Route { game, probability }: Route, precedents: &Precedents<'_>) -> PlanLine {
        let (end, moves) = (game.final_position(), game.moves());
        let (outcomes, sequel) = (
            precedents.outcomes(precedents.at(&end)),
            precedents.sequel(&end),
        );
        let known = if outcomes.games > 0 {
            let games = games_with_years(precedents.games_at(&end).map(|own| &own.game));
            format!(
                "They have been here in {games}, and scored {}.{}",
                outcomes.record,
                age_warning(outcomes.last, self.today)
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
            format!("No game of theirs has {mv} in this line.")
        };
        let gap = self.gap(game.clone(), probability, precedents);
        PlanLine {
            text: numbered(&game.start, &moves),
            moves: moves.into_iter().map(uci_of).collect(),
            opening: opening_of(&game).map(|opening| opening.name),
            fen: fen_of(&end),
            probability,
            outcomes,
            precedents: precedents.cited(&end),
            sequel,
            is_gap: gap.is_some(),
            gap,
            themes: None,
            known,
            next: Vec::new(),
            evaluation: None,
            game,
        }
    }

    /// Sound traps that need at most one move from outside the repertoire.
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

    /// Evaluates the main lines, answers the gaps, and writes the brief. `seen` gets the plan as it grows.
    pub fn evaluate(
        &self,
        plan: &mut GamePlan,
        mut seen: impl FnMut(&GamePlan) -> ControlFlow<()>,
    ) -> Result<(), Cancelled> {
        let mut wanted = Vec::from_iter(
            plan.gaps
                .iter()
                .map(|&place| (place, true, plan.lines[place].clone())),
        );
        wanted.extend(
            plan.main
                .iter()
                .map(|&place| (place, false, plan.lines[place].clone())),
        );
        let study = |engine: &mut Engine, (place, is_for_gap, line): &(usize, bool, PlanLine)| {
            let (mut line, end) = (line.clone(), line.game.final_position());
            if let (true, Some(gap)) = (is_for_gap, &mut line.gap) {
                gap.answer = Answer::at_end_of(&gap.game, engine);
            } else {
                let found =
                    Evaluation::of(engine, &line.game.start, &line.game.moves(), budget::PROOF);
                line.evaluation = Some(Assessment {
                    score: end.turn().fold_wb(found.score, -found.score).to_string(),
                    best: found.line.first().map(|&mv| NamedMove::new(&end, mv)),
                });
                line.themes = Themes::of(&end, (self.reference)(&end).iter().map(|(_, game)| game));
            }
            (*place, *is_for_gap, line)
        };
        let fill_in = |(place, is_for_gap, found): &(usize, bool, PlanLine)| {
            let (line, found) = (&mut plan.lines[*place], found.clone());
            match is_for_gap {
                true => line.gap = found.gap,
                false => (line.evaluation, line.themes) = (found.evaluation, found.themes),
            }
            seen(plan)
        };
        par_map(&wanted, Engine::built_in, study, fill_in)?;
        let precedents = Precedents::of(self.games, !self.repertoire.side);
        plan.points = self.brief(
            plan,
            self.choice(&plan.lines, &precedents)?.as_ref(),
            &precedents,
        );
        plan.write_brief();
        seen(plan).continue_value().ok_or(Cancelled)
    }
}
