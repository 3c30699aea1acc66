//! `copychess review`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use copychess_chess::uci_of;
use copychess_coach::{GameReview, Reviewer, prepare::Leaving};
use copychess_games::prelude::*;
use copychess_imitation::Imitator;
use serde::Serialize;
use shakmaty::Color;

use crate::{played::played_games, repertoire};

/// Grade every move of each game, and say why the errors are errors.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed
    file: PathBuf,
    /// A UCI engine to use instead of the built-in one
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// A folder of Syzygy files, to judge endings by
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<PathBuf>,
    /// Nodes to search in each position; more are spent around errors
    #[arg(long, default_value_t = Reviewer::default().nodes, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// Your repertoire, to say who left it and where
    #[arg(long, value_name = "FILE", requires = "side")]
    repertoire: Option<PathBuf>,
    /// Your side: white or black
    #[arg(long, requires = "repertoire")]
    side: Option<Color>,
    /// Print a line of JSON for each game
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as annotated PGN
    #[arg(long)]
    pgn: bool,
}

#[derive(Serialize)]
struct LeftRepertoire {
    ply: usize,
    by: &'static str,
    expected: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReviewJson<'a> {
    game: usize,
    /// Left out without a repertoire.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_repertoire: Option<Option<LeftRepertoire>>,
    #[serde(flatten)]
    review: &'a GameReview,
}

pub fn run(args: Args) -> Result<()> {
    let tablebases = args
        .syzygy
        .as_deref()
        .map(copychess_engine::Tablebases::open)
        .transpose()?
        .map(std::sync::Arc::new);
    let mut reviewer = Reviewer {
        tablebases: tablebases.as_ref(),
        engine: args.engine.as_deref(),
        nodes: args.nodes,
    };
    let repertoire = args
        .repertoire
        .zip(args.side)
        .map(|(file, side)| repertoire::read(&file, side))
        .transpose()?;
    let mut out = io::stdout().lock();
    for entry in played_games(&args.file, usize::MAX)? {
        let (index, game) = entry?;
        let review = reviewer.review_by_tags(&game, Imitator::generic)?;
        if let Some(warning) = &review.warning {
            eprintln!("{warning}");
            reviewer.engine = None;
        }
        let leaving = repertoire.as_ref().map(|it| it.leaving(&game));
        let as_json = |Leaving {
                           ply,
                           is_own,
                           expected,
                       }| LeftRepertoire {
            ply,
            by: if is_own { "me" } else { "opponent" },
            expected: expected.into_iter().map(uci_of).collect(),
        };
        if args.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&ReviewJson {
                    game: index,
                    left_repertoire: leaving.map(|it| it.map(as_json)),
                    review: &review
                })?
            )?;
        } else if args.pgn {
            write!(out, "{}", review.annotations().added_to(&game).to_pgn())?;
        } else {
            if let Some(leaving) = leaving.flatten() {
                writeln!(out, "{}", leaving.describe(&game))?;
            }
            writeln!(out, "{review}")?;
        }
    }
    Ok(())
}
