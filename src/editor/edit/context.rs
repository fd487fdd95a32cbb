//! A command while one change is made to it.

use serde::{Deserialize, Serialize};

use crate::command::args::declare::Declared;
use crate::command::value::Grammar;
use crate::command::world::World;
use crate::command::{Argument, Command, CommandLine, Merged, Reply};
use crate::editor::problem::Problem;
use crate::{Error, ErrorKind};

/// What a pasted text is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Reading {
    Board,
    Placement,
    States,
    Values,
    Carpet,
    CarpetStates,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Outcome {
    /// What had to go, as the command had it or by the name of one of the page's words.
    pub dropped: Vec<String>,
    /// Why nothing changed.
    pub refusal: Option<Problem>,
    /// What else a pasted text could be.
    pub other_readings: Vec<Reading>,
    /// The index of the mark that was made or changed.
    pub mark: Option<usize>,
}

pub(crate) type Draw<'a> = &'a mut dyn FnMut(&CommandLine) -> Result<Merged<Reply>, Error>;

pub(crate) struct Edit<'a> {
    pub(super) line: CommandLine,
    /// 0, or a figure of the sheet from 1.
    pub(super) member: usize,
    /// The flags that the user means to change, which are neither dropped nor told of.
    pub(super) meant: Vec<String>,
    /// False for what is being typed, which is left as it is even while it is wrong.
    pub(super) is_tried: bool,
    pub(super) draw: Draw<'a>,
    pub(super) world: &'a dyn World,
    pub(super) outcome: &'a mut Outcome,
}

impl Edit<'_> {
    /// The member that is being edited.
    pub(super) fn command(&self) -> &Command {
        self.member.checked_sub(1).map_or(&self.line.command, |at| &self.line.command.figures[at])
    }

    pub(super) fn command_mut(&mut self) -> &mut Command {
        self.member_mut(self.member)
    }

    pub(super) fn member_mut(&mut self, member: usize) -> &mut Command {
        match member.checked_sub(1) {
            Some(at) => &mut self.line.command.figures[at],
            None => &mut self.line.command,
        }
    }

    pub(super) fn mean(&mut self, flags: &[&str]) {
        self.meant.extend(flags.iter().map(|&flag| flag.into()));
    }

    /// As [`mean`](Self::mean), for each flag that declares this.
    pub(super) fn mean_all(&mut self, is_meant: fn(&Declared) -> bool) {
        let flags = Grammar::all().flat_map(|grammar| &grammar.flags);
        self.meant.extend(flags.filter(|it| is_meant(&it.declared)).map(|it| it.name.clone()));
    }

    pub(super) fn drawn(&mut self) -> Result<Merged<Reply>, Error> {
        (self.draw)(&self.line).map_err(|error| match error.kind() {
            ErrorKind::Unproven => {
                Error::new("the search has not ended").with_hint("wait for its picture")
            }
            _ => error,
        })
    }

    pub(super) fn error_of(&mut self, line: &CommandLine) -> Option<Error> {
        (self.draw)(line).err().filter(|error| error.kind() != ErrorKind::Unproven)
    }

    /// What makes a typed row or column count from 1.
    pub(super) fn shift(&mut self) -> i64 {
        let typed = self.command().value("origin").or(self.line.command.value("origin"));
        let is_zero = match typed {
            Some(origin) => origin == "0",
            None => (self.draw)(&self.line).is_ok_and(|drawn| drawn.command.has("origin=0")),
        };
        is_zero.into()
    }
}

/// Gives each argument of a flag the values that `change` makes of it, in its place.
pub(super) fn rewrite(
    command: &mut Command,
    name: &str,
    mut change: impl FnMut(usize, &str) -> Vec<String>,
) {
    let old = std::mem::replace(command, Command::new(command.grammar));
    command.figures.clone_from(&old.figures);
    let mut index = 0;
    for argument in old.arguments() {
        if argument.flag.name != name {
            command.push(argument.clone());
            continue;
        }
        for value in change(index, argument.text()) {
            command.push(Argument { flag: argument.flag, value: Some(value) });
        }
        index += 1;
    }
}
