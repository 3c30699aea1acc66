use copychess_chess::Game;
use copychess_games::{BadMove, prelude::*};

fn mended(text: &str) -> Vec<(usize, usize, Option<usize>)> {
    let repairs = BadMove::find(text).unwrap().repairs.into_iter();
    repairs
        .map(|repair| {
            (
                repair.ply,
                repair.fits,
                Game::from_pgn(&repair.text)
                    .ok()
                    .map(|game| game.plies.len()),
            )
        })
        .collect()
}

#[test]
fn the_move_that_makes_the_rest_fit_comes_first() {
    let text = "[White \"Ada\"]\n\n1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Nd2 {Which?} c5 5. Ne5 Nc6 6. Ndf3 Bd6 1-0";
    let bad = BadMove::find(text).unwrap();
    assert_eq!(
        (
            bad.reason.to_string().as_str(),
            bad.before.plies.len(),
            bad.later
        ),
        ("move 4, Nd2, is ambiguous", 6, 5)
    );
    assert_eq!(bad.repairs[0].text, text.replace("Nd2", "Nbd2"));
    assert_eq!(mended(text)[0], (6, 5, Some(12)));
    let short = Game::from_pgn(&bad.cut_short).unwrap();
    assert!(short.plies.len() == 6 && short.to_pgn().contains("Ndf3"));
}

#[test]
fn an_earlier_slip_is_found_where_it_shows_only_later() {
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 h6 4. Ba4 Nf6 5. O-O b5 6. Bb3 Be7 7. a4 Bb7 8. axb5 axb5 9. Rxa8 Bxa8 *";
    assert!(
        mended(text).contains(&(5, 2, Some(18))),
        "{:?}",
        mended(text)
    );
}

#[test]
fn other_languages_and_a_second_fault_are_mended_too() {
    assert_eq!(
        mended("1. e4 e5 2. Sf3 Sc6 3. Lb6 a6 4. La4 Sf6 *")[0],
        (4, 3, Some(8))
    );
    let twice = BadMove::find("1. e4 e5 2. Nf4 Nc6 3. Bb5 a6 4. Bb7 Nf6 *").unwrap();
    let repair = twice.repairs.iter().find(|it| it.text.contains("2. Nf3"));
    assert_eq!(
        BadMove::find(&repair.unwrap().text)
            .unwrap()
            .before
            .plies
            .len(),
        6
    );
}

#[test]
fn a_good_game_and_a_file_of_games_are_not_for_mending() {
    for text in [
        "",
        "1. e4 e5 *",
        "[White \"A\"] 1. e5 *\n\n[White \"B\"] 1. e4 *",
        "[FEN \"x\"] 1. e4 *",
    ] {
        assert!(BadMove::find(text).is_none(), "{text}");
    }
}
