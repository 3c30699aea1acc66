//! Chess.com's profile and monthly archive endpoints.

use copychess_chess::Game;
use reqwest::{
    StatusCode,
    header::{ETAG, IF_NONE_MATCH},
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Cursor, DownloadRequest, FetchError, Handle, Profile, Site, SpeedRating,
    connection::Connection,
    cursor::{Archive, Gap, Mark},
    feed::Item,
};
use crate::{SkipReason, Speed, pgn::excerpt, prelude::*};

const SITE: Site = Site::ChessCom;
const BATCH: usize = 100;

const STATS: [(&str, Speed); 4] = [
    ("chess_bullet", Speed::Bullet),
    ("chess_blitz", Speed::Blitz),
    ("chess_rapid", Speed::Rapid),
    ("chess_daily", Speed::Correspondence),
];
/// The rating deviation above which Lichess calls a rating provisional.
const PROVISIONAL_DEVIATION: u64 = 110;

/// An existing player's archives sometimes answer 404, and then recover.
pub const ARCHIVE_MISSING: FetchError = FetchError::Outage {
    site: SITE,
    status: 404,
};

#[derive(Deserialize)]
struct Player {
    username: String,
    url: Option<String>,
    title: Option<String>,
    status: Option<String>,
}

pub async fn profile(connection: &Connection, handle: &Handle) -> Result<Profile, FetchError> {
    let id = handle.id()?;
    let reply = connection.send(connection.get(&["player", &id])).await?;
    let player: Player = match reply.status() {
        StatusCode::NOT_FOUND => return Err(FetchError::UnknownUser(handle.clone())),
        StatusCode::GONE => return Err(FetchError::ClosedAccount(handle.clone())),
        _ => reply.json().await?,
    };
    if player.status.is_some_and(|s| s.starts_with("closed")) {
        return Err(FetchError::ClosedAccount(handle.clone()));
    }
    let reply = connection
        .send(connection.get(&["player", &id, "stats"]))
        .await?;
    let has_stats = reply.status().is_success();
    let stats: Value = if has_stats {
        reply.json().await?
    } else {
        Value::Null
    };
    let ratings = STATS
        .iter()
        .filter_map(|&(key, speed)| rating(&stats[key], speed));
    // `username` is in lower case; the profile's address keeps the capitals.
    let shown = player.url.as_deref().and_then(|url| url.rsplit('/').next());
    let shown = shown.filter(|name| name.eq_ignore_ascii_case(&player.username));
    let mut profile = Profile {
        handle: Handle {
            site: SITE,
            username: shown.unwrap_or(&player.username).to_owned(),
        },
        title: player.title,
        ratings: ratings.collect(),
        games: 0,
    };
    profile.games = profile.games_at(&Speed::ALL);
    Ok(profile)
}

fn rating(stats: &Value, speed: Speed) -> Option<SpeedRating> {
    let counts = ["win", "loss", "draw"].map(|result| stats["record"][result].as_u64());
    let games = counts.into_iter().flatten().fold(0, u64::saturating_add);
    Some(SpeedRating {
        speed,
        rating: stats["last"]["rating"].as_u64()?.try_into().ok()?,
        games: games.try_into().ok()?,
        provisional: stats["last"]["rd"].as_u64() > Some(PROVISIONAL_DEVIATION),
    })
}

#[derive(Deserialize)]
struct Index {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<ArchivedGame>,
}

#[derive(Deserialize)]
struct ArchivedGame {
    url: Option<String>,
    pgn: Option<String>,
    end_time: Option<i64>,
    time_class: Option<String>,
    rules: Option<String>,
}

/// The monthly archives, read from the newest back, and then the gaps that earlier downloads left.
#[derive(Default)]
pub struct Archives {
    /// The months still to give, each with the span wanted of it. The last is the present one.
    wanted: Option<Vec<Gap>>,
    /// Its games still to give, oldest first. `None` until it has been fetched.
    records: Option<Vec<(Mark, ArchivedGame)>>,
}

impl Archives {
    /// The next games that the cursor lacks. After an error, it asks for the same month again.
    pub async fn pull(
        &mut self,
        connection: &Connection,
        request: &DownloadRequest,
        cursor: &mut Cursor,
    ) -> Result<Option<Vec<Item>>, FetchError> {
        let id = request.handle.id()?;
        let wanted = match &mut self.wanted {
            Some(wanted) => wanted,
            unknown => unknown.insert(spans_lacking(connection, &id, cursor).await?),
        };
        let Some(span) = wanted.last() else {
            return Ok(None);
        };
        let records = match &mut self.records {
            Some(records) => records,
            unknown => unknown.insert(records_in(connection, &id, span).await?),
        };
        let newest = records.drain(records.len().saturating_sub(BATCH)..);
        let items: Vec<_> = newest.rev().map(item).collect();
        // Only now has the cursor passed all of its games.
        if items.is_empty() {
            close_gap(cursor, span);
            wanted.pop();
            self.records = None;
        }
        Ok(Some(items))
    }

