use copychess_chess::{Game, Ply, named_openings, opening_of};

use crate::game;

#[test]
fn a_game_has_the_name_of_its_last_named_position_by_any_order_of_moves() {
    for pgn in [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 h5 4. h4",
        "1. Nf3 Nc6 2. e4 e5 3. Bb5",
    ] {
        let opening = opening_of(&game(pgn)).unwrap();
        assert_eq!(
            (opening.eco, opening.name, opening.plies),
            ("C60", "Ruy Lopez", 5)
        );
    }
    assert_eq!(opening_of(&Game::default()), None);
}

#[test]
fn the_listed_openings_lead_to_their_names() {
    let lines = named_openings();
    assert!(lines.len() > 3000, "{}", lines.len());
    let najdorf = lines
        .iter()
        .find(|line| line.name == "Sicilian Defense: Najdorf Variation")
        .unwrap();
    let main_line = game("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6").plies;
    assert!(
        main_line.iter().map(|ply| &ply.mv).eq(&najdorf.moves),
        "{:?}",
        najdorf.moves
    );
    for line in lines {
        let game = Game {
            plies: line.moves.iter().copied().map(Ply::new).collect(),
            ..Game::default()
        };
        assert_eq!(opening_of(&game).unwrap().name, line.name);
    }
}
