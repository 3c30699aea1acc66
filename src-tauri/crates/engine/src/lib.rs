//! What is objectively good in a position.
