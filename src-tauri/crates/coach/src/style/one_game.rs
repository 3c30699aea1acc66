//! What one game can say of style: its kind, and the moves that were most and least like their player.

use std::fmt;

use copychess_chess::{BothSides, Game, probability_of};
use copychess_games::PlayerGame;
use rayon::prelude::*;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{
    axes::{AXES, Axis},
    norms::percentile,
    placing::{Placed, Reading},
    recent,
};
use crate::{
    NamedMove, Person, Policy,
    notation::{chance, counted},
    replay::Replay,
};

/// With fewer games than this, nothing is usual for a player.
pub const ENOUGH_GAMES: usize = 5;
/// How many standard deviations from other games are worth a remark.
const REMARKABLE: f32 = 0.8;
const MAX_REMARKS: usize = 3;
const MAX_MOVES: usize = 3;
/// A move is like its player if their copy gives it so much more than a typical player does.
const LIKE: f32 = 0.1;
/// Later on, a copy differs from a typical player by chance rather than by habit.
const PERSONAL_PLIES: usize = 30;
/// It is unlike them if their copy gives it less than this.
const UNLIKE: f32 = 0.05;

#[derive(Clone, Serialize, TS)]
pub struct GameStyle {
    pub axes: Vec<Axis>,
    pub sides: BothSides<SideStyle>,
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SideStyle {
    pub name: String,
    /// In the order of the axes. Empty for a very short game, or one that began from a given position.
    pub places: Vec<GamePlace>,
    /// How many other games say what is usual for them.
    pub other_games: usize,
    /// "Closed: 1 capture in the first 12 moves."
    pub remarks: Vec<String>,
    pub most_like: Vec<TellingMove>,
    pub least_like: Vec<TellingMove>,
}

/// Percentiles among single games at the rating.
#[derive(Clone, Copy, Serialize, TS)]
pub struct GamePlace {
    pub game: u8,
    pub usual: Option<u8>,
}

#[derive(Clone, Serialize, TS)]
pub struct TellingMove {
    pub ply: usize,
    pub played: NamedMove,
    /// A whole sentence.
    pub odds: String,
}

impl GameStyle {
    pub fn of(game: &Game, people: &BothSides<Person<'_>>) -> Self {
        Self {
            axes: AXES.into(),
            sides: BothSides::new(|side| SideStyle::of(game, side, people.get(side))),
        }
    }
}

impl SideStyle {
    fn of(game: &Game, side: Color, person: &Person<'_>) -> Self {
        let rating = person.history.rating.common();
        let own = PlayerGame {
            game: game.clone(),
            side,
        };
        let placed = Placed::of(&own, rating);
        let others: Vec<_> = (recent(person.history.games).par_iter())
            .filter_map(|own| Placed::of(own, rating))
            .collect();
        let place = |(index, &here): (usize, &Reading)| {
            let usual = Reading::pooled(others.iter().map(|it| it.readings[index]));
            let usual = usual.filter(|_| others.len() >= ENOUGH_GAMES).map(|usual| {
                let value = usual.standing().estimate;
                percentile(Reading { value, ..here }.among_games())
            });
            GamePlace {
                game: percentile(here.among_games()),
                usual,
            }
        };
        let (most_like, least_like) = person
            .model
            .map(|model| telling_moves(game, side, person, model))
            .unwrap_or_default();
        Self {
            name: game.player(side).to_owned(),
            places: (placed.iter().flat_map(|it| &it.readings).enumerate())
                .map(place)
                .collect(),
            other_games: others.len(),
            remarks: placed.as_ref().map(remarks).unwrap_or_default(),
            most_like,
            least_like,
        }
    }
}

fn remarks(placed: &Placed) -> Vec<String> {
    let remark = |index: usize| {
        let (leaning, evidence) = (
            placed.readings[index].among_games(),
            &placed.evidence[index],
        );
        let pole = AXES[index].poles[usize::from(leaning > 0.0)];
        let evidence = evidence.as_ref().filter(|_| leaning.abs() >= REMARKABLE)?;
        Some((leaning.abs(), format!("{pole}: {evidence}.")))
    };
    let mut remarks = Vec::from_iter((0..AXES.len()).filter_map(remark));
    remarks.sort_by(|a, b| b.0.total_cmp(&a.0));
    (remarks.into_iter().take(MAX_REMARKS).map(|it| it.1)).collect()
}

/// A played move, with its odds by the player's copy and by a typical player.
struct Odds {
    ply: usize,
    own: f32,
    typical: f32,
    /// The copy's likeliest move.
    expected: Option<(NamedMove, f32)>,
}

/// Those most like the player, and those least like them, each in the order of the game.
fn telling_moves(
    game: &Game,
    side: Color,
    person: &Person<'_>,
    model: &dyn Policy,
) -> (Vec<TellingMove>, Vec<TellingMove>) {
    let replay = Replay::new(game);
    let odds = |ply: usize| {
        let (so_far, played) = (game.beginning(ply), replay.moves[ply]);
        let own = model.policy(&so_far);
        let likeliest = own.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        Odds {
            ply,
            own: probability_of(&own, played),
            typical: probability_of(&person.peers.policy(&so_far), played),
            expected: likeliest
                .map(|&(mv, odds)| (NamedMove::new(&replay.positions[ply], mv), odds)),
        }
    };
    let all: Vec<_> = (Vec::from_iter(replay.plies_of(side)).into_par_iter())
        .map(odds)
        .collect();
    let best = |score: &dyn Fn(&Odds) -> Option<f32>, tell: &dyn Fn(&Odds) -> String| {
        let mut scored = Vec::from_iter(all.iter().filter_map(|it| Some((score(it)?, it))));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.truncate(MAX_MOVES);
        scored.sort_by_key(|(_, it)| it.ply);
        Vec::from_iter(scored.into_iter().map(|(_, it)| TellingMove {
            ply: it.ply,
            played: NamedMove::new(&replay.positions[it.ply], replay.moves[it.ply]),
            odds: tell(it),
        }))
    };
    let gain = |it: &Odds| it.own - it.typical;
    let like = best(
        &|it| Some(gain(it)).filter(|&gain| gain >= LIKE && it.ply < PERSONAL_PLIES),
        &|it| {
            let (own, typical) = (chance(it.own), chance(it.typical));
            format!("Its odds were {own}, and {typical} for a typical player.")
        },
    );
    // A move that others find natural is more telling than one that nobody expects.
    let is_unlike = |it: &Odds| {
        it.own < UNLIKE && gain(it) <= 0.0 || gain(it) <= -LIKE && it.own < 2.0 * UNLIKE
    };
    let unlike = best(
        &|it| is_unlike(it).then(|| -gain(it) - it.own),
        &|it| match it.expected.as_ref().filter(|(_, odds)| *odds > it.own) {
            Some((mv, odds)) => format!(
                "Its odds were {}; {} was expected ({}).",
                chance(it.own),
                mv.text,
                chance(*odds)
            ),
            None => format!("Its odds were {}.", chance(it.own)),
        },
    );
    (like, unlike)
}

impl fmt::Display for GameStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for side in self.sides.both() {
            let moves = [
                ("Most like them", &side.most_like),
                ("Least like them", &side.least_like),
            ];
            if side.remarks.is_empty() && moves.iter().all(|(_, moves)| moves.is_empty()) {
                continue;
            }
            write!(f, "Style of {} in this game", side.name)?;
            match side.other_games {
                0 => writeln!(f)?,
                games => writeln!(f, " (known from {})", counted(games, "other game"))?,
            }
            for remark in &side.remarks {
                writeln!(f, "  {remark}")?;
            }
            for (heading, moves) in moves {
                for TellingMove { played, odds, .. } in moves {
                    writeln!(f, "  {heading}: {}. {odds}", played.text)?;
                }
            }
        }
        Ok(())
    }
}
