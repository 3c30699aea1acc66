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

use shakmaty::Chess;

use self::listing::Listing;
use crate::{Iteration, Limit, Query};

/// Where package managers put Stockfish, and a desktop launcher's `PATH` may not look.
const USUAL_FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"];
/// The slowest search, in nodes a second, that does not count as hanging.
const SLOWEST_SEARCH: u64 = 20_000;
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
    #[error("the engine {engine} could not be started: {cause}")]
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
        let mut name = engine.name.clone();
        engine.ask("uci", "uciok", None, |line| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = given.to_owned();
            }
        })?;
        engine.name = name;
        Ok(engine)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn clear_hash(&mut self) -> Result<(), EngineError> {
        self.ask("ucinewgame\nisready", "readyok", None, |_| {})
    }

    /// `position` is the query's, and has a legal move. None if it was stopped before it had a line.
    pub fn deepen(
        &mut self,
        query: &Query<'_>,
        position: &Chess,
        seen: &mut dyn FnMut(&Iteration),
    ) -> Result<Option<Iteration>, EngineError> {
        let mut listing = Listing::new(query, position);
        let request = listing.request(query);
        self.ask(&request, "bestmove", Some(query), |line| {
            listing.read(line, seen)
        })?;
        match listing.finish(seen) {
            None if !query.is_stopped() => Err(EngineError::Nonsense {
                engine: self.name.clone(),
            }),
            last => Ok(last),
        }
    }

    /// Sends `request`, and gives `hear` what the engine says before the line that starts with
    /// `end`. A `query` gives it longer to do so, and may stop it.
    fn ask(
        &mut self,
        request: &str,
        end: &str,
        mut query: Option<&Query<'_>>,
        mut hear: impl FnMut(&str),
    ) -> Result<(), EngineError> {
        let died = || EngineError::Died {
            engine: self.name.clone(),
        };
        writeln!(self.input, "{request}").map_err(|_| died())?;
        let thinking = query.map_or(Duration::ZERO, |query| longest_search(query.limit));
        let (mut asked, mut allowed) = (Instant::now(), thinking.saturating_add(self.patience));
        while asked.elapsed() < allowed {
            if query.take_if(|query| query.is_stopped()).is_some() {
                writeln!(self.input, "stop").map_err(|_| died())?;
                (asked, allowed) = (Instant::now(), self.patience);
            }
            match self.output.recv_timeout(LOOK_AT_STOP_FLAG) {
                Ok(line) if line.starts_with(end) => return Ok(()),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(died()),
            }
        }
        Err(EngineError::Hung {
            engine: self.name.clone(),
        })
    }
}

/// Nothing bounds how long a depth takes.
fn longest_search(limit: Limit) -> Duration {
    let by_nodes = limit
        .nodes
        .map(|nodes| Duration::from_secs(nodes / SLOWEST_SEARCH));
    limit.time.or(by_nodes).unwrap_or(Duration::MAX)
}

impl Drop for UciEngine {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
