//! What a good second would say before a game, in a few sentences.

use std::collections::HashMap;

use copychess_chess::{Game, PositionKey, fen_of, opening_of, side_name, uci_of};
use serde::Serialize;
use shakmaty::{Chess, Position};
use ts_rs::TS;

use super::{
    GamePlan, PlanLine, Preparation,
    advice::{Choice, then},
    precedents::Precedents,
};
use crate::{
    CitedGame, GameSource,
    citation::{age_warning, games_with_years},
    dossier::{changes, games_as},
    notation::{chance, counted, listed, numbered},
};

/// A line is what to expect for as long as it is this likely.
const LIKELY: f32 = 0.3;
const MIN_HOLE: f32 = 0.03;
/// A hole matters less for each ply that it lies deeper, by this factor.
const DEPTH: f32 = 0.9;
const MIN_TRAP: f32 = 0.01;
const GAMES_TO_SEE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Expect,
    New,
    Choice,
    Hole,
    Trap,
    Games,
}

#[derive(Clone, Serialize, TS)]
pub struct Point {
    pub topic: Topic,
    pub text: String,
    /// The line that shows it, from the start.
    pub moves: Vec<String>,
    pub games: Vec<CitedGame>,
    /// The position at which they open.
    pub fen: Option<String>,
    /// A line whose last move the repertoire should have as its main one, and has not.
    pub adopt: Option<Vec<String>>,
}

fn point(topic: Topic, text: String, line: &Game) -> Point {
    Point {
        fen: Some(fen_of(&line.final_position())),
        topic,
        text,
        moves: line.moves().into_iter().map(uci_of).collect(),
        games: Vec::new(),
        adopt: None,
    }
}

/// The deepest position after a move of the rival's that is likely or, failing that, the likeliest.
fn expected(plan: &GamePlan) -> Option<(Game, f32)> {
    let mut chances = HashMap::new();
    for (place, line) in plan.lines.iter().enumerate() {
        let positions = line.game.every_position();
        for (plies, position) in positions
            .enumerate()
            .skip(1)
            .filter(|(_, at)| at.turn() == plan.side.into())
        {
            chances
                .entry(PositionKey::of(&position))
                .or_insert((0.0, plies, place))
                .0 += line.probability;
        }
    }
    let rank = |&(chance, plies, place): &(f32, usize, usize)| {
        (
            if chance >= LIKELY { plies } else { 0 },
            chance.to_bits(),
            plies,
            usize::MAX - place,
        )
    };
    let (chance, plies, place) = chances.into_values().max_by_key(rank)?;
    Some((plan.lines[place].game.beginning(plies), chance))
}

