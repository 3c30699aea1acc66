//! The `copychess` command: the app's core without the window.

mod commands;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

// burn allocates a buffer for every operation; the system allocator spends a
// large share of training in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Train a model that plays like a chess player, then play or study it.
#[derive(Parser)]
#[command(name = "copychess", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Games(commands::games::Args),
    Fetch(commands::fetch::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Games(args) => commands::games::run(args),
        Command::Fetch(args) => commands::fetch::run(args),
    }
}

/// Whether the reader of our output went away, as `head` does.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Err(error) if !is_broken_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
