//! The flags of the commands that draw, each declared once.
//!
//! A flag's `#[arg(…)]` holds clap's grammar and help, and the keys of `declare.rs`. `-h` lists the
//! common flags, and `--help` all.

mod carpet;
mod check;
pub(crate) mod declare;
mod output;
mod queens;
mod settings;
mod steps;

pub(crate) use carpet::{CarpetArgs, Construction, PatternName};
pub(crate) use check::{CheckArgs, Protocol, Puzzle};
pub(crate) use output::OutputArgs;
pub(crate) use queens::QueensArgs;
pub(crate) use settings::Settings;
