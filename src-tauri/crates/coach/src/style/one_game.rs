//! The style of both sides in one game, beside what is usual for them.

use std::fmt;

use copychess_chess::{BothSides, Game};
use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{
    TraitReading,
    catalogue::{TRAITS, TraitInfo},
    norms::{Field, FieldNorms, nearest_legend},
    recent,
    sample::Sample,
    tally::Tally,
};
use crate::{History, notation::counted};

/// With fewer games than this, a player is compared with others of their rating.
const ENOUGH_GAMES: usize = 5;
/// With fewer moves than this, a side has shown no style to speak of.
const ENOUGH_MOVES: usize = 10;
/// How many standard deviations from the usual are worth a remark.
const REMARKABLE: f32 = 1.5;

#[derive(Clone, Serialize, TS)]
pub struct GameStyle {
    pub sides: BothSides<SideStyle>,
    pub traits: Vec<GameTrait>,
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SideStyle {
    pub name: String,
    pub moves: usize,
    /// Whether those are enough to show a style.
    pub telling: bool,
    /// What the usual values are: `usual over 120 games`, `typical at 1500`.
    pub baseline: String,
    /// The ways in which this game differed most from the usual.
    pub differences: Vec<String>,
    /// The percentage of the player's own games that are further from their usual style than this one.
    pub typicality: Option<u8>,
    pub nearest_legend: Option<String>,
}

#[derive(Clone, Serialize, TS)]
pub struct GameTrait {
    pub about: TraitInfo,
    /// Missing for a side that had no occasion for it.
    pub played: BothSides<Option<TraitReading>>,
    pub usual: BothSides<TraitReading>,
}

struct Measured {
    played: Vec<Tally>,
    usual: Vec<TraitReading>,
    summary: SideStyle,
}

impl GameStyle {
    pub fn of<'a>(game: &Game, history: impl Fn(Color) -> History<'a>) -> Self {
        let sides = BothSides::new(|side| measure(game, side, history(side)));
        let shown = TRAITS
            .iter()
            .enumerate()
            .filter(|(_, known)| known.shows_in_one_game);
        let traits = shown
            .map(|(index, known)| GameTrait {
                about: *known,
                played: BothSides::new(|side| {
                    TraitReading::of(known, sides.get(side).played[index])
                }),
                usual: BothSides::new(|side| sides.get(side).usual[index].clone()),
            })
            .filter(|row| row.played.both().into_iter().any(Option::is_some))
            .collect();
        Self {
            traits,
            sides: BothSides {
                white: sides.white.summary,
                black: sides.black.summary,
            },
        }
    }
}

fn measure(game: &Game, side: Color, history: History<'_>) -> Measured {
    let played = Sample::new(&[PlayerGame {
        game: game.clone(),
        side,
    }])
    .totals();
    let norms = Field::of(history.rating.pool).norms();
    let recent = recent(history.games);
    let earlier = if recent.len() < ENOUGH_GAMES {
        &[]
    } else {
        &recent[..]
    };
    let sample = Sample::new(earlier);
    let usual: Vec<TraitReading> = (TRAITS.iter().zip(sample.totals()).enumerate())
        .map(|(index, (known, total))| {
            TraitReading::of(known, total).unwrap_or_else(|| {
                TraitReading::new(
                    known,
                    norms
                        .of(index)
                        .map_or(0.0, |norm| norm.typical(history.rating.common())),
                    0,
                )
            })
        })
        .collect();
    let moves = game.plies_chosen_by(side).len();
    let telling = moves >= ENOUGH_MOVES;
    let summary = SideStyle {
        name: game.player(side).to_owned(),
        moves,
        telling,
        baseline: match earlier.len() {
            0 => format!("typical at {}", history.rating),
            games => format!("usual over {}", counted(games, "game")),
        },
        differences: if telling {
            differences(norms, &played, &usual)
        } else {
            Vec::new()
        },
        typicality: typicality(norms, &played, &usual, &sample).filter(|_| telling),
        nearest_legend: nearest_legend(&played, history.rating).filter(|_| telling),
    };
    Measured {
        played,
        usual,
        summary,
    }
}

fn differences(norms: &FieldNorms, played: &[Tally], usual: &[TraitReading]) -> Vec<String> {
    let mut surprises: Vec<(usize, f32)> = (0..TRAITS.len())
        .filter(|&index| TRAITS[index].shows_in_one_game)
        .filter_map(|index| {
            Some((
                index,
                norms
                    .of(index)?
                    .surprise(played[index], usual[index].value)?,
            ))
        })
        .filter(|(_, surprise)| surprise.abs() >= REMARKABLE)
        .collect();
    surprises.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let remark = |(index, surprise): (usize, f32)| {
        let known = &TRAITS[index];
        let now = TraitReading::of(known, played[index])?;
        let direction = if surprise > 0.0 { "up" } else { "down" };
        Some(format!(
            "{}: {}, {direction} from {}.",
            known.name, now.text, usual[index].text
        ))
    };
    surprises.into_iter().take(3).filter_map(remark).collect()
}

fn typicality(
    norms: &FieldNorms,
    played: &[Tally],
    usual: &[TraitReading],
    sample: &Sample<'_>,
) -> Option<u8> {
    let distance = |tallies| norms.distance(tallies, |index| Some(usual[index].value));
    let here = distance(played)?;
    let others: Vec<f32> = (0..sample.games.len())
        .filter_map(|game| distance(sample.game(game)))
        .collect();
    let further = others.iter().filter(|&&other| other > here).count();
    (100 * further)
        .checked_div(others.len())
        .map(|percent| percent as u8)
}

impl fmt::Display for GameStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in Color::ALL {
            let side = self.sides.get(color);
            writeln!(
                f,
                "Style of {} ({}; in brackets, {})",
                side.name,
                counted(side.moves, "move"),
                side.baseline
            )?;
            for row in &self.traits {
                if let Some(played) = row.played.get(color) {
                    let sample = counted(played.sample as usize, row.about.occasion);
                    writeln!(
                        f,
                        "  {}: {} over {sample} ({})",
                        row.about.name,
                        played.text,
                        row.usual.get(color).text
                    )?;
                }
            }
            if let Some(percent) = side.typicality {
                writeln!(
                    f,
                    "  Closer to their usual style than {percent}% of their own games."
                )?;
            }
            if let Some(legend) = &side.nearest_legend {
                writeln!(f, "  Nearest legend: {legend}.")?;
            }
        }
        Ok(())
    }
}
