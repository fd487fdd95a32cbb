//! The drawing commands' flags, as clap knows them, for the page to make its controls from.

use clap::{Arg, ArgAction, Command};
use serde::Serialize;

use crate::command::run::grammars;
use crate::gallery::draft::OUTPUT_FLAGS;

#[derive(Serialize)]
pub(super) struct Grammar {
    pub name: String,
    pub flags: Vec<FlagFacts>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FlagFacts {
    /// Its long name without the dashes. A positional argument goes by its id.
    pub name: String,
    is_positional: bool,
    takes: Takes,
    repeats: bool,
    value_name: String,
    /// The only values that it takes, if they are few and it takes one at a time.
    choices: Vec<String>,
    /// The same, if it takes a list of them.
    items: Vec<String>,
    help: String,
    /// The flags that it cannot stand beside.
    conflicts: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Takes {
    Nothing,
    Value,
    OptionalValue,
}

pub(super) fn all() -> Vec<Grammar> {
    let grammar = |command: &Command| {
        let is_offered = |argument: &&Arg| {
            let is_help = matches!(
                argument.get_action(),
                ArgAction::Help | ArgAction::HelpShort | ArgAction::HelpLong
            );
            // A sheet's figures are commands, which the page reads for itself.
            let is_figures = argument.is_trailing_var_arg_set();
            !is_help
                && !is_figures
                && !argument.is_hide_set()
                && !OUTPUT_FLAGS.contains(&name_of(argument))
        };
        let flags = command.get_arguments().filter(is_offered);
        Grammar {
            name: command.get_name().into(),
            flags: flags.map(|argument| facts(argument, command)).collect(),
        }
    };
    grammars().iter().map(grammar).collect()
}

fn name_of(argument: &Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

fn facts(argument: &Arg, command: &Command) -> FlagFacts {
    let takes = if !argument.get_action().takes_values() {
        Takes::Nothing
    } else if argument.get_num_args().is_some_and(|range| range.min_values() == 0) {
        Takes::OptionalValue
    } else {
        Takes::Value
    };
    let values: Vec<_> =
        argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    let long_help = argument.get_long_help();
    let mut help = long_help.or(argument.get_help()).map(ToString::to_string).unwrap_or_default();
    let is_list = argument.get_value_delimiter().is_some();
    // A flag that hides its values names them in its own words.
    if is_list && !values.is_empty() && !argument.is_hide_possible_values_set() {
        help = format!("{help}: {}", values.join(", "));
    }
    let excludes = |one: &Arg, other: &Arg| command.get_arg_conflicts_with(one).contains(&other);
    let conflicts = command
        .get_arguments()
        .filter(|other| excludes(argument, other) || excludes(other, argument));
    let value_name = argument.get_value_names().and_then(|names| names.first());
    FlagFacts {
        name: name_of(argument).into(),
        is_positional: argument.is_positional(),
        repeats: matches!(argument.get_action(), ArgAction::Append),
        value_name: value_name.map(ToString::to_string).unwrap_or_default(),
        items: if is_list { values.clone() } else { Vec::new() },
        choices: if is_list || matches!(takes, Takes::Nothing) { Vec::new() } else { values },
        takes,
        help,
        conflicts: conflicts.map(|other| name_of(other).into()).collect(),
    }
}
