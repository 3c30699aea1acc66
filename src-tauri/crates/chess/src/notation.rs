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
