//! The command line: its grammar, and each command from its flags to its exit code.

mod args;
mod draw;
mod generate;
mod manual;
mod protocol;
mod solve;
mod stress;
mod stress_args;
mod stress_report;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;

use crate::command::advice::advised;
use crate::command::args::{CheckArgs, Drawing};
use crate::console::{Exit, report, signals};
use crate::export::files;

/// The binary's entry point; no part of the library's API.
pub fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => {
            return protocol::usage_failure(&error).unwrap_or_else(|| error.exit()).into();
        }
    };
    signals::install();
    if let Command::Draw(drawing) = &command
        && let Drawing::Check(args @ CheckArgs { protocol: Some(protocol), .. }) = &**drawing
    {
        return protocol::run(*protocol, args).into();
    }
    let result = match &command {
        Command::Draw(drawing) => draw::run(drawing),
        Command::Stress(command) => stress::run(command),
        Command::Generate(command) => generate::run(command),
        Command::Solve(command) => solve::run(command).map_err(|error| advised(error, &[])),
        Command::Gallery(args) => crate::gallery::run(args),
        Command::Completions { shell } => {
            files::print(&mut |out| manual::completions(*shell, out)).map(|()| Exit::Done)
        }
        Command::Man => files::print(&mut manual::man).map(|()| Exit::Done),
    };
    ExitCode::from(result.inspect_err(report::error).unwrap_or(Exit::Failed) as u8)
}
