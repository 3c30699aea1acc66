//! What is objectively good in a position: a built-in search, any UCI engine
//! behind the same interface, and the names of tactics.
//!
//! ```
//! use copychess_engine::{Engine, Limit};
//! use copychess_chess::Game;
//!
//! let first_move = Engine::built_in().best_move(&Game::default(), Limit::nodes(1_000));
//! assert!(first_move.is_some());
//! ```

pub mod budget;
mod engine;
mod limit;
pub mod material;
mod motifs;
pub mod nnue;
mod query;
mod score;
mod search;
mod tablebases;
mod uci;

pub use engine::Engine;
pub use limit::Limit;
pub use motifs::{Motif, PuzzleError, Tactic, puzzle_themes, tactics};
pub use query::{Iteration, PvLine, Query};
pub use score::Score;
pub use search::Resources;
pub use tablebases::{Tablebases, TablebasesError};
pub use uci::{EngineError, find_stockfish};

/// Names the built-in engine's results: whatever is stored or fitted from them is stale once this
/// differs. It is the digest of a fingerprint test, which fails until it is brought up to date.
pub const fn signature() -> &'static str {
    include_str!("signature.txt").trim_ascii()
}
