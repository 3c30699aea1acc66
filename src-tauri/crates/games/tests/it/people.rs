use copychess_chess::Game;
use copychess_games::{Alias, People, PlayerGame, PlayerTally, games_of, prelude::*};
use shakmaty::Color;

use crate::support::game;

fn groups(counts: &[(&str, usize)]) -> Vec<String> {
    let mut tally = PlayerTally::default();
    counts
        .iter()
        .for_each(|(name, games)| tally.count(Alias::spelling(name), *games));
    tally
        .people()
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
            "Van der Kolk, Wim",
            "Kolk, Wim van der",
            "KOLK, W. VAN DER",
            "Wim van der Kolk",
            "W. van der Kolk",
        ],
        &["Hoek, Els van 't", "Van 't Hoek, Els"],
        &["Lima, Rui Alves de", "Lima,R"],
        &["Tran, Minh Van", "Tran, Minh"],
        &[
            "Ek, Bo",
            "Ek, Dr. Bo",
            "Ek, Prof. Dr. Bo",
            "Ek,Bo,Dr.",
            "Ek, Dipl.-Ing. Bo",
            "Ek, FM Bo",
            "Dr.Ek, Bo",
        ],
        &["Ek, Bo Jr", "Ek Jr., Bo", "Bo Ek Jr.", "Ek,B jr"],
        &["Ilic, Dragan", "Ilic,Dr"],
        &[
            "Vachier-Lagrave, Maxime",
            "Vachier Lagrave,M",
            "Maxime Vachier-Lagrave",
        ],
        &["Réti, Richard", "Reti, Richard", "Re\u{301}ti, Richard"],
        &[
            "Night_Owl7",
            "night_owl7",
            "GM Night_Owl7 (2710)",
            "IM night_owl7",
        ],
        &[
            "Größl, Jürgen",
            "Groessl, Juergen",
            "Grossl, Jurgen",
            "Jürgen Größl",
            "Groessl,J",
        ],
        &["Sørli, Håkon", "Soerli, Haakon", "Sorli,H"],
        &[
            "Lund, Maria",
            "Lund, Maria (2240)",
            "WIM Lund, Maria",
            "Lund, Maria WIM",
            "Maria Lund 2240",
            "Lund, Maria (WIM, 2240) [SWE]",
            "Dr. Maria Lund",
        ],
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
        ["Player 1500", "Player 1600"],
        ["CM Smith", "Smith"],
        ["Van der Kolk, Wim", "Kolk, Wim"],
        ["Kolk, Wim van der", "Van Kolk, Wim"],
        ["Ek, Bo Sr", "Bo Ek Jr."],
        ["Ek, Dr. Bo", "Ek, Dragan"],
        ["Lund, Maria", "Lund, Maria (model)"],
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
    let counts: Vec<_> = People::in_games(&club())
        .players()
        .iter()
        .map(|p| (p.alias.name.clone(), p.games))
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
    let mut club = club();
    for (name, tag, value) in [
        ("lichess AI level 8", "Event", "?"),
        ("owl", "WhiteTitle", "BOT"),
        ("Ek, Bo (model)", "Event", "?"),
        ("Engine", "WhiteType", "program"),
    ] {
        club.push(game(&[
            ("White", name),
            ("Black", "Lund, Maria"),
            ("Result", "1-0"),
            (tag, value),
        ]));
    }
    let games = games_of(club, "Maria Lund").unwrap();
    let games: Vec<_> = games
        .into_iter()
        .filter_map(PlayerGame::beaten_by)
        .collect();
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

fn identified(white: &str, id: &str) -> Game {
    game(&[("White", white), ("WhiteFideId", id)])
}

fn listed(games: &[Game]) -> Vec<String> {
    let people = People::in_games(games);
    people
        .players()
        .iter()
        .map(|person| format!("{}: {}", person.alias, person.games))
        .collect()
}

#[test]
fn a_fide_id_parts_namesakes_and_joins_spellings() {
    let games = vec![
        identified("Rao,V", "71"),
        identified("Rao,V", "72"),
        identified("Rao, Vikram", "73"),
        identified("Rao, Vikram", ""),
        identified("Jussupow, Artur", "74"),
        identified("Yusupov,A", "74"),
        identified("A. Yusupov", "0"),
    ];
    assert_eq!(
        listed(&games),
        [
            "Jussupow, Artur (FIDE id 74): 3",
            "Rao, Vikram (FIDE id 73): 2",
            "Rao,V (FIDE id 71): 1",
            "Rao,V (FIDE id 72): 1"
        ]
    );
    let shared = games_of(games.clone(), "Rao,V").unwrap_err().to_string();
    assert!(
        shared.contains("FIDE id 71") && shared.contains("FIDE id 72"),
        "{shared}"
    );
    assert_eq!(games_of(games.clone(), "fide:72").unwrap().len(), 1);
    assert_eq!(games_of(games, "Yusupov").unwrap().len(), 3);
}

#[test]
fn an_initial_with_an_id_takes_in_a_full_name_only_if_no_other_fits() {
    let mut games = vec![identified("Rao,V", "71"), identified("Rao, Vikram", "")];
    assert_eq!(listed(&games), ["Rao, Vikram (FIDE id 71): 2"]);
    games.push(identified("Rao, Vijay", ""));
    assert_eq!(listed(&games).len(), 3);
}

#[test]
fn people_who_played_each_other_are_never_one() {
    for (father, son) in [
        ("Ek, Bo Sr", "Ek, Bo"),
        ("Ek, Bo", "Ek, Bo Erik"),
        ("Ek, Bo", "Ek,B"),
        ("Größl, Jo", "Groessl,J"),
    ] {
        let mut games = vec![
            identified(father, ""),
            identified(father, ""),
            identified(son, ""),
        ];
        assert_eq!(listed(&games).len(), 1, "{son}");
        games.push(played(son, father, "1-0", "2020.01.01"));
        assert_eq!(
            listed(&games),
            [format!("{father}: 3"), format!("{son}: 2")]
        );
        let sides = games_of(games, son).unwrap();
        assert!(sides.len() == 2 && sides.iter().all(|played| played.side.is_white()));
    }
}

#[test]
fn a_surname_is_found_with_or_without_the_particles_that_follow_it() {
    let games = vec![identified("Kolk, Wim van der", "")];
    for name in [
        "Kolk",
        "van der Kolk",
        "Van der Kolk, Wim",
        "Wim van der Kolk",
    ] {
        assert!(games_of(games.clone(), name).is_ok(), "{name}");
    }
}

#[test]
fn a_username_belongs_to_its_site() {
    let on = |site, name| game(&[("Site", site), ("White", name), ("Black", "Anonymous")]);
    let games = vec![
        on("https://lichess.org/a", "Owl"),
        on("lichess.org", "owl"),
        on("Chess.com", "Owl"),
    ];
    assert_eq!(listed(&games), ["Owl on Lichess: 2", "Owl on Chess.com: 1"]);
    let counts = ["lichess:OWL", "chesscom:owl", "owl"]
        .map(|name| games_of(games.clone(), name).unwrap().len());
    assert_eq!(counts, [2, 1, 3]);
}

#[test]
fn a_rating_attached_to_a_name_stands_in_for_the_tag() {
    let game = game(&[
        ("White", "WIM Lund, Maria (2240)"),
        ("Black", "Ek, Bo (1900)"),
        ("BlackElo", "1912"),
    ]);
    assert_eq!(
        [Color::White, Color::Black].map(|side| game.rating(side)),
        [Some(2240), Some(1912)]
    );
}
