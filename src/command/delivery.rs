//! From what a command made to its files: on disk, on standard output or in memory.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::advice::{self, advised};
use super::control::Control;
use super::inputs::{Inputs, is_stream};
use super::job::{Count, Made, Product};
use super::overlap::spare_inputs;
use super::style;
use super::target::{Destination, Target};
use crate::console::report::{self, Meter, Remark};
use crate::export::files;
use crate::{Error, Export, Figure, Format};

const PROGRESS_STEPS: u64 = 1000;

/// Where a command's files go.
pub(crate) struct Delivery<'a> {
    pub targets: &'a [Target],
    pub inputs: &'a Inputs<'a>,
    pub control: &'a Control,
    /// The files that the command reads, and so must not write.
    pub spared: &'a [&'a Path],
}

/// What a command leaves, once its files are written.
pub(crate) struct Delivered {
    /// `None` for `--count`.
    pub figure: Option<Figure>,
    /// For each target, the files that stay in memory: one, or in a series one for each panel.
    pub files: Vec<Vec<MemoryFile>>,
    /// All that the user should be told.
    pub remarks: Vec<Remark>,
}

pub(crate) struct MemoryFile {
    /// What `{n}` becomes, in a series.
    pub number: Option<usize>,
    pub bytes: Vec<u8>,
    /// It tells the size and the description. `None` for `--count`.
    pub export: Option<Export>,
}

/// One file that is laid out and within its limits, but not yet encoded.
struct PlannedFile {
    /// Its place among the targets.
    target: usize,
    number: Option<usize>,
    body: FileBody,
}

enum FileBody {
    Export(Box<Export>),
    Lines(String),
}

impl Delivery<'_> {
    /// A search may take a minute, which a target that cannot be written would waste.
    pub fn check_targets(&self) -> Result<(), Error> {
        self.spare(self.targets.iter().filter_map(|target| target.path_of(None)))?;
        let mut paths = self.targets.iter().filter_map(|target| target.path_of(Some(1)));
        paths.try_for_each(|path| files::check_writable(&path))
    }

    pub fn deliver(&self, product: Product) -> Result<Delivered, Error> {
        self.deliver_only(product, None)
    }

    /// Of a series, only the file of the panel at this index, if one is given.
    pub fn deliver_only(&self, product: Product, panel: Option<usize>) -> Result<Delivered, Error> {
        // Every limit is checked before the first file is written.
        let mut planned = Vec::new();
        for target in 0..self.targets.len() {
            self.control.go_on()?;
            let files = self.plan(&product, target)?.into_iter();
            planned.extend(files.skip(panel.unwrap_or(0)).take(panel.map_or(usize::MAX, |_| 1)));
        }
        self.spare(planned.iter().filter_map(|file| self.path_of(file)))?;

        let mut remarks = product.remarks;
        let mut kept: Vec<_> = self.targets.iter().map(|_| Vec::new()).collect();
        for file in planned {
            self.control.go_on()?;
            let target = file.target;
            let written = self.write(file)?;
            // Some warnings come to light only in drawing.
            let warnings = written.export.iter().flat_map(Export::warnings);
            advice::gather(warnings, &mut remarks);
            if self.targets[target].is_in_memory() {
                kept[target].push(written);
            }
        }
        let figure = match product.made {
            Made::Figure(figure) => Some(*figure),
            Made::Counts(_) => None,
        };
        Ok(Delivered { figure, files: kept, remarks })
    }

    fn path_of(&self, file: &PlannedFile) -> Option<PathBuf> {
        self.targets[file.target].path_of(file.number)
    }

    fn spare(&self, outputs: impl Iterator<Item = PathBuf>) -> Result<(), Error> {
        let located =
            |path: &&Path| if is_stream(path) { path.into() } else { self.inputs.locate(path) };
        spare_inputs(self.spared.iter().map(located), outputs)
    }

    /// The one file of a target, or in a series one for each panel.
    fn plan(&self, product: &Product, index: usize) -> Result<Vec<PlannedFile>, Error> {
        let target = &self.targets[index];
        let mut figure = match &product.made {
            Made::Figure(figure) => (**figure).clone(),
            Made::Counts(counts) => return Ok(count_files(counts, target, index)),
        };
        if let Some(name) = &target.theme {
            figure = figure.theme(style::theme(name, self.inputs)?);
        }
        let exports = if target.is_series() {
            Export::series(&figure, target.format)
        } else {
            Export::new(&figure, target.format).map(|export| vec![export])
        };
        let mut planned = Vec::new();
        for mut export in exports.map_err(|error| advised(error, &product.marks))? {
            if let Some(still) = &product.still {
                export = export.still_command(still.clone());
            }
            let number = export.number();
            let body = FileBody::Export(Box::new(export));
            planned.push(PlannedFile { target: index, number, body });
        }
        Ok(planned)
    }

    /// Encodes a file to its destination. Only one that stays in memory comes back with bytes.
    fn write(&self, file: PlannedFile) -> Result<MemoryFile, Error> {
        let target = &self.targets[file.target];
        let path = self.path_of(&file);
        let is_picture = matches!(&file.body, FileBody::Export(export) if export.size().is_some());
        let shows_progress = is_picture && self.control.is_terminal();
        let meter = Meter::bar(PROGRESS_STEPS, Duration::from_millis(500), shows_progress);
        meter.bar.set_message("drawing");
        let body = match file.body {
            FileBody::Export(export) => {
                let bar = meter.bar.clone();
                let advance = move |share| bar.set_position((share * PROGRESS_STEPS as f64) as u64);
                let colored = target.is_stdout() && report::stdout_shows_colour();
                FileBody::Export(Box::new(export.colored(colored).on_progress(advance)))
            }
            lines => lines,
        };

        let mut bytes = Vec::new();
        match (path, &target.destination) {
            (Some(path), _) => files::replace(&path, &mut |out| body.encode(out))?,
            (None, Destination::Stdout) => files::print(&mut |out| body.encode(out))?,
            (None, _) => {
                let encoded = body.encode(&mut Cancellable { bytes: &mut bytes, by: self.control });
                self.control.go_on()?;
                encoded.map_err(|cause| {
                    let format = target.format.extension();
                    Error::new(format!("cannot draw the {format}: {cause}")).caused_by(cause)
                })?;
            }
        }
        let export = match body {
            FileBody::Export(export) => Some(*export),
            FileBody::Lines(_) => None,
        };
        Ok(MemoryFile { number: file.number, bytes, export })
    }
}

