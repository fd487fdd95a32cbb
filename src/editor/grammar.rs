//! The drawing commands' flags, as clap knows them, for the page to make its controls from.

use clap::ArgAction;
use serde::Serialize;

use crate::command::args::declare::{Demand, Topic};
use crate::command::value::{self, Flag};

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
    let grammar = |command: &value::Grammar| {
        // A sheet's figures are commands, which the page reads for itself.
        let is_offered = |flag: &&Flag| {
            !flag.arg.is_trailing_var_arg_set()
                && !flag.arg.is_hide_set()
                && flag.declared.topic != Topic::Output
        };
        let flags = command.flags.iter().filter(is_offered);
        Grammar { name: command.name.into(), flags: flags.map(|it| facts(it, command)).collect() }
    };
    value::Grammar::all().map(grammar).collect()
}

fn facts(flag: &Flag, command: &value::Grammar) -> FlagFacts {
    let argument = &flag.arg;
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
    let excludes = |one: &Flag, other: &Flag| {
        let mut rules = one.declared.rules.iter().filter(|rule| rule.unless.is_none());
        one != other && rules.any(|rule| matches!(&rule.demand, Demand::Excludes(all) if all.contains(&other.name.as_str())))
    };
    let conflicts =
        command.flags.iter().filter(|other| excludes(flag, other) || excludes(other, flag));
    let value_name = argument.get_value_names().and_then(|names| names.first());
    FlagFacts {
        name: flag.name.clone(),
        is_positional: argument.is_positional(),
        repeats: matches!(argument.get_action(), ArgAction::Append),
        value_name: value_name.map(ToString::to_string).unwrap_or_default(),
        items: if is_list { values.clone() } else { Vec::new() },
        choices: if is_list || matches!(takes, Takes::Nothing) { Vec::new() } else { values },
        takes,
        help,
        conflicts: conflicts.map(|other| other.name.clone()).collect(),
    }
}
