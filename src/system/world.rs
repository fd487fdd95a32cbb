//! Reading and writing the files that a command names.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::control::Control;
use super::overlap::spare_inputs;
use crate::command::args::OutputArgs;
use crate::command::target::{Target, is_stream};
use crate::command::world::{FileBody, FileKind, SearchLimit, World};
use crate::console::report::{self, Meter};
use crate::export::files;
use crate::queens::{SearchMemory, Solver};
use crate::{Error, ErrorKind, Font, Limit};

const PROGRESS_STEPS: u64 = 1000;

/// The default reads from the working folder, and nobody watches it.
#[derive(Clone, Default)]
pub(crate) struct System {
    /// Where the names of inputs start from.
    pub folder: PathBuf,
    pub control: Control,
    /// A search that this holds is not made again, and each new one is added.
    pub searches: Option<Arc<SearchMemory>>,
}

impl System {
    pub fn terminal() -> Self {
        Self { control: Control::Terminal, ..Self::default() }
    }

    pub fn in_folder(&self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self.clone() }
    }
}

impl World for System {
    fn locate(&self, name: &Path) -> PathBuf {
        if is_stream(name) { name.into() } else { self.folder.join(name) }
    }

    fn is_file(&self, name: &Path) -> bool {
        self.locate(name).is_file()
    }

    fn read(&self, name: &Path, kind: FileKind) -> Result<Vec<u8>, Error> {
        if is_stream(name) {
            return limited(io::stdin().lock(), 0, kind)
                .map_err(|cause| unreadable("standard input", cause, kind));
        }
        let path = self.locate(name);
        let read = File::open(&path).and_then(|file| limited(&file, file.metadata()?.len(), kind));
        read.map_err(|cause| unreadable(&format!("`{}`", path.display()), cause, kind))
    }

    fn font(&self, name: &Path) -> Result<Font, Error> {
        Font::open(self.locate(name))
    }

    fn search(&self, solver: Solver, limit: SearchLimit, search: &mut dyn FnMut(&Solver)) {
        let solver = match &self.searches {
            Some(memory) => solver.remembering(memory.clone()),
            None => solver,
        };
        self.control.watch(solver.time_limit(limit.time), limit.keeps_best, search);
    }

    fn go_on(&self) -> Result<(), Error> {
        self.control.go_on()
    }

    fn spare(&self, inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<(), Error> {
        spare_inputs(inputs.iter().map(|name| self.locate(name)), outputs)
    }

    fn check_writable(&self, path: &Path) -> Result<(), Error> {
        files::check_writable(path)
    }

    fn write(&self, path: Option<&Path>, body: FileBody) -> Result<FileBody, Error> {
        let is_picture = matches!(&body, FileBody::Export(export) if export.size().is_some());
        let shows_progress = is_picture && matches!(self.control, Control::Terminal);
        let meter = Meter::bar(PROGRESS_STEPS, Duration::from_millis(500), shows_progress);
        meter.bar.set_message("drawing");
        let body = match body {
            FileBody::Export(export) => {
                let bar = meter.bar.clone();
                let advance = move |share| bar.set_position((share * PROGRESS_STEPS as f64) as u64);
                let colored = path.is_none() && report::stdout_shows_colour();
                FileBody::Export(Box::new(export.colored(colored).on_progress(advance)))
            }
            lines => lines,
        };
        match path {
            Some(path) => files::replace(path, &mut |out| body.encode(out))?,
            None => files::print(&mut |out| body.encode(out))?,
        }
        Ok(body)
    }
}

/// The targets that the flags name, unless one would fill a terminal with binary.
pub(crate) fn targets_of(output: &OutputArgs) -> Result<Vec<Target>, Error> {
    let targets = Target::all_of(output)?;
    let binary = targets.iter().find(|it| it.is_stdout() && !it.format.facts().is_text);
    if let Some(target) = binary.filter(|_| io::stdout().is_terminal()) {
        let name = target.format.extension();
        return Err(Error::new(format!("{name} is binary, and standard output is a terminal"))
            .with_hint(format!("write a file with -o figure.{name}, or redirect the output")));
    }
    Ok(targets)
}

/// `length` is what the system says of the file, which is 0 for a pipe.
fn limited(reader: impl Read, length: u64, kind: FileKind) -> io::Result<Vec<u8>> {
    let most = kind.limit().0 << 20;
    let mut bytes = Vec::new();
    if length <= most {
        bytes.try_reserve_exact(length as usize)?;
        reader.take(most + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

fn unreadable(name: &str, cause: io::Error, kind: FileKind) -> Error {
    let message = format!("cannot read {name}: {cause}");
    let error = match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            let (mebibytes, what) = kind.limit();
            Error::of(ErrorKind::Limit(Limit::File), message).with_hint(format!(
                "{what} has a limit of {mebibytes} MiB and must fit in memory; check that it is the right file"
            ))
        }
        io::ErrorKind::NotFound => {
            Error::of(ErrorKind::Io, message).with_hint("check its name and folder")
        }
        _ => Error::of(ErrorKind::Io, message).with_hint("name a file that you may read"),
    };
    error.caused_by(cause)
}
