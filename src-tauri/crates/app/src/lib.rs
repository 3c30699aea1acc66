//! Accounts, storage, the training queue and the game in progress.
