//! Where a game was played, as its tags tell it.

use copychess_chess::Game;
use shakmaty::Color;

use crate::{Site, prelude::*};

/// The `Site` of games that were played in CopyChess.
pub const APP_SITE: &str = "CopyChess";

/// Pages on which the sites show games that were played elsewhere.
const RELAYS: [&str; 4] = ["/broadcast/", "/study/", "/events/", "/games/view/"];
/// Pages on which any game can be typed in, unless the address names one that was played there.
const BOARDS: [&str; 5] = ["/analysis", "/editor", "/library", "/classroom", "/a/"];
const PLAYED: [&str; 3] = ["/game/live/", "/game/daily/", "/game/computer/"];

#[easy_ext::ext(GameVenue)]
pub impl Game {
    /// The site on which the game was played under usernames, and so rated.
    fn site(&self) -> Option<Site> {
        let site = ["Site", "Link"].iter().find_map(|tag| {
            let place = self.tags.get(tag)?;
            let site = if mentions(place, "lichess") {
                Site::Lichess
            } else if is_chess_com(place) {
                Site::ChessCom
            } else {
                return None;
            };
            // "chess.com INT" is how tournament databases tag games that carry FIDE ratings.
            let is_any = |pages: &[&str]| pages.iter().any(|page| mentions(place, page));
            let is_elsewhere = is_any(&RELAYS) || is_any(&BOARDS) && !is_any(&PLAYED);
            (!is_elsewhere && !place.ends_with(" INT")).then_some(site)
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

/// "playchess.com" and "365chess.com" are other sites.
fn is_chess_com(place: &str) -> bool {
    let mut words = place.split(|c: char| !c.is_alphanumeric() && c != '-');
    mentions(place, "chess.com") && words.any(|word| word.eq_ignore_ascii_case("chess"))
}

pub(crate) fn mentions(text: &str, word: &str) -> bool {
    let mut parts = text.as_bytes().windows(word.len());
    parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}
