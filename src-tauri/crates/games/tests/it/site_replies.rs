use copychess_games::{
    Contact, FetchError, Handle, Site, Sites, SitesConfig, SkipReason, Speed, SpeedRating,
};
use copychess_mock_sites::Fault;
use serde_json::json;
use shakmaty::Color;
use tokio::net::TcpSocket;

use crate::{
    downloads::{Rig, SITES, numbered},
    support::san,
};

#[test]
fn names_and_profile_links_give_a_handle() {
    for (typed, site) in [
        (" Rival_7 ", Site::Lichess),
        ("@Rival_7", Site::Lichess),
        ("https://lichess.org/@/Rival_7", Site::Lichess),
        ("lichess.org/@/Rival_7/perf/blitz?x=1#top", Site::Lichess),
        ("https://www.chess.com/member/Rival_7?ref=1", Site::ChessCom),
        ("chess.com/de/member/Rival_7/stats/blitz", Site::ChessCom),
        (
            "https://www.chess.com/stats/live/rapid/Rival_7/0",
            Site::ChessCom,
        ),
        (
            "https://www.chess.com/stats/overview/Rival_7",
            Site::ChessCom,
        ),
        (
            "https://www.chess.com/games/archive/Rival_7",
            Site::ChessCom,
        ),
    ] {
        let username = "Rival_7".to_owned();
        assert_eq!(
            Handle::parse(typed, Site::Lichess),
            Ok(Handle { site, username }),
            "{typed}"
        );
    }
    for typed in [
        "",
        "two words",
        "..",
        "a?max=1",
        "a/b",
        "https://lichess.org/abcd1234",
        "https://lichess.org/@/",
        "https://notlichess.org/@/Rival",
    ] {
        let parsed = Handle::parse(typed, Site::Lichess);
        assert_eq!(parsed, Err(FetchError::InvalidName(typed.to_owned())));
    }
}

#[tokio::test]
async fn a_handle_made_by_hand_cannot_change_the_address() {
    for site in SITES {
        let mut rig = Rig::new(site, 1);
        rig.request.handle.username = "../rival".to_owned();
        assert!(matches!(
            rig.fetch().await.error,
            Some(FetchError::InvalidName(_))
        ));
        assert!(rig.mock.requests().is_empty());
    }
}

#[tokio::test]
async fn a_profile_gives_the_name_as_written_and_each_rating() {
    for site in SITES {
        let rig = Rig::new(site, 45);
        let profile = rig.sites.profile(&rig.request.handle).await.unwrap();
        let rated = |speed, games| SpeedRating {
            speed,
            rating: 1640,
            games,
            provisional: false,
        };
        assert_eq!(profile.handle.username, "Rival");
        assert_eq!(
            profile.ratings,
            [rated(Speed::Bullet, 15), rated(Speed::Blitz, 30)]
        );
        assert_eq!((profile.games, profile.games_at(&[Speed::Blitz])), (45, 30));
    }
}

#[tokio::test]
async fn each_state_of_an_account_has_its_own_error() {
    for site in SITES {
        let mut rig = Rig::new(site, 0);
        let handle = rig.request.handle.clone();
        assert_eq!(
            rig.fetch().await.error,
            Some(FetchError::NoGames(handle.clone()))
        );
        rig.mock.close_account("Rival");
        assert_eq!(
            rig.fetch().await.error,
            Some(FetchError::ClosedAccount(handle))
        );
        rig.request.handle.username = "nobody".to_owned();
        let unknown = rig.fetch().await.error.unwrap();
        assert_eq!(
            unknown.to_string(),
            format!("{site} has no user called \"nobody\"")
        );
    }
}

#[tokio::test]
async fn each_failure_of_a_site_has_its_own_error() {
    for site in SITES {
        let missing = match site {
            Site::Lichess => (FetchError::Refused { site, status: 404 }, 0),
            Site::ChessCom => (FetchError::Outage { site, status: 404 }, 3),
        };
        for (fault, (error, retries)) in [
            (
                Fault::Status(503),
                (FetchError::Outage { site, status: 503 }, 3),
            ),
            (Fault::CutAfter(10), (FetchError::Cut(site), 3)),
            (Fault::Html(404), missing),
            (
                Fault::Html(403),
                (FetchError::Refused { site, status: 403 }, 0),
            ),
            (Fault::Html(200), (FetchError::WebPage(site), 0)),
            (
                Fault::Body("<html>\n".into()),
                (FetchError::WebPage(site), 0),
            ),
        ] {
            let rig = Rig::new(site, 3);
            (0..10).for_each(|_| rig.fail(fault.clone()));
            let fetched = rig.fetch().await;
            assert_eq!((fetched.error, fetched.waits.len()), (Some(error), retries));
        }
    }
}

#[tokio::test]
async fn a_site_that_cannot_be_reached_is_offline() {
    for site in SITES {
        // A port that is ours but is not listened on refuses connections.
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let url = Some(format!("http://{}", socket.local_addr().unwrap()));
        let config = SitesConfig {
            lichess_url: url.clone(),
            chess_com_url: url,
            ..Default::default()
        };
        let sites = Sites::new(config).unwrap();
        let handle = Handle::parse("Rival", site).unwrap();
        assert_eq!(sites.profile(&handle).await, Err(FetchError::Offline(site)));
    }
}

