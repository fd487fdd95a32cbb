//! The results of the latest searches, for a caller that draws the same board again and again.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Board, Solution};

/// Enough for the boards of one figure, and for the thumbnails that are drawn between two edits.
const MOST_SEARCHES: usize = 16;

/// From 1 to `k` placements, or else the reason that there is none.
pub(super) type Ranking = Result<Vec<Solution>, Box<Solution>>;

/// All that decides a search's result.
#[derive(PartialEq)]
pub(super) struct Question {
    pub board: Board,
    pub k: usize,
    pub minimize: bool,
    pub time_limit: Option<Duration>,
}

/// The one that was asked for last stands first.
#[derive(Default)]
pub(crate) struct SearchMemory(Mutex<VecDeque<(Question, Ranking)>>);

impl SearchMemory {
    pub(super) fn recall(&self, question: &Question) -> Option<Ranking> {
        let mut searches = self.searches();
        let index = searches.iter().position(|(asked, _)| asked == question)?;
        let (asked, ranking) = searches.remove(index)?;
        searches.push_front((asked, ranking.clone()));
        Some(ranking)
    }

    pub(super) fn keep(&self, question: Question, ranking: Ranking) {
        let mut searches = self.searches();
        searches.push_front((question, ranking));
        searches.truncate(MOST_SEARCHES);
    }

    fn searches(&self) -> MutexGuard<'_, VecDeque<(Question, Ranking)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::queens::{Solver, Status};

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