impl Delivered {
    /// A search was stopped, so another run may give another figure.
    pub fn is_unproven(&self) -> bool {
        self.figure.as_ref().is_some_and(|figure| !figure.warnings().is_empty())
    }
}

impl FileBody {
    fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Export(export) => export.encode(out),
            Self::Lines(lines) => out.write_all(lines.as_bytes()),
        }
    }
}

fn count_files(counts: &[Count], target: &Target, index: usize) -> Vec<PlannedFile> {
    let line = |&Count { size, count, .. }: &Count| match target.format {
        Format::Json => format!("{{\"size\":{size},\"count\":{count}}}\n"),
        _ => format!("{count}\n"),
    };
    let file = |number, lines| PlannedFile { target: index, number, body: FileBody::Lines(lines) };
    if target.is_series() {
        counts.iter().map(|count| file(Some(count.case), line(count))).collect()
    } else {
        vec![file(None, counts.iter().map(line).collect())]
    }
}

/// Gathers bytes until the command is cancelled, which ends a long encoding at its next write.
struct Cancellable<'a> {
    bytes: &'a mut Vec<u8>,
    by: &'a Control,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.by.go_on().map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::command::args::Drawing;

    fn run(line: &str, stdin: Option<&str>, control: &Control) -> Result<Delivered, Error> {
        let inputs = Inputs::new("".as_ref(), stdin);
        let targets = [Target::in_memory(Format::Svg, false)];
        Drawing::parse(&shlex::split(line).unwrap())?.run(&targets, &inputs, control)
    }

    #[test]
    fn a_command_runs_from_memory_to_memory_with_its_remarks() {
        let drawn = run("queens -", Some("1\n77\n"), &Control::Unattended).unwrap();
        let file = &drawn.files[0][0];
        assert!(file.bytes.ends_with(b"</svg>\n") || file.bytes.ends_with(b"</svg>"));
        assert!(file.export.as_ref().unwrap().description().contains("77"));
        let small = run("carpet 40 --width 50mm", None, &Control::Unattended).unwrap();
        assert!(matches!(&small.remarks[..], [Remark::Note(text)] if text.contains("numbers")));
    }

    #[test]
    fn a_caller_cancels_a_search() {
        let cancel = Arc::new(AtomicBool::new(false));
        let flag = cancel.clone();
        let on_search = Arc::new(move |_| flag.store(true, Ordering::Relaxed));
        let control = Control::Caller { cancel, on_search, memory: Arc::default() };
        let error = run("queens --random --size 100", None, &control).err().unwrap();
        assert_eq!(error.message(), "the command was cancelled");
    }
}
