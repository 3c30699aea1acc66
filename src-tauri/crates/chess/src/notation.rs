//! Positions and moves as text.

use shakmaty::{Chess, Color, EnPassantMode, Move, fen::Fen, uci::UciMove};

pub fn fen_of(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub fn uci_of(mv: Move) -> String {
    UciMove::from_standard(mv).to_string()
}

pub fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
