//! Making one game of two copies, so that neither's notes, variations, clocks or tags are lost.

use std::{borrow::Cow, cmp::Ordering};

use copychess_chess::Game;
use shakmaty::Color;

use crate::{plain_words, prelude::*};

/// These give the ratings their scale, so they are never mixed with another scale's ratings.
const VENUE_TAGS: [&str; 3] = ["Site", "Link", "RatingPool"];

#[easy_ext::ext(GameMerge)]
pub impl Game {
    /// Takes in what only `copy` knows, such as the last moves. False if that is nothing.
    fn merge(&mut self, copy: &Self) -> bool {
        if !self.begins_like(copy) {
            return false;
        }
        let (before, mut copy) = (self.clone(), Cow::Borrowed(copy));
        match self.plies.len().cmp(&copy.plies.len()) {
            Ordering::Less => self.give_way_to(&copy),
            Ordering::Greater => copy.to_mut().give_way_to(self),
            Ordering::Equal => {}
        }
        self.merge_tags(&copy);
        self.unite_tree(&copy);
        let later = copy.plies.get(self.plies.len()..).unwrap_or_default();
        self.plies.extend_from_slice(later);
        *self != before
    }
}

#[easy_ext::ext]
impl Game {
    /// Drops what is said of the end of a game that a `longer` copy goes on from.
    fn give_way_to(&mut self, longer: &Self) {
        self.mend_like(longer);
        self.tags.remove("PlyCount");
        self.tags.remove("CurrentPosition");
        if !self.outcome().is_known() {
            self.tags.remove("Termination");
        }
    }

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
