//! A command's flags and values, in the order in which they were given.

use std::fmt;

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::grammar::{Flag, Grammar, Takes};
use super::shell;
use crate::Error;
use crate::command::args::declare::Topic;

/// The word between two figures of a sheet.
pub(crate) const SEPARATOR: &str = "+";

/// Any flags that its grammar knows. Whether they go together is for the rules to say.
#[derive(Clone)]
pub(crate) struct Command {
    pub grammar: &'static Grammar,
    /// The positional ones stand first. Those of one flag stand together, and so do the marks.
    arguments: Vec<Argument>,
    /// Those of a sheet.
    pub figures: Vec<Command>,
}

/// One flag with its value.
#[derive(Clone, PartialEq)]
pub(crate) struct Argument {
    pub flag: &'static Flag,
    pub value: Option<String>,
}

impl Command {
    pub fn new(grammar: &'static Grammar) -> Self {
        Self { grammar, arguments: Vec::new(), figures: Vec::new() }
    }

    /// What clap found, but for the words of a sheet's figures.
    pub fn of_matches(grammar: &'static Grammar, matches: &ArgMatches) -> Self {
        let mut command = Self::new(grammar);
        let typed = matches.ids().map(clap::Id::as_str);
        let typed = typed.filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
        let flags = typed.filter_map(|id| grammar.flags.iter().find(|it| it.arg.get_id() == id));
        let mut mark_indices = Vec::new();
        for flag in flags.filter(|flag| !flag.arg.is_trailing_var_arg_set()) {
            let id = flag.arg.get_id().as_str();
            let mut values = matches.get_raw(id).unwrap_or_default().peekable();
            if flag.takes() == Takes::Nothing || values.peek().is_none() {
                command.push(Argument { flag, value: None });
                continue;
            }
            for value in values {
                command.push(Argument { flag, value: Some(value.to_string_lossy().into()) });
            }
            if flag.declared.mark.is_some() {
                mark_indices.extend(matches.indices_of(id).into_iter().flatten());
            }
        }
        // clap gives the marks kind by kind.
        let first_mark = command.arguments.iter().position(Argument::is_mark).unwrap_or(0);
        let marks = first_mark..first_mark + mark_indices.len();
        let mut indexed: Vec<_> = mark_indices.into_iter().zip(command.marks().cloned()).collect();
        indexed.sort_by_cached_key(|(index, _)| *index);
        command.arguments.splice(marks, indexed.into_iter().map(|(_, mark)| mark));
        command
    }

