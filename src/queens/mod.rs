//! The Sultan's Successors (UVa 167): place N peaceful queens for the best sum of weights.

mod backtrack;
mod board;
mod count;
mod cover;
mod enumerate;
mod open;
mod random;
mod repair;
mod small;
mod solution;
mod solver;
mod unweighted;
mod watch;
mod read;

pub(crate) use backtrack::{Outcome, SearchStep, backtrack};
pub use board::{Board, Square};
pub(crate) use board::{MAX_PLAIN_SIZE, MAX_SIZE, MAX_WEIGHT};
pub use count::count;
pub use enumerate::placements;
pub(crate) use enumerate::symmetry_classes;
pub use solution::{Solution, Status};
pub use solver::Solver;
pub use read::read_boards;
pub(crate) use read::read_judge_boards;
