//! The games that a rival learns from.

use std::{cmp::Reverse, collections::HashMap};

use copychess_games::{Alias, Doubts, People, Person, PlayerGame, prelude::*};
use rusqlite::Connection;
use shakmaty::Color;

use super::{Recipe, SourceId, Subject};
use crate::{
    Result, RivalId,
    store::games::{self as rows, GameId, NewRow, alias_keys},
    store::{self, records::Json},
};

/// Training takes the newest games up to this many, which bounds its memory.
const MOST_GAMES: usize = 10_000;
/// How many of the most frequent winners deepen a nemesis.
const DEEPENING_WINNERS: usize = 5;

/// The games of a rival's sources, each once, with the side of the source that came first.
const RIVALS_GAMES: &str = "SELECT game_id, side, min(source_games.id) AS place
    FROM source_games JOIN rival_sources ON rival_sources.id = source_id
    WHERE rival_id = ? AND pending IS NOT 'removed' GROUP BY game_id";

pub(super) fn played_by(db: &Connection, person: &Person) -> Result<Vec<GameId>> {
    let query = "WITH theirs AS (SELECT value FROM json_each(?))
                 SELECT id FROM games WHERE listed = 1 AND (white_alias IN theirs OR black_alias IN theirs) ORDER BY id";
    store::rows(db, query, [Json(alias_keys([person]))], |row| {
        Ok(GameId(row.get(0)?))
    })
}

/// Gives a source those of `games` that teach `subject` about `person`.
pub(crate) fn adopt(
    db: &Connection,
    source: SourceId,
    games: &[GameId],
    person: &Person,
    subject: Subject,
) -> Result<()> {
    for &id in games {
        let game = rows::read(db, id)?;
        let side = person.side_in(&game).filter(|_| !game.plies.is_empty());
        let lesson = side.and_then(|side| match subject {
            Subject::Player => Some(PlayerGame { game, side }),
            Subject::Nemesis | Subject::DeepNemesis => PlayerGame { game, side }.beaten_by(),
        });
        if let Some(PlayerGame { side, .. }) = lesson {
            link(db, source, id, side)?;
        }
    }
    Ok(())
}

/// Keeps the games that came in a model file, so that it can be retrained like any other.
pub(super) fn insert_from_model(
    db: &Connection,
    source: SourceId,
    games: &[PlayerGame],
) -> Result<()> {
    games.iter().try_for_each(|PlayerGame { game, side }| {
        link(db, source, NewRow::of(game).insert_unlisted(db)?, *side)
    })
}

fn link(db: &Connection, source: SourceId, game: GameId, side: Color) -> Result<()> {
    db.prepare_cached(
        "INSERT OR IGNORE INTO source_games (source_id, game_id, side) VALUES (?, ?, ?)",
    )?
    .execute((source.0, game.0, side.to_string()))?;
    Ok(())
}

pub(crate) fn count_from(db: &Connection, source: SourceId) -> Result<u32> {
    let query = "SELECT count(*) FROM source_games WHERE source_id = ?";
    Ok(db.query_row(query, [source.0], |row| row.get(0))?)
}

pub(crate) fn count(db: &Connection, rival: RivalId) -> Result<u32> {
    let query = format!("SELECT count(*) FROM ({RIVALS_GAMES})");
    Ok(db.query_row(&query, [rival.0], |row| row.get(0))?)
}

/// The people who won more than one of a source's games, most wins first.
pub(crate) fn frequent_winners(
    db: &Connection,
    source: SourceId,
    people: &People,
) -> Result<Vec<Alias>> {
    let query = "SELECT iif(side = 'white', white_alias, black_alias) AS winner, count(*)
                 FROM source_games JOIN games ON games.id = game_id
                 WHERE source_id = ? AND winner IS NOT NULL GROUP BY winner";
    let wins: HashMap<String, u32> = store::rows(db, query, [source.0], |row| Ok(row.try_into()?))?
        .into_iter()
        .collect();
    let wins_of = |person: &Person| -> u32 {
        alias_keys([person])
            .iter()
            .filter_map(|key| wins.get(key))
            .sum()
    };
    let mut winners: Vec<_> = people
        .players()
        .iter()
        .filter(|person| wins_of(person) > 1)
        .collect();
    winners.sort_by_cached_key(|person| (Reverse(wins_of(person)), &person.alias.name));
    Ok(winners
        .iter()
        .take(DEEPENING_WINNERS)
        .map(|person| person.alias.clone())
        .collect())
}

/// The newest games that the recipe wants, oldest first.
pub(crate) fn for_training(
    db: &Connection,
    rival: RivalId,
    recipe: &Recipe,
    doubts: &mut Doubts,
) -> Result<Vec<PlayerGame>> {
    let query = format!(
        "SELECT game_id, side = 'white' FROM ({RIVALS_GAMES}) JOIN games ON id = game_id ORDER BY date DESC, place DESC"
    );
    let mut games = Vec::new();
    for (id, is_white) in store::rows(db, &query, [rival.0], |row| Ok(row.try_into()?))? {
        let (game, side) = (rows::read(db, GameId(id))?, Color::from_white(is_white));
        // A bot can be a rival, but is no part of a nemesis.
        if doubts.accept(&recipe.filter, &game)
            && (recipe.subject == Subject::Player || !game.is_program(side))
        {
            games.push(PlayerGame { game, side });
        }
        if games.len() == MOST_GAMES {
            break;
        }
    }
    games.reverse();
    Ok(games)
}
