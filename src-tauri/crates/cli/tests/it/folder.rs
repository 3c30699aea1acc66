//! Running the command in a folder of its own. In a command line, `_` stands for a space.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
};

use copychess_chess::{Game, Ply};
use copychess_games::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;
use shakmaty::Position;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    /// Holds games.pgn, in which Maria Lund opens 1. b4 against Bo Ek: ten blitz wins, then six bullet losses.
    pub fn new() -> Self {
        let rng = &mut StdRng::seed_from_u64(1);
        let game = |index: usize| {
            let (control, result) = if index < 10 {
                ("300", "1-0")
            } else {
                ("60", "0-1")
            };
            let tags = format!(
                r#"[White "Lund, Maria"] [Black "Bo Ek"] [TimeControl "{control}"] [Result "{result}"]"#
            );
            let mut game = Game::from_pgn(&format!("{tags} 1. b4")).unwrap();
            for _ in 0..5 {
                game.plies.push(Ply::new(
                    *game.final_position().legal_moves().choose(rng).unwrap(),
                ));
            }
            game.to_pgn()
        };
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.pgn", (0..16).map(game).collect::<String>());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_copychess"));
        command
            .current_dir(&self.0)
            .env("COPYCHESS_DATA_DIR", self.path("data"))
            .env("COPYCHESS_BROADCASTS_URL", "http://127.0.0.1:1")
            .env("COPYCHESS_SPEECH_URL", "http://127.0.0.1:1")
            .args(line.split(' ').map(|word| word.replace('_', " ")));
        command
    }

    pub fn run(&self, line: &str, input: &str) -> Output {
        let mut child = self
            .command(line)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap()
    }

    pub fn lines(&self, line: &str, input: &str) -> Vec<String> {
        let output = self.run(line, input);
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(String::from)
            .collect()
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        self.lines(line, "")
            .iter()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn error(&self, line: &str) -> String {
        let output = self.run(line, "");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        String::from_utf8(output.stderr).unwrap()
    }
}
