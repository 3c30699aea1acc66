mod fetch;
mod games;
mod imitate;
mod reports;