    pub fn name(&self) -> &'static str {
        self.grammar.name
    }

    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    pub fn marks(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| argument.is_mark())
    }

    /// The argument that meets a condition such as `steps` or `search=bound`.
    pub fn find(&self, condition: &str) -> Option<&Argument> {
        let is_called_off = |argument: &Argument| {
            let declared = &argument.flag.declared;
            declared.implies == Some(condition)
                && declared.implies_unless.is_some_and(|flag| self.has(flag))
        };
        self.arguments.iter().find(|argument| argument.meets(condition) && !is_called_off(argument))
    }

    pub fn has(&self, condition: &str) -> bool {
        self.find(condition).is_some()
    }

    pub fn has_any(&self, conditions: &[&str]) -> bool {
        conditions.iter().any(|condition| self.has(condition))
    }

    pub fn has_topic(&self, topic: Topic) -> bool {
        self.arguments.iter().any(|argument| argument.topic() == topic)
    }

    pub fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        let given = self.arguments.iter().filter(move |argument| argument.flag.name == name);
        given.filter_map(|argument| argument.value.as_deref())
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Gives a flag once more, or a new value if it does not repeat.
    pub fn add(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        self.push(self.argument(name, value)?);
        Ok(())
    }

    /// Gives a flag this value alone, in the place where it stands.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        let new = self.argument(name, value)?;
        let Some(first) = self.arguments.iter().position(|old| old.flag == new.flag) else {
            self.push(new);
            return Ok(());
        };
        self.remove(name);
        self.arguments.insert(first, new);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.retain(|argument| argument.flag.name != name);
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Argument) -> bool) {
        self.arguments.retain(is_kept);
    }

    /// The value of each argument, to change in place.
    pub fn values_mut(&mut self) -> impl Iterator<Item = (&'static Flag, &mut String)> {
        self.arguments.iter_mut().filter_map(|it| Some((it.flag, it.value.as_mut()?)))
    }

    fn argument(&self, name: &str, value: Option<&str>) -> Result<Argument, Error> {
        let Some(flag) = self.grammar.flag(name) else {
            let hint = match self.grammar.nearest(name) {
                Some(nearest) => format!("did you mean {}?", nearest.spelling()),
                None => format!("see `kilim {} --help`", self.name()),
            };
            return Err(Error::new(format!("{} takes no --{name}", self.name())).with_hint(hint));
        };
        Ok(Argument { flag, value: value.map(Into::into) })
    }

    /// As [`add`](Self::add), for an argument of this grammar.
    pub fn push(&mut self, new: Argument) {
        let old = self.arguments.iter_mut().find(|old| old.flag == new.flag);
        match old {
            Some(Argument { value: Some(list), .. }) if new.flag.is_list() => {
                *list = format!("{list},{}", new.value.unwrap_or_default());
            }
            Some(old) if !new.flag.repeats() => *old = new,
            _ => {
                let is_kin =
                    |old: &Argument| old.flag == new.flag || old.is_mark() && new.is_mark();
                let after_kin = self.arguments.iter().rposition(is_kin).map(|last| last + 1);
                let rank = |it: &Argument| it.flag.arg.get_index().unwrap_or(usize::MAX);
                let by_rank = self.arguments.partition_point(|old| rank(old) <= rank(&new));
                self.arguments.insert(after_kin.unwrap_or(by_rank), new);
            }
        }
    }

    /// The words after the program's name. Parsing them gives this value back.
    pub fn words(&self) -> Vec<String> {
        let (positional, flags): (Vec<_>, Vec<_>) =
            self.arguments.iter().partition(|argument| argument.flag.arg.is_positional());
        let positional: Vec<_> = positional.into_iter().flat_map(Argument::words).collect();
        let flags = flags.into_iter().flat_map(Argument::words);
        let mut words: Vec<_> = self.name().split(' ').map(String::from).collect();
        if positional.iter().any(|word| looks_like_a_flag(word)) {
            words.extend(flags.chain(["--".into()]).chain(positional));
        } else {
            words.extend(positional.into_iter().chain(flags));
        }
        for (index, figure) in self.figures.iter().enumerate() {
            words.extend((index > 0).then(|| SEPARATOR.into()));
            words.extend(figure.words());
        }
        words
    }
}

impl Argument {
    pub fn is_mark(&self) -> bool {
        self.flag.declared.mark.is_some()
    }

    pub fn topic(&self) -> Topic {
        self.flag.declared.topic
    }

    /// Its value, which is empty where it has none.
    pub fn text(&self) -> &str {
        self.value.as_deref().unwrap_or_default()
    }

    /// Whether it is, or implies, the flag of a condition such as `steps` or `search=bound`.
    pub fn meets(&self, condition: &str) -> bool {
        match condition.split_once('=') {
            Some((name, value)) => self.flag.name == name && self.value.as_deref() == Some(value),
            None => self.flag.name == condition || self.flag.declared.implies == Some(condition),
        }
    }

    /// The condition that it alone meets.
    pub fn condition(&self) -> String {
        match &self.value {
            Some(value) => format!("{}={value}", self.flag.name),
            None => self.flag.name.clone(),
        }
    }

    pub fn words(&self) -> Vec<String> {
        let Flag { name, arg, .. } = self.flag;
        match self.value.clone() {
            None => vec![self.flag.spelling()],
            Some(value) if arg.is_positional() => vec![value],
            Some(value)
                if looks_like_a_flag(&value)
                    || value == SEPARATOR
                    || arg.is_require_equals_set() =>
            {
                vec![format!("--{name}={value}")]
            }
            Some(value) => vec![self.flag.spelling(), value],
        }
    }
}

fn looks_like_a_flag(word: &str) -> bool {
    word.starts_with('-') && word != "-"
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), &self.arguments, &self.figures)
            == (other.name(), &other.arguments, &other.figures)
    }
}

/// For a shell, without the program's name.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell::join(&self.words()))
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shell::join(&self.words()))
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
