//! An engine in another process, spoken to in UCI.

mod listing;

use std::{
    env,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use copychess_files::plain_cause;

use shakmaty::Chess;

use self::listing::{Info, Listing};
use crate::{Iteration, Limit, Query, Resources};

/// Where package managers put Stockfish, and a desktop launcher's `PATH` may not look.
const USUAL_FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"];
/// A search of fewer nodes a second than this, such as Lc0's, is stopped short of its nodes.
const SLOWEST_SEARCH: u64 = 20_000;
/// How many times longer an engine may take if it is loading, or shows that it is still searching.
const BUSY_FACTOR: u32 = 6;
const LOOK_AT_STOP_FLAG: Duration = Duration::from_millis(10);

/// The installed Stockfish, if there is one. Phones allow no other process.
pub fn find_stockfish() -> Option<PathBuf> {
    if cfg!(any(target_os = "android", target_os = "ios")) {
        return None;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .chain(USUAL_FOLDERS.map(PathBuf::from))
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(format!("stockfish{}", env::consts::EXE_SUFFIX)))
        .find(|program| program.is_file())
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    #[error("the engine {engine} could not be started: {}", plain_cause(cause))]
    NotStarted { engine: String, cause: io::Error },
    #[error("the engine {engine} quit unexpectedly")]
    Died { engine: String },
    #[error("the engine {engine} stopped answering")]
    Hung { engine: String },
    #[error("the engine {engine} gave no legal move with a score")]
    Nonsense { engine: String },
}

pub(crate) struct UciEngine {
    name: String,
    process: Child,
    input: ChildStdin,
    output: Receiver<String>,
    patience: Duration,
}

impl UciEngine {
    pub fn start(program: &Path, patience: Duration) -> Result<Self, EngineError> {
        let name = program.display().to_string();
        let mut command = Command::new(program);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // CREATE_NO_WINDOW: a console engine would otherwise open one.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        let mut process = command.spawn().map_err(|cause| EngineError::NotStarted {
            engine: name.clone(),
            cause,
        })?;
        let (Some(input), Some(stdout)) = (process.stdin.take(), process.stdout.take()) else {
            return Err(EngineError::Died { engine: name });
        };
        let (sender, output) = mpsc::sync_channel(256);
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        let mut engine = Self {
            name,
            process,
            input,
            output,
            patience,
        };
        let (mut name, mut settings) = (engine.name.clone(), String::new());
        engine.ask("uci", "uciok", patience, |line| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = given.to_owned();
            }
            settings.extend(setting_for(line));
        })?;
        engine.name = name;
        engine.get_ready(&settings)?;
        Ok(engine)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn clear_hash(&mut self) -> Result<(), EngineError> {
        self.get_ready("")
    }

    /// Lc0 loads its network here, without a word.
    fn get_ready(&mut self, settings: &str) -> Result<(), EngineError> {
        let request = format!("{settings}ucinewgame\nisready");
        self.ask(&request, "readyok", self.patience * BUSY_FACTOR, |_| {})
    }

    /// `position` is the query's, and has a legal move. None if it was stopped before it had a line.
    pub fn deepen(
        &mut self,
        query: &Query<'_>,
        position: &Chess,
        seen: &mut dyn FnMut(&Iteration),
    ) -> Result<Option<Iteration>, EngineError> {
        let mut listing = Listing::new(query, position);
        self.send(&listing.request(query))?;
        let (asked, allowed) = (Instant::now(), self.longest_search(query.limit));
        let is_due = |_| query.is_stopped() || asked.elapsed() >= allowed;
        let mut hear = |line: &str| listing.read(line, seen);
        if !self.listen("bestmove", is_due, &mut hear)? {
            self.send("stop")?;
            let (told, patience) = (Instant::now(), self.patience);
            // Some engines look for `stop` only between depths, but nobody waits for a cancelled one.
            let is_hung = |heard: Instant| match query.is_stopped() {
                true => told.elapsed() >= patience,
                false => heard.elapsed() >= patience || told.elapsed() >= patience * BUSY_FACTOR,
            };
            if !self.listen("bestmove", is_hung, hear)? {
                return Err(self.hung());
            }
        }
        match listing.finish(seen) {
            None if !query.is_stopped() => Err(EngineError::Nonsense {
                engine: self.name.clone(),
            }),
            last => Ok(last),
        }
    }

    /// When the engine is told to stop. Nothing bounds how long a depth takes.
    fn longest_search(&self, limit: Limit) -> Duration {
        // A busy machine must not cut a quick engine short, or its answers would not repeat.
        let by_nodes = |nodes| Duration::from_secs(nodes / SLOWEST_SEARCH) + self.patience / 5;
        let limits = limit.time.into_iter().chain(limit.nodes.map(by_nodes));
        limits.min().unwrap_or(Duration::MAX)
    }

    fn ask(
        &mut self,
        request: &str,
        end: &str,
        allowed: Duration,
        hear: impl FnMut(&str),
    ) -> Result<(), EngineError> {
        self.send(request)?;
        let asked = Instant::now();
        let answered = self.listen(end, |_| asked.elapsed() >= allowed, hear)?;
        answered.then_some(()).ok_or_else(|| self.hung())
    }

    fn send(&mut self, request: &str) -> Result<(), EngineError> {
        writeln!(self.input, "{request}").map_err(|_| self.died())
    }

    /// Gives `hear` what the engine says before the line that starts with `end`. False if
    /// `gives_up`, which is told when the engine last spoke, says so first.
    fn listen(
        &self,
        end: &str,
        gives_up: impl Fn(Instant) -> bool,
        mut hear: impl FnMut(&str),
    ) -> Result<bool, EngineError> {
        let mut heard = Instant::now();
        while !gives_up(heard) {
            match self.output.recv_timeout(LOOK_AT_STOP_FLAG) {
                Ok(line) if line.starts_with(end) => return Ok(true),
                Ok(line) => {
                    hear(&line);
                    heard = Instant::now();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.died()),
            }
        }
        Ok(false)
    }

    fn died(&self) -> EngineError {
        EngineError::Died {
            engine: self.name.clone(),
        }
    }

    fn hung(&self) -> EngineError {
        EngineError::Hung {
            engine: self.name.clone(),
        }
    }
}

/// The answer to a line that declares `Threads` or `Hash`. An engine gets what the built-in one
/// has, as a review starts one on each core.
fn setting_for(line: &str) -> Option<String> {
    let (option, resources) = (Info::of(line), Resources::default());
    let (name, value) = match option.following("option")? {
        ["name", name @ "Threads", "type", ..] => (name, resources.threads),
        ["name", name @ "Hash", "type", ..] => (name, resources.hash_megabytes),
        _ => return None,
    };
    let value = value.min(option.number("max").unwrap_or(value));
    let value = value.max(option.number("min").unwrap_or(value));
    Some(format!("setoption name {name} value {value}\n"))
}

impl Drop for UciEngine {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
