//! Lichess's profile and game export endpoints.

use std::collections::HashMap;

use reqwest::header::ACCEPT;
use serde::Deserialize;

use super::{
    Cursor, DownloadRequest, FetchError, Handle, Profile, Site, SpeedRating,
    connection::{Connection, Reply, parse_json},
    download::Item,
    lichess_game::LichessGame,
};
use crate::Speed;

const SITE: Site = Site::Lichess;

/// About ten seconds of games. Between pages, a look-up can take its turn.
const PAGE: u32 = 250;
/// Lichess rejects any earlier `since` or `until`.
const EARLIEST_MS: i64 = 1_356_998_400_070;

#[derive(Deserialize)]
struct User {
    username: String,
    title: Option<String>,
    #[serde(default)]
    disabled: bool,
    #[serde(default)]
    perfs: HashMap<String, Perf>,
    #[serde(default)]
    count: Count,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Perf {
    games: u32,
    rating: u16,
    prov: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Count {
    all: u32,
}

pub async fn profile(connection: &Connection, handle: &Handle) -> Result<Profile, FetchError> {
    let request = connection.get(&["api", "user", &handle.id()?]);
    let reply = connection.send(request).await?;
    if !reply.status().is_success() {
        return Err(FetchError::UnknownUser(handle.clone()));
    }
    let user: User = reply.json().await?;
    if user.disabled {
        return Err(FetchError::ClosedAccount(handle.clone()));
    }
    let ratings = Speed::ALL.into_iter().filter_map(|speed| {
        let perf = user.perfs.get(speed.name()).filter(|perf| perf.games > 0)?;
        Some(SpeedRating {
            speed,
            rating: perf.rating,
            games: perf.games,
            provisional: perf.prov,
        })
    });
    Ok(Profile {
        ratings: ratings.collect(),
        handle: Handle {
            site: SITE,
            username: user.username,
        },
        title: user.title,
        games: user.count.all,
    })
}

/// The export, read a page at a time.
#[derive(Default)]
pub struct Export {
    page: Option<Page>,
    ended: bool,
}

struct Page {
    reply: Reply,
    /// The cursor when the page was asked for.
    asked_from: Cursor,
    unread: Vec<u8>,
    had_new_games: bool,
}

impl Export {
    /// The next games that the cursor lacks. After an error, it starts a new page from the cursor.
    pub async fn pull(
        &mut self,
        connection: &Connection,
        request: &DownloadRequest,
        cursor: &Cursor,
    ) -> Result<Option<Vec<Item>>, FetchError> {
        while !self.ended {
            let mut page = match self.page.take() {
                Some(page) => page,
                None => Page::open(connection, request, cursor).await?,
            };
            let has_more = page.reply.read_into(&mut page.unread).await?;
            let items = page.take_lines(has_more)?;
            // A short page may be a cut one, so only a page with nothing new is the end.
            self.ended = !has_more && !page.had_new_games;
            self.page = has_more.then_some(page);
            if !items.is_empty() {
                return Ok(Some(items));
            }
        }
        Ok(None)
    }
}

impl Page {
    async fn open(
        connection: &Connection,
        request: &DownloadRequest,
        cursor: &Cursor,
    ) -> Result<Self, FetchError> {
        let edges = [("since", &cursor.floor), ("until", &cursor.oldest)];
        let mut query = vec![("clocks", "true".to_owned()), ("evals", "true".to_owned())];
        let mut max = request.remaining(cursor).min(PAGE) as usize;
        for (name, edge) in edges {
            if let Some(mark) = edge {
                query.push((name, mark.time.max(EARLIEST_MS).to_string()));
                // The games at an edge may be sent again.
                max += mark.ids.len();
            }
        }
        query.push(("max", max.to_string()));
        if !request.speeds.is_empty() {
            let names: Vec<_> = request.speeds.iter().map(|speed| speed.name()).collect();
            query.push(("perfType", names.join(",")));
        }
        let mut get = connection
            .get(&["api", "games", "user", &request.handle.id()?])
            .header(ACCEPT, "application/x-ndjson")
            .query(&query);
        if let Some(token) = &request.token {
            get = token.authorise(get)?;
        }
        let reply = connection.send(get).await?;
        // The user exists, so a 404 here is Lichess turning the client away.
        if !reply.status().is_success() {
            let status = reply.status().as_u16();
            return Err(FetchError::Refused { site: SITE, status });
        }
        Ok(Self {
            reply,
            asked_from: cursor.clone(),
            unread: Vec::new(),
            had_new_games: false,
        })
    }

    fn take_lines(&mut self, has_more: bool) -> Result<Vec<Item>, FetchError> {
        let whole_lines = memchr::memrchr(b'\n', &self.unread).filter(|_| has_more);
        let length = whole_lines.map_or(if has_more { 0 } else { self.unread.len() }, |at| at + 1);
        let mut items = Vec::new();
        for line in self.unread[..length].split(|&byte| byte == b'\n') {
            if !line.trim_ascii().is_empty() {
                items.push(LichessGame::item(parse_json(SITE, line)?)?);
            }
        }
        self.unread.drain(..length);
        items.retain(|item| self.asked_from.lacks(&item.mark));
        self.had_new_games |= !items.is_empty();
        Ok(items)
    }
}
