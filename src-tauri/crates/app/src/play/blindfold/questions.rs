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
    let is_named = |role: &Role| words.iter().any(|word| singular(word) == role_name(*role));
    let roles: Vec<Role> = Role::ALL.into_iter().filter(is_named).collect();
    if roles.is_empty() && !has(&["pieces", "men", "everything"]) {
        return None;
    }
    let mut sentences = Vec::new();
    for side in sides_meant(&words, player) {
        if roles.is_empty() {
            sentences.push(army(board, side));
        }
        sentences.extend(roles.iter().map(|role| whereabouts(board, role.of(side))));
    }
    Some(sentences.join(" "))
}

/// Both sides, unless the words pick one.
fn sides_meant(words: &[&str], player: Color) -> Vec<Color> {
    let owner = |word: &str| match singular(word) {
        "opponent" | "opposing" | "rival" | "enemy" | "other" | "adversary" | "engine"
        | "computer" | "bot" | "their" | "her" | "your" => Some(!player),
        _ if matches!(word, "his" | "its") => Some(!player),
        colour => colour.parse().ok(),
    };
    let side_at = |index: usize| match words[index] {
        // In "my opponent's" it is the next word that counts, but not in "my other rook".
        "my" | "our" => {
            let next = words.get(index + 1).filter(|&&next| next != "other");
            next.and_then(|next| owner(next)).or(Some(player))
        }
        "mine" | "ours" => Some(player),
        "other"
            if !matches!(
                words.get(index + 1).map(|next| singular(next)),
                Some("side" | "player")
            ) =>
        {
            None
        }
        word => owner(word),
    };
    let named: Vec<Color> = (0..words.len()).filter_map(side_at).collect();
    let mut sides = vec![player, !player];
    sides.retain(|side| named.is_empty() || named.contains(side));
    sides
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}
