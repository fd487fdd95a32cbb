//! From what the user did to the command that comes of it.
//!
//! No control leads to an error. It brings along what its flag needs, drops what the refusals then
//! blame and says so, or else changes nothing.

mod board;
mod context;
mod gesture;
mod marks;
mod options;
mod paste;

use serde::Deserialize;

use context::{Draw, Reading};
pub(super) use context::{Edit, Outcome};
use gesture::Gesture;
pub(super) use marks::tool_of;
pub(super) use options::view_of;
pub(super) use paste::is_command;

use super::stored::{input_read_by, inputs_read_by, members_of};
use crate::Error;
use crate::command::value::input_name;
use crate::command::world::World;
use crate::command::{Argument, Command, CommandLine, Drawing};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Change {
    Switch {
        flag: String,
        is_on: bool,
    },
    /// `at` picks one value of a flag that repeats. An empty value takes the flag out.
    Set {
        flag: String,
        at: Option<usize>,
        value: String,
    },
    Part {
        name: String,
        is_on: bool,
    },
    View {
        name: String,
    },
    Puzzle {
        name: String,
    },
    AddPanel,
    RemovePanel,
    Input {
        at: usize,
        text: String,
    },
    DropInput {
        at: usize,
    },
    Paste {
        text: String,
        reading: Option<Reading>,
    },
    Mark(Box<marks::MarkChange>),
    RemoveMark {
        index: Option<usize>,
    },
    Queen {
        gesture: Gesture,
    },
    Block {
        gesture: Gesture,
    },
    Fix {
        gesture: Gesture,
    },
    Weight {
        gesture: Gesture,
        text: Option<String>,
    },
}

impl<'a> Edit<'a> {
    /// Gives the changed command, and the member whose options are then on show.
    pub fn make(
        change: Change,
        line: CommandLine,
        member: usize,
        draw: Draw<'a>,
        world: &'a dyn World,
        outcome: &'a mut Outcome,
    ) -> Result<(CommandLine, usize), Error> {
        let member = member.min(line.command.figures.len());
        let mut edit = Self {
            line: line.clone(),
            member,
            meant: Vec::new(),
            is_tried: true,
            draw,
            world,
            outcome,
        };
        edit.apply(change)?;
        let unmended = edit.line.clone();
        Drawing::of(&unmended.command)?;
        if edit.is_tried
            && edit.line != line
            && let Err(error) = edit.mend()
        {
            // A figure that was wrong before may take several changes to mend.
            if edit.error_of(&line).is_none() {
                return Err(error);
            }
            edit.line = unmended;
        }
        edit.tell_losses(&line);
        Ok((edit.line, edit.member))
    }

    fn apply(&mut self, change: Change) -> Result<(), Error> {
        match change {
            Change::Switch { flag, is_on } => self.switch(&flag, is_on),
            Change::Set { flag, at, value } => self.set(&flag, at, &value),
            Change::Part { name, is_on } => self.show_part(&name, is_on),
            Change::View { name } => self.show_view(&name),
            Change::Puzzle { name } => self.switch_puzzle(&name),
            Change::AddPanel => self.add_panel(),
            Change::RemovePanel => self.remove_panel(),
            Change::Input { at, text } => {
                self.is_tried = false;
                self.line.inputs.insert(input_name(at), text.into());
                Ok(())
            }
            Change::DropInput { at } => {
                self.command_mut().retain(|it| input_read_by(it) != Some(&input_name(at)));
                self.give_a_subject()
            }
            Change::Paste { text, reading } => self.paste(text, reading),
            Change::Mark(change) => self.mark(*change),
            Change::RemoveMark { index } => self.remove_mark(index),
            Change::Queen { gesture } => self.move_queen(&gesture),
            Change::Block { gesture } => self.toggle_squares("block", &gesture),
            Change::Fix { gesture } => self.toggle_squares("fix", &gesture),
            Change::Weight { gesture, text } => {
                text.map_or(Ok(()), |text| self.set_weight(&gesture, &text))
            }
        }
    }

    /// Takes out what is blamed, until the command draws.
    fn mend(&mut self) -> Result<(), Error> {
        let mut first_error = None;
        while let Some(error) = self.error_of(&self.line.clone()) {
            // The later ones may only come of what was taken out.
            let cause = first_error.get_or_insert(error.clone()).clone();
            if self.shrink_for(&error)? {
                continue;
            }
            let is_blamed = |argument: &&Argument| {
                let is_subject = argument.flag.arg.is_positional() && error.blamed().len() == 1;
                let is_named = error.blamed().iter().any(|blamed| argument.meets(blamed));
                is_named && !is_subject && !self.meant.contains(&argument.flag.name)
            };
            let members: Vec<_> = members_of(&self.line.command).collect();
            // A figure of a sheet can only be at odds with its own flags and the sheet's.
            let suspects = if self.member == 0 {
                Vec::from_iter(0..members.len())
            } else {
                vec![self.member, 0]
            };
            let find = |member: usize| {
                Some((member, members[member].arguments().iter().rfind(is_blamed)?.clone()))
            };
            let (member, blamed) = suspects.into_iter().find_map(find).ok_or(cause)?;
            let command = self.member_mut(member);
            if !marks::free_from_its_panel(command, &blamed) {
                command.retain(|argument| *argument != blamed);
                self.give_a_subject()?;
            }
        }
        Ok(())
    }

    fn tell_losses(&mut self, before: &CommandLine) {
        let mut kept: Vec<_> =
            members_of(&self.line.command).flat_map(Command::arguments).collect();
        for argument in members_of(&before.command).flat_map(Command::arguments) {
            if let Some(at) = kept.iter().position(|other| *other == argument) {
                kept.remove(at);
            } else if !self.meant.contains(&argument.flag.name) && input_read_by(argument).is_none()
            {
                self.outcome.dropped.push(marks::told(argument, &kept));
            }
        }
        let read = inputs_read_by(&self.line.command);
        if inputs_read_by(&before.command).iter().any(|name| !read.contains(name)) {
            self.outcome.dropped.push("inputText".into());
        }
    }
}
