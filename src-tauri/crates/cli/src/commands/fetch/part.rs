//! An unfinished download: its games in `FILE.part`, and how far it is in `FILE.part.json`.
//! If those are another download's they are left alone, and it takes `FILE.2.part`, and so on.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use copychess_chess::Game;
use copychess_files::Place;
use copychess_games::{Batch, Cursor, DownloadRequest, prelude::*};
use same_file::Handle;
use serde::{Deserialize, Serialize};

const MAX_PARTS: u32 = 20;

pub struct Part {
    pub path: PathBuf,
    /// Locked for as long as the download runs.
    file: File,
    pub progress: Progress,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    /// What was asked for.
    request: String,
    pub cursor: Cursor,
    pub games: u32,
    bytes: u64,
}

impl Part {
    /// The part that this request left, or else a new one.
    pub fn open(place: &Place, request: &DownloadRequest) -> io::Result<Self> {
        let request = serde_json::to_string(&(&request.handle, &request.speeds, request.max))?;
        let (mut own, mut vacant) = (None, None);
        for number in 1..=MAX_PARTS {
            let path = place.path().with_added_extension(match number {
                1 => "part".to_owned(),
                _ => format!("{number}.part"),
            });
            match (fs::symlink_metadata(&path), Progress::beside(&path)) {
                (Err(_), Ok(_)) => drop(vacant.get_or_insert(path)),
                (Ok(found), Ok(Some(_))) if found.is_file() => {
                    let file = locked(File::options().write(true).open(&path)?, &path)?;
                    // Read again, as only now can nobody be changing it.
                    let mut progress = Progress::beside(&path)?.unwrap_or_default();
                    if progress.request.eq_ignore_ascii_case(&request) {
                        if progress.bytes > file.metadata()?.len() {
                            progress = Progress::new(&request);
                        }
                        own = Some((path, file, progress));
                    }
                }
                // Another program's, or a download's that is just beginning.
                (Ok(found), _) if found.is_file() => {
                    if let Ok(file) = File::open(&path) {
                        locked(file, &path)?;
                    }
                }
                _ => {}
            }
        }
        let (path, file, progress) = match (own, vacant) {
            (Some(own), _) => own,
            (None, Some(path)) => {
                let file = File::create_new(&path).map_err(|error| match error.kind() {
                    ErrorKind::AlreadyExists => busy(),
                    _ => error,
                })?;
                // Waits, as another run may have locked it to look. That run then leaves it alone.
                let _ = file.lock();
                (path, file, Progress::new(&request))
            }
            (None, None) => {
                return Err(io::Error::other(format!(
                    "{MAX_PARTS} unfinished downloads lie beside it; delete their .part files"
                )));
            }
        };
        place.lend_permissions(&file)?;
        let part = Self {
            path,
            file,
            progress,
        };
        part.save_progress()?;
        Ok(part)
    }

    pub fn append(&mut self, batch: &Batch) -> io::Result<()> {
        if batch.received as usize == batch.games.len() {
            // The download is at its start, even if an earlier run was not.
            self.progress.bytes = 0;
        }
        let text: String = batch.games.iter().map(Game::to_pgn).collect();
        self.file.seek(SeekFrom::Start(self.progress.bytes))?;
        self.file.write_all(text.as_bytes())?;
        self.progress.bytes += text.len() as u64;
        self.progress.games = batch.received;
        self.progress.cursor = batch.cursor.clone();
        self.save_progress()
    }

    pub fn finish(&self, place: &Place) -> io::Result<()> {
        // Drops what a kill in mid-write left.
        self.file.set_len(self.progress.bytes)?;
        place.replace_with(&self.file, &self.path)?;
        fs::remove_file(Progress::path(&self.path))
    }

    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(Progress::path(&self.path));
    }

    fn save_progress(&self) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(&self.progress)?)?;
        draft.persist(Progress::path(&self.path))?;
        Ok(())
    }
}

impl Progress {
    fn new(request: &str) -> Self {
        Self {
            request: request.to_owned(),
            ..Self::default()
        }
    }

    fn path(part: &Path) -> PathBuf {
        part.with_added_extension("json")
    }

    /// None if there is no such file, and an error if it is not one of ours.
    fn beside(part: &Path) -> io::Result<Option<Self>> {
        match fs::read(Self::path(part)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => Ok(Some(serde_json::from_slice(&bytes?)?)),
        }
    }
}

fn locked(file: File, path: &Path) -> io::Result<File> {
    // Where files cannot be locked, downloads still work one at a time.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(busy());
    }
    // Its download may have ended, and renamed it, since it was opened.
    let is_still_there =
        Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?);
    is_still_there.then_some(file).ok_or_else(busy)
}

fn busy() -> io::Error {
    io::Error::other("another download is writing to it; wait for that, or choose another name")
}
