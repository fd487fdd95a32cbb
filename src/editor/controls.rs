//! What the page makes its controls from: the options' declarations, and which of them stand in sight.

use std::collections::HashMap;

use serde::Serialize;

use crate::command::args::declare::{Owner, Topic};
use crate::command::value::{Flag, Grammar, Takes};

/// The command that a new figure of a puzzle starts from.
pub(super) fn first_figure(puzzle: &str) -> &'static str {
    if puzzle == "queens" { "queens --random" } else { "carpet 9" }
}

/// Each tool that marks, with the flag that it writes.
pub(super) const MARK_TOOLS: [(&str, &str); 5] = [
    ("outline", "mark"),
    ("shade", "shade"),
    ("arrow", "arrow"),
    ("brace", "brace"),
    ("write", "write"),
];

/// What a board can show. All but `best` and `empty` go by the name of their flag.
pub(super) const VIEWS: [&str; 10] =
    ["best", "place", "empty", "top", "all", "unique", "symmetries", "tree", "steps", "states"];

/// A control in sight. All other flags are under "More options".
#[derive(Clone, Copy, Serialize)]
pub(super) struct Common {
    /// The command that shows it. Empty for those of the page, which every command shows.
    command: &'static str,
    flag: &'static str,
    /// The value that holds without the flag, and so is never written.
    usual: &'static str,
    /// Shown in an empty box.
    example: &'static str,
    /// Values to choose from, where the flag takes others too.
    choices: &'static [&'static str],
    /// The views of a board that show it, unless all do.
    views: &'static [&'static str],
}

const fn common(command: &'static str, flag: &'static str) -> Common {
    Common { command, flag, usual: "", example: "", choices: &[], views: &[] }
}

pub(super) const COMMON: &[Common] = &[
    common("carpet", "n"),
    Common { example: "square, 3x15", ..common("carpet", "shape") },
    Common { usual: "snakes", ..common("carpet", "style") },
    Common { example: "4,5", ..common("carpet", "highlight") },
    common("carpet", "track"),
    common("carpet", "steps"),
    Common { usual: "8", ..common("queens", "size") },
    common("queens", "random"),
    Common { usual: "0", ..common("queens", "seed") },
    Common { choices: &["uses", "best", "conflicts"], ..common("queens", "values") },
    common("queens", "heat"),
    common("queens", "attacks"),
    Common { usual: "rows", views: &["tree", "steps", "states"], ..common("queens", "by") },
    Common { views: &["tree", "steps"], ..common("queens", "rejected") },
    common("", "animate"),
    common("", "preset"),
    Common { example: "85mm", ..common("", "width") },
    Common { usual: "light", choices: &["light", "dark", "auto", "print"], ..common("", "theme") },
    Common { usual: "en", ..common("", "lang") },
    common("", "title"),
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FlagFacts {
    name: &'static str,
    label: String,
    takes: Takes,
    repeats: bool,
    value_name: &'static str,
    /// The only values that it takes, if they are few and it takes one at a time.
    choices: Vec<String>,
    help: String,
    is_of_sheet: bool,
}

/// The flags of each command, but for its marks and its outputs.
pub(super) fn flags() -> HashMap<&'static str, Vec<FlagFacts>> {
    let has_control = |flag: &&Flag| {
        let is_elsewhere = flag.declared.topic == Topic::Output || flag.declared.mark.is_some();
        flag.is_offered() && !is_elsewhere && !flag.arg.is_trailing_var_arg_set()
    };
    let of = |grammar: &'static Grammar| {
        (grammar.name, grammar.flags.iter().filter(has_control).map(facts).collect())
    };
    Grammar::all().map(of).collect()
}

fn facts(flag: &'static Flag) -> FlagFacts {
    let help = flag.arg.get_long_help().or(flag.arg.get_help());
    let mut help = help.map(ToString::to_string).unwrap_or_default();
    // A flag that hides its values names them in its own words.
    if flag.is_list() && !flag.arg.is_hide_possible_values_set() {
        help = format!("{help}: {}", flag.choices().join(", "));
    }
    let has_choices = !flag.is_list() && flag.takes() != Takes::Nothing;
    FlagFacts {
        name: &flag.name,
        label: flag.spelling(),
        takes: flag.takes(),
        repeats: flag.repeats() && !flag.is_list(),
        value_name: flag.value_name(),
        choices: if has_choices { flag.choices() } else { Vec::new() },
        help,
        is_of_sheet: flag.declared.owner == Owner::Sheet,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_points_at_a_flag_of_its_command() {
        for row in COMMON {
            let mut meant = Grammar::all().filter(|one| ["", one.name].contains(&row.command));
            assert!(meant.any(|one| one.flag(row.flag).is_some()), "{}", row.flag);
        }
    }
}
