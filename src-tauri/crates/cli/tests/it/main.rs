#[cfg(unix)]
mod completions;
mod fetch;
mod folder;
mod games;
mod hear;
mod imitate;
mod opponents;
#[cfg(unix)]
mod output;
mod reference;
mod reports;
