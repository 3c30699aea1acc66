//! A rating as people write it: `1820`, `1820?`, `1820K`, `1820 (FIDE)`, or the English grade `165`.

use std::ops::Range;

use copychess_chess::Game;
use shakmaty::Color;

use super::{POOL_TAG, RATINGS, RatingScale};
use crate::{people::written::Written, prelude::*, venue::mentions};

/// The first that holds a rating counts. National ratings are taken for FIDE's.
const TAGS: [[&str; 2]; 6] = [
    ["WhiteElo", "BlackElo"],
    ["WhiteUSCF", "BlackUSCF"],
    ["WhiteDWZ", "BlackDWZ"],
    ["WhiteECF", "BlackECF"],
    ["WhiteBCF", "BlackBCF"],
    ["WhiteRating", "BlackRating"],
];
/// England graded its players in three digits until 2020.
const GRADES: Range<u16> = 30..300;

pub(super) struct WrittenRating {
    pub value: u16,
    /// If the tag names it.
    pub scale: Option<RatingScale>,
}

impl WrittenRating {
    pub fn of(game: &Game, side: Color) -> Option<Self> {
        let in_tag = |[white, black]: [&str; 2]| {
            let tag = side.fold_wb(white, black);
            let text = game.tags.get(tag)?;
            let from_digit = &text[text.find(|c: char| c.is_ascii_digit() || c == '-')?..];
            let number = from_digit.split(|c: char| !c.is_ascii_digit()).next()?;
            let is_named = |name| mentions(text, name) || tag.ends_with(name);
            let scale = (RatingScale::ALL.into_iter()).find(|scale| is_named(scale.name()));
            // American ratings do go as low as 100.
            Self::new(game, number.parse().ok()?, scale, !is_named("USCF"))
        };
        let in_name = || Self::new(game, Written::of(game.player(side)).rating?, None, true);
        TAGS.into_iter().find_map(in_tag).or_else(in_name)
    }

    fn new(
        game: &Game,
        number: u16,
        scale: Option<RatingScale>,
        may_be_grade: bool,
    ) -> Option<Self> {
        let is_grade = may_be_grade
            && GRADES.contains(&number)
            && scale.is_none()
            && game.tags.get(POOL_TAG).is_none()
            && !game.is_online();
        // The English Chess Federation's own formula.
        let value = if is_grade {
            number * 15 / 2 + 700
        } else {
            number
        };
        RATINGS.contains(&value).then_some(Self { value, scale })
    }
}
