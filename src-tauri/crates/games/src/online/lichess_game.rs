//! One line of Lichess's export, as a `Game` with the tags of Lichess's own PGN.

use std::time::Duration;

use copychess_chess::{Eval, Game, Tags};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::{
    FetchError, Site,
    cursor::{Mark, Order},
    feed::Item,
    lichess::silence_ms,
};
use crate::{SkipReason, pgn::excerpt, prelude::*};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LichessGame {
    #[serde(default)]
    rated: bool,
    variant: String,
    speed: String,
    created_at: i64,
    status: String,
    players: Players,
    winner: Option<String>,
    initial_fen: Option<String>,
    #[serde(default)]
    moves: String,
    clock: Option<Clock>,
    /// Centiseconds left after each ply.
    #[serde(default)]
    clocks: Vec<i64>,
    #[serde(default)]
    analysis: Vec<Score>,
}

#[derive(Deserialize)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Player {
    user: Option<User>,
    rating: Option<u16>,
    ai_level: Option<u8>,
}

#[derive(Deserialize)]
struct User {
    name: String,
    title: Option<String>,
}

#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

#[derive(Deserialize)]
struct Score {
    eval: Option<i32>,
    mate: Option<i32>,
}

impl LichessGame {
    /// A line that says which game it is costs only that game, however odd the rest of it.
    pub fn item(line: Value, order: Order) -> Result<Item, FetchError> {
        let (Some(id), Some(start)) = (line["id"].as_str(), line["createdAt"].as_i64()) else {
            let detail = line["error"].as_str().unwrap_or("a line is not a game");
            return Err(FetchError::Unreadable {
                site: Site::Lichess,
                detail: excerpt(detail),
            });
        };
        let link = format!("https://lichess.org/{}", excerpt(id));
        let last_move = line["lastMoveAt"].as_i64().unwrap_or(start);
        let speed = line["speed"].as_str().and_then(|speed| speed.parse().ok());
        Ok(Item {
            recent_until: Some(last_move.saturating_add(silence_ms(speed))),
            mark: Mark {
                time: match order {
                    Order::Start => start,
                    Order::LastMove => last_move / 1000 * 1000,
                },
                ids: vec![id.to_owned()],
                archive: None,
            },
            speed,
            game: Self::deserialize(&line)
                .map_err(|_| {
                    SkipReason::BadRecord("a part of it is missing or of another form".into())
                })
                .and_then(|record| record.game(&link)),
            link,
        })
    }

    fn game(self, link: &str) -> Result<Game, SkipReason> {
        if matches!(self.status.as_str(), "created" | "started") {
            return Err(SkipReason::InProgress);
        }
        let mut game = Game::from_moves(self.tags(link), &self.moves)?;
        for (ply, &centiseconds) in game.plies.iter_mut().zip(&self.clocks) {
            let left = u32::try_from(centiseconds).unwrap_or(0);
            ply.clock = Some(Duration::from_millis(u64::from(left) * 10));
        }
        for (ply, score) in game.plies.iter_mut().zip(&self.analysis) {
            ply.eval = (score.mate.map(Eval::Mate)).or(score.eval.map(Eval::Centipawns));
        }
        Ok(game)
    }

    fn tags(&self, link: &str) -> Tags {
        let mut tags = Tags::default();
        let kind = if self.rated { "Rated" } else { "Casual" };
        tags.set("Event", format!("{kind} {} game", self.speed));
        tags.set("Site", link);
        if let Ok(start) = Timestamp::from_millisecond(self.created_at) {
            let date = start.strftime("%Y.%m.%d").to_string();
            tags.set("Date", &date);
            tags.set("UTCDate", date);
            tags.set("UTCTime", start.strftime("%H:%M:%S").to_string());
        }
        self.players.white.tag_as("White", &mut tags);
        self.players.black.tag_as("Black", &mut tags);
        tags.set("Result", self.result());
        let clock = (self.clock.as_ref()).map(|c| format!("{}+{}", c.initial, c.increment));
        tags.set("TimeControl", clock.as_deref().unwrap_or("-"));
        tags.set("Termination", self.termination());
        tags.set("Variant", &self.variant);
        tags.set("FEN", self.initial_fen.as_deref().unwrap_or_default());
        tags
    }

    fn result(&self) -> &'static str {
        match (self.winner.as_deref(), self.status.as_str()) {
            (Some("white"), _) => "1-0",
            (Some("black"), _) => "0-1",
            (_, "aborted" | "noStart" | "unknownFinish") => "*",
            _ => "1/2-1/2",
        }
    }

    fn termination(&self) -> &'static str {
        match self.status.as_str() {
            "outoftime" => "Time forfeit",
            // On Lichess, `timeout` means that the player left.
            "timeout" | "aborted" | "noStart" => "Abandoned",
            "cheat" => "Rules infraction",
            _ => "Normal",
        }
    }
}

impl Player {
    fn tag_as(&self, side: &str, tags: &mut Tags) {
        let name = match (&self.user, self.ai_level) {
            (Some(user), _) => user.name.clone(),
            (None, Some(level)) => format!("lichess AI level {level}"),
            (None, None) => "Anonymous".to_owned(),
        };
        tags.set(side, name);
        if let Some(rating) = self.rating {
            tags.set(format!("{side}Elo"), rating.to_string());
        }
        if let Some(title) = self.user.as_ref().and_then(|user| user.title.as_ref()) {
            tags.set(format!("{side}Title"), title);
        }
    }
}
