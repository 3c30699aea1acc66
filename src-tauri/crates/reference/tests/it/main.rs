mod adding;
mod downloads;
mod support;
