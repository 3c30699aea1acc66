//! A player's style over many games, among players of their rating.

use std::{cmp::Reverse, collections::HashSet, fmt};

use copychess_games::{PlayerGame, Rating};
use serde::Serialize;
use ts_rs::TS;

use super::{
    TraitReading,
    catalogue::{TRAITS, TraitInfo},
    contrast::Contrast,
    norms::{Field, FieldNorms, nearest_legend},
    recent,
    sample::Sample,
    tally::Tally,
};
use crate::{
    Cancelled, Diagram, OnProgress,
    notation::{counted, listed, title},
    results::points_of,
};

/// How many of the newest games the quick search goes through.
pub const GAMES_SEARCHED: usize = 60;
/// Until a sample has earned this weight, a trait says more of chance than of the player.
const ENOUGH_WEIGHT: f32 = 0.4;
/// With fewer games, no portrait is drawn and no legend is named.
const ENOUGH_GAMES: usize = 10;
/// Games with this share of wins were picked for their result.
const ONE_SIDED: f32 = 0.9;
const MAX_STANDING_OUT: usize = 5;
/// Standard errors either side of a mean that make a 90% interval.
const INTERVAL: f32 = 1.645;
const EXAMPLES: usize = 3;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StyleProfile {
    pub player: String,
    /// On the Lichess blitz scale.
    pub rating: u16,
    /// The same, on the player's own scale.
    pub own_rating: Rating,
    pub games: usize,
    /// How many of them gave the accuracies.
    pub searched_games: usize,
    pub portrait: String,
    pub nearest_legend: Option<String>,
    pub traits: Vec<ProfileTrait>,
    /// The ids of the traits that the portrait tells of, the clearest first.
    pub stand_out: Vec<&'static str>,
    /// Missing with under ten wins or ten losses.
    pub contrast: Option<Contrast>,
}

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProfileTrait {
    pub about: TraitInfo,
    pub reading: TraitReading,
    /// The mean at this rating, as people read it.
    pub typical: String,
    /// Drawn toward 50, the more so the smaller the sample.
    pub percentile: u8,
    /// Whether the sample is too small to tell this player from others.
    pub too_early: bool,
    /// The percentiles between which it lies, nine times in ten.
    pub interval: (u8, u8),
    /// Its split-half correlation among players.
    pub stability: f32,
    /// If not, it says little about a player, and stays out of the portrait.
    pub stable: bool,
    /// How many players the percentile and the stability rest on.
    pub peers: usize,
    pub examples: Vec<Diagram>,
}

impl StyleProfile {
    /// `games` are oldest first. This takes a few seconds.
    pub fn of(
        player: &str,
        own_rating: Rating,
        games: &[PlayerGame],
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let wins = recent(games)
            .iter()
            .filter(|own| points_of(own) == Some(1.0))
            .count();
        let picked =
            wins >= ENOUGH_GAMES / 2 && wins as f32 >= ONE_SIDED * recent(games).len() as f32;
        Self::measure(player, own_rating, games, picked, on_progress)
    }

    /// For games that were picked because the player won them, as a nemesis's are.
    pub fn of_winners(
        player: &str,
        own_rating: Rating,
        games: &[PlayerGame],
    ) -> Result<Self, Cancelled> {
        Self::measure(player, own_rating, games, true, &mut |_| {
            std::ops::ControlFlow::Continue(())
        })
    }

    fn measure(
        player: &str,
        own_rating: Rating,
        games: &[PlayerGame],
        are_wins: bool,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let (games, rating) = (recent(games), own_rating.common());
        let (mut sample, norms) = (Sample::new(&games), Field::of(own_rating.pool).norms());
        sample.search(if are_wins { 0 } else { GAMES_SEARCHED }, on_progress)?;
        let mut totals = sample.totals();
        for (total, _) in totals
            .iter_mut()
            .zip(TRAITS)
            .filter(|(_, known)| are_wins && known.follows_result())
        {
            *total = Tally::default();
        }
        let traits: Vec<_> = (0..TRAITS.len())
            .filter_map(|index| ProfileTrait::of(&sample, norms, index, totals[index], rating))
            .collect();
        let is_enough = games.len() >= ENOUGH_GAMES;
        let clear = if is_enough {
            standing_out(&traits)
        } else {
            Vec::new()
        };
        let mut portrait = match is_enough {
            true => portrait(player, &clear, own_rating),
            false => format!(
                "It is too early to tell: a portrait needs {ENOUGH_GAMES} games, and has {}.",
                games.len()
            ),
        };
        if are_wins {
            portrait += " These games are nearly all wins, so attack and skill, which winning itself inflates, are left out.";
        }
        Ok(Self {
            player: player.to_owned(),
            rating,
            own_rating,
            games: games.len(),
            searched_games: sample.searched_games,
            portrait,
            nearest_legend: nearest_legend(&totals, own_rating).filter(|_| is_enough),
            stand_out: clear.iter().map(|row| row.about.id).collect(),
            traits,
            contrast: Contrast::of(&games, norms).filter(|_| !are_wins),
        })
    }
}

