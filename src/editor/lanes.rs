//! The drawings under way. Each open page has a lane, in which a new one cancels the one before.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::queens::{Progress, SearchMemory};
use crate::system::Control;

#[derive(Default)]
pub(super) struct Lanes {
    turns: Mutex<HashMap<String, Turn>>,
    /// Most edits leave the board as it is, and must not wait for its search again.
    pub memory: Arc<SearchMemory>,
}

#[derive(Clone)]
struct Turn {
    /// It rises with each edit, since requests may overtake each other.
    ticket: u64,
    cancel: Arc<AtomicBool>,
    scores: Arc<Mutex<Option<Scores>>>,
}

/// How far a search has come.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Scores {
    best: Option<i64>,
    bound: Option<i64>,
}

/// A thread that panicked has left nothing half done behind these locks.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lanes {
    /// Runs a drawing as the latest of its lane. A search is cancelled once it outlasts `patience`.
    pub fn run<T>(
        &self,
        lane: &str,
        ticket: u64,
        patience: Duration,
        draw: impl FnOnce(&Control) -> T,
    ) -> T {
        let turn = Turn { ticket, cancel: Arc::default(), scores: Arc::default() };
        self.enter(lane, &turn);
        let start = Instant::now();
        let watched = turn.clone();
        let on_search = Arc::new(move |progress: Progress| {
            let scores = Scores { best: progress.best(), bound: progress.bound() };
            *locked(&watched.scores) = Some(scores);
            if start.elapsed() > patience {
                watched.cancel.store(true, Ordering::Relaxed);
            }
        });
        let drawn = draw(&Control::Caller { cancel: turn.cancel.clone(), on_search });
        locked(&self.turns).retain(|_, latest| !Arc::ptr_eq(&latest.cancel, &turn.cancel));
        drawn
    }

    /// For a drawing outside the lanes, which no edit cancels.
    pub fn aside(&self) -> Control {
        Control::Caller { cancel: Arc::default(), on_search: Arc::new(|_| {}) }
    }

    fn enter(&self, lane: &str, turn: &Turn) {
        let mut lanes = locked(&self.turns);
        let outdated = if lanes.get(lane).is_some_and(|latest| latest.ticket > turn.ticket) {
            Some(turn.clone())
        } else {
            lanes.insert(lane.into(), turn.clone())
        };
        if let Some(outdated) = outdated {
            outdated.cancel.store(true, Ordering::Relaxed);
        }
    }

    pub fn scores(&self, lane: &str) -> Option<Scores> {
        *locked(&locked(&self.turns).get(lane)?.scores)
    }
}
