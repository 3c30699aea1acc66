use copychess_library::{Library, sql};

use crate::{database, game, import, random_game};

#[test]
fn every_game_comes_back_as_it_went_in() {
    let db = database();
    let mut games = Vec::from_iter((0..200).map(|seed| random_game(seed, 300, "Bo", "Eva")));
    games.extend([
        r#"[FEN "r3k2r/1P6/8/8/3p4/8/4P3/R3K2R w KQkq - 3 9"] 9. e4 dxe3 10. O-O-O O-O 11. bxa8=N *"#,
        r#"[Annotator "Zoë \"Z\""] [white "Bo"] {Plan.} 1. e4 $1 {[%clk 0:02:59.5] [%eval #-3] Best.} (1. d4 -- 2. c4) e5 *"#,
        r#"[White "Bo"] [Black "Forfeit"] 1-0"#,
    ].map(game));
    for (id, game) in import(Library(&db), &games).into_iter().zip(&games) {
        assert_eq!(Library(&db).game(id).unwrap(), *game);
    }
}

#[test]
fn the_stored_form_never_changes() {
    let db = database();
    import(
        Library(&db),
        &[game(r#"[White "Bo"] [Board "2"] 1. e4 Nf6 1-0"#)],
    );
    let packed: Vec<u8> = sql::value(&db, "SELECT packed FROM games", [])
        .unwrap()
        .unwrap();
    assert_eq!(packed, b"\0\x02\x18\x22\x0f\x05Bo\0Board 2\x071-0\0\0");
}
