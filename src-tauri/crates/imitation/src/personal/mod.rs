//! What sets one player apart from others of their rating, and how it is learned.

mod card;
mod checkpoint;
pub mod draft;
pub mod errors;
pub mod habits;
pub mod likeness;
pub mod persona;
mod study;
#[cfg(test)]
mod tests;
pub mod training;
mod tuning;