#[tokio::test]
async fn lichess_lines_of_every_shape_are_read_or_skipped_alone() {
    let line = |time: i64, extra: serde_json::Value| {
        let mut line = json!({
            "id": format!("id{time}"), "rated": false, "variant": "standard", "speed": "blitz",
            "createdAt": 1_700_000_000_000 - time, "status": "timeout", "winner": "white",
            "players": { "white": { "user": { "name": "Rival" } }, "black": { "aiLevel": 3 } },
            "moves": "e4 e5",
        });
        line.as_object_mut()
            .unwrap()
            .extend(extra.as_object().unwrap().clone());
        line.to_string()
    };
    let fen = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1";
    let lines = [
        line(1, json!({ "clocks": [18003, 18003, 17000] })),
        String::new(),
        line(2, json!({ "status": "started" })),
        line(3, json!({ "players": null })),
        line(4, json!({ "moves": "e4 e4" })),
        line(
            5,
            json!({ "variant": "fromPosition", "initialFen": fen, "moves": "O-O-O" }),
        ),
    ];
    let rig = Rig::new(Site::Lichess, 0);
    (0..2).for_each(|_| rig.fail(Fault::Body(lines.join("\n"))));
    let fetched = rig.fetch().await;
    assert_eq!(
        fetched.games.iter().map(san).collect::<Vec<_>>(),
        ["e4 e5", "O-O-O"]
    );
    let first = &fetched.games[0];
    assert_eq!(first.player(Color::Black), "lichess AI level 3");
    assert_eq!(first.plies[1].clock.unwrap().as_millis(), 180_030);
    assert_eq!(first.tags.get("Termination"), Some("Abandoned"));
    assert!(matches!(
        fetched.skipped[..],
        [
            SkipReason::InProgress,
            SkipReason::BadRecord(_),
            SkipReason::IllegalMove { .. }
        ]
    ));
}

#[tokio::test]
async fn chess_com_games_without_pgn_are_skipped_and_a_missing_month_is_asked_for_again() {
    let rig = Rig::new(Site::ChessCom, 1);
    let games = json!({ "games": [
        { "url": "a", "end_time": 1, "rules": "bughouse" },
        { "url": "b", "end_time": 2, "rules": "chess" },
        { "url": "c", "end_time": 2, "rules": "chess", "pgn": "1. d4 *" },
    ]});
    rig.fail(Fault::Status(404));
    rig.fail(Fault::Body(games.to_string()));
    let fetched = rig.fetch().await;
    assert_eq!(fetched.games.iter().map(san).collect::<Vec<_>>(), ["d4"]);
    assert_eq!(
        fetched.skipped,
        [SkipReason::NoMoves, SkipReason::Variant("bughouse".into())]
    );
}

#[test]
fn a_contact_is_a_username_or_an_address_and_nothing_else() {
    let read = |typed: &str| typed.parse::<Contact>().map(|contact| contact.to_string());
    for typed in [" Me_1 ", "@Me_1", "https://www.chess.com/member/Me_1"] {
        assert_eq!(read(typed).unwrap(), "Me_1");
    }
    assert_eq!(
        read("o'neil+x@mail.example ").unwrap(),
        "o'neil+x@mail.example"
    );
    let long = "a".repeat(300) + "@b.example";
    for typed in [
        "",
        "two words",
        "a@b",
        "a@b.",
        "a)@b.example",
        "a@b.example\r\nX: y",
        "zoë@b.example",
        "lichess.org/@/Me",
        &long,
    ] {
        assert_eq!(read(typed), Err(FetchError::InvalidContact), "{typed}");
    }
}

#[tokio::test]
async fn requests_name_the_app_and_ask_for_gzip_and_only_chess_com_gets_the_contact() {
    for (site, contact) in SITES.into_iter().zip(["", " (contact: me)"]) {
        let rig = Rig::new(site, 1);
        assert_eq!(rig.fetch().await.games.len(), 1);
        let agent = format!("CopyChess/{}{contact}", env!("CARGO_PKG_VERSION"));
        for request in rig.mock.requests() {
            assert_eq!(request.header("user-agent"), Some(agent.as_str()));
            assert_eq!(request.header("accept-encoding"), Some("gzip"));
        }
    }
    let mut rig = Rig::new(Site::ChessCom, 1);
    rig.sites = rig.sites.with_contact(None);
    assert_eq!(rig.fetch().await.error, Some(FetchError::ContactNeeded));
}

#[tokio::test]
async fn a_downloaded_game_tells_a_bot_a_computer_and_a_guest_from_a_member() {
    let rig = Rig::new(Site::Lichess, 0);
    let players = [
        ("Robo", Some("BOT")),
        ("lichess AI level 8", None),
        ("Anonymous", None),
    ];
    rig.mock
        .add_games(players.iter().rev().map(|&(name, title)| {
            let mut game = numbered(1);
            game.tags.set("Black", name);
            title.inspect(|&title| game.tags.set("BlackTitle", title));
            game
        }));
    let games = rig.fetch().await.games;
    let found = games
        .iter()
        .map(|game| (game.player(Color::Black), game.tags.get("BlackTitle")));
    assert_eq!(Vec::from_iter(found), players);
}
