//! The command line: arguments, commands, files, progress and exit codes.

mod args;
mod carpet;
mod check;
mod conflicts;
mod drawing;
mod export;
#[cfg(test)]
mod fast_paths;
mod files;
mod gallery;
mod inputs;
mod json;
mod manual;
mod product;
mod queens;
mod report;
mod search;
mod signals;
mod solve;
mod target;
mod theme_file;
mod toml_file;
mod values;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
pub use export::{save, write};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// A wrong answer, a stale gallery or an unproven score.
    No = 1,
    Failed = 2,
}

/// The binary's entry point; no part of the library's API.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    signals::install();
    let result = match &command {
        Command::Draw(drawing) => drawing.run(),
        Command::Solve(command) => solve::run(command),
        Command::Gallery(args) => gallery::run(args),
        Command::Completions { shell } => {
            files::print(&mut |out| manual::completions(*shell, out)).map(|()| Exit::Done)
        }
        Command::Man => files::print(&mut manual::man).map(|()| Exit::Done),
    };
    ExitCode::from(result.inspect_err(report::error).unwrap_or(Exit::Failed) as u8)
}
