//! Which of the given flags only some outputs follow.

use clap::{ArgGroup, ArgMatches, Args, Command, FromArgMatches, Id};

/// The group of flags that change pictures alone.
pub(super) const PICTURES: &str = "pictures";
/// The group of flags that change pictures and the text figure, but no record.
pub(super) const FIGURES: &str = "figures";

/// The flags that were given, by their long names.
#[derive(Clone)]
pub(crate) struct GivenFlags {
    pub pictures: Vec<String>,
    pub figures: Vec<String>,
}

impl FromArgMatches for GivenFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |group| {
            matches
                .get_many::<Id>(group)
                .into_iter()
                .flatten()
                .map(|id| format!("--{}", id.as_str().replace('_', "-")))
                .collect()
        };
        Ok(Self { pictures: given(PICTURES), figures: given(FIGURES) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Args for GivenFlags {
    fn augment_args(command: Command) -> Command {
        command.groups([PICTURES, FIGURES].map(|name| ArgGroup::new(name).multiple(true)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
