use copychess_games::{Alias, People};
use copychess_library::{GameCounts, Library, sql};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{database, import, random_game};

const PAIRINGS: [(&str, &str); 8] = [
    ("Lund,M", "Müller, Karl"),
    ("Lund, Maria", "Mueller,K"),
    ("Maria Lund", "Velde, Joris van der"),
    ("Van der Velde, Joris", "Ding Liren"),
    ("Ding, Liren", "Lund, Hans"),
    ("Ek, Bo", "Ek,B"),
    ("Rao, Vikram", "Rao, Vijay"),
    ("Rao,V", "otto"),
];

#[test]
fn people_are_those_of_all_the_games_in_whatever_order_they_come() {
    let mut games = Vec::from_iter(
        (0..)
            .zip(PAIRINGS)
            .map(|(seed, (a, b))| random_game(seed, 12, a, b)),
    );
    let spellings = |people: &[copychess_games::Person]| {
        let mut all = Vec::from_iter(people.iter().map(|it| {
            (
                std::collections::BTreeSet::from_iter(it.spellings.clone()),
                it.games,
            )
        }));
        all.sort();
        all
    };
    let expected = spellings(People::in_games(&games).players());
    for seed in 0..20 {
        let db = database();
        games.shuffle(&mut StdRng::seed_from_u64(seed));
        for game in games.chunks(1) {
            import(Library(&db), game);
        }
        let people = Library(&db).find_people("", &GameCounts::default(), 99);
        assert_eq!(spellings(&people.unwrap()), expected);
    }
}

#[test]
fn the_owners_games_follow_the_claims_and_the_library() {
    let db = database();
    let library = Library(&db);
    let own = || library.own_games().unwrap().len();
    library
        .claim(&Alias::spelling("Lund, Maria"), true)
        .unwrap();
    let ids = import(
        library,
        &[
            random_game(1, 12, "Lund,M", "Ek"),
            random_game(2, 12, "Ek", "Maria Lund"),
        ],
    );
    assert_eq!(own(), 2);
    library.delete(&ids[..1], 1).unwrap();
    assert_eq!(own(), 1);
    library
        .claim(&Alias::spelling("Lund, Maria"), false)
        .unwrap();
    assert_eq!(own(), 0);
}

#[test]
fn an_erased_game_leaves_only_its_mark() {
    let db = database();
    let ids = import(Library(&db), &[random_game(1, 12, "Lund, Maria", "Ek")]);
    let uid = |table| sql::column::<i64>(&db, &format!("SELECT uid FROM {table}"), []).unwrap();
    let before = uid("games");
    Library(&db).erase(&ids, |_| false).unwrap();
    Library(&db).drop_unused_labels().unwrap();
    assert_eq!(uid("erased_games"), before);
    for table in copychess_library::DERIVED_TABLES {
        let rows = sql::value::<u32>(&db, &format!("SELECT count(*) FROM {table}"), []);
        assert_eq!(rows.unwrap(), Some(0), "{table}");
    }
}
