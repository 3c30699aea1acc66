//! Counting games by player, with the spellings of one name merged.

use std::{cmp::Reverse, collections::HashMap};

use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::name::{Family, Name};
use crate::Game;

/// "Anand,V" joins one of several fuller names only if that one has this many times the games
/// of the rest together.
const CLEAR_LEAD: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PlayerCount {
    /// The fullest spelling.
    pub name: String,
    /// Every spelling, `name` first.
    pub spellings: Vec<String>,
    pub games: usize,
}

/// Counts players over a stream of games without keeping the games.
#[derive(Clone, Debug, Default)]
pub struct PlayerTally(HashMap<String, usize>);

struct Spelling<'a> {
    written: &'a str,
    games: usize,
    name: Name,
}

impl PlayerTally {
    pub fn add(&mut self, game: &Game) {
        let [black, white] = [Color::Black, Color::White].map(|side| game.player(side));
        self.count(white, 1);
        if black != white {
            self.count(black, 1);
        }
    }

    /// Counts `games` more under one spelling.
    pub fn count(&mut self, name: &str, games: usize) {
        if matches!(name, "" | "?") {
            return;
        }
        match self.0.get_mut(name) {
            Some(count) => *count += games,
            None => drop(self.0.insert(name.to_owned(), games)),
        }
    }

    /// The players, most games first.
    pub fn players(&self) -> Vec<PlayerCount> {
        let mut players: Vec<_> = self.families().into_values().flat_map(people).collect();
        players.sort_by(|a, b| b.games.cmp(&a.games).then_with(|| a.name.cmp(&b.name)));
        players
    }

    fn families(&self) -> HashMap<Family, Vec<Spelling<'_>>> {
        let mut spellings: Vec<_> = (self.0.iter())
            .map(|(written, &games)| Spelling {
                written,
                games,
                name: Name::parse(written),
            })
            .collect();
        // Names whose surname is certain go first, and settle the word order of the others.
        spellings.sort_unstable_by_key(|s| (s.name.order_unknown, Reverse(s.games), s.written));
        let mut families: HashMap<Family, Vec<Spelling>> = HashMap::new();
        for mut spelling in spellings {
            if spelling.name.order_unknown {
                let support = |name: &Name| -> usize {
                    let family = families.get(&name.family()).into_iter().flatten();
                    family.filter(|s| s.name.fits(name)).map(|s| s.games).sum()
                };
                let readings = spelling.name.readings().into_iter();
                if let Some(best) = readings.filter(|n| support(n) > 0).max_by_key(support) {
                    spelling.name = best;
                }
            }
            families
                .entry(spelling.name.family())
                .or_default()
                .push(spelling);
        }
        families
    }
}

/// Sorts one family's spellings into people, each shorter spelling joining a fuller one.
fn people(mut family: Vec<Spelling>) -> Vec<PlayerCount> {
    family.sort_by_key(|s| (Reverse(s.name.fullness()), Reverse(s.games), s.written));
    let mut people: Vec<(Name, PlayerCount)> = Vec::new();
    for spelling in family {
        let fitting = people.iter_mut().filter(|(n, _)| n.fits(&spelling.name));
        let mut fitting: Vec<_> = fitting.collect();
        let all_games: usize = fitting.iter().map(|(_, player)| player.games).sum();
        let is_same = |name: &Name| name.fullness() == spelling.name.fullness();
        fitting.sort_by_key(|(name, player)| (is_same(name), player.games));
        match fitting.pop() {
            Some((name, player))
                if is_same(name) || player.games >= CLEAR_LEAD * (all_games - player.games) =>
            {
                player.spellings.push(spelling.written.to_owned());
                player.games += spelling.games;
            }
            _ => people.push((
                spelling.name,
                PlayerCount {
                    name: spelling.written.to_owned(),
                    spellings: vec![spelling.written.to_owned()],
                    games: spelling.games,
                },
            )),
        }
    }
    people.into_iter().map(|(_, player)| player).collect()
}
