//! A command's words as they were typed, so that it can be given again with changes.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches, Id};

/// The arguments that have no flag.
const POSITIONAL: [&str; 6] = ["n", "file", "puzzle", "input", "claimed", "answer"];

/// Each argument's name with its words. It must be the first field of a command, since clap
/// takes each argument out of the matches as it fills the fields.
#[derive(Clone)]
pub(crate) struct TypedWords(Vec<(String, Vec<String>)>);

impl TypedWords {
    /// The names of the arguments that were typed.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The value of a flag that takes one.
    pub fn value_of(&self, name: &str) -> Option<&str> {
        let (_, words) = self.0.iter().find(|(known, _)| known == name)?;
        words.get(1).map(String::as_str)
    }

    /// The words of the arguments that pass a test, quoted for a shell.
    pub fn words(&self, is_kept: impl Fn(&str) -> bool) -> String {
        shell_line(self.0.iter().filter(|(name, _)| is_kept(name)).flat_map(|(_, words)| words))
    }
}

pub(crate) fn shell_line<'a>(words: impl IntoIterator<Item = &'a String>) -> String {
    let quoted = |word: &String| shlex::try_quote(word).map(Into::into).unwrap_or_default();
    words.into_iter().map(quoted).collect::<Vec<String>>().join(" ")
}

/// What makes a command read this text: the end of its line, and the lines after it.
pub(crate) fn here_document(text: &str) -> (String, String) {
    let mut end = String::from("END");
    while text.lines().any(|line| line == end) {
        end.push('_');
    }
    (format!("<<'{end}'"), format!("\n{}\n{end}", text.trim_end_matches('\n')))
}

impl FromArgMatches for TypedWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_typed = |name: &&str| {
            matches.value_source(name) == Some(ValueSource::CommandLine)
                && matches.try_get_many::<Id>(name).is_err()
        };
        let mut names: Vec<_> = matches.ids().map(Id::as_str).filter(is_typed).collect();
        // A flag whose value is optional must not come right before a positional argument.
        names.sort_by_key(|name| (!POSITIONAL.contains(name), matches.index_of(name)));
        let argument = |name: &str| {
            let flag = format!("--{}", name.replace('_', "-"));
            let values = matches
                .get_raw(name)
                .into_iter()
                .flatten()
                .map(|value| value.to_string_lossy().into_owned());
            let flagged = |value: String| {
                if value.starts_with('-') && value != "-" {
                    vec![format!("{flag}={value}")]
                } else {
                    vec![flag.clone(), value]
                }
            };
            let words: Vec<_> = match matches.try_get_one::<bool>(name) {
                Ok(Some(_)) => Vec::new(),
                _ if POSITIONAL.contains(&name) => values.collect(),
                _ => values.flat_map(flagged).collect(),
            };
            (name.to_owned(), if words.is_empty() { vec![flag] } else { words })
        };
        Ok(Self(names.into_iter().map(argument).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl Args for TypedWords {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
