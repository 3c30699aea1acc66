mod fetch;
mod games;
