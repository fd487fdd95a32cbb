//! The manifest's `flags`, of which each figure takes those that it can.

use clap::error::ErrorKind as Usage;

use super::command::OUTPUT_FLAGS;
use super::shell;
use crate::command::args::FIGURE_COMMANDS;
use crate::command::run::grammars;
use crate::console::report::usage_error;
use crate::{Error, ErrorKind};

/// The flags that put an author's words on a figure.
const WORDS: [&str; 4] = ["title", "subtitle", "note", "font"];

/// One flag with its value.
#[derive(Clone, PartialEq)]
pub(super) struct Flag {
    /// Its long name, however it was spelt.
    pub name: String,
    pub words: Vec<String>,
}

#[derive(Default)]
pub(super) struct SharedFlags {
    pub flags: Vec<Flag>,
    grammars: Vec<clap::Command>,
}

/// The argument that a word such as `--cell`, `--cell=9` or `-o` stands for.
fn argument<'a>(grammar: &'a clap::Command, word: &str) -> Option<&'a clap::Arg> {
    let long = word.strip_prefix("--").map(|rest| rest.split_once('=').map_or(rest, |pair| pair.0));
    let short = word.strip_prefix('-').and_then(|rest| rest.chars().next());
    grammar.get_arguments().find(|argument| match long {
        Some(long) => {
            let aliases = argument.get_all_aliases().unwrap_or_default();
            argument.get_long() == Some(long) || aliases.contains(&long)
        }
        None => short.is_some() && argument.get_short() == short,
    })
}

fn name_of(argument: &clap::Arg) -> &str {
    argument.get_long().unwrap_or(argument.get_id().as_str())
}

/// Refuses a flag's value, and overlooks whatever else the command would need.
fn check_value(grammar: &clap::Command, words: &[String]) -> Result<(), Error> {
    match grammar.clone().no_binary_name(true).try_get_matches_from(words) {
        Err(error) if error.kind() != Usage::MissingRequiredArgument => {
            Err(usage_error(&error, grammar.get_name()))
        }
        _ => Ok(()),
    }
}

impl SharedFlags {
    /// Each flag must be one that some command takes, with that value.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let grammars = grammars();
        let mut flags = Vec::new();
        let mut rest = shell::split(text)?.into_iter().peekable();
        while let Some(word) = rest.next() {
            let knowing = grammars.iter().filter_map(|one| Some((one, argument(one, &word)?)));
            let knowing: Vec<_> = knowing.collect();
            let Some(&(_, argument)) = knowing.first() else {
                return Err(Error::new(format!("`{word}` is not a flag of any command"))
                    .with_hint("see `kilim carpet --help` and `kilim queens --help`"));
            };
            if OUTPUT_FLAGS.contains(&name_of(argument)) {
                return Err(Error::new("the shared flags cannot have -o or --format")
                    .with_hint("each figure's name and formats choose its files"));
            }
            let takes_value = argument.get_action().takes_values() && !word.contains('=');
            let is_value = |next: &String| {
                let is_number = argument.is_allow_negative_numbers_set() && !next.starts_with("--");
                !next.starts_with('-') || is_number || argument.is_allow_hyphen_values_set()
            };
            let value = rest.next_if(|next| takes_value && is_value(next));
            let words: Vec<_> = [word].into_iter().chain(value).collect();
            let checks = knowing.iter().map(|(grammar, _)| check_value(grammar, &words));
            checks
                .reduce(|first, next| first.or_else(|error| next.map_err(|_| error)))
                .transpose()?;
            flags.push(Flag { name: name_of(argument).into(), words });
        }
        Ok(Self { flags, grammars })
    }

    /// The flags that a figure's command knows and does not set itself.
    pub fn open_to(&self, words: &[String]) -> Vec<Flag> {
        let is_its =
            |one: &&clap::Command| words.first().is_some_and(|name| name == one.get_name());
        let Some(grammar) = self.grammars.iter().find(is_its) else { return Vec::new() };
        // A sheet's own flags end where its first figure starts.
        let is_sheet = grammar.get_name() == "sheet";
        let is_end =
            |word: &String| word == "--" || is_sheet && FIGURE_COMMANDS.contains(&word.as_str());
        let own = words.iter().take_while(|word| !is_end(word));
        let own: Vec<_> = own.filter_map(|word| argument(grammar, word)).map(name_of).collect();
        let is_open = |flag: &&Flag| {
            // A figure with words of its own is not meant to be bare, nor a bare one to get words.
            let name = flag.name.as_str();
            let is_unwanted = (name == "bare" && WORDS.iter().any(|words| own.contains(words)))
                || (WORDS.contains(&name) && own.contains(&"bare"));
            argument(grammar, &flag.words[0]).is_some() && !own.contains(&name) && !is_unwanted
        };
        self.flags.iter().filter(is_open).cloned().collect()
    }
}

/// A figure's own words with these shared flags.
pub(super) fn applied(words: &[String], flags: &[Flag]) -> Vec<String> {
    shell::with_flags(words, flags.iter().flat_map(|flag| flag.words.clone()))
}

/// Finds flags with which `attempt` succeeds, and to which no other can be added.
///
/// A success may cost a whole search and a refusal little, so the fullest sets are tried first.
pub(super) fn most<T>(
    flags: &[Flag],
    mut attempt: impl FnMut(&[Flag]) -> Result<T, Error>,
) -> Result<(Vec<Flag>, T), Error> {
    // A broken file is a fault to report, and no reason to skip the flag that names it.
    let mut attempt = |chosen: &[bool]| {
        let flags = flags.iter().zip(chosen).filter(|pair| *pair.1).map(|pair| pair.0.clone());
        let flags: Vec<_> = flags.collect();
        match attempt(&flags) {
            Err(error) if is_broken_file(&error) => Err(error),
            outcome => Ok(outcome.map(|value| (flags, value))),
        }
    };
    let count = flags.len();
    let all_but = |left_out| (0..count).map(|index| index != left_out).collect::<Vec<_>>();
    for left_out in (0..=count).rev().filter(|_| count > 0) {
        if let Ok(found) = attempt(&all_but(left_out))? {
            return Ok(found);
        }
    }
    let mut chosen = vec![false; count];
    let mut best = attempt(&chosen)?;
    // One flag may need another that stands after it, so each success starts the round again.
    let mut next = 0;
    while next < count {
        let index = next;
        next += 1;
        if !chosen[index] {
            chosen[index] = true;
            match attempt(&chosen)? {
                Ok(found) => (best, next) = (Ok(found), 0),
                Err(_) => chosen[index] = false,
            }
        }
    }
    best
}

fn is_broken_file(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Input | ErrorKind::Io | ErrorKind::Font)
}
