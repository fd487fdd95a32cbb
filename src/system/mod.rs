//! The world of a computer, with files, a clock and a console.

mod control;
pub(crate) mod overlap;
mod world;

pub(crate) use control::Control;
pub(crate) use world::{System, targets_of};
