//! A player's style over many games, among players of their rating.

use std::{cmp::Reverse, fmt};

use copychess_games::{PlayerGame, Rating};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::{
    axes::{AXES, Axis},
    catalogue::TRAITS,
    contrast::Contrast,
    norms::{Field, nearest_legend},
    opponents::{BeatenBy, GamesOf},
    placing::{AxisPlace, Placed, Reading},
    recent,
    sample::Sample,
    structures::{StructureScore, structures},
    tally::Tally,
    traits::{ProfileTrait, standing_out},
};
use crate::{
    Cancelled, CitedGame, OnProgress,
    notation::{counted, listed},
    results::points_of,
};

/// How many of the newest games the quick search goes through.
pub const GAMES_SEARCHED: usize = 60;
/// With fewer games, no portrait is drawn.
pub(super) const ENOUGH_GAMES: usize = 10;
/// Games with this share of wins were picked for their result.
const ONE_SIDED: f32 = 0.9;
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
    /// Always all of them, in one order.
    pub axes: Vec<ProfileAxis>,
    pub structures: Vec<StructureScore>,
    /// Only if the older and the newer half of the games name the same one.
    pub nearest_legend: Option<String>,
    pub traits: Vec<ProfileTrait>,
    /// The ids of the traits that are clearly unusual, the clearest first.
    pub stand_out: Vec<&'static str>,
    pub beaten_by: Option<BeatenBy>,
    /// Missing with under ten wins or ten losses.
    pub contrast: Option<Contrast>,
}

#[derive(Clone, Serialize, TS)]
pub struct ProfileAxis {
    #[serde(flatten)]
    pub axis: Axis,
    #[serde(flatten)]
    pub place: AxisPlace,
    /// Whether these games say anything of it.
    pub measured: bool,
    /// Games that show a clear leaning, if there is one. Each title ends with what shows it.
    pub games: Vec<CitedGame>,
}

impl ProfileAxis {
    fn of(index: usize, placed: &[(&PlayerGame, Placed)], are_wins: bool) -> Self {
        let readings = placed.iter().map(|(_, it)| it.readings[index]);
        let reading =
            Reading::pooled(readings).filter(|_| !(are_wins && AXES[index].follows_result));
        let place = AxisPlace::of(reading);
        let sign = [-1.0, 1.0][place.pole()];
        let mut telling = Vec::from_iter(placed.iter().filter_map(|(own, it)| {
            let leaning = sign * it.readings[index].value;
            let evidence = it.evidence[index].as_ref();
            Some((
                leaning,
                own,
                evidence.filter(|_| leaning > 0.0 && place.is_marked())?,
            ))
        }));
        telling.sort_by(|a, b| a.0.total_cmp(&b.0));
        let games = telling
            .iter()
            .rev()
            .take(EXAMPLES)
            .map(|(_, own, evidence)| {
                let mut cited = CitedGame::theirs(&own.game);
                cited.title = format!("{}: {evidence}", cited.title);
                cited
            });
        Self {
            axis: AXES[index],
            place,
            measured: reading.is_some(),
            games: games.collect(),
        }
    }
}

impl StyleProfile {
    /// `games` are oldest first. This takes a few seconds.
    pub fn of<E: From<Cancelled> + Send>(
        player: &str,
        own_rating: Rating,
        games: &[PlayerGame],
        games_of: GamesOf<'_, E>,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, E> {
        let games = recent(games);
        let wins = games
            .iter()
            .filter(|own| points_of(own) == Some(1.0))
            .count();
        if wins >= ENOUGH_GAMES / 2 && wins as f32 >= ONE_SIDED * games.len() as f32 {
            return Ok(Self::of_winners(player, own_rating, &games));
        }
        let mut sample = Sample::new(&games);
        sample.search(GAMES_SEARCHED, on_progress)?;
        Ok(Self {
            beaten_by: BeatenBy::of(&games, own_rating.common(), games_of)?,
            contrast: Contrast::of(&games, Field::of(own_rating.pool).norms()),
            structures: structures(&games),
            ..Self::measure(player, own_rating, &sample, false)
        })
    }

    /// For games that were picked because the player won them, as a nemesis's are.
    pub fn of_winners(player: &str, own_rating: Rating, games: &[PlayerGame]) -> Self {
        let mut profile = Self::measure(player, own_rating, &Sample::new(&recent(games)), true);
        profile.portrait +=
            " These games are nearly all wins, so whatever winning itself changes is left out.";
        profile
    }

