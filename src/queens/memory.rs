//! The results of the latest searches, for a caller that draws the same board again and again.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Board, Goal, Solution, Square, Status};

/// Enough for the boards of one figure, and for the thumbnails that are drawn between two edits.
const MOST_SEARCHES: usize = 16;

/// A digest of all that decides a search's result.
pub(super) fn question(board: &Board, k: usize, goal: Goal, limit: Option<Duration>) -> u64 {
    let mut hasher = DefaultHasher::new();
    (board.fingerprint(), k, goal, limit).hash(&mut hasher);
    board.squares().for_each(|square| board.weight(square).hash(&mut hasher));
    hasher.finish()
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RememberedSearch {
    question: u64,
    ranking: Vec<StoredSolution>,
}

pub(crate) struct SearchMemory {
    /// The one that was asked for last stands last, so two answers to one question take turns.
    searches: Mutex<VecDeque<RememberedSearch>>,
    capacity: usize,
}

impl Default for SearchMemory {
    fn default() -> Self {
        Self { capacity: MOST_SEARCHES, ..Self::holding(Vec::new()) }
    }
}

impl SearchMemory {
    /// One that forgets nothing.
    pub fn holding(searches: Vec<RememberedSearch>) -> Self {
        Self { searches: Mutex::new(searches.into()), capacity: usize::MAX }
    }

    pub fn all(&self) -> Vec<RememberedSearch> {
        self.searches().iter().cloned().collect()
    }

    pub(super) fn recall(&self, question: u64) -> Option<Vec<Solution>> {
        let mut searches = self.searches();
        let index = searches.iter().position(|search| search.question == question)?;
        let search = searches.remove(index)?;
        searches.push_back(search.clone());
        Some(search.ranking.into_iter().map(|stored| stored.0).collect())
    }

    pub(super) fn keep(&self, question: u64, ranking: &[Solution]) {
        let ranking = ranking.iter().cloned().map(StoredSolution).collect();
        let mut searches = self.searches();
        searches.push_back(RememberedSearch { question, ranking });
        if searches.len() > self.capacity {
            searches.pop_front();
        }
    }

    fn searches(&self) -> MutexGuard<'_, VecDeque<RememberedSearch>> {
        self.searches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How a [`Status`] is stored. The public types implement no trait of another crate.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
enum StoredStatus {
    Optimal,
    Feasible,
    Infeasible,
    Unknown,
    Invalid,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Solution")]
struct StoredFields {
    #[serde(with = "StoredStatus")]
    status: Status,
    queens: Vec<Square>,
    score: Option<i64>,
    bound: Option<i64>,
    ties: Option<u64>,
    placements: Option<u64>,
    runner_up: Option<i64>,
    goal: Goal,
    found_for: Option<u64>,
}

/// A solution that can be sent to another process.
#[derive(Clone, Serialize, Deserialize)]
struct StoredSolution(#[serde(with = "StoredFields")] Solution);

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::queens::Solver;

    #[test]
    fn only_the_same_question_is_answered_without_a_search() {
        let has_searched = Arc::new(AtomicBool::new(false));
        let flag = has_searched.clone();
        let solver = Solver::new().remembering(Arc::default());
        let solver = solver.on_progress(move |_| flag.store(true, Ordering::Relaxed));
        let searched = || has_searched.swap(false, Ordering::Relaxed);
        let mut board = Board::random(13, 1).unwrap();

        let best = solver.solve(&board);
        assert!(searched());
        assert_eq!(solver.solve(&board), best);
        assert!(!searched());

        assert!(solver.clone().minimize(true).solve(&board).score() < best.score());
        assert_eq!(solver.top(&board, 2).len(), 2);
        board.block(best.queens()[0]).unwrap();
        assert_ne!(solver.solve(&board).queens(), best.queens());
    }

    #[test]
    fn a_stopped_search_is_forgotten() {
        let solver = Solver::new().remembering(Arc::default());
        let board = Board::random(13, 1).unwrap();
        let stopped = solver.clone().stop_flag(Arc::new(AtomicBool::new(true)));
        assert_ne!(stopped.solve(&board).status(), Status::Optimal);
        assert_eq!(solver.solve(&board).status(), Status::Optimal);
    }

    #[test]
    fn it_does_not_grow() {
        let memory = Arc::new(SearchMemory::default());
        let solver = Solver::new().remembering(memory.clone());
        for size in 13..15 + MOST_SEARCHES {
            solver.solve(&Board::plain(size).unwrap());
        }
        assert_eq!(memory.searches().len(), MOST_SEARCHES);
    }
}
