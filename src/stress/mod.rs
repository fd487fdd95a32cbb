//! Testing a contestant's program: its inputs, its runs, and the smallest input that it fails on.

mod boards;
mod hunt;
mod pattern;
mod program;
mod shrink;
mod strays;
mod suite;
mod trial;

pub(crate) use boards::COMPLETE_TEST;
pub(crate) use hunt::{Hunt, Report};
pub(crate) use program::Program;
pub(crate) use suite::Suite;
pub(crate) use trial::Trial;
