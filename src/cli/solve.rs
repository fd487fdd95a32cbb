//! `kilim solve`.

use std::io;

use super::args::Solve;
use crate::carpet::{input_sizes, write_answer};
use crate::command::construction::Plan;
use crate::command::control::Control;
use crate::command::inputs::{FileKind, Inputs};
use crate::command::{rules, weighted_boards};
use crate::console::{Exit, report};
use crate::export::files;
use crate::queens::score_text;
use crate::{Error, Warning};

pub(crate) fn run(command: &Solve) -> Result<Exit, Error> {
    match command {
        Solve::Carpet { input, construction } => {
            rules::construction(construction)?;
            let source = Inputs::default().source(input, FileKind::Boards)?;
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
            let source = Inputs::default().source(input, FileKind::Boards)?;
            let mut remarks = Vec::new();
            let boards = weighted_boards(&source, &mut remarks)?;
            remarks.iter().for_each(|remark| remark.show(None));
            let mut scores = String::new();
            // Output stops at an unproven board, so that no line can be taken for another's.
            let unproven = Control::Terminal.with_solver(*minimize, *time_limit, |solver| {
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
