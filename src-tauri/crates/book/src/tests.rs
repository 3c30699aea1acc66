use copychess_chess::{Game, uci_of};
use copychess_games::prelude::*;

use super::*;

const BOARD: &str = r#"[Site "Oslo NOR"] [Date "2021.03.04"] [WhiteElo "2350"] [BlackElo "1900"]"#;
const ONLINE: &str = r#"[Site "lichess.org"] [WhiteElo "1200"] [BlackElo "1200"]"#;

fn book(games: &[(&str, &str, usize)], most_bytes: usize) -> Option<Vec<u8>> {
    let mut visits = Visits::default();
    for &(tags, moves, times) in games {
        let game = Game::from_pgn(&format!("{tags} {moves}")).unwrap();
        (0..times).for_each(|_| visits.add(&game));
    }
    visits.into_book(most_bytes)
}

fn after(moves: &str) -> Chess {
    Game::from_pgn(moves).unwrap().final_position()
}

fn listed(book: &[u8], position: &Chess) -> Vec<(String, u16, Option<Color>, u32)> {
    let counts = CrowdBook(book).counts(position).into_iter();
    let mut listed =
        Vec::from_iter(counts.map(|it| (uci_of(it.mv), it.group.rating(), it.winner, it.games)));
    listed.sort_by_key(|(mv, rating, _, games)| (mv.clone(), *rating, *games));
    listed
}

#[test]
fn moves_are_counted_by_position_band_and_result() {
    let games = [
        (BOARD, "1. d4 Nf6 2. c4 e6 3. Nc3 1-0", 300),
        (BOARD, "1. c4 e6 2. d4 Nf6 3. Nc3 1/2-1/2", 2),
        (BOARD, "1. d4 Nf6 2. c4 e6 3. g3 0-1", 1),
        (BOARD, "1. d4 Nf6 2. c4 e6 3. a3 *", 9),
        (ONLINE, "1. d4 e6 2. c4 Nf6 3. g3 0-1", 3),
    ];
    let book = book(&games, MAX_BYTES).unwrap();
    assert_eq!(
        listed(&book, &after("1. d4 Nf6 2. c4 e6")),
        [
            ("b1c3".into(), 2610, None, 2),
            ("b1c3".into(), 2610, Some(Color::White), 300),
            ("g2g3".into(), 1250, Some(Color::Black), 3),
            ("g2g3".into(), 2610, Some(Color::Black), 1),
        ]
    );
    assert_eq!(
        listed(&book, &after("1. c4")),
        [("e7e6".into(), 1800, None, 2)]
    );
    assert_eq!(listed(&book, &after("1. e4")), []);
}

#[test]
fn a_repetition_is_no_further_game() {
    let book = book(&[(BOARD, "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 1-0", 2)], MAX_BYTES).unwrap();
    assert_eq!(
        listed(&book, &Chess::new()),
        [("g1f3".into(), 2610, Some(Color::White), 2)]
    );
}

#[test]
fn the_rarest_positions_make_room_and_the_others_stay_whole() {
    let games = [(BOARD, "1. e4 e5 1-0", 9), (BOARD, "1. b3 e5 1-0", 2)];
    let whole = book(&games, MAX_BYTES).unwrap();
    let pruned = book(&games, whole.len() - 1).unwrap();
    let sizes = |book| ["1. e4", "1. b3"].map(|moves| listed(book, &after(moves)).len());
    assert_eq!([sizes(&whole), sizes(&pruned)], [[1, 1], [1, 0]]);
    assert_eq!(
        listed(&pruned, &Chess::new()),
        listed(&whole, &Chess::new())
    );
    assert_eq!(book(&games, 100), None);
}

/// It also fails if shakmaty ever lists the legal moves in another order.
#[test]
fn the_embedded_book_knows_the_main_lines() {
    let book = CrowdBook::embedded();
    assert!(book.0.len() <= MAX_BYTES);
    for (moves, commonest) in [
        ("1. e4", "c7c5"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6", "e1g1"),
        ("1. d4 d5 2. c4 c6 3. Nf3 Nf6 4. Nc3 dxc4", "a2a4"),
    ] {
        let position = after(moves);
        let legal = position.legal_moves().into_iter();
        let found = legal.max_by_key(|&mv| book.tournament_games(&position, mv));
        assert_eq!(uci_of(found.unwrap()), commonest);
    }
}
