use copychess_chess::{Game, PositionKey};
use copychess_library::{DERIVED_TABLES, GameId, Library};
use shakmaty::{Chess, Move};

use crate::{database, import, random_game};

/// By playing through every game. One that is gone has no moves.
fn replayed(games: &[Game], position: &Chess) -> Vec<(u32, Option<Move>)> {
    let is_it = |other: &Chess| PositionKey::of(other) == PositionKey::of(position);
    let next = |game: &Game| match game.positions().find(|(before, _)| is_it(before)) {
        Some((_, ply)) => Some(Some(ply.mv)),
        None => (!game.plies.is_empty() && is_it(&game.final_position())).then_some(None),
    };
    (1..)
        .zip(games)
        .filter_map(|(id, game)| Some((id, next(game)?)))
        .collect()
}

fn assert_agrees(library: Library, games: &[Game], also: &Game) {
    let sampled = [0, 7, 510, 511, 4094, 4095, 4700].map(|index| &games[index]);
    for game in sampled.into_iter().chain([also]) {
        let positions = game.positions().map(|(position, _)| position);
        for position in positions.take(3).chain([game.final_position()]) {
            let mut found = Vec::new();
            (library.games_at(&position, None, |game, next| found.push((game.id.0, next))))
                .unwrap();
            found.sort_by_key(|&(id, _)| id);
            assert_eq!(found, replayed(games, &position));
        }
    }
}

#[test]
fn the_index_agrees_with_replaying_after_every_kind_of_change() {
    let db = database();
    let library = Library(&db);
    let mut games = Vec::from_iter((0..4701).map(|seed| random_game(seed, 12, "Bo", "Eva")));
    for batch in games.chunks(700) {
        import(library, batch);
    }
    assert_agrees(library, &games, &games[1]);

    let old = std::mem::replace(&mut games[7], random_game(9999, 12, "Bo", "Eva"));
    library.replace(GameId(8), &games[7]).unwrap();
    assert_agrees(library, &games, &old);

    library.delete(&[GameId(1), GameId(4701)], 1).unwrap();
    library.erase(&[GameId(4095)], |_| false).unwrap();
    let [first, _, erased] = [0, 4700, 4094].map(|index| std::mem::take(&mut games[index]));
    assert_agrees(library, &games, &erased);

    for table in DERIVED_TABLES {
        db.execute(&format!("DELETE FROM {table}"), []).unwrap();
    }
    while library.catch_up().unwrap() > 0 {}
    assert_agrees(library, &games, &first);

    library.bring_back(&[GameId(1)]).unwrap();
    games[0] = first;
    assert_agrees(library, &games, &erased);
}
