//! Moves and positions as reports show them.

use copychess_chess::{Game, Side};
use serde::Serialize;
use shakmaty::{Chess, Color, EnPassantMode, Move, Position, fen::Fen, san::SanPlus, uci::UciMove};
use ts_rs::TS;

pub(crate) fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

pub(crate) fn uci(mv: Move) -> String {
    UciMove::from_standard(mv).to_string()
}

/// Legal moves with their numbers: `14... Nc2+ 15. Kd1`.
pub(crate) fn numbered(position: &Chess, moves: &[Move]) -> String {
    let mut position = position.clone();
    let words = moves.iter().enumerate().map(|(index, &mv)| {
        let number = match position.turn() {
            Color::White => format!("{}. ", position.fullmoves()),
            Color::Black if index == 0 => format!("{}... ", position.fullmoves()),
            Color::Black => String::new(),
        };
        format!(
            "{number}{}",
            SanPlus::from_move_and_play_unchecked(&mut position, mv)
        )
    });
    words.collect::<Vec<_>>().join(" ")
}

/// `3 games`, `1 game`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A probability as a whole percentage that never claims certainty.
pub(crate) fn chance(probability: f32) -> String {
    match (100.0 * probability).round() {
        ..1.0 => "under 1%".to_owned(),
        100.0.. => "over 99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

/// `Ada – Bo, 2024.03.01`.
pub(crate) fn title(game: &Game) -> String {
    let date = game.tags.get("Date").filter(|date| !date.starts_with('?'));
    let date = date.map(|date| format!(", {}", date.trim_end_matches(['?', '.'])));
    format!(
        "{} – {}{}",
        game.player(Color::White),
        game.player(Color::Black),
        date.unwrap_or_default()
    )
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct NamedMove {
    pub uci: String,
    /// With its number: `14... Nc2+`.
    pub text: String,
}

impl NamedMove {
    pub(crate) fn new(position: &Chess, mv: Move) -> Self {
        Self {
            uci: uci(mv),
            text: numbered(position, &[mv]),
        }
    }
}

/// A position to open on the board, and the move that was played in it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Diagram {
    pub fen: String,
    /// Who is to move.
    pub side: Side,
    pub check: bool,
    pub played: NamedMove,
    /// Set when the move played was an error.
    pub better: Option<NamedMove>,
    /// The answer that shows the error up.
    pub refutation: Option<NamedMove>,
    /// The legal moves, for trying the position again; empty unless there is a better move.
    pub choices: Vec<NamedMove>,
    /// Where the position comes from.
    pub source: String,
    pub why: String,
}

impl Diagram {
    pub(crate) fn new(position: &Chess, played: Move, source: String) -> Self {
        Self {
            fen: fen(position),
            side: position.turn().into(),
            check: position.is_check(),
            played: NamedMove::new(position, played),
            better: None,
            refutation: None,
            choices: Vec::new(),
            source,
            why: String::new(),
        }
    }
}
