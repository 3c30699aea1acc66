//! Moves and positions as reports show them.

pub(crate) use copychess_chess::listed;
use copychess_chess::{Game, PlayerSide, fen_of, uci_of};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, Move, Position, san::SanPlus};
use ts_rs::TS;

/// Legal moves with their numbers: `14... Nc2+ 15. Kd1`.
pub fn numbered(position: &Chess, moves: &[Move]) -> String {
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

/// The last of `moves`, which are not none.
pub fn last_numbered(position: &Chess, moves: &[Move]) -> String {
    let (earlier, last) = moves.split_at(moves.len() - 1);
    let mut position = position.clone();
    earlier.iter().for_each(|&mv| position.play_unchecked(mv));
    numbered(&position, last)
}

/// `3 games`, `1 game`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn how_often(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => counted(count, "time"),
    }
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
pub fn title(game: &Game) -> String {
    let date = game.tags.get("Date").filter(|date| !date.starts_with('?'));
    let date = date.map(|date| format!(", {}", date.trim_end_matches(['?', '.'])));
    format!(
        "{} – {}{}",
        game.player(Color::White),
        game.player(Color::Black),
        date.unwrap_or_default()
    )
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct NamedMove {
    pub uci: String,
    /// With its number: `14... Nc2+`.
    pub text: String,
}

impl NamedMove {
    pub fn new(position: &Chess, mv: Move) -> Self {
        Self {
            uci: uci_of(mv),
            text: numbered(position, &[mv]),
        }
    }
}

/// A position to open on the board, and the move that was played in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagram {
    pub fen: String,
    /// Who is to move.
    pub side: PlayerSide,
    pub check: bool,
    pub played: NamedMove,
    /// Set when the move played was an error.
    pub better: Option<NamedMove>,
    /// The answer that shows the error up.
    pub refutation: Option<NamedMove>,
    /// The best play from here, and after the move played.
    pub better_line: Vec<String>,
    pub reply_line: Vec<String>,
    /// Whether it is worth another try: there is a better move, and the game was not lost anyway.
    pub is_drill: bool,
    /// Where the position comes from.
    pub source: String,
    pub why: String,
}

impl Diagram {
    pub(crate) fn new(position: &Chess, played: Move, source: String) -> Self {
        Self {
            fen: fen_of(position),
            side: position.turn().into(),
            check: position.is_check(),
            played: NamedMove::new(position, played),
            better: None,
            refutation: None,
            better_line: Vec::new(),
            reply_line: Vec::new(),
            is_drill: false,
            source,
            why: String::new(),
        }
    }
}
