//! Where a figure goes, and in which format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::OutputArgs;
use super::inputs::is_stream;
use crate::{Error, Format};

const NUMBER: &str = "{n}";

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub format: Format,
    /// `None` is standard output.
    pub path: Option<PathBuf>,
}

impl Target {
    /// The targets that the flags name; empty when they name none.
    pub fn all_of(output: &OutputArgs) -> Result<Vec<Target>, Error> {
        let is_stdout = |path: &&PathBuf| is_stream(path) || *path == Path::new("/dev/stdout");
        let file = |path: &PathBuf| {
            Ok(Target { format: Format::of_file(path)?, path: Some(path.clone()) })
        };
        let mut targets = output
            .files
            .iter()
            .filter(|path| !is_stdout(path))
            .map(file)
            .collect::<Result<Vec<_>, Error>>()?;
        if output.format.is_some() || output.files.iter().any(|path| is_stdout(&path)) {
            let format = output.format.unwrap_or(Format::Text);
            if format.is_binary() && io::stdout().is_terminal() {
                let name = format.extension();
                return Err(Error::new(format!(
                    "{name} is binary, and standard output is a terminal"
                ))
                .with_hint(format!("write a file with -o figure.{name}, or redirect the output")));
            }
            targets.push(Target { format, path: None });
        }
        Ok(targets)
    }

    /// Whether each panel gets a file of its own.
    pub fn is_series(&self) -> bool {
        self.path.as_ref().and_then(|path| path.to_str()).is_some_and(|path| path.contains(NUMBER))
    }

    /// Its path, with a panel's number in a series.
    pub fn path_of(&self, number: Option<usize>) -> Option<PathBuf> {
        let numbered = |path: &PathBuf, number: usize| {
            path.to_string_lossy().replace(NUMBER, &number.to_string()).into()
        };
        self.path
            .as_ref()
            .map(|path| number.map_or_else(|| path.clone(), |number| numbered(path, number)))
    }

    /// Whether steps would become frames here.
    pub fn animates(&self) -> bool {
        self.format.moves() && !self.is_series()
    }
}
