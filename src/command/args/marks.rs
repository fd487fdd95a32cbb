//! The flags that add marks, in the order in which they were typed.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::declare::{Affects, Declare, Owner, Topic};
use crate::{Error, Mark, MarkKind, Origin};

/// Each kind with its flag, its value and its help.
const FLAGS: [(MarkKind, &str, &str, &str); 5] = [
    (
        MarkKind::Outline,
        "mark",
        "PLACES[=TEXT]",
        "An outline with a call-out: d5=here, 2:3, snake:6",
    ),
    (MarkKind::Shade, "shade", "PLACES[=TEXT]", "A tint under the pieces, with a legend entry"),
    (MarkKind::Arrow, "arrow", "CELL,CELL…[=TEXT]", "An arrow through these cells"),
    (MarkKind::Brace, "brace", "SIDE:A..B=TEXT", "A brace along a side: left:1..5=H"),
    (MarkKind::Writing, "write", "PLACES=TEXT", "The text in each of these cells"),
];

const OUTLINE_HELP: &str = "An outline with a call-out: d5, 2:3, 2..4:6..9, row:3, col:5, falling:d5, rising:2:3, snake:6, head:6, tail:6, odd, even; …@2 picks an accent and 3/… a panel or step";
const BRACE_HELP: &str = "A brace along the top, bottom, left or right: left:1..5=H. In any text, $…$ is TeX mathematics";

pub(crate) fn mark_flag(kind: MarkKind) -> String {
    format!("--{}", FLAGS.iter().find(|flag| flag.0 == kind).map_or("mark", |flag| flag.1))
}

#[derive(Clone)]
pub(crate) struct MarkArgs(pub Vec<(MarkKind, String)>);

impl MarkArgs {
    pub fn marks(&self, origin: Origin) -> Result<Vec<Mark>, Error> {
        let parsed = |(kind, typed): &(MarkKind, String)| {
            let flag = mark_flag(*kind);
            let refusal =
                |error: Error| error.about(&flag).blaming([format!("{}={typed}", &flag[2..])]);
            Mark::parse(*kind, typed, origin).map_err(refusal)
        };
        self.0.iter().map(parsed).collect()
    }
}

impl FromArgMatches for MarkArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Vec::new();
        for (kind, name, ..) in FLAGS {
            let values = matches.get_many::<String>(name).into_iter().flatten();
            typed.extend(
                matches
                    .indices_of(name)
                    .into_iter()
                    .flatten()
                    .zip(values)
                    .map(|(index, value)| (index, kind, value.clone())),
            );
        }
        typed.sort_by_cached_key(|mark| mark.0);
        Ok(Self(typed.into_iter().map(|(_, kind, value)| (kind, value)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl Args for MarkArgs {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(kind, name, value, help)| {
            let flag = Arg::new(name).long(name).value_name(value).help(help).help_heading("Marks");
            let flag = flag.action(ArgAction::Append).topic(Topic::Mark);
            let flag = flag.owner(Owner::Figure).affects(Affects::Figures);
            match kind {
                MarkKind::Outline => flag.long_help(OUTLINE_HELP),
                MarkKind::Brace => flag.long_help(BRACE_HELP),
                _ => flag.hide_short_help(true),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
