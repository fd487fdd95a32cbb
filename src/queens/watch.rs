//! A running search's link to its caller: when to stop, and where to report.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Hears the best score so far and the bound, from any thread.
pub(super) type Listener = dyn Fn(Option<i64>, Option<i64>) + Send + Sync;

/// The default never stops and reports nowhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Watch<'a> {
    pub deadline: Option<Instant>,
    pub stop: Option<&'a AtomicBool>,
    pub listener: Option<&'a Listener>,
}

impl Watch<'_> {
    pub fn expired(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn report(&self, best: Option<i64>, bound: Option<i64>) {
        if let Some(listener) = self.listener {
            listener(best, bound);
        }
    }
}
