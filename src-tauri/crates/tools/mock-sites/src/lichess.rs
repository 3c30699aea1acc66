//! Lichess's side of the server.

use copychess_chess::Eval;
use copychess_games::{Speed, prelude::*};
use serde_json::{Map, Value, json};
use shakmaty::{Chess, Color, EnPassantMode, fen::Fen, san::SanPlus};

use crate::{
    TOKEN,
    http::{Request, Response},
    records::{Account, Records, ServedGame, count_and_rating},
};

const NDJSON: &str = "application/x-ndjson";
const EARLIEST_MS: i64 = 1_356_998_400_070;

pub fn answer(records: &Records, path: &[&str], request: &Request) -> Response {
    let account = path
        .last()
        .and_then(|name| records.accounts.get(&name.to_lowercase()));
    let token = request.header("authorization");
    match (path, account) {
        _ if token.is_some_and(|token| token != format!("Bearer {TOKEN}")) => {
            Response::error(401, "No such token")
        }
        (["api", "study", name], _) => match records.studies.get(*name) {
            Some((_, true)) if token.is_none() => Response::error(401, "This study is private"),
            Some((pgn, _)) => {
                let is_asked = |line: &&str| {
                    !line.starts_with("[Orientation") || request.query.contains_key("orientation")
                };
                Response::new(
                    200,
                    "application/x-chess-pgn",
                    pgn.split_inclusive('\n').filter(is_asked).collect(),
                )
            }
            None => Response::html(404),
        },
        (["api", "user", _], Some(account)) => Response::json(user(records, account)),
        (["api", "games", "user", _], _) if !request.names_its_app() => Response::html(404),
        (["api", "games", "user", _], Some(account)) if !account.closed => {
            export(records.games_of(account), request)
        }
        _ => Response::error(404, "Not found"),
    }
}

fn user(records: &Records, account: &Account) -> Value {
    let (id, username) = (account.name.to_lowercase(), &account.name);
    if account.closed {
        return json!({ "id": id, "username": username, "disabled": true });
    }
    let all = records.games_of(account);
    let perf = |speed: Speed| {
        let games: Vec<_> = all.iter().copied().filter(|r| r.speed == speed).collect();
        let (games, rating) = count_and_rating(&games, account);
        let perf = json!({ "games": games, "rating": rating, "rd": 60, "prov": games < 10 });
        (speed.name().to_owned(), perf)
    };
    let mut perfs = Map::from_iter(Speed::ALL.map(perf));
    perfs.insert("storm".to_owned(), json!({ "runs": 3, "score": 21 }));
    json!({ "id": id, "username": username, "perfs": perfs, "count": { "all": all.len() } })
}

fn export(mut games: Vec<&ServedGame>, request: &Request) -> Response {
    let number = |name: &str| request.query.get(name).and_then(|n| n.parse::<i64>().ok());
    let since = number("since").unwrap_or(EARLIEST_MS);
    let until = number("until").unwrap_or(i64::MAX);
    let max = number("max").unwrap_or(i64::MAX);
    if since.min(until) < EARLIEST_MS || max < 1 {
        return Response::error(400, "Invalid parameter");
    }
    let speeds = request.query.get("perfType");
    // These go through a search index, which knows only the second of the last move.
    let is_search = (["perfType", "rated", "color", "analysed"].iter())
        .any(|&name| request.query.contains_key(name));
    let (unit, time): (i64, fn(&ServedGame) -> i64) = match is_search {
        true => (1000, |record| record.last_move.as_second()),
        false => (1, |record| record.time.as_millisecond()),
    };
    games.sort_by_key(|record| (time(record), &record.id));
    let chosen = (games.into_iter().rev())
        .filter(|record| (since / unit..=until / unit).contains(&time(record)))
        .filter(|r| speeds.is_none_or(|list| list.split(',').any(|s| s == perf(r))))
        .take(max as usize);
    if request.header("accept") == Some(NDJSON) {
        let lines = chosen.map(|record| line(record, request).to_string() + "\n");
        Response::new(200, NDJSON, lines.collect())
    } else {
        let games = chosen.map(|record| record.game.to_pgn());
        Response::new(200, "application/x-chess-pgn", games.collect())
    }
}

/// A variant has a rating of its own, whatever its speed.
fn perf(record: &ServedGame) -> &str {
    let variant = record.game.tags.get("Variant");
    let variant = variant.filter(|name| !name.eq_ignore_ascii_case("standard"));
    variant.unwrap_or(record.speed.name())
}

fn line(record: &ServedGame, request: &Request) -> Value {
    let game = &record.game;
    let player = |side| {
        let name = game.player(side);
        let level = name.strip_prefix("lichess AI level ");
        match level.and_then(|level| level.parse::<u8>().ok()) {
            Some(level) => json!({ "aiLevel": level }),
            None if name == "Anonymous" => json!({}),
            None => {
                let title = game.tags.get(side.fold_wb("WhiteTitle", "BlackTitle"));
                let user = json!({ "id": name.to_lowercase(), "name": name, "title": title });
                json!({ "user": user, "rating": game.rating(side) })
            }
        }
    };
    let moves = game
        .positions()
        .map(|(before, ply)| SanPlus::from_move(before, ply.mv).to_string());
    let winner = game.outcome().winner();
    let mut line = json!({
        "id": record.id,
        "rated": true,
        "variant": game.tags.get("Variant").unwrap_or("standard"),
        "speed": record.speed,
        "perf": perf(record),
        "createdAt": record.time.as_millisecond(),
        "lastMoveAt": record.last_move.as_millisecond(),
        "status": if winner.is_some() { "resign" } else { "draw" },
        "players": { "white": player(Color::White), "black": player(Color::Black) },
        "moves": moves.collect::<Vec<_>>().join(" "),
    });
    if let Some(winner) = winner {
        line["winner"] = json!(winner.to_string());
    }
    if game.start != Chess::default() {
        line["variant"] = json!("fromPosition");
        line["initialFen"] =
            json!(Fen::from_position(&game.start, EnPassantMode::Legal).to_string());
    }
    if let Some(clock) = game.time_control() {
        let (initial, increment) = (clock.initial.as_secs(), clock.increment.as_secs());
        line["clock"] = json!({ "initial": initial, "increment": increment });
    }
    let asked = |name: &str| request.query.get(name).is_some_and(|value| value == "true");
    if asked("clocks") {
        let clocks = game.plies.iter().map_while(|ply| ply.clock);
        line["clocks"] = clocks.map(|left| left.as_millis() as u64 / 10).collect();
    }
    if asked("evals") {
        let scores = game.plies.iter().map_while(|ply| match ply.eval? {
            Eval::Centipawns(score) => Some(json!({ "eval": score })),
            Eval::Mate(moves) => Some(json!({ "mate": moves })),
        });
        line["analysis"] = scores.collect();
    }
    line
}
