//! `copychess completions`: the script that completes this command in a shell.

use std::io::{self, Write};

use clap_complete::Shell;

/// Print a script that completes commands and flags in a shell.
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(Args { shell }: Args, mut command: clap::Command) -> anyhow::Result<()> {
    let name = command.get_name().to_owned();
    // Through memory, as `generate` panics if its reader goes away.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
