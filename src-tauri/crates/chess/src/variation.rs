//! A game's side lines.

use shakmaty::{CastlingMode, Chess, EnPassantMode, FromSetup, Move, Position};

use crate::{Annotation, Ply};

/// No tree is deeper, so it is safe to walk one by recursion.
pub const MAX_VARIATION_DEPTH: usize = 255;

/// Legal moves from the position before the ply that holds them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The glyphs before the first move, such as 142 for "better is".
    pub nags: Vec<u8>,
    /// What is said before the first move.
    pub comment: String,
    /// `None` is a null move. Books also have variations of a comment and no moves.
    pub plies: Vec<Ply<Option<Move>>>,
}

impl Variation {
    /// 1 if it has no variations of its own.
    pub fn depth(&self) -> usize {
        let nested = self.plies.iter().flat_map(Ply::variations);
        1 + nested.map(Self::depth).max().unwrap_or(0)
    }

    /// Itself and the alternatives to its first move, which are its equals in the tree.
    pub fn with_siblings(mut self) -> Vec<Self> {
        let mut all = Vec::new();
        if let Some(first) = self.plies.first_mut()
            && let Some(annotation) = &mut first.annotation
        {
            let has_moves = |variation: &mut Self| !variation.plies.is_empty();
            all.extend(annotation.variations.extract_if(.., has_moves));
            first.tidy();
        }
        all.insert(0, self);
        all
    }
}

impl Annotation {
    /// The comment and the afterword as one.
    pub fn text(&self) -> String {
        let both = [self.comment.as_str(), &self.afterword].join(" ");
        both.trim().to_owned()
    }
}

impl<M> Ply<M> {
    /// Joins the afterword to the comment if no variation parts them, and drops an empty annotation.
    pub fn tidy(&mut self) {
        self.annotation.take_if(|annotation| {
            if annotation.variations.is_empty() && !annotation.afterword.is_empty() {
                annotation.comment = annotation.text();
                annotation.afterword.clear();
            }
            **annotation == Annotation::default()
        });
    }
}

/// The position after the side to move passes, which it cannot do in check.
pub fn after_null_move(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.fullmoves = (setup.fullmoves).saturating_add(setup.turn.is_black().into());
    setup.swap_turn();
    Chess::from_setup(setup, CastlingMode::Standard).ok()
}