    /// Leaves the month that was last asked for as a gap. False if none has been asked for.
    pub fn pass_over(&mut self, cursor: &mut Cursor) -> bool {
        let Some(span) = self.wanted.as_mut().and_then(Vec::pop) else {
            return false;
        };
        close_gap(cursor, &span);
        cursor.gaps.push(span);
        true
    }
}

fn close_gap(cursor: &mut Cursor, span: &Gap) {
    (cursor.gaps).retain(|gap| (gap.month, &gap.after) != (span.month, &span.after));
}

fn archive_at(edge: &Option<Mark>) -> Option<&Archive> {
    edge.as_ref()?.archive.as_ref()
}

async fn spans_lacking(
    connection: &Connection,
    id: &str,
    cursor: &Cursor,
) -> Result<Vec<Gap>, FetchError> {
    let request = connection.get(&["player", id, "games", "archives"]);
    let reply = connection.send(request).await?;
    let index: Index = match reply.status() {
        StatusCode::NOT_FOUND => return Err(ARCHIVE_MISSING),
        StatusCode::GONE => return Ok(Vec::new()),
        _ => reply.json().await?,
    };
    // Only the month is taken from each address, so a reply cannot send us to another host.
    let month_of = |url: &String| {
        let mut parts = url.trim_end_matches('/').rsplit('/');
        let month = parts.next()?.parse().ok()?;
        Some((parts.next()?.parse().ok()?, month))
    };
    let months: Option<Vec<(u16, u8)>> = index.archives.iter().map(month_of).collect();
    let mut months = months.ok_or_else(|| FetchError::Unreadable {
        site: SITE,
        detail: "an archive's address names no month".to_owned(),
    })?;
    months.retain(|&month| {
        archive_at(&cursor.floor).is_none_or(|floor| month >= floor.year_and_month)
            && archive_at(&cursor.oldest).is_none_or(|oldest| month <= oldest.year_and_month)
    });
    months.sort_unstable();
    let span = |month| Gap {
        month,
        after: cursor.floor.clone(),
        before: cursor.oldest.clone(),
    };
    let mut spans = cursor.gaps.clone();
    // This download's own gaps wait for the next.
    spans.retain(|gap| gap.after != cursor.floor);
    spans.sort_by_key(|gap| gap.month);
    spans.extend(months.into_iter().map(span));
    Ok(spans)
}

async fn records_in(
    connection: &Connection,
    id: &str,
    span: &Gap,
) -> Result<Vec<(Mark, ArchivedGame)>, FetchError> {
    let year_and_month = span.month;
    let (year, month) = (
        year_and_month.0.to_string(),
        format!("{:02}", year_and_month.1),
    );
    let mut request = connection.get(&["player", id, "games", &year, &month]);
    let known = archive_at(&span.after).filter(|floor| floor.year_and_month == year_and_month);
    if let Some(etag) = known.and_then(|archive| archive.etag.as_ref()) {
        request = request.header(IF_NONE_MATCH, etag);
    }
    let reply = connection.send(request).await?;
    let archive = Archive {
        year_and_month,
        etag: reply.header(ETAG).map(str::to_owned),
    };
    let month: Month = match reply.status() {
        StatusCode::NOT_FOUND => return Err(ARCHIVE_MISSING),
        StatusCode::NOT_MODIFIED | StatusCode::GONE => return Ok(Vec::new()),
        _ => reply.json().await?,
    };
    let mut time = month.games.iter().find_map(|r| r.end_time).unwrap_or(0);
    let marked = month.games.into_iter().map(|record| {
        time = record.end_time.unwrap_or(time);
        let mark = Mark {
            time,
            ids: record.url.iter().cloned().collect(),
            archive: Some(archive.clone()),
        };
        (mark, record)
    });
    let mut records: Vec<_> = marked.filter(|(mark, _)| span.holds(mark)).collect();
    records.sort_by_key(|(mark, _)| mark.time);
    Ok(records)
}

fn item((mark, record): (Mark, ArchivedGame)) -> Item {
    let link = record.url.unwrap_or_default().replace(char::is_control, "");
    let game = match (record.rules.as_deref(), &record.pgn) {
        (Some(rules), _) if rules != "chess" => Err(SkipReason::Variant(excerpt(rules))),
        (_, None) => Err(SkipReason::NoMoves),
        (_, Some(pgn)) => Game::from_pgn(pgn).map(|mut game| {
            // The rating scale is read from this tag.
            game.tags.set("Site", "Chess.com");
            game
        }),
    };
    Item {
        mark,
        recent_until: None,
        link,
        speed: record.time_class.and_then(|class| class.parse().ok()),
        game,
    }
}
