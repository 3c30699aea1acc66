//! Time controls, clocks and scores as programs and arbiters write them.

use copychess_chess::{Eval, Game};
use copychess_games::{Speed, prelude::*};
use shakmaty::Color;

use crate::support::{game, only_game, pgn};

fn control(site: &str, tag: &str) -> String {
    let mut game = game(&[("Site", site)]);
    game.tags.set("TimeControl", tag);
    game.time_control().map_or("none".into(), |c| c.to_string())
}

/// A game of as many plies as there are `comments`.
fn commented(site: &str, control: &str, comments: &[&str]) -> Game {
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().zip(comments);
    let moves: String = moves
        .map(|(mv, text)| format!("{mv} {{{text}}} "))
        .collect();
    let game = only_game(pgn(&[("Site", site), ("TimeControl", control)], &moves));
    assert_eq!(only_game(game.to_pgn()).plies, game.plies);
    game
}

fn clocked(site: &str, control: &str, readings: &str) -> Game {
    let comments = Vec::from_iter(readings.split(' ').map(|left| format!("[%clk {left}]")));
    commented(
        site,
        control,
        &Vec::from_iter(comments.iter().map(|text| &**text)),
    )
}

fn seconds(game: &Game) -> Vec<u64> {
    let clocks = game.plies.iter().map_while(|ply| ply.clock);
    clocks.map(|left| left.as_secs()).collect()
}

#[test]
fn every_way_to_write_ninety_minutes_and_thirty_seconds() {
    for tag in [
        "5400+30",
        "90+30",
        "90 + 30",
        "90|30",
        "90'+30\"",
        "90'+30''",
        "90’ + 30”",
        "90′+30″",
        "90m+30s",
        "90 min + 30 sec",
        "90 Min. + 30 Sek./Zug",
        "90 мин + 30 сек",
        "Classical: 90 minutes +30 seconds increment",
        "G/90;+30",
        "G90+30",
        "G/90 inc/30",
        "40/90+30",
        "40/90, SD/30;+30",
        "40/90 SD/30 +30",
        "40/90+30:30+30",
        "90/40+30+30",
        "90'/40+30'+30\"",
        "1:30+30",
        "1:30:00+30",
        "90:00+30",
        "1h30+30",
        "1h 30m + 30s",
        "1.5 hours + 30 seconds",
        "40 moves in 90 minutes, 30 seconds a move",
        "90 min/40 mov. + 30 min/rest + 30 sec. from move 1",
        "90 minutes for 40 moves, then 30 minutes, with 30 seconds a move from move 1",
    ] {
        assert_eq!(control("Tromsø NOR", tag), "5400+30", "{tag}");
    }
}

#[test]
fn a_bare_number_is_minutes_only_where_seconds_make_no_sense() {
    for (site, tag, expected) in [
        ("Tromsø", "3+2", "180+2"),
        ("Tromsø", "15+0", "900+0"),
        ("Tromsø", "60+0", "3600+0"),
        ("Tromsø", "120", "7200+0"),
        ("Tromsø", "G/60;d5", "3600+0"),
        ("Tromsø", "60 min, 5 sec delay", "3600+0"),
        ("Tromsø", "5:00+3", "300+3"),
        ("Tromsø", "180+2", "180+2"),
        ("Tromsø", "60+1", "60+1"),
        ("Tromsø", "40/7200:20/3600:900+30", "7200+0"),
        ("Tromsø", "3 days a move", "none"),
        ("?", "15+10", "900+10"),
        ("?", "60+0", "60+0"),
        ("?", "10+0.1", "10+0"),
        ("?", "3s+2", "3+2"),
        ("https://lichess.org/abcdefgh", "60+0", "60+0"),
        ("https://lichess.org/abcdefgh", "15+0", "15+0"),
        ("https://lichess.org/abcdefgh", "90+30", "90+30"),
        ("Chess.com", "30", "30+0"),
        ("Chess.com", "10 min", "600+0"),
        ("FICS freechess.org", "120+12", "120+12"),
    ] {
        assert_eq!(control(site, tag), expected, "{site} {tag}");
    }
}

#[test]
fn over_the_board_speeds_are_fides() {
    for (tag, speed) in [
        ("3+2", Speed::Blitz),
        ("15+10", Speed::Rapid),
        ("25+10", Speed::Rapid),
        ("30+30", Speed::Classical),
        ("90+30", Speed::Classical),
    ] {
        let game = game(&[("Site", "Tromsø"), ("TimeControl", tag)]);
        assert_eq!(game.speed(), Some(speed), "{tag}");
    }
}

#[test]
fn an_events_name_gives_its_speed() {
    use Speed::{Blitz, Bullet, Classical, Correspondence, Rapid};
    for (event, speed) in [
        ("Titled Tue 2nd Mar Late", Blitz),
        ("Weihnachtsblitzturnier", Blitz),
        ("Torneo Relámpago", Blitz),
        ("Кубок по блицу", Blitz),
        ("Harbour Cup 5'", Blitz),
        ("Speed Cup 1m+1spm", Bullet),
        ("Stadt-Schnellschachmeisterschaft", Rapid),
        ("Open Rápido", Rapid),
        ("County Rapidplay", Rapid),
        ("Harbour Rapid & Blitz", Rapid),
        ("Match g/25+10", Rapid),
        ("Grand Rapids Blitz", Blitz),
        ("Fernschachpokal", Correspondence),
        ("Match g/90", Classical),
        ("Grand Rapids Open", Classical),
        ("Daily Herald Cup", Classical),
        ("Club Bulletin", Classical),
        ("Open '95, rounds 3+4", Classical),
        ("Quickborn Open", Classical),
    ] {
        let game = game(&[("Site", "Tromsø"), ("Event", event)]);
        assert_eq!(game.likely_speed(), Some(speed), "{event}");
    }
}

