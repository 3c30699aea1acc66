//! A loopback server that answers as Lichess and Chess.com do, and fails as they can.

mod broadcasts;
mod chess_com;
mod fide;
mod http;
mod lichess;
mod records;

use std::{
    io,
    net::{SocketAddr, TcpListener, TcpStream},
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use copychess_chess::Game;
pub use http::Request;
use http::{Ending, Response};
use records::Records;
use serde_json::Value;

/// One way for a reply to go wrong.
#[derive(Clone, Debug)]
pub enum Fault {
    /// This status, with an error in JSON.
    Status(u16),
    /// 429, with a `Retry-After` of this many seconds.
    RateLimit(Option<u64>),
    /// This status, with a web page.
    Html(u16),
    /// 200, with this body.
    Body(String),
    /// The connection closes after this many bytes of the body.
    CutAfter(usize),
    /// Nothing follows this many bytes of the body, until the client hangs up.
    StallAfter(usize),
    /// The body has its length, but one byte of it is wrong.
    Corrupt,
}

#[derive(Default)]
struct State {
    records: Records,
    months: broadcasts::Months,
    fide_players: Vec<Value>,
    faults: Vec<(String, Fault)>,
    requests: Vec<Request>,
    delay: Duration,
    stopped: bool,
}

/// The server stops listening when this is dropped.
pub struct MockSites {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
    listening: Option<thread::JoinHandle<()>>,
}

/// The only token that the Lichess side accepts.
pub const TOKEN: &str = "lip_mock";

impl MockSites {
    pub fn start() -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?;
        let state = Arc::new(Mutex::new(State::default()));
        let shared = Arc::clone(&state);
        let listening = thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if lock(&shared).stopped {
                    break;
                }
                let state = Arc::clone(&shared);
                thread::spawn(move || serve(stream, &state));
            }
        });
        Ok(Self {
            address,
            state,
            listening: Some(listening),
        })
    }

    pub fn lichess_url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn chess_com_url(&self) -> String {
        format!("http://{}/pub", self.address)
    }

    pub fn broadcasts_url(&self) -> String {
        format!("http://{}/broadcast", self.address)
    }

    /// Publishes the broadcasts of a month, such as `2026-03`.
    pub fn add_month(&self, month: &str, pgn: &str) -> io::Result<()> {
        let name = format!("lichess_db_broadcast_{month}.pgn.zst");
        lock(&self.state)
            .months
            .insert(name, zstd::encode_all(pgn.as_bytes(), 0)?);
        Ok(())
    }

    /// In the form that Lichess gives them.
    pub fn add_fide_players(&self, players: impl IntoIterator<Item = Value>) {
        lock(&self.state).fide_players.extend(players);
    }

    /// Both players of each game get an account on both sites. Each game is newer than those
    /// added before it, and a `Variant` tag is passed on.
    pub fn add_games(&self, games: impl IntoIterator<Item = Game>) {
        let mut state = lock(&self.state);
        games.into_iter().for_each(|game| state.records.add(game));
    }

    /// Adds a game that has just ended, with the times of its start and its last move in
    /// milliseconds since 1970.
    pub fn add_timed_game(&self, game: Game, milliseconds: Range<i64>) {
        lock(&self.state).records.add_timed(game, milliseconds);
    }

    pub fn set_study(&self, id: &str, pgn: &str, is_private: bool) {
        (lock(&self.state).records.studies).insert(format!("{id}.pgn"), (pgn.into(), is_private));
    }

    /// Opens an account that has no games.
    pub fn add_account(&self, name: &str) {
        lock(&self.state).records.account_mut(name);
    }

    pub fn close_account(&self, name: &str) {
        lock(&self.state).records.account_mut(name).closed = true;
    }

    /// Spoils the reply to the next GET whose path contains `part`. Faults queue up.
    pub fn fail(&self, part: &str, fault: Fault) {
        lock(&self.state).faults.push((part.to_owned(), fault));
    }

    /// Pauses before each line of a reply, as Lichess does between games.
    pub fn set_delay(&self, delay: Duration) {
        lock(&self.state).delay = delay;
    }

    /// Every request so far, in the order that they arrived.
    pub fn requests(&self) -> Vec<Request> {
        lock(&self.state).requests.clone()
    }
}

impl Drop for MockSites {
    fn drop(&mut self) {
        lock(&self.state).stopped = true;
        // A last connection wakes the listener, so that it sees the flag.
        if let (Ok(_), Some(listening)) = (TcpStream::connect(self.address), self.listening.take())
        {
            let _ = listening.join();
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(mut stream: TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let request = Request::read(&stream)?;
    let (response, delay) = {
        let mut state = lock(state);
        state.requests.push(request.clone());
        (state.answer(&request), state.delay)
    };
    response.write(&mut stream, delay, request.takes_gzip())
}

impl State {
    fn answer(&mut self, request: &Request) -> Response {
        let path: Vec<&str> = request.path.split('/').skip(1).collect();
        let mut normal = match &path[..] {
            ["pub", rest @ ..] => chess_com::answer(&self.records, rest, request),
            ["broadcast", name] => broadcasts::answer(&self.months, name, request),
            ["api", "fide", "player", id] => fide::player(&self.fide_players, id),
            ["api", "fide", "player"] => {
                fide::search(&self.fide_players, request.query.get("q").map_or("", |q| q))
            }
            path => lichess::answer(&self.records, path, request),
        };
        if request.is_head {
            normal.body.clear();
            return normal;
        }
        let due = (self.faults.iter()).position(|(part, _)| request.path.contains(part));
        match due.map(|index| self.faults.remove(index).1) {
            None => normal,
            Some(Fault::Status(status)) => Response::error(status, "An internal error occurred"),
            Some(Fault::RateLimit(seconds)) => Response {
                headers: Vec::from_iter(seconds.map(|s| ("Retry-After", s.to_string()))),
                ..Response::error(429, "Too many requests. Try again later.")
            },
            Some(Fault::Html(status)) => Response::html(status),
            Some(Fault::Body(body)) => Response::new(200, "application/json", body),
            Some(Fault::Corrupt) => {
                let middle = normal.body.len() / 2;
                normal.body[middle] ^= 1;
                normal
            }
            Some(Fault::CutAfter(bytes)) => normal.ending(Ending::Cut, bytes),
            Some(Fault::StallAfter(bytes)) => normal.ending(Ending::Stall, bytes),
        }
    }
}