    fn measure(player: &str, own_rating: Rating, sample: &Sample<'_>, are_wins: bool) -> Self {
        let (games, rating) = (sample.games, own_rating.common());
        let norms = Field::of(own_rating.pool).norms();
        let fair = |mut totals: Vec<Tally>| {
            for (total, known) in totals.iter_mut().zip(TRAITS) {
                if are_wins && known.follows_result() {
                    *total = Tally::default();
                }
            }
            totals
        };
        let traits: Vec<_> = (fair(sample.totals()).into_iter().enumerate())
            .filter_map(|(index, total)| ProfileTrait::of(sample, norms, index, total, rating))
            .collect();
        let placed: Vec<_> = (games.par_iter())
            .filter_map(|own| Some((own, Placed::of(own, rating)?)))
            .collect();
        let axes =
            Vec::from_iter((0..AXES.len()).map(|index| ProfileAxis::of(index, &placed, are_wins)));
        let half = games.len() / 2;
        let [older, newer] = [0..half, half..games.len()].map(|half| {
            let totals = (0..TRAITS.len())
                .map(|index| sample.by_game(index).take(half.end).skip(half.start).sum());
            nearest_legend(&fair(totals.collect()), own_rating)
        });
        Self {
            player: player.to_owned(),
            rating,
            own_rating,
            games: games.len(),
            searched_games: sample.searched_games,
            portrait: match games.len() {
                ENOUGH_GAMES.. => portrait(player, &axes, own_rating),
                games => format!(
                    "It is too early to tell: a portrait needs {ENOUGH_GAMES} games, and has {games}."
                ),
            },
            axes,
            structures: Vec::new(),
            nearest_legend: older
                .filter(|older| half >= ENOUGH_GAMES && Some(older) == newer.as_ref()),
            stand_out: standing_out(&traits)
                .iter()
                .map(|row| row.about.id)
                .collect(),
            traits,
            beaten_by: None,
            contrast: None,
        }
    }

    pub fn cited_games(&mut self) -> impl Iterator<Item = &mut CitedGame> {
        let of_axes = self.axes.iter_mut().flat_map(|axis| &mut axis.games);
        of_axes.chain(self.structures.iter_mut().flat_map(|it| &mut it.games))
    }
}

fn portrait(player: &str, axes: &[ProfileAxis], rating: Rating) -> String {
    let mut clear = Vec::from_iter(axes.iter().filter(|it| it.place.is_marked()));
    clear.sort_by_key(|it| Reverse(it.place.clearness()));
    let mut habits = clear.iter().map(|it| it.axis.habits[it.place.pole()]);
    let Some(first) = habits.next() else {
        return format!(
            "In these games, {player} leans no clear way among players rated about {rating}."
        );
    };
    let more = match habits.len() {
        0 => String::new(),
        _ => format!(
            " There is also a leaning {}.",
            listed(habits.map(|habit| format!("to {habit}")))
        ),
    };
    format!("Beside others rated about {rating}, {player} tends to {first}.{more}")
}

impl fmt::Display for StyleProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = counted(self.games, "game");
        writeln!(f, "Style of {} ({games})\n{}", self.player, self.portrait)?;
        if let Some(legend) = &self.nearest_legend {
            writeln!(f, "Nearest legend: {legend}.")?;
        }
        writeln!(
            f,
            "\nPercentiles at {}, with 90% intervals",
            self.own_rating
        )?;
        for row in self.axes.iter().filter(|row| row.measured) {
            writeln!(f, "{}", row.axis.line(row.place))?;
            (row.games.iter()).try_for_each(|game| writeln!(f, "      {}", game.title))?;
        }
        if !self.structures.is_empty() {
            writeln!(f, "\nPawn structures")?;
        }
        for row in &self.structures {
            writeln!(f, "  {}: {}", row.name, row.record.beside(row.expected))?;
        }
        let measured = Vec::from_iter(self.traits.iter().filter(|row| row.is_measured()));
        if !measured.is_empty() {
            writeln!(f, "\nSingle traits")?;
        }
        for row in measured {
            let (value, (low, high)) = (row.reading.with_sample(&row.about), row.interval);
            writeln!(
                f,
                "  {:<20} {:>2} ({low} to {high})  {value}, typically {}",
                row.about.name, row.percentile, row.typical
            )?;
        }
        if let Some(beaten_by) = &self.beaten_by {
            write!(f, "\n{beaten_by}")?;
        }
        self.contrast
            .iter()
            .try_for_each(|contrast| write!(f, "{contrast}"))
    }
}