#[test]
fn a_clock_outranks_the_events_type_and_that_its_name() {
    let speed = |tags| game(tags).likely_speed();
    let (event, kind) = (("Event", "Rapid & Blitz"), ("EventType", "swiss (blitz)"));
    let all = [event, kind, ("TimeControl", "90+30")];
    assert_eq!(speed(&all[..1]), Some(Speed::Rapid));
    assert_eq!(speed(&all[..2]), Some(Speed::Blitz));
    assert_eq!(speed(&all), Some(Speed::Classical));
    assert_eq!(
        speed(&[("EventType", "tourn (corr)")]),
        Some(Speed::Correspondence)
    );
    assert_eq!(
        speed(&[("Event", "Spring Cup"), ("Site", "chess.com INT")]),
        None
    );
}

#[test]
fn the_clocks_decide_between_minutes_and_seconds() {
    let initial = |site, tag, readings| {
        let control = clocked(site, tag, readings).time_control();
        control.unwrap().initial.as_secs()
    };
    assert_eq!(initial("Tromsø", "60+0", "0:00:59 0:00:58"), 60);
    assert_eq!(initial("Tromsø", "15+10", "0:00:24 0:00:25"), 15);
    assert_eq!(initial("lichess.org", "90+30", "1:30:20 1:30:25"), 5400);
}

#[test]
fn a_short_clock_is_hours_and_minutes_in_a_long_game() {
    for (site, control, readings, expected) in [
        ("Tromsø", "5400", "1:30 1:29 0:05", &[5400, 5340, 300][..]),
        ("Tromsø", "90+30", "1:30 1:31", &[5400, 5460]),
        ("Tromsø", "?", "1:30 1:29", &[5400, 5340]),
        (
            "Tromsø",
            "25+10",
            "0:25 0:24 19:45 0:21 0:40",
            &[1500, 1440, 1185, 1260, 40],
        ),
        ("Tromsø", "3600", "1:00:00 59:30 1:30", &[3600, 3570, 90]),
        (
            "Tromsø",
            "900+10",
            "15:05 14:58 0:20 0:09",
            &[905, 898, 20, 9],
        ),
        ("lichess.org", "90+0", "1:30 1:29", &[90, 89]),
    ] {
        let game = clocked(site, control, readings);
        assert_eq!(seconds(&game), expected, "{control}: {readings}");
    }
}

#[test]
fn elapsed_times_give_the_clocks() {
    for comments in [
        [
            "[%emt 0:00:04]",
            "[%emt 0:00:00]",
            "[%emt 0:01:10]",
            "ok [%emt 0:00:03]",
        ],
        ["[%emt 4.0]", "", "[%emt 70]", "[%emt 3]"],
        [
            "[%timestamp 40]",
            "[%timestamp 0]",
            "[%timestamp 700]",
            "[%timestamp 30]",
        ],
        [
            "[%clk 0:04:58] [%emt 0:00:30]",
            "[%emt 0]",
            "[%emt 70]",
            "[%emt 3]",
        ],
    ] {
        let game = commented("?", "300+2", &comments);
        assert_eq!(seconds(&game), [298, 302, 230, 301], "{comments:?}");
    }
}

#[test]
fn elapsed_times_give_no_clock_that_they_cannot_know() {
    let spent = "[%emt 0:04:00]";
    assert!(seconds(&commented("?", "?", &[spent; 2])).is_empty());
    assert!(seconds(&commented("?", "300", &["", "", "", spent])).is_empty());
    assert_eq!(seconds(&commented("?", "300", &[spent; 4])), [60, 60]);
    assert_eq!(
        seconds(&commented("?", "1/600:600", &[spent; 4])),
        [360, 360]
    );
}

#[test]
fn going_berserk_halves_one_sides_clock_and_takes_its_increment() {
    let controls = |site, readings| {
        let game = clocked(site, "180+2", readings);
        [Color::White, Color::Black].map(|side| game.time_control_of(side).unwrap().to_string())
    };
    assert_eq!(
        controls("lichess.org", "0:03:00 0:01:30"),
        ["180+2", "90+0"]
    );
    assert_eq!(
        controls("lichess.org", "0:01:30 0:03:00"),
        ["90+0", "180+2"]
    );
    assert_eq!(controls("Tromsø", "0:01:30 0:03:00"), ["180+2", "180+2"]);
}

#[test]
fn whole_scores_are_centipawns_unless_they_stand_among_pawns() {
    for (written, expected) in [
        (["31,22", "-3,20", "0,0"], [31, -3, 0]),
        (["31", "-3", "150"], [31, -3, 150]),
        (["0.31,22", "-3", "12"], [31, -300, 1200]),
    ] {
        let comments = written.map(|score| format!("[%eval {score}]"));
        let game = commented("?", "?", &comments.each_ref().map(|text| &**text));
        let scores = Vec::from_iter(game.plies.iter().filter_map(|ply| ply.eval));
        assert_eq!(scores, expected.map(Eval::Centipawns), "{written:?}");
    }
}
