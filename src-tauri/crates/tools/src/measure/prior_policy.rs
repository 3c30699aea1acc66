//! The prior's policy alone, for `python/prior_agreement.py`.

use std::{collections::BTreeMap, io, path::PathBuf};

use copychess_games::read_bytes;
use copychess_imitation::{Maia, MaiaId};
use shakmaty::{CastlingMode, Position};

/// Print a Maia-1 network's log-probabilities for each ply of the PGN on standard input.
#[derive(clap::Args)]
pub struct Args {
    /// The folder of Maia-1 files
    maia: PathBuf,
    rating: u16,
}

pub fn run(Args { maia, rating }: Args) -> anyhow::Result<()> {
    let prior = Maia::load(&maia, MaiaId::nearest(rating))?;
    for entry in read_bytes(io::read_to_string(io::stdin())?.into_bytes())? {
        let game = entry?.game?;
        let legal: Vec<_> = game
            .positions()
            .map(|(position, _)| position.legal_moves())
            .collect();
        let plies: Vec<_> = legal.iter().map(|moves| &moves[..]).enumerate().collect();
        for (moves, log_probs) in legal.iter().zip(prior.log_probs(&game, &plies)) {
            let names = moves
                .iter()
                .map(|mv| mv.to_uci(CastlingMode::Standard).to_string());
            let policy: BTreeMap<_, _> = names.zip(log_probs).collect();
            println!("{}", serde_json::to_string(&policy)?);
        }
    }
    Ok(())
}
