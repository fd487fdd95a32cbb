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
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use crate::Error;
use crate::command::Drawing;
use crate::command::args::{CheckArgs, Settings};
use crate::command::value::Grammar;
use crate::console::{Exit, report, signals};
use crate::error::printable;
use crate::export::files;

/// The binary's entry point; no part of the library's API.
pub fn main() -> ExitCode {
    let words = protocol::with_long_flags(std::env::args_os().collect());
    if words.get(1).is_some_and(|word| word == python::COMMAND) {
        signals::install();
        return exit_code(Ok(python::serve()));
    }
    // A drawing command is parsed by its own grammar, which its rules read too.
    let grammar = words.get(1).and_then(|name| Grammar::named(name.to_str()?));
    if let Some(grammar) = grammar
        && let Ok(matches) = grammar.matches(&words[2..])
        && let Ok(drawing) = Drawing::of_matches(grammar, &matches)
    {
        signals::install();
        return run_drawing(&drawing);
    }
    let matches = Cli::command().try_get_matches_from(&words);
    let parsed = matches.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (Cli { command }, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return refuse_usage(&error, &words).into(),
    };
    signals::install();
    let result = match &command {
        // Here only for the help and the errors.
        Command::Draw(_) => Drawing::parse(&words[1..]).and_then(|drawing| draw::run(&drawing)),
        Command::Edit(args) => crate::editor::run(args),
        Command::Stress(command) => stress::run(command, leaf(&matches)),
        Command::Generate(command) => stress::generate(command),
        Command::Solve(command) => solve::run(command, leaf(&matches)),
        Command::Gallery(args) => crate::gallery::run(args),
        Command::Completions { shell } => {
            files::print(&mut |out| manual::completions(*shell, out)).map(|()| Exit::Done)
        }
        Command::Man => files::print(&mut manual::man).map(|()| Exit::Done),
    };
    exit_code(result)
}

fn run_drawing(drawing: &Drawing) -> ExitCode {
    crate::figure::allow_mapped_fonts();
    match &drawing.settings {
        Settings::Check(args @ CheckArgs { protocol: Some(protocol), .. }) => {
            protocol::run(*protocol, drawing, args).into()
        }
        _ => exit_code(draw::run(drawing)),
    }
}

/// The flags of the innermost command.
fn leaf(matches: &ArgMatches) -> &ArgMatches {
    matches.subcommand().map_or(matches, |(_, inner)| leaf(inner))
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
