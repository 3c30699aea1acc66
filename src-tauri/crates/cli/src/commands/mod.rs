//! One module for each subcommand.

pub mod fetch;
pub mod games;
pub mod predict;
pub mod score;
pub mod train;
pub mod train_base;
pub mod uci;
