//! What to learn from a game.
