//! Flags for many figures, of which each takes those that it can.

use super::args::declare::{Affects, Topic};
use super::value::{Argument, Command, Flag, Grammar, Takes};
use crate::Error;

#[derive(Clone, Default)]
pub(crate) struct SharedFlags {
    pub arguments: Vec<Argument>,
}

/// A figure's command with the shared flags that it took.
pub(crate) struct Merged<T> {
    pub command: Command,
    pub taken: Vec<Argument>,
    /// Those that it would have taken but for these errors.
    pub refused: Vec<(Argument, Error)>,
    /// What came of the attempt that succeeded.
    pub outcome: T,
}

/// The flag that a word such as `--cell`, `--cell=9` or `-o` stands for.
fn flag_of(grammar: &'static Grammar, word: &str) -> Option<&'static Flag> {
    let spelt = word.split_once('=').map_or(word, |(spelt, _)| spelt);
    let mut flags = grammar.flags.iter().filter(|flag| !flag.arg.is_positional());
    flags.find(|flag| spelt.strip_prefix("--") == Some(&flag.name) || spelt == flag.spelling())
}

impl SharedFlags {
    /// Each flag must be one that some command takes, with that value.
    pub fn parse(words: &[String]) -> Result<Self, Error> {
        let mut arguments = Vec::new();
        let mut rest = words.iter().peekable();
        while let Some(word) = rest.next() {
            let knowing = Grammar::all().filter_map(|one| Some((one, flag_of(one, word)?)));
            let knowing: Vec<_> = knowing.collect();
            let Some(&(_, flag)) = knowing.first() else {
                return Err(Error::new(format!("`{word}` is not a flag of any command"))
                    .with_hint("see `kilim carpet --help` and `kilim queens --help`"));
            };
            if flag.declared.topic == Topic::Output {
                return Err(Error::new("the shared flags cannot have -o or --format")
                    .with_hint("each figure chooses its own files"));
            }
            let attached = word.split_once('=').map(|(_, value)| value);
            let takes_next = flag.takes() != Takes::Nothing
                && attached.is_none()
                && !flag.arg.is_require_equals_set();
            let is_value =
                |next: &str| !next.starts_with('-') || flag.arg.is_allow_hyphen_values_set();
            let next = rest.next_if(|next| takes_next && is_value(next));
            let typed: Vec<_> = [word].into_iter().chain(next).cloned().collect();
            let checks = knowing.iter().map(|(grammar, _)| grammar.check_words(&typed));
            checks.reduce(|first, next| next.or(first)).transpose()?;
            arguments.push(Argument { flag, value: next.cloned().or(attached.map(Into::into)) });
        }
        Ok(Self { arguments })
    }

    pub fn has(&self, name: &str) -> bool {
        self.arguments.iter().any(|argument| argument.flag.name == name)
    }

    /// Those that a command knows, with that value, and does not set itself.
    fn open_to(&self, own: &Command) -> Vec<Argument> {
        let are_words = |flag: &Flag| {
            flag.declared.topic == Topic::OwnWords && flag.declared.affects == Affects::Figures
                || flag.name == "font"
        };
        let has_words = own.arguments().iter().any(|argument| are_words(argument.flag));
        let open = |shared: &Argument| {
            let flag = own.grammar.flag(&shared.flag.name)?;
            // A figure with words of its own is not meant to be bare, nor a bare one to get words.
            let is_unwanted =
                (flag.name == "bare" && has_words) || (are_words(flag) && own.has("bare"));
            let is_set = own.arguments().iter().any(|argument| argument.flag == flag);
            let is_open =
                !is_set && !is_unwanted && own.grammar.check_words(&shared.words()).is_ok();
            is_open.then(|| Argument { flag, value: shared.value.clone() })
        };
        self.arguments.iter().filter_map(open).collect()
    }

    /// Adds them to a figure's own command, and takes back each that an error of `attempt` blames.
    pub fn merge<T>(
        &self,
        own: &Command,
        mut attempt: impl FnMut(&Command) -> Result<T, Error>,
    ) -> Result<Merged<T>, Error> {
        let mut taken = self.open_to(own);
        let mut refused = Vec::new();
        loop {
            let mut command = own.clone();
            taken.iter().cloned().for_each(|argument| command.push(argument));
            let error = match attempt(&command) {
                Ok(outcome) => return Ok(Merged { command, taken, refused, outcome }),
                Err(error) => error,
            };
            let is_blamed = |it: &Argument| error.blamed().iter().any(|blamed| it.meets(blamed));
            match taken.iter().rposition(is_blamed) {
                Some(index) => refused.push((taken.remove(index), error)),
                None => return Err(error),
            }
        }
    }
}
