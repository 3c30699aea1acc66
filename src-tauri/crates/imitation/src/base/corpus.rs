//! An endless, shuffled stream of positions from PGN files, in bounded memory.

use std::path::{Path, PathBuf};

use copychess_chess::Game;
use copychess_games::{GameReader, read_path};
use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use shakmaty::Move;

use super::BaseError;
use crate::position_context::{PositionContext, Setting};

/// Files that are read side by side, so that a batch mixes their games.
const OPEN_FILES: usize = 8;
/// About 150 MB, and 4,000 games.
const POOL: usize = 250_000;
/// The first plies recur in game after game, so most of them are passed over.
const OPENING_PLIES: u16 = 8;
const OPENING_SHARE: f64 = 0.3;

pub struct Sample {
    pub context: PositionContext,
    pub played: Move,
    pub follow_up: Option<Move>,
}

pub struct Corpus {
    files: Vec<PathBuf>,
    unread: Vec<PathBuf>,
    open: Vec<(PathBuf, GameReader)>,
    pool: Vec<Sample>,
    pool_size: usize,
    unrated: u16,
    rng: StdRng,
    /// Times that every file has been read to its end.
    pub passes: u32,
}

impl Corpus {
    /// `paths` are files, or folders that are searched for names with `.pgn` in them.
    pub fn new(
        paths: &[PathBuf],
        unrated: u16,
        wanted: u64,
        rng: StdRng,
    ) -> Result<Self, BaseError> {
        let mut files = Vec::new();
        for path in paths {
            find_files(path, &mut files).map_err(|source| unreadable(path, source))?;
        }
        files.sort();
        let mut corpus = Self {
            unread: files.clone(),
            files,
            open: Vec::new(),
            pool: Vec::new(),
            pool_size: wanted.clamp(1, POOL as u64) as usize,
            unrated,
            rng,
            passes: 0,
        };
        corpus.unread.shuffle(&mut corpus.rng);
        Ok(corpus)
    }

    pub fn take(&mut self, count: usize) -> Result<Vec<Sample>, BaseError> {
        while self.pool.len() < self.pool_size.max(count) {
            let game = self.next_game()?;
            self.add(&game);
        }
        let draw = |_| {
            let index = self.rng.random_range(..self.pool.len());
            self.pool.swap_remove(index)
        };
        Ok((0..count).map(draw).collect())
    }

    fn next_game(&mut self) -> Result<Game, BaseError> {
        let passes_before = self.passes;
        loop {
            while self.open.len() < OPEN_FILES
                && let Some(path) = self.unread.pop()
            {
                let reader = read_path(&path).map_err(|source| unreadable(&path, source))?;
                self.open.push((path, reader));
            }
            if self.open.is_empty() {
                if self.passes > passes_before {
                    return Err(BaseError::NoGames);
                }
                self.passes += 1;
                self.unread.clone_from(&self.files);
                self.unread.shuffle(&mut self.rng);
                continue;
            }
            let index = self.rng.random_range(..self.open.len());
            let (path, reader) = &mut self.open[index];
            match reader
                .next()
                .transpose()
                .map_err(|source| unreadable(path, source))?
            {
                Some(entry) => match entry.game {
                    Ok(game) if !game.plies.is_empty() => return Ok(game),
                    _ => {}
                },
                None => drop(self.open.swap_remove(index)),
            }
        }
    }

    fn add(&mut self, game: &Game) {
        let contexts = PositionContext::all(game, Setting::of(game, self.unrated));
        let plies = game.plies.iter().enumerate().zip(contexts);
        for ((index, ply), context) in plies.skip(game.given_plies()) {
            if context.ply >= OPENING_PLIES || self.rng.random_bool(OPENING_SHARE) {
                let follow_up = game.plies.get(index + 2).map(|ply| ply.mv);
                self.pool.push(Sample {
                    context,
                    played: ply.mv,
                    follow_up,
                });
            }
        }
    }
}

fn unreadable(path: &Path, cause: impl std::error::Error + Send + Sync + 'static) -> BaseError {
    BaseError::Unreadable {
        path: path.into(),
        cause: Box::new(cause),
    }
}

fn find_files(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !path.metadata()?.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    for entry in path.read_dir()? {
        let entry = entry?;
        let is_pgn = entry
            .file_name()
            .to_string_lossy()
            .to_lowercase()
            .contains(".pgn");
        if is_pgn || entry.file_type()?.is_dir() {
            find_files(&entry.path(), files)?;
        }
    }
    Ok(())
}