impl ProfileTrait {
    fn of(
        sample: &Sample<'_>,
        norms: &FieldNorms,
        index: usize,
        total: Tally,
        rating: u16,
    ) -> Option<Self> {
        let (known, norm) = (&TRAITS[index], norms.of(index)?);
        let standing = norm.standing(total, rating)?;
        Some(Self {
            about: *known,
            reading: TraitReading::of(known, total)?,
            typical: known.format(norm.typical(rating)),
            percentile: standing.percentile(0.0),
            too_early: standing.weight < ENOUGH_WEIGHT || sample.games.len() < ENOUGH_GAMES,
            interval: (
                standing.percentile(-INTERVAL),
                standing.percentile(INTERVAL),
            ),
            stability: norm.stability,
            stable: norm.is_stable(),
            peers: norm.players,
            examples: examples(sample, index),
        })
    }
}

/// The moves that show a trait most, the newest among equals.
fn examples(sample: &Sample<'_>, index: usize) -> Vec<Diagram> {
    let mut peaks: Vec<_> = sample
        .by_game(index)
        .zip(sample.games)
        .filter_map(|(tally, own)| Some((tally.peak?, &own.game)))
        .collect();
    peaks.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let diagrams = peaks.into_iter().rev().filter_map(|((_, ply), game)| {
        game.positions()
            .nth(ply)
            .map(|(position, played)| Diagram::new(&position, played.mv, title(game)))
    });
    diagrams.take(EXAMPLES).collect()
}

/// The stable traits that are clearly unusual, one from each group.
fn standing_out(traits: &[ProfileTrait]) -> Vec<&ProfileTrait> {
    // How far the whole interval lies from the middle.
    let clearness =
        |row: &ProfileTrait| (i32::from(row.interval.0) - 50).max(50 - i32::from(row.interval.1));
    let mut clear: Vec<_> = traits
        .iter()
        .filter(|row| row.stable && !row.too_early && clearness(row) >= 10)
        .collect();
    clear.sort_by_key(|row| Reverse(clearness(row)));
    let mut groups = HashSet::new();
    clear.retain(|row| groups.insert(row.about.group));
    clear.truncate(MAX_STANDING_OUT);
    clear
}

fn portrait(player: &str, clear: &[&ProfileTrait], rating: Rating) -> String {
    let habits: Vec<_> = clear
        .iter()
        .map(|row| row.about.habit(row.percentile > 50))
        .collect();
    let (first, rest) = habits.split_at(habits.len().min(3));
    if first.is_empty() {
        return format!(
            "In these games, nothing clearly stands out among players rated about {rating}."
        );
    }
    let more = if rest.is_empty() {
        String::new()
    } else {
        format!(" Less marked is a leaning to {}.", listed(rest))
    };
    format!(
        "Beside others rated about {rating}, {player} tends to {}.{more}",
        listed(first)
    )
}

impl fmt::Display for StyleProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Style of {} ({})\n{}",
            self.player,
            counted(self.games, "game"),
            self.portrait
        )?;
        if let Some(legend) = &self.nearest_legend {
            writeln!(f, "Nearest legend: {legend}.")?;
        }
        writeln!(
            f,
            "\nPercentiles at {}, with 90% intervals (~ marks an unstable trait, and ? one that it is too early to tell)",
            self.own_rating
        )?;
        for row in &self.traits {
            let (mark, (low, high)) = (
                if row.too_early {
                    '?'
                } else if row.stable {
                    ' '
                } else {
                    '~'
                },
                row.interval,
            );
            let value = row.reading.with_sample(&row.about);
            writeln!(
                f,
                "{mark} {:<20} {:>2} ({low:>2}-{high:>2})  {value}, typically {}",
                row.about.name, row.percentile, row.typical
            )?;
        }
        if let Some(contrast) = &self.contrast {
            write!(f, "\n{contrast}")?;
        }
        Ok(())
    }
}
