#[cfg(unix)]
mod completions;
mod fetch;
mod games;
mod imitate;
mod reports;
