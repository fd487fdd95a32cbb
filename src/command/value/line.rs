//! A command with the texts that it reads from memory, as one thing to paste into a shell.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use super::command::Command;
use super::shell;
use crate::Error;

/// Contents that stand in for the files of these names.
pub(crate) type NamedInputs = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CommandLine {
    pub command: Command,
    /// Those named `-` or `/dev/fd/N` are printed, as here-documents.
    pub inputs: NamedInputs,
}

/// The number by which a shell redirects the input of this name.
pub(crate) fn descriptor_of(name: &Path) -> Option<u32> {
    if name == Path::new("-") || name == Path::new("/dev/stdin") {
        return Some(0);
    }
    let number = name.strip_prefix("/dev/fd").or(name.strip_prefix("/proc/self/fd")).ok()?;
    number.to_str()?.parse().ok()
}

fn name_of(descriptor: u32) -> String {
    if descriptor == 0 { "-".into() } else { format!("/dev/fd/{descriptor}") }
}

/// The name by which a command reads the input at this index of a list.
pub(crate) fn input_name(index: usize) -> String {
    if index == 0 { "-".into() } else { format!("/dev/fd/{}", index.saturating_add(2)) }
}

impl CommandLine {
    pub fn new(command: Command) -> Self {
        Self { command, inputs: NamedInputs::new() }
    }

    /// Reads what it prints, with or without the program's name.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let split = shell::split(&text.replace("\r\n", "\n"))?;
        let words = split.words.strip_prefix(&["kilim".to_owned()]).unwrap_or(&split.words);
        let named = |(descriptor, text): (u32, String)| (name_of(descriptor), text.into_bytes());
        let inputs = split.here_documents.into_iter().map(named).collect();
        Ok(Self { command: Command::parse(words)?, inputs })
    }

    /// Keeps a content under the first free name that a shell can feed, and returns that name.
    pub fn add_input(&mut self, content: Vec<u8>) -> String {
        let mut names = (0..).map(input_name);
        let name = names.find(|name| !self.inputs.contains_key(name)).unwrap_or_default();
        self.inputs.insert(name.clone(), content);
        name
    }

    /// Adds a figure to a sheet. An input of its own gets a new name where the old one is taken.
    pub fn add_figure(&mut self, mut figure: Self) {
        let mut renamed = HashMap::new();
        for (name, content) in figure.inputs {
            let is_stream = descriptor_of(Path::new(&name)).is_some();
            if is_stream || self.inputs.get(&name).is_some_and(|other| *other != content) {
                renamed.insert(name, self.add_input(content));
            } else {
                self.inputs.insert(name, content);
            }
        }
        for (flag, value) in figure.command.values_mut() {
            let file = flag.declared.reads.and_then(|file_of| file_of(Path::new(value)));
            let Some(old) = file.and_then(Path::to_str) else { continue };
            if let Some(new) = renamed.get(old) {
                *value = value.replacen(old, new, 1);
            }
        }
        self.command.figures.push(figure.command);
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<_> = (self.inputs.iter())
            .filter_map(|(name, content)| Some((descriptor_of(Path::new(name))?, content)))
            .map(|(descriptor, content)| (descriptor, String::from_utf8_lossy(content)))
            .collect();
        let texts = texts.iter().map(|(descriptor, text)| (*descriptor, &**text));
        write!(f, "kilim {}{}", self.command, shell::here_documents(texts))
    }
}
