//! Where a game was played, as its tags tell it.

use copychess_chess::Game;
use shakmaty::Color;

use crate::{Site, prelude::*};

/// The `Site` of games that were played in CopyChess.
pub const APP_SITE: &str = "CopyChess";

/// Pages on which the sites show games that were played elsewhere.
const RELAYS: [&str; 4] = ["/broadcast/", "/study/", "/events/", "/games/view/"];

#[easy_ext::ext(GameVenue)]
pub impl Game {
    /// The site on which the game was played under usernames, and so rated.
    fn site(&self) -> Option<Site> {
        let site = ["Site", "Link"].iter().find_map(|tag| {
            let place = self.tags.get(tag)?;
            let site = if mentions(place, "lichess") {
                Site::Lichess
            } else if mentions(place, "chess.com") {
                Site::ChessCom
            } else {
                return None;
            };
            // "chess.com INT" is how tournament databases tag games that carry FIDE ratings.
            let is_relay = RELAYS.iter().any(|page| mentions(place, page));
            (!is_relay && !place.ends_with(" INT")).then_some(site)
        })?;
        let has_fide_id = Color::ALL.iter().any(|&side| self.fide_id(side).is_some());
        let is_broadcast = ["BroadcastName", "BroadcastURL"]
            .iter()
            .any(|tag| self.tags.known(tag).is_some());
        (!has_fide_id && !is_broadcast).then_some(site)
    }

    fn is_from_app(&self) -> bool {
        self.tags.get("Site") == Some(APP_SITE)
    }
}

fn mentions(text: &str, word: &str) -> bool {
    let mut parts = text.as_bytes().windows(word.len());
    parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}
