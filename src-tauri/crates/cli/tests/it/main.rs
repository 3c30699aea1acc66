mod fetch;
mod games;
mod imitate;
