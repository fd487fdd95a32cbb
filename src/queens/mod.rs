//! The Sultan's Successors (UVa 167): place N peaceful queens for the best sum of weights.

mod board;
mod read;

pub use board::{Board, Square};
pub(crate) use board::{MAX_PLAIN_SIZE, MAX_SIZE, MAX_WEIGHT};
pub use read::read_boards;
pub(crate) use read::read_judge_boards;
