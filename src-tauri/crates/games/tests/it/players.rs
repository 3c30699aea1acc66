use copychess_games::{Game, PlayerTally, games_of, players, winners_against};
use shakmaty::Color;

use crate::support::game;

fn groups(counts: &[(&str, usize)]) -> Vec<String> {
    let mut tally = PlayerTally::default();
    counts
        .iter()
        .for_each(|(name, games)| tally.count(name, *games));
    tally
        .players()
        .iter()
        .map(|player| player.spellings.join(" = "))
        .collect()
}

fn played(white: &str, black: &str, result: &str, date: &str) -> Game {
    game(&[
        ("White", white),
        ("Black", black),
        ("Result", result),
        ("Date", date),
    ])
}

#[test]
fn spellings_of_one_name_are_one_player() {
    for spellings in [
        &[
            "Carlsen, Magnus",
            "Carlsen,M",
            "Magnus Carlsen",
            "CARLSEN, MAGNUS",
            "M. Carlsen",
            "carlsen m",
        ][..],
        &["Magnus Carlsen", "Carlsen,M", "GM Magnus Carlsen"],
        &["Karpov, Anatoly", "Karpov,An", "Karpov,Ana"],
        &[
            "Fischer, Robert James",
            "Fischer, Robert J.",
            "Robert Fischer",
            "R.J. Fischer",
        ],
        &["Ding Liren", "Liren Ding", "Ding, Liren", "Ding,L"],
        &["Van Wely, Loek", "Loek van Wely", "Van Wely,L"],
        &[
            "Vachier-Lagrave, Maxime",
            "Vachier Lagrave,M",
            "Maxime Vachier-Lagrave",
        ],
        &["Réti, Richard", "Reti, Richard", "Re\u{301}ti, Richard"],
        &["Night_Owl7", "night_owl7"],
    ] {
        let counts: Vec<_> = spellings.iter().map(|name| (*name, 1)).collect();
        assert_eq!(groups(&counts).len(), 1, "{:?}", groups(&counts));
    }
}

#[test]
fn namesakes_stay_apart() {
    for [a, b] in [
        ["Carlsen,M", "Carlsen,H"],
        ["Carlsen, Magnus", "Carlsen, Martin"],
        ["Petrosian, Tigran V", "Petrosian, Tigran L"],
        ["Wang, Yu", "Wang, Yue"],
        ["Smith, Paul", "Paula Smith"],
        ["Steinitz, William", "Steinitz/Potter"],
        ["Anand,V", "Anand,V2"],
        ["Player 1", "Player 12"],
        ["night_owl", "nightowl"],
    ] {
        assert_eq!(groups(&[(a, 9), (b, 1)]), [a, b]);
    }
}

#[test]
fn an_initial_that_fits_two_names_joins_only_a_clear_favourite() {
    let with = |games| groups(&[("Rao,V", 90), ("Rao, Vikram", games), ("Rao,Vijay", 5)]);
    assert_eq!(with(50), ["Rao, Vikram = Rao,V", "Rao,Vijay"]);
    assert_eq!(with(6), ["Rao,V", "Rao, Vikram", "Rao,Vijay"]);
}

fn club() -> Vec<Game> {
    vec![
        played("Lund,M", "Ek, Bo", "0-1", "2021.03.01"),
        played("Lund,H", "Ek, Bo", "1-0", "2019.??.??"),
        played("?", "Lund, Maria", "1-0", "2020.05.??"),
        played("Maria Lund", "Lund,H", "1/2-1/2", "2020.05.??"),
    ]
}

#[test]
fn a_players_games_come_oldest_first_under_any_spelling() {
    let counts: Vec<_> = players(&club())
        .into_iter()
        .map(|p| (p.name, p.games))
        .collect();
    assert_eq!(
        counts,
        [
            ("Lund, Maria".into(), 3),
            ("Ek, Bo".into(), 2),
            ("Lund,H".into(), 2)
        ]
    );
    for name in ["Lund,M", " maria LUND ", "M. Lund"] {
        let games = games_of(club(), name).unwrap();
        let names: Vec<_> = games.iter().map(|g| g.game.player(g.side)).collect();
        assert_eq!(names, ["Lund, Maria", "Maria Lund", "Lund,M"]);
    }
    assert_eq!(games_of(club(), "ek").unwrap().len(), 2);
    assert_eq!(games_of(club(), "Henrik Lund").unwrap().len(), 2);
}

#[test]
fn the_nemesis_is_the_winning_side_of_each_loss() {
    let games = winners_against(club(), "Maria Lund").unwrap();
    let winners: Vec<_> = games
        .iter()
        .map(|g| (g.game.player(g.side), g.side))
        .collect();
    assert_eq!(winners, [("?", Color::White), ("Ek, Bo", Color::Black)]);
}

#[test]
fn an_unknown_or_unclear_name_lists_the_near_ones() {
    for name in ["Lund", "Lundd", "Lund, Mona"] {
        let near = games_of(club(), name).unwrap_err().near;
        assert_eq!(near[..2], ["Lund, Maria", "Lund,H"], "{name}");
    }
    assert!(games_of(club(), "?").is_err());
    let nameless = games_of(vec![game(&[])], "Ann").unwrap_err().to_string();
    assert_eq!(
        nameless,
        "no player is called \"Ann\" in these games, which name no players"
    );
}
