//! `kilim solve`.

use std::io;

use clap::ArgMatches;

use super::args::{Solve, grammar_of};
use crate::carpet::{input_sizes, write_answer};
use crate::command::advice::advised;
use crate::command::check::weighted_boards;
use crate::command::construction::Plan;
use crate::command::world::{FileKind, SearchLimit};
use crate::command::{Command, Inputs, rules};
use crate::console::{Exit, report};
use crate::export::files;
use crate::queens::score_text;
use crate::system::System;
use crate::{Error, Warning};

pub(super) fn run(solve: &Solve, matches: &ArgMatches) -> Result<Exit, Error> {
    let name = if matches!(solve, Solve::Carpet { .. }) { "solve carpet" } else { "solve queens" };
    let command = Command::of_matches(grammar_of(name), matches);
    rules::check_declared(&command)?;
    print_output(solve, &Inputs::of(&System::terminal())).map_err(|error| advised(error, &command))
}

fn print_output(command: &Solve, inputs: &Inputs<'_>) -> Result<Exit, Error> {
    match command {
        Solve::Carpet { input, construction } => {
            let source = inputs.source(input, FileKind::Boards)?;
            let plans = || input_sizes(&source).map(|n| Plan::new(n?, construction));
            // The whole input is checked before anything is printed.
            plans().try_for_each(|plan| plan.map(drop))?;
            files::print(&mut |mut out| {
                let mut carpets = plans().map(|plan| plan?.build());
                carpets.try_for_each(|carpet| {
                    write_answer(&carpet.map_err(io::Error::other)?, &mut out)
                })
            })?;
            Ok(Exit::Done)
        }
        Solve::Queens { input, minimize, time_limit } => {
            let source = inputs.source(input, FileKind::Boards)?;
            let mut remarks = Vec::new();
            let boards = weighted_boards(&source, &mut remarks)?;
            remarks.iter().for_each(|remark| remark.show(None));
            let mut scores = String::new();
            // Output stops at an unproven board, so that no line can be taken for another's.
            let unproven = inputs.search(*minimize, SearchLimit::of(*time_limit), |solver| {
                (1..).zip(&boards).find_map(|(case, board)| {
                    let solution = solver.solve(board);
                    let doubt =
                        Warning::of_search(&solution, Some(case)).map(|doubt| doubt.to_string());
                    scores.extend(
                        doubt.is_none().then(|| format!("{:>5}\n", score_text(solution.score()))),
                    );
                    doubt
                })
            });
            files::print(&mut |out| out.write_all(scores.as_bytes()))?;
            let Some(doubt) = unproven else { return Ok(Exit::Done) };
            report::error(&Error::new(doubt).with_hint("raise --time-limit"));
            Ok(Exit::No)
        }
    }
}
