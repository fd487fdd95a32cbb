//! The commands that draw, as a user at a terminal runs them.

use crate::command::target::Target;
use crate::command::{Drawing, Request, Wanted};
use crate::console::{Exit, report};
use crate::export::files;
use crate::system::{System, targets_of};
use crate::{Error, Figure, Format};

pub(super) fn run(drawing: &Drawing) -> Result<Exit, Error> {
    let mut targets = targets_of(drawing.settings.output())?;
    if targets.is_empty() && drawing.command.name() != "check" {
        targets.push(Target::stdout(Format::Text));
    }
    let wanted = Wanted::Targets { targets: &targets, panel: None };
    let reply =
        Request { drawing, wanted, inputs: &Default::default() }.answer(&System::terminal())?;

    let mut exit = Exit::Done;
    if let Some(summary) = reply.figure.as_ref().and_then(Figure::verdict_summary) {
        let mut text = summary.text();
        if summary.is_cut {
            text.push_str("; --case K or --format json shows them");
        }
        // The verdict must not spoil a figure or a record on standard output.
        match targets.iter().find(|target| target.is_stdout()) {
            None => files::print(&mut |out| writeln!(out, "{text}"))?,
            Some(target) if target.format != Format::Json => report::say(&text),
            Some(_) => {}
        }
        if reply.figure.as_ref().is_some_and(Figure::is_wrong) {
            exit = Exit::No;
        }
    }
    reply.remarks.iter().for_each(|remark| remark.show(None));
    Ok(exit)
}
