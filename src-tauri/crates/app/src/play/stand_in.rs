//! Who plays in place of an opponent that is gone, such as a deleted rival.

use copychess_games::prelude::*;

use crate::{ErrorKind, Opponent, OpponentId, Result, play::Play};

/// For an opponent whose games name no rating.
pub(super) const USUAL_RATING: u16 = 1500;

/// The typical player nearest to `rating`.
pub(crate) fn typical(rating: u16) -> OpponentId {
    let ratings = copychess_imitation::GENERIC_RATINGS;
    OpponentId::generic(rating.clamp(*ratings.start(), *ratings.end()))
}

impl Play {
    /// The opponent, or else a stand-in and the words that say so. Without a `rating`, only an
    /// opponent that the library has a game against gets one.
    pub(super) fn opponent_or_stand_in(
        &self,
        id: OpponentId,
        rating: Option<u16>,
    ) -> Result<(Opponent, Option<String>)> {
        let error = match self.opponents.opponent(id) {
            Ok(opponent) => return Ok((opponent, None)),
            Err(error) => error,
        };
        let rating = match rating {
            Some(rating) => rating,
            None => self.rating_when_last_played(id)?.ok_or(error.clone())?,
        };
        let stand_in = self.opponents.opponent(match id {
            OpponentId::Engine { .. } if id != id.in_process() => id.in_process(),
            _ => typical(rating),
        })?;
        let why = match (id, error.kind) {
            (OpponentId::Rival { .. }, ErrorKind::NotFound) => "That rival was deleted.",
            _ => &error.message,
        };
        let notice = format!("{why} {} plays instead.", stand_in.name);
        Ok((stand_in, Some(notice)))
    }

    fn rating_when_last_played(&self, id: OpponentId) -> Result<Option<u16>> {
        let games = (self.session.store()).ask(|library| library.played::<OpponentId>())?;
        let Some((last, _)) = games.into_iter().rfind(|&(_, opponent)| opponent == id) else {
            return Ok(None);
        };
        let played = self.library.game(last.id)?;
        let rating = played
            .own_side
            .and_then(|own| played.game.common_rating(!own));
        Ok(Some(rating.unwrap_or(USUAL_RATING)))
    }
}
