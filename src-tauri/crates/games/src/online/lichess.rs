//! Lichess's profile and game export endpoints.

use std::collections::HashMap;

use reqwest::header::ACCEPT;
use serde::Deserialize;

use super::{
    Cursor, DownloadRequest, FetchError, Handle, Profile, Site, SpeedRating,
    connection::{Connection, Reply, parse_json},
    cursor::Order,
    feed::Item,
    lichess_game::LichessGame,
};
use crate::Speed;

const SITE: Site = Site::Lichess;

/// About ten seconds of games. Between pages, a look-up can take its turn.
const PAGE: u32 = 250;
/// Lichess rejects any earlier `since` or `until`.
const EARLIEST_MS: i64 = 1_356_998_400_070;

/// A correspondence game can be lost on time, or given up, weeks after its last move.
const LONGEST_SILENCE_MS: i64 = 30 * 24 * 3_600_000;
const LONGEST_LIVE_GAME_MS: i64 = 12 * 3_600_000;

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

/// Asking for speeds sends the export through Lichess's search index, which has its own order.
fn order_of(request: &DownloadRequest) -> Order {
    match request.speeds[..] {
        [] => Order::Start,
        _ => Order::LastMove,
    }
}

/// The cursor, unless its marks are in another order or an unknown one. Any game may be missing
/// from such a span, so the download starts again.
pub fn usable(cursor: Cursor, request: &DownloadRequest) -> Cursor {
    let order = Some(order_of(request));
    let mut cursor = if cursor.order == order {
        cursor
    } else {
        Cursor::default()
    };
    cursor.order = order;
    cursor
}

/// How long after its last move a game of this speed may end.
pub fn silence_ms(speed: Option<Speed>) -> i64 {
    match speed {
        Some(Speed::Correspondence) => LONGEST_SILENCE_MS,
        _ => 0,
    }
}

/// The export, read a page at a time.
pub struct Export {
    /// The requests still to make, the next one last.
    passes: Vec<Pass>,
    page: Option<Page>,
}

enum Pass {
    /// The games between the cursor's edges.
    Span,
    /// The games behind the floor that were still being played when it was laid.
    Behind {
        speeds: Vec<Speed>,
        since: i64,
        until: Option<i64>,
    },
}

struct Page {
    reply: Reply,
    /// The cursor when the page was asked for.
    asked_from: Cursor,
    unread: Vec<u8>,
    had_new_games: bool,
}

impl Export {
    pub fn new(request: &DownloadRequest, cursor: &Cursor) -> Self {
        let mut passes = vec![Pass::Span];
        if let Some(floor) = &cursor.floor {
            let (slow, live): (Vec<_>, Vec<_>) = (Speed::ALL.into_iter())
                .filter(|&speed| request.wants(Some(speed)))
                .partition(|&speed| speed == Speed::Correspondence);
            // In order of last moves, a live game that ends later is never behind the floor.
            if order_of(request) == Order::Start {
                let until = Some(floor.time.saturating_add(LONGEST_LIVE_GAME_MS));
                passes.push(Pass::Behind {
                    speeds: live,
                    since: floor.time,
                    until,
                });
            }
            if !slow.is_empty() {
                let since = floor.time.saturating_sub(LONGEST_SILENCE_MS);
                passes.push(Pass::Behind {
                    speeds: slow,
                    since,
                    until: None,
                });
            }
        }
        Self { passes, page: None }
    }

    /// The next games that the cursor lacks. After an error, it starts a new page from the cursor.
    pub async fn pull(
        &mut self,
        connection: &Connection,
        request: &DownloadRequest,
        cursor: &Cursor,
    ) -> Result<Option<Vec<Item>>, FetchError> {
        while let Some(pass) = self.passes.last() {
            let mut page = match self.page.take() {
                Some(page) => page,
                None => Page::open(connection, request, pass, cursor).await?,
            };
            let has_more = page.reply.read_into(&mut page.unread).await?;
            let mut items = page.take_lines(has_more, order_of(request))?;
            items.retain(|item| pass.wants(item, &page.asked_from));
            page.had_new_games |= !items.is_empty();
            // A short page may be a cut one, so only a page with nothing new is the end.
            if !has_more && !page.had_new_games {
                self.passes.pop();
            }
            self.page = has_more.then_some(page);
            if !items.is_empty() {
                return Ok(Some(items));
            }
        }
        Ok(None)
    }
}

impl Pass {
    fn wants(&self, item: &Item, cursor: &Cursor) -> bool {
        let is_known = || {
            item.mark
                .ids
                .iter()
                .any(|id| cursor.recent.contains_key(id))
        };
        match (self, &cursor.floor) {
            (Self::Behind { .. }, Some(floor)) => {
                // The index counts whole seconds, so it also sends games from just before `since`.
                let is_late = item.recent_until >= Some(floor.time);
                is_late && cursor.is_behind(&item.mark) && !is_known()
            }
            _ => cursor.lacks(&item.mark),
        }
    }

    fn query(&self, request: &DownloadRequest, cursor: &Cursor) -> Vec<(&'static str, String)> {
        let mut query = vec![("clocks", "true".to_owned()), ("evals", "true".to_owned())];
        let time = |time: i64| time.max(EARLIEST_MS).to_string();
        let speeds = match self {
            Self::Span => {
                let until_slack = match order_of(request) {
                    Order::Start => 0,
                    Order::LastMove => 999,
                };
                let mut max = request.remaining(cursor).min(PAGE) as usize;
                for (name, edge, slack) in [
                    ("since", &cursor.floor, 0),
                    ("until", &cursor.oldest, until_slack),
                ] {
                    if let Some(mark) = edge {
                        query.push((name, time(mark.time.saturating_add(slack))));
                        // The games at an edge may be sent again.
                        max += mark.ids.len();
                    }
                }
                query.push(("max", max.to_string()));
                &request.speeds
            }
            Self::Behind {
                speeds,
                since,
                until,
            } => {
                query.push(("since", time(*since)));
                query.extend(until.map(|until| ("until", time(until))));
                speeds
            }
        };
        if !speeds.is_empty() {
            let names: Vec<_> = speeds.iter().map(|speed| speed.name()).collect();
            query.push(("perfType", names.join(",")));
        }
        query
    }
}

impl Page {
    async fn open(
        connection: &Connection,
        request: &DownloadRequest,
        pass: &Pass,
        cursor: &Cursor,
    ) -> Result<Self, FetchError> {
        let mut get = connection
            .get(&["api", "games", "user", &request.handle.id()?])
            .header(ACCEPT, "application/x-ndjson")
            .query(&pass.query(request, cursor));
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

    fn take_lines(&mut self, has_more: bool, order: Order) -> Result<Vec<Item>, FetchError> {
        let whole_lines = memchr::memrchr(b'\n', &self.unread).filter(|_| has_more);
        let length = whole_lines.map_or(if has_more { 0 } else { self.unread.len() }, |at| at + 1);
        let mut items = Vec::new();
        for line in self.unread[..length].split(|&byte| byte == b'\n') {
            if !line.trim_ascii().is_empty() {
                items.push(LichessGame::item(parse_json(SITE, line)?, order)?);
            }
        }
        self.unread.drain(..length);
        Ok(items)
    }
}
