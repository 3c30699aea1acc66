//! How many nodes each kind of question is searched for. Nodes give the same answer on every
//! machine. The first three are part of the [signature](crate::signature), as much is fitted on them.

/// Sees simple tactics, and gets through a game in a blink.
pub const SKIM: u64 = 600;
/// Sorts out what is worth a longer search.
pub const PROBE: u64 = 4_000;
/// Enough to act on, or to mate with a rook.
pub const CHECK: u64 = 20_000;
/// For each position of a review.
pub const REVIEW: u64 = 22_000;
/// For each side of a move, before it is made a drill or held against a player.
pub const PROOF: u64 = 150_000;
/// For one move that the user is waiting for.
pub const HINT: u64 = 300_000;
