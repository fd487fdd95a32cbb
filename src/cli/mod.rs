//! The command line: its grammar, and each command from its flags to its exit code.

mod args;
mod draw;
mod manual;
mod protocol;
mod python;
mod solve;
mod stress;
mod stress_args;
mod stress_report;
mod stress_save;

use std::ffi::OsString;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::builder::Styles;
use clap::{CommandFactory, Parser};

use crate::Error;
use crate::command::advice::advised;
use crate::command::args::{CheckArgs, Drawing};
use crate::console::{Exit, report, signals};
use crate::error::printable;
use crate::export::files;

/// The binary's entry point; no part of the library's API.
pub fn main() -> ExitCode {
    let words = protocol::with_long_flags(std::env::args_os().collect());
    if words.get(1).is_some_and(|word| word == python::COMMAND) {
        signals::install();
        return exit_code(python::run(&words[1..]));
    }
    let command = match Cli::try_parse_from(&words) {
        Ok(cli) => cli.command,
        Err(error) => return refuse_usage(&error, &words).into(),
    };
    signals::install();
    if let Command::Draw(drawing) = &command
        && let Drawing::Check(args @ CheckArgs { protocol: Some(protocol), .. }) = &**drawing
    {
        return protocol::run(*protocol, args).into();
    }
    let result = match &command {
        Command::Draw(drawing) => {
            crate::figure::allow_mapped_fonts();
            draw::run(drawing)
        }
        Command::Edit(args) => crate::editor::run(args),
        Command::Stress(command) => stress::run(command),
        Command::Generate(command) => stress::generate(command),
        Command::Solve(command) => solve::run(command).map_err(|error| advised(error, &[])),
        Command::Gallery(args) => crate::gallery::run(args),
        Command::Completions { shell } => {
            files::print(&mut |out| manual::completions(*shell, out)).map(|()| Exit::Done)
        }
        Command::Man => files::print(&mut manual::man).map(|()| Exit::Done),
    };
    exit_code(result)
}

fn exit_code(result: Result<Exit, Error>) -> ExitCode {
    ExitCode::from(result.inspect_err(report::error).unwrap_or(Exit::Failed) as u8)
}

/// Prints clap's error or help, and returns the exit code.
fn refuse_usage(error: &clap::Error, words: &[OsString]) -> u8 {
    let is_checker = protocol::is_testlib(words);
    let has_codes = words.iter().map(|it| it.to_string_lossy()).any(|it| printable(&it) != it);
    if !error.use_stderr() || !(is_checker || has_codes) {
        error.exit();
    }
    // In a message without colours, every escape code is the user's, and is spelt out.
    let plain = Cli::command().styles(Styles::plain()).try_get_matches_from(words).err();
    let text = plain.map_or_else(|| error.to_string(), |it| it.render().ansi().to_string());
    let text = text.trim_end().split('\n').map(printable).collect::<Vec<_>>().join("\n");
    if is_checker {
        return protocol::usage_failure(text.trim_start_matches("error: "));
    }
    report::say(&text);
    Exit::Failed as u8
}
