//! Prints one Maia-1 network's log-probabilities for each ply of the PGN on standard
//! input, for `bench/prior_agreement.py`.

use std::{env, error::Error, io};

use copychess_games::read_bytes;
use copychess_imitation::{Prior, PriorId};
use shakmaty::{CastlingMode, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, rating] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: prior_odds FOLDER RATING < GAMES".into());
    };
    let prior = Prior::load(folder.as_ref(), PriorId::nearest(rating.parse()?))?;
    for entry in read_bytes(io::read_to_string(io::stdin())?.into_bytes())? {
        let game = entry?.game.map_err(|reason| reason.to_string())?;
        let legal: Vec<_> = game
            .positions()
            .map(|(position, _)| position.legal_moves())
            .collect();
        let plies: Vec<_> = legal.iter().map(|moves| &moves[..]).enumerate().collect();
        for (moves, log_probs) in legal.iter().zip(prior.log_probs(&game, &plies)) {
            let pair = |(mv, odds): (&shakmaty::Move, f32)| {
                format!(r#""{}":{odds}"#, mv.to_uci(CastlingMode::Standard))
            };
            println!(
                "{{{}}}",
                moves
                    .iter()
                    .zip(log_probs)
                    .map(pair)
                    .collect::<Vec<_>>()
                    .join(",")
            );
        }
    }
    Ok(())
}
