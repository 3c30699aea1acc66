//! `copychess predict`

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use copychess_chess::Game;
use copychess_imitation::{Base, Imitator};
use rayon::prelude::*;
use shakmaty::CastlingMode;

use crate::{input::games_in, who::Who};

const GAMES_AT_ONCE: usize = 64;

/// Give the odds of every legal move before each ply, as a line of JSON.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed
    file: PathBuf,
    #[command(flatten)]
    who: Who,
    /// Accepted as for other commands; the output is always JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut games = games_in(&args.file)?;
    let imitator = args.who.imitator(|| Imitator::by_tags(Base::embedded()))?;
    let mut out = io::stdout().lock();
    loop {
        let batch = games
            .by_ref()
            .take(GAMES_AT_ONCE)
            .collect::<Result<Vec<_>>>()?;
        if batch.is_empty() {
            return Ok(());
        }
        let texts: Vec<_> = batch
            .par_iter()
            .with_max_len(1)
            .map(|(index, game)| lines(&imitator, *index, game))
            .collect();
        for text in texts {
            out.write_all(text?.as_bytes())?;
        }
    }
}

/// Written by hand to keep the moves in order of likelihood; nothing in it needs escaping.
fn lines(imitator: &Imitator, index: usize, game: &Game) -> Result<String> {
    let mut text = String::new();
    for (ply, policy) in imitator.policy_by_ply(game, None) {
        write!(text, r#"{{"game":{index},"ply":{ply},"moves":{{"#)?;
        for (place, entry) in policy.iter().enumerate() {
            let comma = if place > 0 { "," } else { "" };
            write!(
                text,
                r#"{comma}"{}":{:?}"#,
                entry.mv.to_uci(CastlingMode::Standard),
                entry.probability
            )?;
        }
        text.push_str("}}\n");
    }
    Ok(text)
}
