//! `copychess games`: what is in some PGN files, as a summary or as clean PGN.

use std::{
    fmt::Display,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use copychess_chess::Game;
use copychess_games::{Duplicates, PlayerTally, SkipReason, read_path};
use serde_json::json;
use tempfile::SpooledTempFile;

use crate::spool::Spool;

const PLAYERS_SHOWN: usize = 20;
const REMARKS_IN_MEMORY_BYTES: usize = 1 << 20;

/// Count the games and players in PGN files, or write the games as clean PGN.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files: plain, .zst, .gz, .bz2, .zip or .7z
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the summary as JSON
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as clean PGN
    #[arg(long)]
    pgn: bool,
    /// With --pgn, also print variations and the comments before the first move and after the result
    #[arg(long, requires = "pgn")]
    variations: bool,
}

struct Summary {
    games: usize,
    plies: usize,
    players: PlayerTally,
    skipped: Remarks,
    notes: Remarks,
}

/// What is said of single games: on standard error at once, and in the JSON at the end.
struct Remarks {
    /// What comes before "game 3" on standard error.
    verb: &'static str,
    /// The text's name in JSON.
    field: &'static str,
    count: usize,
    /// The members of the array, which can outgrow memory.
    json: Option<BufWriter<SpooledTempFile>>,
}

pub fn run(args: Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut summary = Summary::new(args.json);
    let mut duplicates = Duplicates::default();
    let mut spool = args.pgn.then(Spool::new);
    for file in &args.files {
        let name = || file.display().to_string();
        let before = summary.games + summary.skipped.count;
        let mut reader = read_path(file).with_context(name)?;
        if args.pgn && !args.variations {
            reader = reader.main_lines();
        }
        for entry in reader {
            let entry = entry.with_context(name)?;
            let game = match entry.game {
                Ok(game) => game,
                Err(reason) => {
                    summary.skipped.add(file, entry.index, &reason)?;
                    continue;
                }
            };
            if let Some(first) = duplicates.first_copy(&game) {
                let reason = match first.added_plies {
                    0 => SkipReason::Duplicate,
                    _ => SkipReason::LongerCopy,
                };
                summary.skipped.add(file, entry.index, &reason)?;
                summary.plies += first.added_plies;
                spool
                    .iter_mut()
                    .try_for_each(|spool| spool.merge(first.index, &game))?;
                // A duplicate's variations and last moves are kept, so what they lost is worth saying.
                for note in &entry.notes {
                    if (args.variations || first.added_plies > 0) && note.is_on_moves() {
                        summary.notes.add(file, entry.index, note)?;
                    }
                }
            } else {
                summary.add(&game);
                for note in &entry.notes {
                    summary.notes.add(file, entry.index, note)?;
                }
                spool.iter_mut().try_for_each(|spool| spool.push(&game))?;
            }
        }
        if summary.games + summary.skipped.count == before {
            eprintln!("{}: there is no PGN in this file", name());
        }
    }
    ensure!(summary.games > 0, "no games were found that could be read");
    if args.json {
        summary.write_json(&mut out)?;
    } else if let Some(spool) = spool {
        spool.write_to(&mut out)?;
    } else {
        summary.write_text(&mut out)?;
    }
    Ok(out.flush()?)
}

impl Remarks {
    fn new(verb: &'static str, field: &'static str, json: bool) -> Self {
        Self {
            verb,
            field,
            count: 0,
            json: json.then(|| BufWriter::new(SpooledTempFile::new(REMARKS_IN_MEMORY_BYTES))),
        }
    }

    fn add(&mut self, file: &Path, index: usize, remark: &impl Display) -> Result<()> {
        // People count games from 1.
        let text = format!("game {}: {remark}", index + 1);
        let file = file.display().to_string();
        io::stderr().write_all(format!("{file}: {} {text}\n", self.verb).as_bytes())?;
        if let Some(list) = &mut self.json {
            let comma = if self.count > 0 { "," } else { "" };
            let member = json!({ "file": file, "game": index, self.field: text });
            write!(list, "{comma}{member}")?;
        }
        self.count += 1;
        Ok(())
    }

    fn write_json(self, name: &str, out: &mut impl Write) -> Result<()> {
        write!(out, r#","{name}":["#)?;
        if let Some(mut list) = self.json {
            list.rewind()?;
            io::copy(list.get_mut(), out)?;
        }
        Ok(write!(out, "]")?)
    }
}

impl Summary {
    fn new(json: bool) -> Self {
        Self {
            games: 0,
            plies: 0,
            players: PlayerTally::default(),
            skipped: Remarks::new("skipped", "reason", json),
            notes: Remarks::new("kept", "note", json),
        }
    }

    fn add(&mut self, game: &Game) {
        self.games += 1;
        self.plies += game.plies.len();
        self.players.add(game);
    }

    fn write_json(self, out: &mut impl Write) -> Result<()> {
        write!(
            out,
            r#"{{"games":{},"plies":{},"players":"#,
            self.games, self.plies
        )?;
        serde_json::to_writer(&mut *out, self.players.people().players())
            .map_err(io::Error::from)?;
        self.skipped.write_json("skipped", out)?;
        self.notes.write_json("notes", out)?;
        Ok(writeln!(out, "}}")?)
    }

    fn write_text(&self, out: &mut impl Write) -> Result<()> {
        let people = self.players.people();
        let players = people.players();
        writeln!(out, "Games:   {}\nPlies:   {}", self.games, self.plies)?;
        writeln!(out, "Skipped: {}", self.skipped.count)?;
        if self.notes.count > 0 {
            writeln!(out, "Notes:   {}", self.notes.count)?;
        }
        writeln!(out, "Players: {}", players.len())?;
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
