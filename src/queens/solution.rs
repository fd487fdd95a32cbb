//! What a solver found, and how much of it is proven.

use serde::{Deserialize, Serialize};

use super::board::{Board, Square};

/// Which end of the scores a search seeks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Goal {
    #[default]
    Highest,
    Lowest,
}

impl Goal {
    pub(crate) fn beats(self, score: i64, best: Option<i64>) -> bool {
        best.is_none_or(|best| if self == Goal::Highest { score > best } else { score < best })
    }
}

/// How far a board was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The placement is proven best. On a board without weights, every placement is.
    Optimal,
    /// The placement is valid, but time ran out before it was proven best.
    Feasible,
    /// The board is proven to have no placement.
    Infeasible,
    /// Time ran out before any placement was found.
    Unknown,
    /// Queens given by the caller break the rules. A solver never reports this.
    Invalid,
}

impl Status {
    /// The name in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Infeasible => "infeasible",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }
}

/// A placement with its score, or the reason that there is none.
///
/// ```
/// use kilim::queens::{Board, Solver, Status};
///
/// let board = Board::weighted(&[[1, 5, 1, 1], [1; 4], [1; 4], [1; 4]])?;
/// let best = Solver::new().solve(&board);
/// assert_eq!(best.status(), Status::Optimal);
/// assert_eq!(best.queens(), [(1, 2), (2, 4), (3, 1), (4, 3)]);
/// assert_eq!((best.score(), best.runner_up()), (Some(8), Some(4)));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) status: Status,
    pub(super) queens: Vec<Square>,
    pub(super) score: Option<i64>,
    pub(super) bound: Option<i64>,
    pub(super) ties: Option<u64>,
    pub(super) placements: Option<u64>,
    pub(super) runner_up: Option<i64>,
    pub(crate) goal: Goal,
    /// Without queens, nothing else ties it to its board.
    pub(super) found_for: Option<u64>,
}

impl Solution {
    /// A verdict without a placement.
    pub(super) fn empty(status: Status) -> Self {
        Self {
            status,
            queens: Vec::new(),
            score: None,
            bound: None,
            ties: None,
            placements: None,
            runner_up: None,
            goal: Goal::Highest,
            found_for: None,
        }
    }

    /// A placement whose rank is proven.
    pub(super) fn optimal(queens: Vec<Square>, score: Option<i64>) -> Self {
        Self { queens, score, bound: score, ..Self::empty(Status::Optimal) }
    }

    /// How far the board was decided.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the search ran to its end.
    pub(crate) fn is_decided(&self) -> bool {
        matches!(self.status, Status::Optimal | Status::Infeasible)
    }

    /// Whether it can be a solution of this board.
    pub(crate) fn suits(&self, board: &Board) -> bool {
        if self.queens.is_empty() {
            return self.found_for == Some(board.fingerprint());
        }
        self.queens.len() == board.size()
            && board.score(&self.queens) == self.score
            && self.queens.iter().all(|&queen| !board.is_blocked(queen))
            && board.fixed().iter().all(|queen| self.queens.binary_search(queen).is_ok())
    }

    /// The queens, top row first; empty when no placement was found.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The sum of the weights under the queens; `None` without weights or without a placement.
    pub fn score(&self) -> Option<i64> {
        self.score
    }

    /// A score that provably cannot be beaten: an upper bound, or a lower one when minimising.
    ///
    /// It equals the score when the status is [`Status::Optimal`].
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }

    /// How many placements have this score, this one included; known up to 12 × 12, with weights.
    pub fn ties(&self) -> Option<u64> {
        self.ties
    }

    /// How many placements the board has; known up to 12 × 12.
    pub fn placements(&self) -> Option<u64> {
        self.placements
    }

    /// The best score that is worse than this one, if there is any; known up to 12 × 12.
    pub fn runner_up(&self) -> Option<i64> {
        self.runner_up
    }
}
