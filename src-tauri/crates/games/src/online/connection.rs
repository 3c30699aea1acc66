//! Requests to one site, kept to its rules: one at a time, and none while it is limiting them.

use std::{fmt, sync::Arc, time::Duration};

use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue, RETRY_AFTER, USER_AGENT},
};
use serde::de::DeserializeOwned;
use tokio::{
    sync::{Mutex, OwnedMutexGuard},
    time::Instant,
};
use url::{Host, Url};

use super::{Contact, FetchError, Site};
use crate::http::{READ_TIMEOUT, client_builder};

/// A month of the busiest Chess.com players is a few tens of MiB.
const MAX_REPLY_BYTES: usize = 256 << 20;
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);

/// How long to wait. Only tests need anything but the default.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// Silence for this long is a stall.
    pub read_timeout: Duration,
    /// The first pause after a failure.
    pub retry: Duration,
    /// The least pause after a 429 from Lichess.
    pub rate_limit: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            read_timeout: READ_TIMEOUT,
            retry: Duration::from_secs(1),
            rate_limit: Duration::from_secs(60),
        }
    }
}

/// A Lichess API token. It cannot be printed or serialised.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// `None` for blank text.
    pub fn new(secret: &str) -> Option<Self> {
        let secret = secret.trim();
        (!secret.is_empty()).then(|| Self(secret.to_owned()))
    }

    pub(super) fn authorise(&self, request: RequestBuilder) -> Result<RequestBuilder, FetchError> {
        let header = HeaderValue::from_str(&format!("Bearer {}", self.0));
        let mut header = header.map_err(|_| FetchError::BadToken)?;
        header.set_sensitive(true);
        Ok(request.header(AUTHORIZATION, header))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[derive(Clone)]
pub struct Connection {
    site: Site,
    base: Url,
    client: Client,
    pub patience: Patience,
    pub contact: Option<Contact>,
    /// Held for the length of a request. It holds the moment before which none may be sent.
    turn: Arc<Mutex<Instant>>,
}

/// A reply being read. The site's next request waits until this is dropped.
pub struct Reply {
    site: Site,
    response: Response,
    _turn: OwnedMutexGuard<Instant>,
}

impl Connection {
    pub fn new(site: Site, base: Option<&str>, patience: Patience) -> Result<Self, FetchError> {
        let setup = |detail: String| FetchError::Setup { site, detail };
        let base = base.unwrap_or(match site {
            Site::Lichess => "https://lichess.org",
            Site::ChessCom => "https://api.chess.com/pub",
        });
        let base = Url::parse(base)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| setup(format!("\"{base}\" is not an http or https address")))?;
        let client = client_builder().and_then(|builder| {
            let builder = builder.read_timeout(patience.read_timeout);
            if is_loopback(&base) {
                builder.no_proxy()
            } else {
                builder
            }
            .build()
        });
        Ok(Self {
            site,
            base,
            client: client.map_err(|error| setup(error.to_string()))?,
            patience,
            contact: None,
            turn: Arc::new(Mutex::new(Instant::now())),
        })
    }

    pub fn get(&self, path: &[&str]) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        let request = self.client.request(method, url);
        match &self.contact {
            Some(contact) => request.header(USER_AGENT, contact.user_agent()),
            None => request,
        }
    }

    /// Sends a request. 304, 404 and 410 come back as replies, since each endpoint has its own
    /// meaning for them.
    pub async fn send(&self, request: RequestBuilder) -> Result<Reply, FetchError> {
        let site = self.site;
        let mut turn = Arc::clone(&self.turn).lock_owned().await;
        let wait = turn.saturating_duration_since(Instant::now());
        if !wait.is_zero() {
            return Err(FetchError::RateLimited { site, wait });
        }
        let response = request.send().await.map_err(|error| broken(site, &error))?;
        match response.status().as_u16() {
            200..300 if is_html(&response) => Err(FetchError::WebPage(site)),
            200..300 | 304 | 404 | 410 => Ok(Reply {
                site,
                response,
                _turn: turn,
            }),
            401 if site == Site::Lichess => Err(FetchError::BadToken),
            403 if site == Site::ChessCom && self.contact.is_none() => {
                Err(FetchError::ContactNeeded)
            }
            429 => {
                let wait = self.wait_asked_by(&response);
                *turn = Instant::now() + wait;
                Err(FetchError::RateLimited { site, wait })
            }
            511 => Err(FetchError::WebPage(site)),
            status @ 500.. => Err(FetchError::Outage { site, status }),
            status => Err(FetchError::Refused { site, status }),
        }
    }

    fn wait_asked_by(&self, response: &Response) -> Duration {
        let seconds = header(response, RETRY_AFTER).and_then(|value| value.parse().ok());
        let asked = seconds.map(|seconds| Duration::from_secs(seconds).min(LONGEST_RETRY_AFTER));
        match (self.site, asked) {
            (Site::Lichess, _) => self.patience.rate_limit.max(asked.unwrap_or_default()),
            (Site::ChessCom, Some(asked)) => asked.max(self.patience.retry),
            (Site::ChessCom, None) => self.patience.retry * 5,
        }
    }
}

impl Reply {
    pub fn status(&self) -> StatusCode {
        self.response.status()
    }

    pub fn header(&self, name: HeaderName) -> Option<&str> {
        header(&self.response, name)
    }

    /// Adds the next piece of the body to `buffer`, or returns false at its end.
    pub async fn read_into(&mut self, buffer: &mut Vec<u8>) -> Result<bool, FetchError> {
        let chunk = self.response.chunk().await;
        let Some(chunk) = chunk.map_err(|error| broken(self.site, &error))? else {
            return Ok(false);
        };
        if buffer.len() + chunk.len() > MAX_REPLY_BYTES {
            return Err(FetchError::Unreadable {
                site: self.site,
                detail: format!("it is past the limit of {} MiB", MAX_REPLY_BYTES >> 20),
            });
        }
        buffer.extend_from_slice(&chunk);
        Ok(true)
    }

    /// For an address at which there is always something.
    pub fn found(self) -> Result<Self, FetchError> {
        let (site, status) = (self.site, self.status().as_u16());
        match self.status().is_success() {
            true => Ok(self),
            false => Err(FetchError::Refused { site, status }),
        }
    }

    pub async fn bytes(mut self) -> Result<Vec<u8>, FetchError> {
        let mut body = Vec::new();
        while self.read_into(&mut body).await? {}
        Ok(body)
    }

    pub async fn json<T: DeserializeOwned>(self) -> Result<T, FetchError> {
        parse_json(self.site, &self.bytes().await?)
    }
}

pub fn parse_json<T: DeserializeOwned>(site: Site, text: &[u8]) -> Result<T, FetchError> {
    serde_json::from_slice(text).map_err(|error| match text.trim_ascii_start() {
        [b'<', ..] => FetchError::WebPage(site),
        _ if error.is_eof() => FetchError::Cut(site),
        _ => FetchError::Unreadable {
            site,
            detail: error.to_string(),
        },
    })
}

fn header(response: &Response, name: HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

fn is_html(response: &Response) -> bool {
    header(response, CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/html"))
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

fn broken(site: Site, error: &reqwest::Error) -> FetchError {
    if error.is_connect() {
        FetchError::Offline(site)
    } else if error.is_timeout() {
        FetchError::Stalled(site)
    } else {
        FetchError::Cut(site)
    }
}
