//! Fits the weighing of the opening books to many players' games, each predicted from their earlier ones.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use anyhow::Result;
use copychess_book::CrowdBook;
use copychess_games::{PlayerGame, prelude::*};
use copychess_imitation::fitting::{Reranker, openings};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use shakmaty::Color;

use super::{book, descent};
use crate::data::{amateurs, games, newest, rated_sides};

/// One tournament player in so many is a candidate.
const ONE_PLAYER_IN: u8 = 6;
const TOURNAMENT_PLAYERS: usize = 3_000;
/// A real rival's next game is newer than most of the book.
const FIRST_YEAR: u16 = 2019;
const LATER_GAMES: usize = 6;
const CUTS_FOR_EACH_AMATEUR: usize = 8;
const LATER_ONLINE_GAMES: usize = 12;
const MAX_ONLINE_GAMES: f32 = 1_500.0;
const ONE_CALCULATED_IN: usize = 12;
const ONE_HELD_BACK_IN: usize = 10;

/// What a copy knows of a player, and the games that it predicts.
struct Case {
    earlier: Vec<PlayerGame>,
    later: Vec<PlayerGame>,
}

fn tournament_cases(crowd: &[PathBuf], rng: &mut StdRng) -> Result<Vec<Case>> {
    let of_file = |file: &PathBuf| {
        let mut sides = Vec::new();
        for game in games(file)?.iter().filter(|game| game.is_over_the_board()) {
            let is_chosen =
                |&side: &Color| Sha256::digest(game.player(side))[0] % ONE_PLAYER_IN == 0;
            sides.extend(
                Color::ALL
                    .into_iter()
                    .filter(is_chosen)
                    .map(|side| PlayerGame {
                        game: game.clone(),
                        side,
                    }),
            );
        }
        Ok(sides)
    };
    let mut by_player = BTreeMap::<_, Vec<_>>::new();
    let sides: Result<Vec<_>> = crowd.par_iter().map(of_file).collect();
    for played in sides?.into_iter().flatten() {
        let name = played.game.player(played.side).to_owned();
        by_player.entry(name).or_default().push(played);
    }
    let mut cases = Vec::new();
    for mut games in by_player.into_values() {
        games.sort_by_key(|played| played.game.date());
        let is_recent =
            |it: &&PlayerGame| it.game.date().is_some_and(|date| date.year >= FIRST_YEAR);
        let recent = games.iter().filter(is_recent).count();
        let later = games.split_off(games.len() - recent.min(LATER_GAMES).min(games.len() / 2));
        // Rivals come with all their games, a few, or none.
        let known = [0, 4, 10, 25, 100, 100, 700, 700][rng.random_range(0..8)];
        let earlier = newest(&games, known).to_vec();
        if later.len() >= 3 {
            cases.push(Case { earlier, later });
        }
    }
    cases.shuffle(rng);
    cases.truncate(TOURNAMENT_PLAYERS);
    Ok(cases)
}

fn online_cases(data: &Path, split: &Path, rng: &mut StdRng) -> Result<Vec<Case>> {
    let stranger = |(played, _)| Case {
        earlier: Vec::new(),
        later: vec![played],
    };
    let strangers = rated_sides(&[split.join("validation.pgn")])?.into_iter();
    let mut cases = Vec::from_iter(strangers.map(stranger));
    for games in amateurs(data, false) {
        let games = games?;
        for _ in 0..CUTS_FOR_EACH_AMATEUR {
            let cut = rng.random_range(games.len() / 2..games.len() - LATER_ONLINE_GAMES);
            let known = MAX_ONLINE_GAMES.powf(rng.random_range(0.2..1.0)) as usize;
            cases.push(Case {
                earlier: newest(&games[..cut], known).to_vec(),
                later: games[cut..cut + LATER_ONLINE_GAMES].to_vec(),
            });
        }
    }
    Ok(cases)
}

pub fn fit(data: &Path, split: &Path, crowd: &[PathBuf]) -> Result<Vec<u8>> {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut cases = tournament_cases(crowd, rng)?;
    println!("{} tournament players", cases.len());
    cases.extend(online_cases(data, split, rng)?);

    // A book that held the predicted games would seem to know every move.
    let predicted = cases.iter().flat_map(|case| &case.later);
    let predicted: HashSet<_> = predicted.map(|it| it.game.moves_digest()).collect();
    let book = book::fit(crowd, |game| !predicted.contains(&game.moves_digest()))?;

    let of_case = |(index, Case { earlier, later }): (usize, &Case)| {
        let calculated = |turn| (index + turn) % ONE_CALCULATED_IN == 0;
        openings(CrowdBook(&book), earlier, later, calculated)
    };
    let by_case: Vec<_> = cases
        .par_iter()
        .enumerate()
        .with_max_len(4)
        .map(of_case)
        .collect();
    let (mut examples, mut held_back) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (index, (case, decisions)) in cases.iter().zip(by_case).enumerate() {
        let is_over_the_board = case.later[0].game.is_over_the_board();
        for (ply, example) in decisions {
            match index % ONE_HELD_BACK_IN {
                0 => held_back
                    .entry((is_over_the_board, ply.min(20) / 10 * 10))
                    .or_default(),
                _ => &mut examples,
            }
            .push(example);
        }
    }
    let weighing = descent::fit(examples)?;
    for ((is_over_the_board, ply), examples) in held_back {
        println!(
            "{} from ply {ply}, {} positions: at first, {}; weighed, {}",
            if is_over_the_board {
                "Tournaments"
            } else {
                "Online"
            },
            examples.len(),
            descent::report(&Reranker::none(), &examples),
            descent::report(&weighing, &examples)
        );
    }
    Ok(weighing.to_bytes())
}
