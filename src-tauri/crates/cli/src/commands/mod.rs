//! One module for each subcommand.

pub mod completions;
pub mod explore;
pub mod fetch;
pub mod games;
pub mod hear;
pub mod level;
pub mod motifs;
pub mod players;
pub mod predict;
pub mod prepare;
pub mod reference;
pub mod review;
pub mod score;
pub mod scout;
pub mod series;
pub mod style;
pub mod train;
pub mod train_base;
pub mod uci;
