use copychess_chess::PlayerSide;
use copychess_library::{GameOrder, Library};
use rusqlite::Connection;

use crate::{Query, database, found, game, import};

fn filled() -> Connection {
    let db = database();
    let games = [
        r#"[White "Lund, Maria"] [Black "Ek, Bo"] [Date "2019.01.19"] [WhiteElo "2100"] 1. d4 Nf6 2. c4 g6 3. Nc3 Bg7 4. e4 d6 1-0"#,
        r#"[White "Ek, Bo"] [Black "Lund, Maria"] [Date "2019.03.02"] [Event "Marshall Open"] 1. e4 e5 2. Ke2 Ke7 3. Ke1 Ke8 0-1"#,
        r#"[White "Ek, Bo"] [Black "O'Neil, Pat"] [Date "2020.01.19"] [WhiteElo "2300"] 1. e4 e5 *"#,
    ];
    import(Library(&db), &games.map(game));
    db
}

fn text(text: &str) -> Query {
    Query {
        text: text.into(),
        ..Query::default()
    }
}

#[test]
fn words_dates_pairs_and_positions_are_found_as_people_type_them() {
    let db = filled();
    let after_e5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
    for (typed, ids) in [
        ("Kings Indian", &[1][..]),
        ("King’s Indian Defence", &[1]),
        ("KID", &[1]),
        ("19 January 2019", &[1]),
        ("January 19th, 2020", &[3]),
        ("Lund Mar 2019", &[2]),
        ("March 2019", &[2]),
        ("2019", &[2, 1]),
        ("Lund vs Ek", &[2, 1]),
        ("Maria Lund - Bo Ek", &[2, 1]),
        ("ONeil", &[3]),
        ("\"Marshall* OR", &[]),
        (after_e5, &[3, 2]),
        (&format!("{after_e5} w -"), &[2]),
        (&format!("{after_e5} b"), &[]),
    ] {
        assert_eq!(found(Library(&db), &text(typed)), ids, "{typed}");
    }
}

#[test]
fn the_list_is_sorted_and_kept_to_a_players_colour() {
    let db = filled();
    for (order, ids) in [
        (GameOrder::Newest, [3, 2, 1]),
        (GameOrder::Oldest, [1, 2, 3]),
        (GameOrder::Strongest, [3, 1, 2]),
        (GameOrder::Longest, [1, 2, 3]),
    ] {
        assert_eq!(
            found(
                Library(&db),
                &Query {
                    order,
                    ..Query::default()
                }
            ),
            ids
        );
    }
    let colour = Some(PlayerSide::Black);
    assert_eq!(
        found(
            Library(&db),
            &Query {
                colour,
                ..text("Lund Ek")
            }
        ),
        [2]
    );
    assert_eq!(
        found(
            Library(&db),
            &Query {
                colour,
                ..text("Ek")
            }
        ),
        [1]
    );
}
