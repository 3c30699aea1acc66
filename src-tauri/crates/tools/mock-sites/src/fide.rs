//! Lichess's copy of FIDE's list.

use std::cmp::Reverse;

use copychess_games::plain_words;
use serde_json::Value;

use crate::http::Response;

const PAGE: usize = 30;

pub fn player(players: &[Value], id: &str) -> Response {
    let found = players
        .iter()
        .find(|player| player["id"].as_u64() == id.parse().ok());
    found.map_or(Response::error(404, "Not found"), |player| {
        Response::json(player.clone())
    })
}

/// As a text index does, it matches whole words, and one of them is enough.
pub fn search(players: &[Value], text: &str) -> Response {
    let typed = Vec::from_iter(plain_words(text));
    let score = |player: &Value| {
        let words = plain_words(player["name"].as_str().unwrap_or_default());
        words.filter(|word| typed.contains(word)).count()
            + usize::from(player["id"].as_u64() == text.parse().ok())
    };
    let mut found = Vec::from_iter(players.iter().filter(|it| text.len() < 2 || score(it) > 0));
    found.sort_by_key(|player| Reverse((score(player), player["standard"].as_u64())));
    Response::json(found.into_iter().take(PAGE).cloned().collect())
}
