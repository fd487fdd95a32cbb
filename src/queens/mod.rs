//! The Sultan's Successors (UVa 167): place N peaceful queens for the best sum of weights.

mod board;

pub use board::{Board, Square};
pub(crate) use board::{MAX_PLAIN_SIZE, MAX_SIZE, MAX_WEIGHT};
