//! The grammar and help of the commands that draw.
//!
//! A flag's group says which outputs follow it. `-h` lists the common flags, and `--help` all.

mod carpet;
mod check;
mod drawing;
mod given;
mod marks;
mod output;
mod queens;
mod steps;
mod typed;

pub(crate) use carpet::{CarpetArgs, Construction, PatternName};
pub(crate) use check::{CheckArgs, Protocol, Puzzle};
pub(crate) use drawing::{Drawing, FIGURE_COMMANDS, SheetArgs, panel_after};
pub(crate) use marks::mark_flag;
pub(crate) use output::OutputArgs;
pub(crate) use queens::QueensArgs;
pub(crate) use typed::{TypedWords, here_document, shell_line};
