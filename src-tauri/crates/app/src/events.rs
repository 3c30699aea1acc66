//! What the core tells the interface without being asked.

use std::sync::Arc;

use serde::Serialize;

/// A message for the interface, which listens by `NAME`.
pub trait Event: Serialize {
    const NAME: &'static str;
}

/// The host's end: takes an event's name and payload, from any thread, without blocking.
pub type EventSink = Arc<dyn Fn(&'static str, serde_json::Value) + Send + Sync>;
