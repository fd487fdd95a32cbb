//! The command that a viewer offers for a still figure of its present view.

use std::ffi::OsString;

use super::args::{Drawing, OutputArgs, TypedWords, mark_flag, shell_line};
use crate::StillCommand;

/// The arguments that a still figure of one panel does without, or gets from the view.
const REPLACED: [&str; 12] = [
    "files", "format", "crop", "columns", "pages", "delay", "steps", "mark", "shade", "arrow",
    "brace", "write",
];

/// A sheet has none, since each of its panels has a command of its own.
pub(super) fn command(drawing: &Drawing, panels: usize) -> Option<StillCommand> {
    let (name, typed) = match drawing {
        Drawing::Carpet(args) => ("carpet", &args.typed),
        Drawing::Queens(args) => ("queens", &args.typed),
        Drawing::Check(args) => ("check", &args.typed),
        Drawing::Sheet(_) => return None,
    };
    // The words that pick a panel, and the argument that they replace.
    let (panel, replaced) = match drawing {
        _ if drawing.steps().is_some() => ("--steps {n}", ""),
        _ if panels < 2 => ("", ""),
        Drawing::Carpet(args) if args.from.is_none() => ("{n}", "n"),
        Drawing::Queens(args) if args.top.is_some() || args.all || args.unique => ("", ""),
        _ => ("--case {n}", "case"),
    };
    let is_one_of_many = panel.is_empty() && panels > 1;
    let is_alone = drawing.steps().is_none() && !is_one_of_many;
    let command = retyped(name, typed, replaced, drawing.output(), is_alone);
    Some(command.panel(panel).end(file(is_one_of_many)))
}

/// This very test again, since it finds the same failure. It cannot pick a case, so it draws each.
pub(crate) fn of_stress(
    name: &str,
    typed: &TypedWords,
    output: &OutputArgs,
    program: &[OsString],
    cases: usize,
) -> StillCommand {
    let program: Vec<_> = program.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    retyped(name, typed, "command", output, cases < 2).end(&format!(
        "{} -- {}",
        file(cases > 1),
        shell_line(&program)
    ))
}

fn file(is_one_of_many: bool) -> &'static str {
    if is_one_of_many { "-o 'view{n}.png'" } else { "-o view.png" }
}

/// What was typed but for the `replaced` argument, with the crop and the marks left to the view.
fn retyped(
    name: &str,
    typed: &TypedWords,
    replaced: &str,
    output: &OutputArgs,
    is_alone: bool,
) -> StillCommand {
    let words = typed.words(|argument| argument != replaced && !REPLACED.contains(&argument));
    let command = StillCommand::new(format!("kilim {name} {words}").trim_end())
        .crop("--crop {top}:{bottom},{left}:{right}")
        .origin(output.origin.unwrap_or_default());
    output.marks.0.iter().fold(command, |command, (kind, typed)| {
        // A panel that is drawn alone is the first of its figure.
        let target = typed.split('=').next().unwrap_or_default();
        let own = target
            .find('/')
            .filter(|_| is_alone)
            .map_or(typed.as_str(), |slash| &typed[slash + 1..]);
        command.mark(&shell_line(&[mark_flag(*kind), own.to_owned()]))
    })
}
