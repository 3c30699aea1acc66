//! A move in words, as move patterns.

use copychess_chess::MovePattern;
use shakmaty::{CastlingSide, Chess, File, Move, Rank, Role};

use super::grammar::{Parse, role_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaidMove {
    /// The likelier first: "rook two d4" may be "rook to d4".
    patterns: Vec<MovePattern>,
    /// Whether it was said to be check or mate.
    pub checks: bool,
}

impl SaidMove {
    pub(super) fn of<'a>(parses: impl Iterator<Item = &'a Parse> + Clone) -> Self {
        let mut words = parses.clone().flatten();
        Self {
            checks: words.any(|&(word, _)| matches!(word, "check" | "mate")),
            patterns: parses.map(pattern_of).collect(),
        }
    }

    /// The reading that says least of where the piece starts.
    pub(crate) fn plainest(&self) -> MovePattern {
        let patterns = self.patterns.iter().copied();
        patterns
            .min_by_key(|pattern| pattern.from.rank.is_some())
            .expect("it has a reading")
    }

    /// The first reading that fits, or else the plainest, and the legal moves that fit it.
    pub fn resolve(&self, position: &Chess) -> (MovePattern, Vec<Move>) {
        let fitted = |pattern: &MovePattern| match *pattern == MovePattern::default() {
            // Just "castle".
            true => {
                let wing = |side| MovePattern {
                    castles: Some(side),
                    ..*pattern
                };
                let moves = CastlingSide::ALL.map(|side| wing(side).matches(position));
                (wing(CastlingSide::KingSide), moves.concat())
            }
            false => (*pattern, pattern.matches(position)),
        };
        let mut readings = self.patterns.iter().map(fitted);
        readings
            .find(|(_, moves)| !moves.is_empty())
            .unwrap_or_else(|| fitted(&self.plainest()))
    }
}

fn pattern_of(parse: &Parse) -> MovePattern {
    let mut pattern = MovePattern::default();
    for &(word, class) in parse {
        let initial = char::from(word.as_bytes()[0]);
        let role = role_of(word);
        match class {
            "PIECE" | "PAWN" => pattern.role = role,
            "VICTIM" => pattern.victim = role,
            "PROMOTED" => pattern.promotion = role,
            "FROM_FILE" => pattern.from.file = File::from_char(initial),
            "FROM_RANK" => pattern.from.rank = Rank::from_char(initial),
            "FILE" => pattern.to.file = File::from_char(initial),
            "RANK" => pattern.to.rank = Rank::from_char(initial),
            "WING" | "LENGTH" => {
                pattern.castles = Some(CastlingSide::from_king_side(matches!(
                    word,
                    "king" | "short"
                )))
            }
            "takes" | "passant" => pattern.captures = true,
            _ => {}
        }
    }
    // "e4" and "d takes e5" are a pawn's; "g1 f3" and "takes e5" are any piece's.
    if matches!(parse[0].1, "FILE" | "FROM_FILE") && pattern.from.rank.is_none() {
        pattern.role = Some(Role::Pawn);
    }
    pattern
}
