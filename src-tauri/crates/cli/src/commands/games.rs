//! `copychess games`: what is in some PGN files, as a summary or as clean PGN.

use std::{
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use copychess_games::{Duplicates, Game, PlayerTally, SkipReason, read_path};
use serde_json::json;
use tempfile::SpooledTempFile;

const PLAYERS_SHOWN: usize = 20;
const SKIPS_IN_MEMORY_BYTES: usize = 1 << 20;

/// Count the games and players in PGN files, or write the games as clean PGN.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files: plain, .zst, .gz, .bz2 or .zip
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as clean PGN
    #[arg(long)]
    pgn: bool,
}

struct Summary {
    games: usize,
    plies: usize,
    players: PlayerTally,
    skipped: usize,
    /// The members of the `skipped` array, which can outgrow memory.
    skipped_json: Option<BufWriter<SpooledTempFile>>,
}

pub fn run(args: Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut summary = Summary::new(args.json);
    let mut duplicates = Duplicates::default();
    for file in &args.files {
        let name = || file.display().to_string();
        let before = summary.games + summary.skipped;
        for entry in read_path(file).with_context(name)? {
            let entry = entry.with_context(name)?;
            match entry.game {
                Ok(game) if duplicates.first_copy(&game).is_none() => {
                    summary.add(&game);
                    if args.pgn {
                        out.write_all(game.to_pgn().as_bytes())?;
                    }
                }
                Ok(_) => summary.skip(file, entry.index, &SkipReason::Duplicate)?,
                Err(reason) => summary.skip(file, entry.index, &reason)?,
            }
        }
        if summary.games + summary.skipped == before {
            eprintln!("{}: there is no PGN in this file", name());
        }
    }
    ensure!(summary.games > 0, "no games were found that could be read");
    if args.json {
        summary.write_json(&mut out)?;
    } else if !args.pgn {
        summary.write_text(&mut out)?;
    }
    Ok(out.flush()?)
}

impl Summary {
    fn new(json: bool) -> Self {
        Self {
            games: 0,
            plies: 0,
            players: PlayerTally::default(),
            skipped: 0,
            skipped_json: json.then(|| BufWriter::new(SpooledTempFile::new(SKIPS_IN_MEMORY_BYTES))),
        }
    }

    fn add(&mut self, game: &Game) {
        self.games += 1;
        self.plies += game.plies.len();
        self.players.add(game);
    }

    fn skip(&mut self, file: &Path, index: usize, reason: &SkipReason) -> Result<()> {
        // People count games from 1.
        let reason = format!("game {}: {reason}", index + 1);
        let file = file.display().to_string();
        io::stderr().write_all(format!("{file}: skipped {reason}\n").as_bytes())?;
        if let Some(list) = &mut self.skipped_json {
            let comma = if self.skipped > 0 { "," } else { "" };
            let skip = json!({ "file": file, "game": index, "reason": reason });
            write!(list, "{comma}{skip}")?;
        }
        self.skipped += 1;
        Ok(())
    }

    fn write_json(self, out: &mut impl Write) -> Result<()> {
        write!(
            out,
            r#"{{"games":{},"plies":{},"players":"#,
            self.games, self.plies
        )?;
        serde_json::to_writer(&mut *out, &self.players.people().players().to_vec())
            .map_err(io::Error::from)?;
        write!(out, r#","skipped":["#)?;
        if let Some(mut list) = self.skipped_json {
            list.rewind()?;
            io::copy(list.get_mut(), out)?;
        }
        Ok(writeln!(out, "]}}")?)
    }

    fn write_text(&self, out: &mut impl Write) -> Result<()> {
        let players = self.players.people().players().to_vec();
        writeln!(out, "Games:   {}\nPlies:   {}", self.games, self.plies)?;
        writeln!(out, "Skipped: {}\nPlayers: {}", self.skipped, players.len())?;
        for player in players.iter().take(PLAYERS_SHOWN) {
            write!(out, "{:>7}  {}", player.games, player.alias)?;
            if let [_, others @ ..] = &player.spellings[..]
                && !others.is_empty()
            {
                write!(out, " (also {})", others.join("; "))?;
            }
            writeln!(out)?;
        }
        if players.len() > PLAYERS_SHOWN {
            let hidden = players.len() - PLAYERS_SHOWN;
            writeln!(out, "         and {hidden} more, which --json lists")?;
        }
        Ok(())
    }
}
