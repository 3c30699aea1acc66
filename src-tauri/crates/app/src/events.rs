//! What the core tells the interface without being asked.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

/// A message for the interface, which listens by `NAME`.
pub trait Event: Serialize {
    const NAME: &'static str;
}

/// The host's end: takes an event's name and payload, from any thread, without blocking.
pub type EventSink = Arc<dyn Fn(&'static str, serde_json::Value) + Send + Sync>;

/// Something about the rivals, the owner or the queue has changed, other than a job's progress.
#[derive(Serialize, TS)]
pub(crate) struct AccountChanged;

impl Event for AccountChanged {
    const NAME: &'static str = "account-changed";
}

/// Games, rivals or the bin have changed, so a list of them may have.
#[derive(Serialize, TS)]
pub(crate) struct LibraryChanged;

impl Event for LibraryChanged {
    const NAME: &'static str = "library-changed";
}

/// An account's games are being brought up to date, before it opens.
#[derive(Serialize, TS)]
pub(crate) struct Upgrading {
    pub fraction: f32,
}

impl Event for Upgrading {
    const NAME: &'static str = "upgrading";
}

#[derive(Serialize, TS)]
pub(crate) struct StoreDamaged(pub crate::Error);

impl Event for StoreDamaged {
    const NAME: &'static str = "store-damaged";
}

/// Sent by the host, when it has files for the page to import.
#[derive(Clone, Serialize, TS)]
pub struct FilesDropped;

impl Event for FilesDropped {
    const NAME: &'static str = "files-dropped";
}
