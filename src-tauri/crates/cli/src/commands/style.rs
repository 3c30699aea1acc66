//! `copychess style`

use std::{
    fmt::{self, Display},
    ops::ControlFlow,
};

use anyhow::Result;
use copychess_coach::{
    Diagnosis, StyleProfile,
    style::{GAMES_OF_AN_OPPONENT, recent},
};
use copychess_games::{Alias, Rating};
use copychess_imitation::typical_rating;
use serde::Serialize;

use crate::{
    data_folder::filled_reference,
    flags::{Format, Games},
    player_games::{self, PlayerGames},
};

/// Measure a player's style, and find where they lose their points.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    games: Games,
    /// The player's name, as the games give it
    #[arg(long, value_name = "NAME")]
    player: String,
    /// Review only so many of the newest games; each takes about a second of one core
    #[arg(long, value_name = "GAMES", default_value_t = 300)]
    review: usize,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    profile: StyleProfile,
    #[serde(flatten)]
    diagnosis: Diagnosis,
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.diagnosis, self.profile)
    }
}

pub fn run(args: Args) -> Result<()> {
    let PlayerGames { name, games } = player_games::read(&args.games, &args.player)?;
    let rating =
        Rating::of(&games).unwrap_or_else(|| Rating::among(&games, typical_rating(&games)));
    let (games, go_on) = (recent(&games), &mut |_| ControlFlow::Continue(()));
    let reference = args.games.reference.then(filled_reference).transpose()?;
    let games_of = |alias: &Alias| -> Result<_> {
        Ok(match &reference {
            Some(reference) => reference.games_of(alias, GAMES_OF_AN_OPPONENT)?,
            None => Vec::new(),
        })
    };
    args.format.print(&Report {
        profile: StyleProfile::of(&name, rating, &games, &games_of, go_on)?,
        diagnosis: Diagnosis::with_newest_reviewed(&games, args.review, go_on)?,
    })
}