impl Preparation<'_> {
    fn expectation(&self, (line, likely): &(Game, f32), precedents: &Precedents) -> Point {
        let (end, colour) = (line.final_position(), side_name(!self.repertoire.side));
        let opening = opening_of(line)
            .map(|it| format!(" ({})", it.name))
            .unwrap_or_default();
        let outcomes = precedents.outcomes(precedents.at(&end));
        let evidence = match (outcomes.games, precedents.at(&Chess::new()).len()) {
            (_, 0) => format!(
                "There is no game of theirs as {colour}, so that is only what players of their rating do."
            ),
            (0, all) => format!(
                "None of their {} as {colour} got there, so the last moves are a guess.",
                counted(all, "game")
            ),
            _ => {
                let games = games_with_years(precedents.games_at(&end).map(|own| &own.game));
                format!(
                    "They have had it in {games}, and scored {}.{}",
                    outcomes.record,
                    age_warning(outcomes.last, self.today)
                )
            }
        };
        let verb = if *likely >= 0.5 {
            "Expect"
        } else {
            "The likeliest is"
        };
        let text = format!(
            "{verb} {}{opening}, at {}. {evidence}",
            numbered(&line.start, &line.moves()),
            chance(*likely)
        );
        Point {
            games: precedents.cited(&end),
            ..point(Topic::Expect, text, line)
        }
    }

    /// A change that the plan's lines can meet.
    fn novelty(&self, lines: &[PlanLine]) -> Option<Point> {
        let is_met = |key| {
            lines.iter().any(|line| {
                line.game
                    .positions()
                    .any(|(at, _)| PositionKey::of(&at) == key)
            })
        };
        let change = changes(&games_as(self.games, !self.repertoire.side))
            .into_iter()
            .find(|it| it.position.is_none_or(is_met))?;
        Some(Point {
            fen: None,
            topic: Topic::New,
            text: change.text,
            moves: change.moves,
            games: change.games,
            adopt: None,
        })
    }

    fn recommendation(
        &self,
        Choice {
            before,
            alternatives,
        }: &Choice,
        precedents: &Precedents,
    ) -> Point {
        let position = before.final_position();
        let name = |mv| numbered(&position, &[mv]);
        let each = alternatives.iter().map(|it| {
            let seen = if it.seen == 0 {
                "never faced".into()
            } else {
                format!("faced in {}", counted(it.seen, "game"))
            };
            format!("{} after {} ({seen})", it.expected, name(it.mv))
        });
        let place = if before.plies.is_empty() {
            "Play".into()
        } else {
            format!("After {}, play", numbered(&before.start, &before.moves()))
        };
        let (best, line) = (alternatives[0].mv, then(before, alternatives[0].mv));
        let is_main = self.repertoire.main_move(&position) == Some(best);
        let scores_less = (alternatives.iter())
            .any(|it| it.expected.clamped() > alternatives[0].expected.clamped());
        let why = match (scores_less, is_main) {
            (false, _) => "",
            (true, true) => " That is too close to give up your main move.",
            (true, false) => " That is close, so choose the move that they know less well.",
        };
        let text = format!(
            "{place} {}. Against their copy you can expect, from your side, {}.{why}",
            name(best),
            listed(each)
        );
        let mut point = point(Topic::Choice, text, &line);
        point.games = precedents.cited(&line.final_position());
        point.adopt = (!is_main).then(|| point.moves.clone());
        point
    }

    fn hole(&self, plan: &GamePlan, precedents: &Precedents) -> Option<Point> {
        let gaps = plan
            .gaps
            .iter()
            .filter_map(|&place| plan.lines[place].gap.as_ref());
        let weight = |gap: &&super::Gap| {
            gap.probability
                * DEPTH.powi(gap.moves.len() as i32)
                * if gap.games > 0 { 2.0 } else { 1.0 }
        };
        let gap = gaps
            .filter(|gap| gap.probability >= MIN_HOLE)
            .max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
        let (answer, end) = (gap.answer.as_ref()?, gap.game.final_position());
        let known = match gap.games {
            0 => "is in none of their games".into(),
            _ => format!(
                "is in {}",
                games_with_years(precedents.games_at(&end).map(|own| &own.game))
            ),
        };
        let text = format!(
            "You have no answer to {}, which is {} likely and {known}. {}",
            gap.text,
            chance(gap.probability),
            answer.text
        );
        Some(Point {
            games: precedents.cited(&end),
            adopt: Some(answer.moves.clone()),
            ..point(Topic::Hole, text, &gap.game)
        })
    }

    /// Their newest in the likeliest lines, and strong players' wins there with the owner's colour.
    fn games_to_see(&self, plan: &GamePlan, line: &Game, precedents: &Precedents) -> Option<Point> {
        let (end, mut games) = (line.final_position(), Vec::<CitedGame>::new());
        let models = (self.reference)(&end)
            .into_iter()
            .filter(|(_, game)| game.outcome().winner() == Some(self.repertoire.side));
        let models = Vec::from_iter(
            models
                .take(GAMES_TO_SEE)
                .map(|(id, game)| CitedGame::new(&game, GameSource::Reference { id })),
        );
        let deepest = plan
            .main
            .iter()
            .flat_map(|&place| plan.lines[place].precedents.iter().take(1).cloned());
        for game in deepest.chain(precedents.cited(&end)) {
            if games.len() < GAMES_TO_SEE - models.len().min(1)
                && games.iter().all(|it| it.source != game.source)
            {
                games.push(game);
            }
        }
        let theirs = games.len();
        games.extend(models.into_iter().take(GAMES_TO_SEE - theirs));
        let parts = [
            (
                theirs,
                format!("{} of theirs in these lines", counted(theirs, "game")),
            ),
            (
                games.len() - theirs,
                format!(
                    "{} won by {} from the reference",
                    counted(games.len() - theirs, "model game"),
                    side_name(self.repertoire.side)
                ),
            ),
        ];
        let text = format!(
            "Look at {}.",
            listed(parts.into_iter().filter(|it| it.0 > 0).map(|it| it.1))
        );
        (!games.is_empty()).then(|| Point {
            games,
            ..point(Topic::Games, text, line)
        })
    }

    pub(super) fn brief(
        &self,
        plan: &GamePlan,
        choice: Option<&Choice>,
        precedents: &Precedents,
    ) -> Vec<Point> {
        let expected = expected(plan);
        let points = [
            expected.as_ref().map(|it| self.expectation(it, precedents)),
            self.novelty(&plan.lines),
            choice.map(|it| self.recommendation(it, precedents)),
            self.hole(plan, precedents),
            expected.and_then(|(line, _)| self.games_to_see(plan, &line, precedents)),
        ];
        points.into_iter().flatten().collect()
    }
}

impl GamePlan {
    /// The traps are found last, as they take longest.
    pub fn add_traps(&mut self, traps: Vec<crate::scout::Trap>) {
        if let Some(trap) = traps.iter().find(|trap| trap.reach * trap.errs >= MIN_TRAP) {
            let stray = trap
                .stray
                .as_ref()
                .filter(|_| self.has_repertoire)
                .map(|mv| format!(", with {mv} from outside your repertoire"));
            let text = format!(
                "There is a sound trap{}: {}. Their copy gets there {} of the time, and then errs {}, most often by {}? {}",
                stray.unwrap_or_default(),
                trap.diagram.source,
                chance(trap.reach),
                chance(trap.errs),
                trap.diagram.played.text,
                trap.diagram.why
            );
            let place = self
                .points
                .iter()
                .position(|it| it.topic == Topic::Games)
                .unwrap_or(self.points.len());
            let point = Point {
                fen: None,
                topic: Topic::Trap,
                text: text.trim_end().into(),
                moves: trap.moves.clone(),
                games: Vec::new(),
                adopt: None,
            };
            self.points.insert(place, point);
        }
        self.traps = Some(traps);
        self.write_brief();
    }

    pub(super) fn write_brief(&mut self) {
        let sentence = |point: &Point| match point.topic {
            Topic::Games => format!(
                "{} {}.",
                point.text.replace('.', ":"),
                Vec::from_iter(point.games.iter().map(|it| &*it.title)).join("; ")
            ),
            _ => point.text.clone(),
        };
        self.brief = self.points.iter().map(sentence).collect();
    }
}
