//! Games as PGN, held back on disk, as a later copy of one may still add notes to it.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use anyhow::Result;
use copychess_chess::Game;
use copychess_games::prelude::*;
use tempfile::SpooledTempFile;

const IN_MEMORY_BYTES: usize = 4 << 20;

pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    /// Where each game's latest text begins, and its length.
    places: Vec<(u64, u64)>,
    end: u64,
}

impl Spool {
    pub fn new() -> Self {
        Self {
            file: BufWriter::new(SpooledTempFile::new(IN_MEMORY_BYTES)),
            places: Vec::new(),
            end: 0,
        }
    }

    pub fn push(&mut self, game: &Game) -> io::Result<()> {
        let place = self.append(game)?;
        self.places.push(place);
        Ok(())
    }

    /// Merges `copy` into the game that was pushed at `index`.
    pub fn merge(&mut self, index: usize, copy: &Game) -> Result<()> {
        let mut text = String::new();
        self.text_at(self.places[index])?
            .read_to_string(&mut text)?;
        self.file.seek(SeekFrom::Start(self.end))?;
        let mut game = Game::from_pgn(&text)?;
        if game.merge(copy) {
            self.places[index] = self.append(&game)?;
        }
        Ok(())
    }

    pub fn write_to(mut self, out: &mut impl Write) -> io::Result<()> {
        for place in std::mem::take(&mut self.places) {
            io::copy(&mut self.text_at(place)?, out)?;
        }
        Ok(())
    }

    fn append(&mut self, game: &Game) -> io::Result<(u64, u64)> {
        let text = game.to_pgn();
        self.file.write_all(text.as_bytes())?;
        let place = (self.end, text.len() as u64);
        self.end += place.1;
        Ok(place)
    }

    fn text_at(&mut self, (start, length): (u64, u64)) -> io::Result<impl Read> {
        self.file.seek(SeekFrom::Start(start))?;
        Ok(self.file.get_mut().take(length))
    }
}
