//! A command as a value: parsed once, changed by methods, and printed by one function.

mod command;
mod grammar;
mod line;
mod mark_text;
mod parse;
pub(crate) mod shell;
#[cfg(test)]
mod tests;

pub(crate) use command::{Argument, Command};
pub(crate) use grammar::{Flag, Grammar, Takes};
pub(crate) use line::{CommandLine, NamedInputs, descriptor_of, input_name};
pub(crate) use mark_text::MarkText;
pub(crate) use parse::{Drawing, files_read, not_of_the_sheet, panel_after};
