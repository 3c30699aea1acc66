//! Counting nodes, and knowing when to stop.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use crate::Query;

/// The clock and the flags are read once in so many nodes: under a millisecond, on a phone too.
const STRIDE: u64 = 256;

/// What the threads of one search have in common.
pub(super) struct Progress {
    pub started: Instant,
    nodes: AtomicU64,
    is_over: AtomicBool,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        }
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }
}

/// One thread's count.
pub(super) struct Meter<'a> {
    query: &'a Query<'a>,
    pub progress: &'a Progress,
    /// Nodes that are not yet in `progress`, and how many there may be before the next look.
    unshared: u64,
    allowed: u64,
    pub is_stopped: bool,
}

impl<'a> Meter<'a> {
    pub fn new(query: &'a Query<'a>, progress: &'a Progress) -> Self {
        Self {
            query,
            progress,
            unshared: 0,
            allowed: 0,
            is_stopped: false,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.progress.nodes.load(Relaxed) + self.unshared
    }

    /// Counts a node, unless the search must stop.
    #[inline(always)]
    pub fn admits_node(&mut self) -> bool {
        if self.unshared == self.allowed {
            self.look();
        }
        self.unshared += u64::from(!self.is_stopped);
        !self.is_stopped
    }

    #[cold]
    fn look(&mut self) {
        let (limit, progress) = (self.query.limit, self.progress);
        let unshared = std::mem::take(&mut self.unshared);
        let nodes = progress.nodes.fetch_add(unshared, Relaxed) + unshared;
        self.allowed = STRIDE.min(limit.nodes.unwrap_or(u64::MAX).saturating_sub(nodes));
        self.is_stopped = self.allowed == 0
            || self.query.is_stopped()
            || progress.is_over.load(Relaxed)
            || limit
                .time
                .is_some_and(|time| progress.started.elapsed() >= time);
    }
}
