//! A running search's link to its caller: when to stop, and where to report.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

/// How far a running search has come; see [`Solver::on_progress`](super::Solver::on_progress).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    best: Option<i64>,
    bound: Option<i64>,
}

impl Progress {
    /// The best score so far; `None` before the first placement, or without weights.
    pub fn best(&self) -> Option<i64> {
        self.best
    }

    /// A score that provably cannot be beaten; `None` without weights.
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }
}

pub(super) type Listener = dyn Fn(Progress) + Send + Sync;

/// The default never stops and reports nowhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Watch<'a> {
    pub deadline: Option<Instant>,
    /// How many more steps the search may take.
    pub steps: Option<&'a AtomicU64>,
    pub stop: Option<&'a AtomicBool>,
    pub listener: Option<&'a Listener>,
}

impl Watch<'_> {
    pub fn expired(&self) -> bool {
        let take_one = |left: u64| left.checked_sub(1);
        let is_spent = |steps: &AtomicU64| {
            steps.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take_one).is_err()
        };
        self.steps.is_some_and(is_spent)
            || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn report(&self, best: Option<i64>, bound: Option<i64>) {
        if let Some(listener) = self.listener {
            listener(Progress { best, bound });
        }
    }
}
