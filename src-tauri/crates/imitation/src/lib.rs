//! What a person would play.
