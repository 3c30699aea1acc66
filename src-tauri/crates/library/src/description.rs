//! What a game is listed under, worked out before the database is locked.

use copychess_chess::{Game, opening_of};
use copychess_games::{Alias, prelude::*};
use shakmaty::{ByColor, Color};

use crate::{GameId, Summary, summary::date_key};

pub(crate) struct Description {
    /// It lacks the ids: its own, and those of the names and labels below.
    pub summary: Summary,
    pub aliases: ByColor<Option<Alias>>,
    pub event: String,
    /// The ECO code and the name.
    pub opening: String,
    pub family: Option<String>,
}

impl Description {
    pub fn of(game: &Game, played_as: Option<Color>) -> Self {
        // Those who play here are not people of the library, so their names are only words.
        let aliases = ByColor::new_with(|side| game.alias(side).filter(|_| played_as.is_none()));
        let tag = |name| game.tags.known(name).unwrap_or_default();
        // The rest of an address is each game's own.
        let site = tag("Site").split('/').take(3);
        let unlisted = Color::ALL
            .into_iter()
            .filter(|&side| aliases.get(side).is_none());
        let event = [tag("Event")]
            .into_iter()
            .chain(site)
            .chain(unlisted.map(|side| game.player(side)));
        let (eco, name) =
            opening_of(game).map_or((tag("ECO"), tag("Opening")), |it| (it.eco, it.name));
        let family = name.split(':').next().filter(|family| !family.is_empty());
        Self {
            summary: Summary {
                id: GameId(0),
                is_deleted: false,
                outcome: game.outcome(),
                speed: game.likely_speed(),
                played_as,
                programs: ByColor::new_with(|side| game.is_program(side)),
                plies: game.plies.len() as u16,
                ratings: ByColor::new_with(|side| game.rating(side).unwrap_or(0)),
                date_key: game.date().map_or(0, date_key),
                names: ByColor::default(),
                event: 0,
                opening: 0,
            },
            event: Vec::from_iter(event).join(" "),
            opening: format!("{eco}\n{name}"),
            family: family.map(String::from),
            aliases,
        }
    }
}
