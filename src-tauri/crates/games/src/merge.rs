//! Making one game of two copies, so that neither's notes, variations, clocks or tags are lost.

use copychess_chess::Game;
use shakmaty::Color;

use crate::{plain_words, prelude::*};

/// These give the ratings their scale, so they are never mixed with another scale's ratings.
const VENUE_TAGS: [&str; 3] = ["Site", "Link", "RatingPool"];

#[easy_ext::ext(GameMerge)]
pub impl Game {
    /// Takes in what only `copy`, which has the same moves, knows. False if that is nothing.
    fn merge(&mut self, copy: &Self) -> bool {
        let before = self.clone();
        self.merge_tags(copy);
        self.unite_tree(copy);
        *self != before
    }
}

#[easy_ext::ext]
impl Game {
    fn merge_tags(&mut self, copy: &Self) {
        let is_rated_otherwise = (Color::ALL.iter()).any(|&side| {
            self.rating(side)
                .is_some_and(|ours| Some(ours) != copy.rating(side))
        });
        let keeps_venue = self.rating_scale() != copy.rating_scale()
            && (is_rated_otherwise || self.tags.known("Site").is_some());
        let is_dated_better = copy.date().is_some_and(|theirs| {
            self.date()
                .is_none_or(|ours| (ours.month, ours.day) < (theirs.month, theirs.day))
        });
        for (name, value) in copy.tags.iter() {
            let takes = match (name, self.tags.known(name)) {
                _ if copy.tags.known(name).is_none() => false,
                _ if keeps_venue && (VENUE_TAGS.contains(&name) || name.ends_with("Elo")) => false,
                ("Date", _) => is_dated_better,
                (_, None) => true,
                ("Result", Some(ours)) => ours == "*",
                ("White" | "Black", Some(ours)) => !self.is_from_app() && is_fuller(value, ours),
                _ => false,
            };
            if takes {
                self.tags.set(name, value);
            }
        }
    }
}

/// Whether `name` spells out a given name of which `other` has only the beginning.
fn is_fuller(name: &str, other: &str) -> bool {
    let is_cut_short = |short: String| {
        plain_words(name).any(|word| word.len() > short.len() && word.starts_with(&short))
    };
    plain_words(other)
        .any(|short| !plain_words(name).any(|word| word == short) && is_cut_short(short))
}
