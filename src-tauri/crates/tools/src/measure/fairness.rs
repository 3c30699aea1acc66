//! Whether the reports on a player see things that are not there.

use std::{collections::BTreeMap, ops::ControlFlow, path::PathBuf};

use anyhow::{Context, Result};
use copychess_coach::{
    Cancelled, Diagnosis, StyleProfile,
    diagnosis::FindingCause,
    style::{BeatenBy, Contrast, Field, recent},
};
use copychess_games::{PlayerGame, Rating};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::data::owners_games;

/// Give each axis's and trait's median percentile, the nearest legends, and how often shuffled results give a finding.
#[derive(clap::Args)]
pub struct Args {
    /// The games of each player; none of them may have been fitted on
    #[arg(required = true)]
    players: Vec<PathBuf>,
    #[arg(long, default_value_t = 10)]
    shuffles: usize,
}

fn has_finding_about_results(games: &[PlayerGame], rating: Rating) -> bool {
    let diagnosis = Diagnosis::of(games, &vec![None; games.len()]);
    diagnosis
        .findings
        .iter()
        .any(|finding| finding.cause == FindingCause::Results)
        || diagnosis
            .periods
            .is_some_and(|periods| periods.verdict.contains("clearly"))
        || BeatenBy::of(games, rating.common(), &|_| Ok::<_, Cancelled>(Vec::new()))
            .is_ok_and(|found| found.is_some_and(|it| it.kinds.iter().any(|kind| kind.significant)))
        || Contrast::of(games, Field::of(rating.pool).norms())
            .is_some_and(|contrast| !contrast.differences.is_empty())
}

pub fn run(args: Args) -> Result<()> {
    let (mut percentiles, mut legends) = (BTreeMap::<_, Vec<u8>>::new(), BTreeMap::<_, u32>::new());
    let (mut real, mut alarms, rng) = (0, 0, &mut StdRng::seed_from_u64(1));
    for file in &args.players {
        let mut games = recent(&owners_games(file)?).into_owned();
        let rating = Rating::of(&games).context("a player has no rating")?;
        let profile = StyleProfile::of(
            "",
            rating,
            &games,
            &|_| Ok::<_, Cancelled>(Vec::new()),
            &mut |_| ControlFlow::Continue(()),
        )?;
        for row in profile.axes {
            percentiles
                .entry(row.axis.name)
                .or_default()
                .push(row.place.percentile);
        }
        for row in profile.traits {
            percentiles
                .entry(row.about.name)
                .or_default()
                .push(row.percentile);
        }
        *legends
            .entry(profile.nearest_legend.unwrap_or_default())
            .or_default() += 1;
        real += usize::from(has_finding_about_results(&games, rating));
        let mut winners: Vec<_> = games
            .iter()
            .map(|own| own.game.outcome().winner().map(|winner| winner == own.side))
            .collect();
        for _ in 0..args.shuffles {
            winners.shuffle(rng);
            for (own, won) in games.iter_mut().zip(&winners) {
                let result = won.map_or("1/2-1/2", |won| {
                    if won == own.side.is_white() {
                        "1-0"
                    } else {
                        "0-1"
                    }
                });
                own.game.tags.set("Result", result);
            }
            alarms += usize::from(has_finding_about_results(&games, rating));
        }
    }
    for (name, mut all) in percentiles {
        all.sort_unstable();
        let median = (all[(all.len() - 1) / 2] + all[all.len() / 2]) / 2;
        println!(
            "{name:<20} median {median:>2}, from {} to {} over {} players",
            all[0],
            all[all.len() - 1],
            all.len()
        );
    }
    println!("nearest legends: {legends:?}");
    let players = args.players.len();
    println!(
        "a finding about results: {real} of {players} players, and {alarms} of {} shuffles",
        players * args.shuffles
    );
    Ok(())
}
