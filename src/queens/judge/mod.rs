//! Judging the scores that a program printed.

mod faulty_search;
mod mistakes;
mod presentation;
mod scores;
mod verdict;

pub use scores::Judge;
pub(crate) use scores::score_text;
pub(crate) use verdict::{Cause, Hint};
pub use verdict::{Fault, FaultKind, Verdict};
