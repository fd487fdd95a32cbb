//! The states of an algorithm: those of the built-in searches, and those that a user's gives.

mod given;
mod line;
mod read;
mod state;

pub use given::States;
pub use read::read_states;
pub(crate) use state::{Outcome, State};
