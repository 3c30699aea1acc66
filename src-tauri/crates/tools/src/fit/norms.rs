//! What is usual in each trait at each rating and in each field, and what the legends were like.

use std::{
    collections::{BTreeMap, HashMap},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::Result;
use copychess_coach::{
    GAMES_MEASURED,
    style::{Field, FieldNorms, GAMES_SEARCHED, Norm, Norms, Sample, TRAITS, Tally},
};
use copychess_games::{PlayerGame, prelude::*};
use shakmaty::Color;

use super::{json, regress};
use crate::data::{REPORT_MASTERS, amateurs, games, mean, newest, owners_games};

const LEGENDS: [(&str, &str); 8] = [
    ("Fischer", "Fischer"),
    ("Carlsen", "Carlsen"),
    ("Kasparov", "Kasparov"),
    ("Tal", "Tal"),
    ("Karpov", "Karpov"),
    ("Capablanca", "Capablanca"),
    ("Morphy", "Morphy"),
    ("Judit Polgar", "PolgarJ"),
];
const ONLINE: [Field; 3] = [Field::Bullet, Field::Blitz, Field::Rapid];
/// A player with so many games in a field shows how far players differ there.
const REGULAR: usize = 40;
/// Over the board: how many such players are measured, and of how many the newest games are searched.
const BOARD_PLAYERS: usize = 600;
const BOARD_SEARCHED: (usize, usize) = (80, 30);
/// Online, regulars are few, so that so many single games of each speed set the line as well.
const SINGLE_GAMES: usize = 900;
/// Chance is never taken to explain more than this share of how far players differ.
const MAX_CHANCE: f32 = 0.9;

/// One player's games in one field.
struct Measured {
    field: Field,
    /// In thousands above 1500.
    rating: f32,
    /// For each trait, its tally in each game.
    tallies: Vec<Vec<Tally>>,
}

fn measure(games: &[PlayerGame], searched: usize) -> Result<Measured> {
    let mut sample = Sample::new(games);
    sample.search(searched, &mut |_| ControlFlow::Continue(()))?;
    let ratings = games
        .iter()
        .filter_map(|own| own.game.common_rating(own.side));
    Ok(Measured {
        field: Field::of(games[0].game.rating_pool()),
        rating: (mean(ratings.map(f32::from)) - 1500.0) / 1000.0,
        tallies: (0..TRAITS.len())
            .map(|index| sample.by_game(index).collect())
            .collect(),
    })
}

fn total(games: &[Tally]) -> Tally {
    games.iter().copied().sum()
}

/// The norms of one trait in `fields`, which share a spread. None if too few players show it.
fn fit_trait(players: &[Measured], fields: &[Field], index: usize) -> Option<Vec<Norm>> {
    let half = |games: &[Tally], first| {
        games
            .iter()
            .copied()
            .skip(first)
            .step_by(2)
            .sum::<Tally>()
            .mean()
    };
    let regulars: Vec<_> = (players
        .iter()
        .map(|player| (player, &player.tallies[index][..])))
    .filter_map(|(player, games)| {
        Some((
            player,
            games,
            total(games).mean()?,
            half(games, 0)?,
            half(games, 1)?,
        ))
    })
    .collect();
    let count = Some(regulars.len()).filter(|&count| count >= 10)?;
    let (mut squares, mut occasions) = (0.0, 0.0);
    for &(_, games, own, ..) in &regulars {
        squares += games
            .iter()
            .map(|game| (game.sum - own * game.occasions as f32).powi(2))
            .sum::<f32>();
        occasions += total(games).occasions as f32;
    }
    let noise: f32 = squares / occasions;
    // The lines and the spread each need the other, and settle in a few rounds.
    let (mut variance, mut lines, mut stability) = (noise / 100.0, HashMap::new(), 0.0);
    for _ in 0..4 {
        for &field in fields {
            let point = |player: &Measured| {
                let total = total(&player.tallies[index]);
                Some((
                    player.rating,
                    total.mean()?,
                    1.0 / (variance + noise / total.occasions as f32),
                ))
            };
            let mut points: Vec<_> = players
                .iter()
                .filter(|player| player.field == field)
                .filter_map(point)
                .collect();
            if points.len() < 10 {
                points = players.iter().filter_map(point).collect();
            }
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let ends = [1, 99]
                .map(|percent| (1500.0 + 1000.0 * points[points.len() * percent / 100].0) as u16);
            lines.insert(field as usize, (regress(&points), ends));
        }
        let residuals = regulars.iter().map(|&(player, games, whole, odd, even)| {
            let ((height, slope), _) = lines[&(player.field as usize)];
            (
                [whole, odd, even].map(|value| value - height - slope * player.rating),
                total(games).occasions as f32,
            )
        });
        let product = |a: usize, b: usize| {
            mean(
                residuals
                    .clone()
                    .map(|(residual, _)| residual[a] * residual[b]),
            )
        };
        let chance = mean(residuals.clone().map(|(_, occasions)| noise / occasions));
        variance = product(0, 0) - chance.min(MAX_CHANCE * product(0, 0));
        stability = product(1, 2) / (product(1, 1) * product(2, 2)).sqrt();
    }
    let norm = |field: &Field| {
        let ((at_1500, per_1000), ends) = lines[&(*field as usize)];
        Norm {
            at_1500,
            per_1000,
            ratings: ends.into(),
            spread: variance.sqrt(),
            noise: noise.sqrt(),
            stability,
            players: count,
        }
    };
    Some(fields.iter().map(norm).collect())
}

fn legends(data: &Path) -> Result<BTreeMap<String, BTreeMap<String, f32>>> {
    let read = |file| owners_games(&data.join(format!("masters/{file}.pgn.zst")));
    let mut held_back = Vec::new();
    for file in REPORT_MASTERS {
        held_back.extend(
            newest(&read(file)?, 100)
                .iter()
                .map(|own| own.game.moves_digest()),
        );
    }
    let mut totals = Vec::new();
    for (_, file) in LEGENDS {
        let mut games = read(file)?;
        games.retain(|own| !held_back.contains(&own.game.moves_digest()));
        totals.push(Sample::new(&games).totals());
    }
    let leanings = |own: &Vec<Tally>| {
        let leaning = |index: usize| {
            let all = || totals.iter().filter_map(|other| other[index].mean());
            let spread = mean(all().map(|value| (value - mean(all())).powi(2))).sqrt();
            Some((own[index].mean()? - mean(all())) / spread).filter(|leaning| leaning.is_finite())
        };
        let known = TRAITS.iter().enumerate();
        known
            .filter_map(|(index, known)| Some((known.id.to_owned(), leaning(index)?)))
            .collect()
    };
    Ok(LEGENDS
        .iter()
        .map(|(name, _)| name.to_string())
        .zip(totals.iter().map(leanings))
        .collect())
}

/// The regulars over the board, and the single games online, of the training mix.
fn from_mix(files: &[PathBuf]) -> Result<(Vec<Measured>, Vec<Measured>)> {
    let (mut by_name, mut singles) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for file in files {
        for (number, game) in games(file)?
            .into_iter()
            .enumerate()
            .filter(|(_, game)| game.plies.len() >= 10)
        {
            let (field, is_rated) = (Field::of(game.rating_pool()), |side: &Color| {
                game.rating(*side).is_some()
            });
            if game.tags.get("Event") == Some("Classical tournament game") {
                for side in Color::ALL.into_iter().filter(is_rated) {
                    let own = PlayerGame {
                        game: game.clone(),
                        side,
                    };
                    by_name
                        .entry(game.player(side).to_owned())
                        .or_default()
                        .push(own);
                }
            } else if let Some(side) = Some(Color::ALL[number % 2]).filter(is_rated)
                && field != Field::Board
                && game.date().is_some_and(|date| date.year >= 2018)
                && singles.entry(field).or_default().len() < SINGLE_GAMES
            {
                singles
                    .entry(field)
                    .or_default()
                    .push(PlayerGame { game, side });
            }
        }
    }
    let regulars = by_name
        .into_values()
        .filter(|games| games.len() >= REGULAR)
        .take(BOARD_PLAYERS);
    let board = regulars.enumerate().map(|(number, mut games)| {
        games.sort_by_cached_key(|own| own.game.date());
        measure(
            &games,
            if number < BOARD_SEARCHED.0 {
                BOARD_SEARCHED.1
            } else {
                0
            },
        )
    });
    let online = singles
        .into_values()
        .flatten()
        .map(|own| measure(&[own], 1));
    Ok((
        board.collect::<Result<_>>()?,
        online.collect::<Result<_>>()?,
    ))
}

pub fn fit(data: &Path, mix: &[PathBuf]) -> Result<Vec<u8>> {
    let (board, mut online) = from_mix(mix)?;
    for games in amateurs(data, false) {
        let games = games?;
        for field in ONLINE {
            let is_in_field = |own: &&PlayerGame| {
                Field::of(own.game.rating_pool()) == field && own.game.rating(own.side).is_some()
            };
            let in_field: Vec<_> = games.iter().filter(is_in_field).cloned().collect();
            if in_field.len() >= REGULAR {
                online.push(measure(
                    newest(&in_field, GAMES_MEASURED),
                    GAMES_SEARCHED / 2,
                )?);
            }
        }
    }
    let mut fields = BTreeMap::<_, FieldNorms>::new();
    for (index, known) in TRAITS.iter().enumerate() {
        let of_online = fit_trait(&online, &ONLINE, index).unwrap_or_default();
        // Tournament files have no clocks, and rapid is the nearest that has.
        let of_board = fit_trait(&board, &[Field::Board], index).map(|norms| norms[0]);
        let all = (ONLINE.into_iter().zip(of_online.iter().copied())).chain(
            of_board
                .or(of_online.last().copied())
                .map(|norm| (Field::Board, norm)),
        );
        for (field, norm) in all {
            println!(
                "{:<20} {field:?}: split-half {:.2} over {} players",
                known.name, norm.stability, norm.players
            );
            fields
                .entry(field)
                .or_default()
                .0
                .insert(known.id.to_owned(), norm);
        }
    }
    json(&Norms {
        fields,
        legends: legends(data)?,
    })
}
