//! The `copychess` command: the app's core without the window.

mod commands;
mod data_folder;
mod flags;
mod input;
mod output;
mod played;
mod player_games;
mod repertoire;
mod spool;
mod training;
mod who;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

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
    Reference(commands::reference::Args),
    Players(commands::players::Args),
    Train(commands::train::Args),
    Retrain(commands::train::RetrainArgs),
    Predict(commands::predict::Args),
    Score(commands::score::Args),
    Uci(commands::uci::Args),
    Match(commands::series::Args),
    Review(commands::review::Args),
    Motifs(commands::motifs::Args),
    Level(commands::level::Args),
    Style(commands::style::Args),
    Scout(commands::scout::Args),
    Explore(commands::explore::Args),
    Prepare(commands::prepare::Args),
    Hear(commands::hear::Args),
    TrainBase(commands::train_base::Args),
    Completions(commands::completions::Args),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Games(args) => commands::games::run(args),
        Command::Fetch(args) => commands::fetch::run(args),
        Command::Reference(args) => commands::reference::run(args),
        Command::Players(args) => commands::players::run(args),
        Command::Train(args) => commands::train::run(args),
        Command::Retrain(args) => commands::train::retrain(args),
        Command::Predict(args) => commands::predict::run(args),
        Command::Score(args) => commands::score::run(args),
        Command::Uci(args) => commands::uci::run(args),
        Command::Match(args) => commands::series::run(args),
        Command::Review(args) => commands::review::run(args),
        Command::Motifs(args) => commands::motifs::run(args),
        Command::Level(args) => commands::level::run(args),
        Command::Style(args) => commands::style::run(args),
        Command::Scout(args) => commands::scout::run(args),
        Command::Explore(args) => commands::explore::run(args),
        Command::Prepare(args) => commands::prepare::run(args),
        Command::Hear(args) => commands::hear::run(args),
        Command::TrainBase(args) => commands::train_base::run(args),
        Command::Completions(args) => commands::completions::run(args, Cli::command()),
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
    // Chess programs start an engine with no arguments, and talk to it through a pipe.
    let cli = if std::env::args_os().len() == 1 && !io::stdin().is_terminal() {
        Cli::parse_from(["copychess", "uci"])
    } else {
        Cli::parse()
    };
    match run(cli.command) {
        Err(error) if !is_broken_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
