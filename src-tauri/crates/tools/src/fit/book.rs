//! Counts the crowd book.

use std::path::PathBuf;

use anyhow::{Context, Result};
use copychess_book::{MAX_BYTES, Visits};
use copychess_chess::Game;
use rayon::prelude::*;

use crate::data::games;

/// Of the `wanted` games in `files`.
pub fn fit(files: &[PathBuf], wanted: impl Fn(&Game) -> bool + Sync) -> Result<Vec<u8>> {
    let of_file = |file: &PathBuf| {
        let mut visits = Visits::default();
        for game in games(file)?.iter().filter(|game| wanted(game)) {
            visits.add(game);
        }
        Ok(visits)
    };
    let parts: Result<Vec<_>> = files.par_iter().map(of_file).collect();
    let book = Visits::from_iter(parts?).into_book(MAX_BYTES);
    let book = book.context("the limit leaves no room for a book")?;
    println!("{} bytes", book.len());
    Ok(book)
}
