//! The solver's settings, and the choice of a method for each board.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use fearless_simd::Level;

use super::memory::{SearchMemory, question};
use super::watch::{Listener, Progress, Watch};
use super::{Board, Goal, MAX_SIZE, Solution, Status, optimiser, small, unweighted};

/// The turns that the quick searches get before the optimiser, whose bounds see further, takes over.
const PATIENCE: usize = 8;
/// A step of the search costs in step with the board's squares. A limit on work allows this many.
const SQUARES_A_SECOND: f64 = 100_000.0;

/// Finds the best placements of a board, and proves them best.
///
/// Up to 12 × 12, ties go to the placement whose columns, read from the top row down, come first.
/// A larger board gives any best placement, but the same one on every machine and at every thread
/// count, unless the time limit cuts the search short.
///
/// ```
/// use std::time::Duration;
/// use kilim::queens::{Board, Solver, Status};
///
/// let board = Board::random(10, 1)?;
/// let solver = Solver::new().time_limit(Duration::from_secs(60));
/// let highest = solver.solve(&board);
/// let lowest = solver.minimize(true).solve(&board);
/// assert_eq!(highest.status(), Status::Optimal);
/// assert!(lowest.score() < highest.score());
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) goal: Goal,
    time_limit: Option<Duration>,
    work_limit: Option<Duration>,
    stop: Option<Arc<AtomicBool>>,
    listener: Option<Arc<Listener>>,
    memory: Option<Arc<SearchMemory>>,
}

impl Solver {
    /// A solver for the highest score, without a time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Seeks the lowest score instead of the highest.
    #[must_use]
    pub fn minimize(self, minimize: bool) -> Self {
        Self { goal: if minimize { Goal::Lowest } else { Goal::Highest }, ..self }
    }

    /// Ends each search after this long, with the best placement so far and the bound.
    ///
    /// Boards up to 12 × 12 take milliseconds, and are always solved in full.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Ends each search as the time limit does, once any thread sets this flag.
    ///
    /// The solver never clears the flag.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use kilim::queens::{Board, Solver, Status};
    ///
    /// let board = Board::random(100, 1)?;
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let solver = Solver::new().stop_flag(Arc::clone(&stop));
    /// let search = std::thread::spawn(move || solver.solve(&board));
    /// stop.store(true, Ordering::Relaxed);
    /// let best = search.join().unwrap();
    /// assert_eq!(best.status(), Status::Feasible);
    /// assert!(best.score() < best.bound());
    /// # Ok::<(), kilim::Error>(())
    /// ```
    #[must_use]
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Calls `listener` with the best score and the bound, again and again during a long search.
    ///
    /// The search waits for each call. A board that is decided at once, as all are up to 12 × 12,
    /// may bring no call at all.
    ///
    /// ```
    /// use std::sync::mpsc;
    /// use kilim::queens::{Board, Solver};
    ///
    /// let (sender, reports) = mpsc::channel();
    /// let solver = Solver::new().on_progress(move |progress| _ = sender.send(progress));
    /// let best = solver.solve(&Board::random(20, 1)?);
    /// let last = reports.try_iter().last().unwrap();
    /// assert!(last.best() <= best.score() && best.score() <= last.bound());
    /// # Ok::<(), kilim::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Ends each search after about as much work as an interpreter does in this time. Unlike a time
    /// limit, it needs no clock, and on one thread stops at the same place on every run.
    pub(crate) fn work_limit(self, limit: Duration) -> Self {
        Self { work_limit: Some(limit), ..self }
    }

    /// Answers from `memory` what it has been asked lately, instead of searching again.
    pub(crate) fn remembering(self, memory: Arc<SearchMemory>) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// The best placement.
    pub fn solve(&self, board: &Board) -> Solution {
        let best = self.rank(board, 1).swap_remove(0);
        Solution { found_for: best.queens.is_empty().then(|| board.fingerprint()), ..best }
    }

    /// The `k` best placements, best first.
    ///
    /// There are fewer when the board has fewer, or when time runs out before `k` are found. Each is
    /// [`Status::Optimal`] when its rank is proven. Otherwise it is [`Status::Feasible`], and its
    /// bound is the best score that its rank could have.
    ///
    /// ```
    /// use kilim::queens::{Board, Solver};
    ///
    /// let podium = Solver::new().top(&Board::random(8, 1)?, 3);
    /// assert_eq!(podium.len(), 3);
    /// assert!(podium[0].score() >= podium[2].score());
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn top(&self, board: &Board, k: usize) -> Vec<Solution> {
        let mut ranking = if k == 0 { Vec::new() } else { self.rank(board, k) };
        ranking.retain(|solution| !solution.queens.is_empty());
        ranking
    }

    /// From 1 to `k` placements, or else one solution without queens that says why there is none.
    fn rank(&self, board: &Board, k: usize) -> Vec<Solution> {
        // A small board takes no time, and would only push a large one out of the memory.
        let memory = self.memory.as_ref().filter(|_| board.size() > small::MAX_SIZE);
        let memory = memory.map(|memory| (memory, question(board, k, self.goal, self.time_limit)));
        if let Some(ranking) = memory.and_then(|(memory, question)| memory.recall(question)) {
            return ranking;
        }
        let mut ranking = self.search(board, k);
        ranking.iter_mut().for_each(|solution| solution.goal = self.goal);
        let was_stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if let Some((memory, question)) = memory.filter(|_| !was_stopped) {
            memory.keep(question, &ranking);
        }
        ranking
    }

    fn search(&self, board: &Board, k: usize) -> Vec<Solution> {
        let sign = if self.goal == Goal::Lowest { -1 } else { 1 };
        if board.size() <= small::MAX_SIZE {
            return small::rank(board, sign, k);
        }
        let steps = self.work_limit.map(|limit| {
            AtomicU64::new(
                (limit.as_secs_f64() * SQUARES_A_SECOND / board.size().pow(2) as f64) as u64,
            )
        });
        let watch = Watch {
            steps: steps.as_ref(),
            // A deadline beyond the clock's range is never reached.
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            stop: self.stop.as_deref(),
            listener: self.listener.as_deref(),
        };
        let optimisable = board.size() <= MAX_SIZE;
        let patience = if optimisable { PATIENCE } else { usize::MAX };
        let (found, exhausted) = unweighted::find(board, k, patience, watch);
        let settled = !board.has_weights() && (exhausted || found.len() == k);
        match (found.is_empty(), exhausted) {
            (true, true) => vec![Solution::empty(Status::Infeasible)],
            _ if optimisable && !settled => {
                optimiser::rank(Level::new(), board, sign, k, &found, watch)
            }
            (true, false) => vec![Solution::empty(Status::Unknown)],
            _ => found.into_iter().map(|queens| Solution::optimal(queens, None)).collect(),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("minimize", &(self.goal == Goal::Lowest))
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
