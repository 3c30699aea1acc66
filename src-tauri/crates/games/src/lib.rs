//! Chess games: PGN in and out, online services, player names and rating scales.
