//! Chess.com's side of the server.

use copychess_games::{Speed, prelude::*};
use serde_json::{Map, Value, json};

use crate::{
    http::{Request, Response},
    records::{Account, Records, ServedGame, count_and_rating},
};

pub fn answer(records: &Records, path: &[&str], request: &Request) -> Response {
    if !request.names_its_app() || !request.names_a_contact() {
        return Response::html(403);
    }
    let ["player", id, rest @ ..] = path else {
        return Response::error(404, "Data provider not found");
    };
    let Some(account) = records.accounts.get(*id) else {
        return Response::error(404, "User not found");
    };
    let mut games = records.games_of(account);
    match rest {
        [] => Response::json(json!({
            "username": id,
            "url": format!("https://www.chess.com/member/{}", account.name),
            "status": if account.closed { "closed:fair_play_violations" } else { "basic" },
        })),
        ["stats"] => Response::json(stats(&games, account)),
        ["games", "archives"] => {
            let host = request.header("host").unwrap_or_default();
            let address =
                |r: &&ServedGame| format!("http://{host}/pub/player/{id}/games/{}", month(r));
            let mut archives: Vec<_> = games.iter().map(address).collect();
            archives.dedup();
            Response::json(json!({ "archives": archives }))
        }
        ["games", year, number] => {
            games.retain(|record| month(record) == format!("{year}/{number}"));
            archive(&games, request)
        }
        _ => Response::error(404, "Data provider not found"),
    }
}

fn month(record: &ServedGame) -> String {
    record.last_move.strftime("%Y/%m").to_string()
}

fn time_class(record: &ServedGame) -> &'static str {
    match record.speed {
        Speed::UltraBullet | Speed::Bullet => "bullet",
        Speed::Blitz => "blitz",
        Speed::Rapid | Speed::Classical => "rapid",
        Speed::Correspondence => "daily",
    }
}

fn stats(all: &[&ServedGame], account: &Account) -> Value {
    let class_stats = |class: &str| {
        let games: Vec<_> = all
            .iter()
            .copied()
            .filter(|r| time_class(r) == class)
            .collect();
        let (games, rating) = count_and_rating(&games, account);
        let record = json!({ "win": games / 2, "loss": games / 2, "draw": games % 2 });
        let stats = json!({ "last": { "rating": rating, "rd": 60 }, "record": record });
        (games > 0).then(|| (format!("chess_{class}"), stats))
    };
    let classes = ["bullet", "blitz", "rapid", "daily"].into_iter();
    Map::from_iter(classes.filter_map(class_stats)).into()
}

fn archive(games: &[&ServedGame], request: &Request) -> Response {
    let etag = format!("\"{}\"", games.len());
    if request.header("if-none-match") == Some(&etag) {
        return Response::new(304, "application/json", String::new());
    }
    let games: Vec<_> = games.iter().map(|record| entry(record)).collect();
    Response {
        headers: vec![("ETag", etag)],
        ..Response::json(json!({ "games": games }))
    }
}

fn entry(record: &ServedGame) -> Value {
    let url = format!("https://www.chess.com/game/live/{}", record.id);
    let mut game = record.game.clone();
    game.tags.set("Site", "Chess.com");
    game.tags
        .set("UTCDate", record.time.strftime("%Y.%m.%d").to_string());
    game.tags
        .set("UTCTime", record.time.strftime("%H:%M:%S").to_string());
    game.tags.set("Link", &url);
    json!({
        "url": url,
        "pgn": game.to_pgn(),
        "end_time": record.last_move.as_second(),
        "rated": true,
        "time_control": game.tags.get("TimeControl"),
        "time_class": time_class(record),
        "rules": game.tags.get("Variant").unwrap_or("chess"),
    })
}
