//! A plan against one player: their openings, their habitual errors, and traps.

mod errors;
mod openings;
mod traps;

use std::fmt;

use copychess_chess::{BothSides, side_name};
use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

pub(crate) use self::traps::TrapSearch;
use self::{
    errors::{HabitualError, habitual_errors},
    openings::RepertoireBranch,
};
pub use self::{openings::Openings, traps::Trap};
use crate::{Cancelled, OnProgress, Policy, notation::counted, style::was_played, workers::part};

/// The share of the work that finding habitual errors is; the rest is traps.
const ERRORS_SHARE: f32 = 0.3;
/// As text, the tree shows the moves with at least this share of all the games.
const LISTED_SHARE: f32 = 0.04;

#[derive(Clone, Serialize, TS)]
pub struct Scouting {
    pub player: String,
    /// By the colour that the player has.
    pub sides: BothSides<SideScouting>,
}

#[derive(Clone, Serialize, TS)]
pub struct SideScouting {
    pub games: usize,
    pub repertoire: Vec<RepertoireBranch>,
    /// The costliest habit first.
    pub errors: Vec<HabitualError>,
    /// By the chance of getting there, times the chance of an error, times its cost.
    pub traps: Vec<Trap>,
}

impl Scouting {
    /// `habits` is the player's model. This takes some seconds.
    pub fn of(
        player: &str,
        games: &[PlayerGame],
        model: &dyn Policy,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let white = SideScouting::of(games, model, Color::White, &mut part(on_progress, 0.0, 0.5))?;
        let black = SideScouting::of(games, model, Color::Black, &mut part(on_progress, 0.5, 1.0))?;
        Ok(Self {
            player: player.to_owned(),
            sides: BothSides { white, black },
        })
    }
}

impl SideScouting {
    fn of(
        games: &[PlayerGame],
        model: &dyn Policy,
        side: Color,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let openings = &Openings::of(games, side);
        let errors = habitual_errors(
            games,
            openings,
            side,
            &mut part(on_progress, 0.0, ERRORS_SHARE),
        )?;
        Ok(Self {
            games: games
                .iter()
                .filter(|own| own.side == side && was_played(own))
                .count(),
            repertoire: openings.tree(),
            errors,
            traps: TrapSearch {
                model,
                openings,
                side,
                against: None,
            }
            .traps(&mut part(on_progress, ERRORS_SHARE, 1.0))?,
        })
    }
}

fn list_branches(
    f: &mut fmt::Formatter<'_>,
    branches: &[RepertoireBranch],
    fewest: f32,
    depth: usize,
) -> fmt::Result {
    for branch in branches
        .iter()
        .filter(|branch| branch.games as f32 >= fewest)
    {
        let score = branch
            .score
            .map(|score| format!(", scoring {:.0}%", 100.0 * score))
            .unwrap_or_default();
        let name = branch
            .opening
            .map(|name| format!("  {name}"))
            .unwrap_or_default();
        let (text, share, games) = (
            &branch.played.text,
            100.0 * branch.share,
            counted(branch.games, "game"),
        );
        writeln!(f, "{:depth$}{text}  {share:.0}% ({games}{score}){name}", "")?;
        list_branches(f, &branch.replies, fewest, depth + 1)?;
    }
    Ok(())
}

impl fmt::Display for Scouting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for color in Color::ALL {
            let side = self.sides.get(color);
            writeln!(
                f,
                "{} as {} ({})",
                self.player,
                side_name(color),
                counted(side.games, "game")
            )?;
            list_branches(f, &side.repertoire, LISTED_SHARE * side.games as f32, 2)?;
            writeln!(
                f,
                "\nHabitual errors{}",
                if side.errors.is_empty() {
                    ": none found"
                } else {
                    ""
                }
            )?;
            for HabitualError {
                diagram,
                loss,
                times,
                games,
                ..
            } in &side.errors
            {
                writeln!(
                    f,
                    "  {}\n    In {times} of {games} games; costs {loss:.0}% in winning chances. {}",
                    diagram.source, diagram.why
                )?;
            }
            writeln!(
                f,
                "\nTraps{}",
                if side.traps.is_empty() {
                    ": none found"
                } else {
                    ""
                }
            )?;
            side.traps.iter().try_for_each(|trap| write!(f, "{trap}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
