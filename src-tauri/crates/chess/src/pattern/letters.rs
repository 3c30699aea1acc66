//! What the pieces are called in written moves.

use shakmaty::Role;

/// A language's letters for the knight, bishop, rook, queen and king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceLetters([char; 5]);

impl PieceLetters {
    pub const ENGLISH: Self = Self(['N', 'B', 'R', 'Q', 'K']);
    /// English, typed without capitals.
    pub const LOWER_CASE: Self = Self(['n', 'b', 'r', 'q', 'k']);
    /// All but [`Self::ENGLISH`].
    pub const OTHERS: [Self; 9] = [
        Self(['S', 'L', 'T', 'D', 'K']), // German and Scandinavian
        Self(['C', 'F', 'T', 'D', 'R']), // French
        Self(['C', 'A', 'T', 'D', 'R']), // Spanish and Italian
        Self(['C', 'B', 'T', 'D', 'R']), // Portuguese
        Self(['P', 'L', 'T', 'D', 'K']), // Dutch
        Self(['S', 'G', 'W', 'H', 'K']), // Polish
        Self(['J', 'S', 'V', 'D', 'K']), // Czech and Slovak
        Self(['H', 'F', 'B', 'V', 'K']), // Hungarian
        Self::LOWER_CASE,
    ];

    pub fn contains(self, letter: char) -> bool {
        self.0.contains(&letter)
    }

    pub(super) fn role(self, letter: char) -> Option<Role> {
        let index = self.0.iter().position(|&known| known == letter);
        let is_pawn = letter == 'P' || letter == 'p' && self == Self::LOWER_CASE;
        (index.map(|index| Role::ALL[index + 1]))
            .or(figurine(letter))
            .or(is_pawn.then_some(Role::Pawn))
    }
}

pub(super) fn figurine(c: char) -> Option<Role> {
    // Unicode runs from king to pawn, for White and then for Black.
    let index = u32::from(c)
        .checked_sub(u32::from('♔'))
        .filter(|&i| i < 12)?;
    Some(Role::ALL[5 - index as usize % 6])
}
