//! From the flags of a command or a manifest to the library's calls.

pub(crate) mod advice;
pub(crate) mod args;
mod carpet;
pub(crate) mod check;
pub(crate) mod construction;
pub(crate) mod control;
pub(crate) mod delivery;
pub(crate) mod inputs;
pub(crate) mod job;
pub(crate) mod overlap;
mod queens;
pub(crate) mod rules;
pub(crate) mod run;
mod sheet;
pub(crate) mod still;
pub(crate) mod style;
pub(crate) mod target;
pub(crate) mod values;

pub(crate) use check::weighted_boards;
