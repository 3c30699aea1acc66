//! Who played: listing the players of some games, and picking out one player's games.

pub(crate) mod name;
mod tally;

use std::fmt;

use shakmaty::Color;

use crate::Game;
use name::Name;
pub use tally::{PlayerCount, PlayerTally};

const NEAR_NAMES: usize = 5;

/// A game and the side to imitate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerGame {
    pub game: Game,
    pub side: Color,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownPlayer {
    pub name: String,
    /// The likeliest names meant, best first.
    pub near: Vec<String>,
}

impl fmt::Display for UnknownPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no player is called \"{}\" in these games", self.name)?;
        if self.near.is_empty() {
            return write!(f, ", which name no players");
        }
        write!(
            f,
            "; the nearest names are \"{}\"",
            self.near.join("\", \"")
        )
    }
}

/// The players, with the spellings of one name merged, most games first.
pub fn players(games: &[Game]) -> Vec<PlayerCount> {
    tally_of(games).players()
}

/// The games that `name` played under any spelling, oldest first.
pub fn games_of(games: Vec<Game>, name: &str) -> Result<Vec<PlayerGame>, UnknownPlayer> {
    let spellings = find(tally_of(&games), name.trim())?.spellings;
    let mut played: Vec<_> = games
        .into_iter()
        .filter_map(|game| {
            let is_theirs = |side: &Color| spellings.iter().any(|s| s == game.player(*side));
            let side = [Color::White, Color::Black].into_iter().find(is_theirs)?;
            Some(PlayerGame { game, side })
        })
        .collect();
    played.sort_by_cached_key(|played| played.game.date());
    Ok(played)
}

/// The games that `name` lost, from the winner's side, oldest first.
pub fn winners_against(games: Vec<Game>, name: &str) -> Result<Vec<PlayerGame>, UnknownPlayer> {
    let mut games = games_of(games, name)?;
    games.retain_mut(|played| {
        played.side = !played.side;
        played.game.outcome().winner() == Some(played.side)
    });
    Ok(games)
}

fn tally_of(games: &[Game]) -> PlayerTally {
    let mut tally = PlayerTally::default();
    games.iter().for_each(|game| tally.add(game));
    tally
}

/// Finds a player by any spelling, or by a surname that only they have.
fn find(mut tally: PlayerTally, name: &str) -> Result<PlayerCount, UnknownPlayer> {
    let players = tally.players();
    // Counted with no games, the name that was asked for joins whoever it is a spelling of.
    tally.count(name, 0);
    let mut with_name = tally.players().into_iter();
    if let Some(player) = with_name.find(|p| p.games > 0 && p.spellings.iter().any(|s| s == name)) {
        return Ok(player);
    }
    let wanted = plain(name);
    let surname = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let mut namesakes = (players.iter()).filter(|p| Name::parse(&p.name).surname() == surname);
    match (namesakes.next(), namesakes.next()) {
        (Some(only), None) if only.name.contains([' ', ',']) => Ok(only.clone()),
        _ => Err(UnknownPlayer {
            name: name.to_owned(),
            near: nearest(players, &wanted),
        }),
    }
}

fn plain(name: &str) -> String {
    deunicode::deunicode(name).to_ascii_lowercase()
}

fn nearest(mut players: Vec<PlayerCount>, wanted: &str) -> Vec<String> {
    fn words(name: &str) -> impl Iterator<Item = &str> {
        name.split([' ', ',']).filter(|word| word.len() > 2)
    }
    let wanted = &wanted[..wanted.len().min(100)];
    players.sort_by_cached_key(|player| {
        let name = plain(&player.name);
        let pairs = words(&name).flat_map(|a| words(wanted).map(move |b| (a, b)));
        let likeness = (pairs.chain([(name.as_str(), wanted)]))
            .map(|(a, b)| strsim::jaro_winkler(a, b))
            .fold(0.0, f64::max);
        // Coarse steps, so that among equally near names those with more games stay first.
        -(likeness.max(0.7) * 20.0) as i32
    });
    players
        .into_iter()
        .take(NEAR_NAMES)
        .map(|p| p.name)
        .collect()
}
