//! Where a figure goes, and in which format.

use std::path::{Path, PathBuf};

use super::args::OutputArgs;
use crate::{Error, Export, Figure, Format};

/// In a file's name, this gives a file for each panel.
pub(crate) const NUMBER: &str = "{n}";

pub(crate) fn numbered(text: &str, number: Option<usize>) -> String {
    number.map_or(text.into(), |number| text.replace(NUMBER, &number.to_string()))
}

/// Whether a name stands for standard input or output.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub format: Format,
    pub destination: Destination,
    /// A theme's name or file, which takes the place of the command's own.
    pub theme: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    File(PathBuf),
    Stdout,
    /// The caller gets the bytes, and in a `series` those of each panel apart.
    Memory {
        series: bool,
    },
}

impl Target {
    pub fn file(path: &Path) -> Result<Self, Error> {
        let format = Format::of_file(path)?;
        Ok(Self { format, destination: Destination::File(path.into()), theme: None })
    }

    pub fn stdout(format: Format) -> Self {
        Self { format, destination: Destination::Stdout, theme: None }
    }

    pub fn in_memory(format: Format, series: bool) -> Self {
        Self { format, destination: Destination::Memory { series }, theme: None }
    }

    /// The targets that the flags name; empty when they name none.
    pub fn all_of(output: &OutputArgs) -> Result<Vec<Self>, Error> {
        let names_stdout = |path: &Path| is_stream(path) || path == Path::new("/dev/stdout");
        let files = output.files.iter().filter(|path| !names_stdout(path));
        let mut targets = files.map(|path| Self::file(path)).collect::<Result<Vec<_>, _>>()?;
        if output.format.is_some() || output.files.iter().any(|path| names_stdout(path)) {
            targets.push(Self::stdout(output.format.unwrap_or(Format::Text)));
        }
        Ok(targets)
    }

    pub fn is_stdout(&self) -> bool {
        self.destination == Destination::Stdout
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.destination, Destination::Memory { .. })
    }

    /// Whether each panel gets a file of its own.
    pub fn is_series(&self) -> bool {
        match &self.destination {
            Destination::File(path) => path.to_str().is_some_and(|path| path.contains(NUMBER)),
            Destination::Stdout => false,
            Destination::Memory { series } => *series,
        }
    }

    /// Its path on disk, with a panel's number in a series.
    pub fn path_of(&self, number: Option<usize>) -> Option<PathBuf> {
        let Destination::File(path) = &self.destination else { return None };
        Some(number.map_or(path.clone(), |_| numbered(&path.to_string_lossy(), number).into()))
    }

    /// Its one file, or in a series one for each panel, laid out and within the limits.
    pub fn exports(&self, figure: &Figure) -> Result<Vec<Export>, Error> {
        if self.is_series() {
            Export::series(figure, self.format)
        } else {
            Ok(vec![Export::new(figure, self.format)?])
        }
    }

    /// Whether steps would become frames here.
    pub fn animates(&self) -> bool {
        self.format.moves() && !self.is_series()
    }
}

/// How to get one more output, such as `example`, in the terms of whoever named these targets.
pub(super) fn add_output(targets: &[Target], example: &str) -> String {
    if targets.iter().any(Target::is_in_memory) {
        "add a format that shows it to `formats`".into()
    } else {
        format!("add an output such as -o {example}")
    }
}
