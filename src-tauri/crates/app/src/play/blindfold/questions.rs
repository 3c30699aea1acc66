//! Answers "where are my knights?" and "what is on e5?".

use shakmaty::{Board, Color, Role, Square};

use crate::play::notation::words::{army, occupant, role_name, whereabouts};

/// None if `text` is not a question that can be answered.
pub fn answer(board: &Board, player: Color, text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    if !words.first().is_some_and(|word| word.starts_with("wh")) {
        return None;
    }
    if let Some(square) = words.iter().find_map(|word| word.parse::<Square>().ok()) {
        return Some(occupant(board, square));
    }
    let sides = if has(&["my", "mine", "our"]) {
        vec![player]
    } else if has(&[
        "his",
        "her",
        "their",
        "your",
        "opponent",
        "opponents",
        "rival",
        "rivals",
        "enemy",
    ]) {
        vec![!player]
    } else {
        let named = words
            .iter()
            .find_map(|word| word.trim_end_matches('s').parse().ok());
        named.map_or(vec![player, !player], |side| vec![side])
    };
    let is_named = |role: &Role| {
        words
            .iter()
            .any(|word| word.trim_end_matches('s') == role_name(*role))
    };
    let role = Role::ALL.into_iter().find(is_named);
    if role.is_none() && !has(&["pieces", "men", "everything"]) {
        return None;
    }
    let about = |side| {
        role.map_or_else(
            || army(board, side),
            |role| whereabouts(board, role.of(side)),
        )
    };
    Some(sides.into_iter().map(about).collect::<Vec<_>>().join(" "))
}
