//! An engine in another process, spoken to in UCI.

use std::{
    collections::BTreeMap,
    env,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, uci::UciMove};

use crate::{PvLine, Query, Score};

/// Where package managers put Stockfish, and a desktop launcher's `PATH` may not look.
const USUAL_FOLDERS: [&str; 3] = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"];
/// The slowest search, in nodes a second, that does not count as hanging.
const SLOWEST_SEARCH: u64 = 20_000;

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
        for line in engine.ask("uci", "uciok", Duration::ZERO)? {
            if let Some(name) = line.strip_prefix("id name ") {
                engine.name = name.to_owned();
            }
        }
        Ok(engine)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn clear_hash(&mut self) -> Result<(), EngineError> {
        self.ask("ucinewgame\nisready", "readyok", Duration::ZERO)
            .map(drop)
    }

    /// `position` is the query's, and has a legal move.
    pub fn analyse(
        &mut self,
        query: &Query<'_>,
        position: &Chess,
    ) -> Result<Vec<PvLine>, EngineError> {
        let wanted = query.lines.max(1);
        let fen = Fen::from_position(query.start, EnPassantMode::Legal);
        let moves: String = query
            .moves
            .iter()
            .map(|&mv| format!(" {}", UciMove::from_standard(mv)))
            .collect();
        let nodes = query
            .limit
            .nodes
            .map(|nodes| format!(" nodes {}", nodes.max(1)));
        let time = query
            .limit
            .time
            .map(|time| format!(" movetime {}", time.as_millis().max(1)));
        let request = format!(
            "setoption name MultiPV value {wanted}\nposition fen {fen} moves{moves}\ngo{}{}",
            nodes.unwrap_or_default(),
            time.unwrap_or_default()
        );
        let thinking = query.limit.time.unwrap_or(Duration::from_secs(
            query.limit.nodes.unwrap_or(0) / SLOWEST_SEARCH,
        ));
        let replies = self.ask(&request, "bestmove", thinking)?;
        let latest: BTreeMap<usize, PvLine> = replies
            .iter()
            .filter_map(|info| parse_info(info, position))
            .collect();
        // A search that is cut short can list one move at two ranks.
        let mut lines: Vec<PvLine> = Vec::new();
        for line in latest.into_values().take(wanted) {
            if lines.iter().all(|known| known.moves[0] != line.moves[0]) {
                lines.push(line);
            }
        }
        if lines.is_empty() {
            return Err(EngineError::Nonsense {
                engine: self.name.clone(),
            });
        }
        Ok(lines)
    }

    /// Sends `request` and returns what the engine says before the line that starts with `end`.
    fn ask(
        &mut self,
        request: &str,
        end: &str,
        thinking: Duration,
    ) -> Result<Vec<String>, EngineError> {
        let engine = self.name.clone();
        if writeln!(self.input, "{request}").is_err() {
            return Err(EngineError::Died { engine });
        }
        let (asked, allowed) = (Instant::now(), thinking.saturating_add(self.patience));
        let mut replies = Vec::new();
        while let Some(left) = allowed.checked_sub(asked.elapsed()) {
            match self.output.recv_timeout(left) {
                Ok(line) if line.starts_with(end) => return Ok(replies),
                Ok(line) if line.starts_with("info ") || line.starts_with("id ") => {
                    replies.push(line)
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::Died { engine }),
            }
        }
        Err(EngineError::Hung { engine })
    }
}

impl Drop for UciEngine {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The rank and line of an `info` that has an exact score and a legal move.
fn parse_info(info: &str, position: &Chess) -> Option<(usize, PvLine)> {
    let words: Vec<&str> = info
        .split_whitespace()
        .take_while(|&word| word != "string")
        .collect();
    let following = |key| {
        words
            .iter()
            .position(|&word| word == key)
            .map(|at| &words[at + 1..])
    };
    if following("lowerbound")
        .or(following("upperbound"))
        .is_some()
    {
        return None;
    }
    let score = match following("score")? {
        ["cp", centipawns, ..] => Score::Centipawns(centipawns.parse().ok()?),
        ["mate", moves, ..] => Score::from_mate(moves.parse::<i16>().ok()?.into()),
        _ => return None,
    };
    let rank = following("multipv")
        .and_then(|rest| rest.first()?.parse().ok())
        .unwrap_or(1);
    let mut position = position.clone();
    let legal = following("pv")?.iter().map_while(|word| {
        let mv = word.parse::<UciMove>().ok()?.to_move(&position).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    });
    let moves: Vec<_> = legal.collect();
    (!moves.is_empty()).then_some((rank, PvLine { score, moves }))
}
