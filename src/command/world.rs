//! All that a running command knows of the outside: files, fonts, the clock and its user.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::queens::{SearchMemory, Solver};
use crate::{Error, ErrorKind, Export, Font, Source};

/// Each default is that of a world with nothing in it, such as a WebAssembly plugin's.
pub(crate) trait World {
    /// Where a name leads, which is also what messages call the file.
    fn locate(&self, name: &Path) -> PathBuf {
        name.into()
    }

    fn is_file(&self, _name: &Path) -> bool {
        false
    }

    /// A file's content, or standard input for `-`.
    fn read(&self, name: &Path, _kind: FileKind) -> Result<Vec<u8>, Error> {
        let message = format!("there is no input named `{}`", name.display());
        Err(Error::of(ErrorKind::Io, message).with_hint("pass its content in under this name"))
    }

    /// The font in a file, with any bold beside it.
    fn font(&self, name: &Path) -> Result<Font, Error> {
        Font::from_bytes(self.read(name, FileKind::Font)?)
    }

    /// Runs `search` with a solver that stops in time.
    fn search(&self, solver: Solver, limit: SearchLimit, search: &mut dyn FnMut(&Solver));

    /// Fails once the caller no longer wants the command's result.
    fn go_on(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses an output that is one of the inputs under any name.
    fn spare(&self, _inputs: &[PathBuf], _outputs: &[PathBuf]) -> Result<(), Error> {
        Ok(())
    }

    /// Refuses a file that [`write`](Self::write) is sure to fail on.
    fn check_writable(&self, _path: &Path) -> Result<(), Error> {
        Ok(())
    }

    /// Replaces a file whole, or without a path prints it. The body comes back for its warnings.
    fn write(&self, _path: Option<&Path>, _body: FileBody) -> Result<FileBody, Error> {
        Err(Error::of(ErrorKind::Io, "no file can be written here").with_hint("drop -o"))
    }

    fn source(&self, name: &Path, kind: FileKind) -> Result<Source, Error> {
        Ok(Source::new(&self.name_in_messages(name), self.read(name, kind)?))
    }

    fn name_in_messages(&self, name: &Path) -> String {
        if name == Path::new("-") {
            "<stdin>".into()
        } else {
            self.locate(name).display().to_string()
        }
    }
}

/// The world that has only what a request brings.
#[derive(Default)]
pub(crate) struct InMemory {
    searches: Arc<SearchMemory>,
}

impl World for InMemory {
    /// With no clock, its work is counted instead.
    fn search(&self, solver: Solver, limit: SearchLimit, search: &mut dyn FnMut(&Solver)) {
        search(&solver.work_limit(limit.time).remembering(self.searches.clone()));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SearchLimit {
    pub time: Duration,
    /// Whether a search that is stopped still has a result, its best so far.
    pub keeps_best: bool,
}

impl SearchLimit {
    pub fn of(time: Option<Duration>) -> Self {
        Self { time: time.unwrap_or(Duration::from_secs(60)), keeps_best: true }
    }
}

/// What a file is read as. Each kind has a limit that fits it, so that a wrong file is refused
/// before it fills the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// Also a judge's input of either puzzle.
    Boards,
    Placements,
    /// A program's output, or carpets in any form.
    Answer,
    Theme,
    Manifest,
    Font,
}

impl FileKind {
    /// The limit in MiB, and what it is the limit of.
    pub fn limit(self) -> (u64, &'static str) {
        match self {
            Self::Boards => (128, "a file of boards or a judge's input"),
            Self::Placements => (128, "a file of placements"),
            Self::Answer => (1024, "an answer"),
            Self::Theme => (1, "a theme"),
            Self::Manifest => (16, "a manifest"),
            Self::Font => (256, "a font"),
        }
    }
}

/// A file that is laid out and within its limits, but not yet encoded.
pub(crate) enum FileBody {
    Export(Box<Export>),
    Lines(String),
}

impl FileBody {
    pub fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Export(export) => export.encode(out),
            Self::Lines(lines) => out.write_all(lines.as_bytes()),
        }
    }
}
