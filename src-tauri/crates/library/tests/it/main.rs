mod packing;
mod people;
mod positions;
mod search;

use copychess_chess::{Game, Ply};
use copychess_games::prelude::*;
use copychess_library::{GameId, Library, LibraryQuery, NewGame, SCHEMA};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rusqlite::Connection;
use shakmaty::{Chess, Position};

type Query = LibraryQuery<u8>;

fn database() -> Connection {
    let db = Connection::open_in_memory().unwrap();
    db.execute_batch(SCHEMA).unwrap();
    db
}

fn import(library: Library, games: &[Game]) -> Vec<GameId> {
    let filed = library.import(&Vec::from_iter(games.iter().map(NewGame::of)));
    filed.unwrap().iter().map(|filed| filed.id).collect()
}

fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

/// Random legal moves, the same for each seed.
fn random_game(seed: u64, plies: usize, white: &str, black: &str) -> Game {
    let (mut rng, mut position) = (StdRng::seed_from_u64(seed), Chess::new());
    let mut game = game(&format!(r#"[White "{white}"] [Black "{black}"] 1-0"#));
    while game.plies.len() < plies
        && let Some(&mv) = position.legal_moves().choose(&mut rng)
    {
        position.play_unchecked(mv);
        game.plies.push(Ply::new(mv));
    }
    game
}

fn found(library: Library, query: &Query) -> Vec<u32> {
    let ids = library.find(query).unwrap().page(0, usize::MAX);
    ids.iter().map(|id| id.0).collect()
}
