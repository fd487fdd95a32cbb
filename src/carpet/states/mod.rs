//! The states of a user's own algorithm for carpets.

mod given;
mod order;
mod read;

pub(crate) use given::State;
pub use given::States;
pub use read::read_states;
