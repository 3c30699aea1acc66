//! How much a model may hold. Repeated games compress to nothing, so a file's own size says
//! little about the memory that it takes.

use copychess_games::PlayerGame;
use serde::Deserialize;

use super::{ModelError, games::StoredGame};
use crate::sealed;

/// Ten times what the app downloads for a rival.
pub const MAX_GAMES: usize = 100_000;
pub const MAX_PLIES: usize = 10_000_000;
pub const MAX_TAGS: usize = 3_000_000;
pub const MAX_BYTES: usize = 192 << 20;
/// Twice what a game read from PGN can have. Setting a tag looks through all before it.
const MAX_TAGS_IN_A_GAME: usize = 512;
/// The longest encoding of the number of games, which comes before them.
const COUNT_BYTES: usize = 10;

#[derive(Default)]
struct Size {
    games: usize,
    plies: usize,
    tags: usize,
    bytes: usize,
}

impl Size {
    /// Counts the stored game at the start of `rest` without building it, and steps past it.
    fn add(&mut self, rest: &mut &[u8]) -> Result<(), ModelError> {
        let before = rest.len();
        // The fields of `StoredGame`, in order.
        take::<bool>(rest)?;
        let tags = skip_list::<(&str, &str)>(rest, MAX_TAGS_IN_A_GAME.min(MAX_TAGS - self.tags))?;
        take::<Option<&str>>(rest)?;
        let plies = skip_list::<u16>(rest, MAX_PLIES - self.plies)?;
        skip_list::<Option<u32>>(rest, plies)?;
        self.games += 1;
        self.tags += tags;
        self.plies += plies;
        self.bytes += before - rest.len();
        within(self.games, MAX_GAMES)?;
        within(self.bytes, MAX_BYTES - COUNT_BYTES).map(drop)
    }
}

/// How many of the newest of `games`, which are oldest first, a model has room for.
pub fn room_for(games: &[PlayerGame]) -> usize {
    let mut size = Size::default();
    let fits = |game: &&PlayerGame| {
        let stored = sealed::encode(&StoredGame::new(game));
        size.add(&mut &stored[..]).is_ok()
    };
    games.iter().rev().take_while(fits).count()
}

/// The games of a file, measured against the limits before any is built.
pub fn unpack_games(packed: &[u8]) -> Result<Vec<PlayerGame>, ModelError> {
    let unpack = |most_bytes| sealed::unpack(packed, most_bytes).ok_or(ModelError::Damaged);
    let count = within(take(&mut &unpack(COUNT_BYTES)?[..])?, MAX_GAMES)?;
    let plain = unpack(MAX_BYTES + 1)?;
    within(plain.len(), MAX_BYTES)?;
    let mut games = &plain[..];
    take::<usize>(&mut games)?;

    let (mut size, mut unmeasured) = (Size::default(), games);
    (0..count).try_for_each(|_| size.add(&mut unmeasured))?;
    let mut restore = || take::<StoredGame>(&mut games).ok()?.restore();
    (0..count)
        .map(|_| restore().ok_or(ModelError::Damaged))
        .collect()
}

fn within(amount: usize, most: usize) -> Result<usize, ModelError> {
    (amount <= most)
        .then_some(amount)
        .ok_or(ModelError::TooLarge)
}

fn take<'a, T: Deserialize<'a>>(rest: &mut &'a [u8]) -> Result<T, ModelError> {
    let (value, after) = postcard::take_from_bytes(rest).map_err(|_| ModelError::Damaged)?;
    *rest = after;
    Ok(value)
}

/// Steps past a list of no more than `most` items, and gives its length.
fn skip_list<'a, T: Deserialize<'a>>(
    rest: &mut &'a [u8],
    most: usize,
) -> Result<usize, ModelError> {
    let length = within(take(rest)?, most)?;
    (0..length).try_for_each(|_| take::<T>(rest).map(drop))?;
    Ok(length)
}
