//! The flags of each command, as facts that any front end can read.

use std::ffi::OsString;
use std::sync::{Mutex, OnceLock, PoisonError};

use clap::error::{ContextKind, ErrorKind as Usage};
use clap::{Arg, ArgAction, ArgMatches, Subcommand};
use serde::Serialize;

use crate::Error;
use crate::command::args::Settings;
use crate::command::args::declare::Declared;

/// The commands that draw. All but the last can be a figure of a sheet.
const NAMES: [&str; 4] = ["carpet", "queens", "check", "sheet"];

pub(crate) struct Grammar {
    /// The words that start the command, after the program's name.
    pub name: &'static str,
    pub flags: Vec<Flag>,
    parser: Mutex<clap::Command>,
}

/// A flag or a positional argument.
#[derive(Debug)]
pub(crate) struct Flag {
    /// Its long name without the dashes. A positional argument goes by its id.
    pub name: String,
    pub declared: Declared,
    /// Its help, values and spelling.
    pub arg: Arg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Takes {
    Nothing,
    Value,
    OptionalValue,
}

impl Grammar {
    pub fn new(name: &'static str, parser: clap::Command) -> Self {
        let mut parser = parser.no_binary_name(true).disable_help_flag(true);
        parser.build();
        let flag = |arg: &Arg| Flag {
            name: arg.get_long().unwrap_or(arg.get_id().as_str()).into(),
            declared: arg.get::<Declared>().cloned().unwrap_or_default(),
            arg: arg.clone(),
        };
        Self { name, flags: parser.get_arguments().map(flag).collect(), parser: Mutex::new(parser) }
    }

    /// That of a command that draws. It is built when it is first asked for.
    pub fn named(name: &str) -> Option<&'static Self> {
        static GRAMMARS: [OnceLock<Grammar>; NAMES.len()] = [const { OnceLock::new() }; _];
        let index = NAMES.iter().position(|known| *known == name)?;
        Some(GRAMMARS[index].get_or_init(|| {
            let all = Settings::augment_subcommands(clap::Command::new("kilim"));
            Self::new(NAMES[index], all.find_subcommand(name).cloned().unwrap_or_default())
        }))
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        NAMES.into_iter().filter_map(Self::named)
    }

    pub fn is_sheet(&self) -> bool {
        self.name == "sheet"
    }

    pub fn flag(&self, name: &str) -> Option<&Flag> {
        self.flags.iter().find(|flag| flag.name == name)
    }

    /// Runs clap on the words after the command's name.
    pub fn matches(
        &self,
        words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<ArgMatches, clap::Error> {
        self.parser.lock().unwrap_or_else(PoisonError::into_inner).try_get_matches_from_mut(words)
    }

    /// Refuses a flag's value, and overlooks whatever else the command would need.
    pub fn check_words(&self, words: &[String]) -> Result<(), Error> {
        match self.matches(words) {
            Err(error) if error.kind() != Usage::MissingRequiredArgument => {
                Err(usage_error(&error, self.name))
            }
            _ => Ok(()),
        }
    }

    /// The flag that a mistyped name most likely stands for.
    pub fn nearest(&self, name: &str) -> Option<&Flag> {
        let likeness = |flag: &Flag| strsim::jaro(name, &flag.name);
        let likely = self.flags.iter().filter(|it| !it.arg.is_positional() && likeness(it) > 0.7);
        likely.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }
}

impl Flag {
    pub fn takes(&self) -> Takes {
        match self.arg.get_num_args() {
            Some(count) if !count.takes_values() => Takes::Nothing,
            Some(count) if count.min_values() == 0 => Takes::OptionalValue,
            _ => Takes::Value,
        }
    }

    /// A sheet hides the flags of its figures, and `check` those that only judging systems give.
    pub fn is_offered(&self) -> bool {
        !self.arg.is_hide_set()
    }

    pub fn repeats(&self) -> bool {
        matches!(self.arg.get_action(), ArgAction::Append)
    }

    /// Whether its values go in one word, with commas between them.
    pub fn is_list(&self) -> bool {
        self.arg.get_value_delimiter().is_some()
    }

    /// What the help calls its value, such as `LEN`.
    pub fn value_name(&self) -> &str {
        self.arg.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
    }

    /// The only values that it takes, if they are few.
    pub fn choices(&self) -> Vec<String> {
        self.arg.get_possible_values().iter().map(|value| value.get_name().into()).collect()
    }

    /// As a user types it, or for a positional argument as the help calls it.
    pub fn spelling(&self) -> String {
        match self.arg.get_short() {
            _ if self.arg.is_positional() => self.value_name().into(),
            Some(short) => format!("-{short}"),
            None => format!("--{}", self.name),
        }
    }
}

/// Two commands may each have a flag of one name.
impl PartialEq for Flag {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The cause in clap's message, which is its first paragraph, with the nearest right word.
pub(crate) fn usage_error(error: &clap::Error, command: &str) -> Error {
    let text = error.to_string();
    let cause: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    let nearest = error.get(ContextKind::SuggestedArg).or(error.get(ContextKind::SuggestedValue));
    let hint = match nearest {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("see `kilim {command} --help`"),
    };
    Error::new(cause.join(" ").trim_start_matches("error: ")).with_hint(hint)
}
