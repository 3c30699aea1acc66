//! A player's style over many games, among players of their rating.

use std::{cmp::Reverse, collections::HashSet, fmt};

use copychess_games::{PlayerGame, Rating};
use serde::Serialize;
use ts_rs::TS;

use super::{
    Reading,
    catalogue::{TRAITS, Trait},
    contrast::Contrast,
    drills::{Topic, drills},
    lessons::{Lesson, TacticCount, count_tactics, lessons},
    norms::NORMS,
    recent,
    sample::Sample,
    tally::Tally,
};
use crate::{
    Cancelled, Diagram, OnProgress,
    notation::{counted, title},
    workers::part,
};

/// How many of the newest games the quick search goes through.
pub const GAMES_SEARCHED: usize = 60;
/// The share of the work that the quick search is; the rest is confirming drills.
const SEARCH_SHARE: f32 = 0.7;
/// Standard errors either side of a mean that make a 90% interval.
const INTERVAL: f32 = 1.645;
const EXAMPLES: usize = 3;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "StyleProfile")]
pub struct Profile {
    pub player: String,
    /// On the Lichess blitz scale.
    pub rating: u16,
    /// The same, on the player's own scale.
    pub own_rating: Rating,
    pub games: usize,
    /// How many of them gave the accuracies and tactics.
    pub searched_games: usize,
    pub portrait: String,
    pub nearest_legend: Option<String>,
    pub traits: Vec<ProfileTrait>,
    /// The tactics missed and allowed, the commonest first.
    pub tactics: Vec<TacticCount>,
    /// Missing with under ten wins or ten losses.
    pub contrast: Option<Contrast>,
    pub work_on: Vec<Lesson>,
}

#[derive(Clone, Serialize, TS)]
pub struct ProfileTrait {
    pub about: Trait,
    pub reading: Reading,
    /// The mean at this rating, as people read it.
    pub typical: String,
    pub percentile: u8,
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

impl Profile {
    /// `games` are oldest first. This takes a few seconds.
    pub fn of(
        player: &str,
        own_rating: Rating,
        games: &[PlayerGame],
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let (games, rating) = (recent(games), own_rating.common());
        let mut sample = Sample::new(&games);
        sample.search(GAMES_SEARCHED, &mut part(on_progress, 0.0, SEARCH_SHARE))?;
        let totals = sample.totals();
        let mut traits: Vec<_> = (0..TRAITS.len())
            .filter_map(|index| ProfileTrait::of(&sample, index, totals[index], rating))
            .collect();
        let (tactics, contrast) = (count_tactics(&sample), Contrast::of(sample.games));

        let (lesson_topics, mut lessons): (Vec<_>, Vec<_>) =
            lessons(&sample, &tactics, contrast.as_ref())
                .into_iter()
                .unzip();
        let illustrated = traits
            .iter_mut()
            .filter_map(|row| Some((Topic::of_trait(row.about.metric)?, &mut row.examples)));
        let drilled = lesson_topics
            .into_iter()
            .zip(lessons.iter_mut().map(|lesson| &mut lesson.drills));
        let (topics, slots): (Vec<_>, Vec<_>) = illustrated.chain(drilled).unzip();
        let found = drills(&sample, &topics, &mut part(on_progress, SEARCH_SHARE, 1.0))?;
        slots
            .into_iter()
            .zip(found)
            .for_each(|(slot, diagrams)| *slot = diagrams);

        Ok(Self {
            player: player.to_owned(),
            rating,
            own_rating,
            games: sample.games.len(),
            searched_games: sample.searched_games,
            portrait: portrait(player, &traits, own_rating),
            nearest_legend: NORMS.nearest_legend(&totals, rating),
            traits,
            tactics,
            contrast,
            work_on: lessons
                .into_iter()
                .filter(|lesson| !lesson.drills.is_empty())
                .take(3)
                .collect(),
        })
    }
}

impl ProfileTrait {
    fn of(sample: &Sample<'_>, index: usize, total: Tally, rating: u16) -> Option<Self> {
        let (known, norm) = (&TRAITS[index], NORMS.of(index));
        let reading = Reading::of(known, total)?;
        let margin = INTERVAL * norm.standard_error(total);
        let percentile = |offset: f32| norm.percentile(reading.value + offset, rating);
        Some(Self {
            about: *known,
            typical: known.format(norm.typical(rating)),
            percentile: percentile(0.0),
            interval: (percentile(-margin), percentile(margin)),
            stability: norm.stability,
            stable: norm.is_stable(),
            peers: norm.players,
            examples: examples(sample, index),
            reading,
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

/// A few sentences on the stable traits that are clearly unusual, one from each group.
fn portrait(player: &str, traits: &[ProfileTrait], rating: Rating) -> String {
    // How far the whole interval lies from the middle.
    let clearness =
        |row: &ProfileTrait| (i32::from(row.interval.0) - 50).max(50 - i32::from(row.interval.1));
    let mut clear: Vec<_> = traits
        .iter()
        .filter(|row| row.stable && clearness(row) >= 15)
        .collect();
    clear.sort_by_key(|row| Reverse(clearness(row)));
    let mut groups = HashSet::new();
    clear.retain(|row| groups.insert(row.about.group));
    let habits: Vec<_> = clear
        .iter()
        .take(5)
        .map(|row| row.about.habit(row.percentile > 50))
        .collect();
    let (first, rest) = habits.split_at(habits.len().min(3));
    let list = |habits: &[&str]| match habits {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => habits.concat(),
    };
    if first.is_empty() {
        return format!(
            "In these games, nothing clearly stands out among players rated about {rating}."
        );
    }
    let more = if rest.is_empty() {
        String::new()
    } else {
        format!(" Less marked is a leaning to {}.", list(rest))
    };
    format!(
        "Beside others rated about {rating}, {player} tends to {}.{more}",
        list(first)
    )
}

impl fmt::Display for Profile {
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
            "\nPercentiles at {}, with 90% intervals (~ marks an unstable trait)",
            self.own_rating
        )?;
        for row in &self.traits {
            let (mark, (low, high)) = (if row.stable { ' ' } else { '~' }, row.interval);
            let value = row.reading.with_sample(&row.about);
            writeln!(
                f,
                "{mark} {:<20} {:>2} ({low:>2}-{high:>2})  {value}, typically {}",
                row.about.name, row.percentile, row.typical
            )?;
        }
        writeln!(
            f,
            "\nTactics in the newest {}",
            counted(self.searched_games, "game")
        )?;
        for tactic in &self.tactics {
            writeln!(
                f,
                "  {:>3} {}: {}",
                tactic.count,
                tactic.role.name(),
                tactic.name
            )?;
        }
        if let Some(contrast) = &self.contrast {
            write!(f, "\n{contrast}")?;
        }
        for (number, lesson) in (1..).zip(&self.work_on) {
            writeln!(
                f,
                "\nTo work on, {number}: {}. {}",
                lesson.title, lesson.reason
            )?;
            for drill in &lesson.drills {
                writeln!(
                    f,
                    "  {}\n    {}: {}",
                    drill.fen, drill.played.text, drill.why
                )?;
            }
        }
        Ok(())
    }
}
