//! From what a command made to its files: on disk, on standard output or in memory.

use std::io::{self, Write};

use super::advice::{self, advised};
use super::job::{Count, Job, Made, SheetPanel};
use super::remark::Remark;
use super::style;
use super::target::Target;
use super::world::{FileBody, World};
use crate::{Error, Export, Figure, Format};

/// What a command leaves, once its files are written.
pub(crate) struct Reply {
    /// `None` for `--count`.
    pub figure: Option<Figure>,
    /// For each target, the files that stay in memory: one, or in a series one for each panel.
    pub files: Vec<Vec<MemoryFile>>,
    /// All that the user should be told.
    pub remarks: Vec<Remark>,
    /// One for each panel of `kilim sheet`, and otherwise none.
    pub sheet_panels: Vec<SheetPanel>,
}

pub(crate) struct MemoryFile {
    pub format: Format,
    /// What `{n}` becomes, in a series.
    pub number: Option<usize>,
    pub bytes: Vec<u8>,
    /// It tells the size, the description and where the cells are. `None` for `--count`.
    pub export: Option<Export>,
}

/// A file's content, with its number in a series.
type NumberedBody = (Option<usize>, FileBody);

impl Reply {
    /// A search was stopped, so another run may give another figure.
    pub fn is_unproven(&self) -> bool {
        self.figure.as_ref().is_some_and(|figure| !figure.warnings().is_empty())
    }
}

impl Job<'_> {
    /// For a caller who has made the figure in its own way, as a judge does.
    pub fn deliver(self, figure: Figure, targets: &[Target]) -> Result<Reply, Error> {
        let figure = self.styler.styled(figure);
        deliver(self, Made::Figure(Box::new(figure)), targets, None)
    }
}

/// Of a series, it writes only the file of the `panel` at this index, if one is given.
pub(super) fn deliver(
    job: Job<'_>,
    made: Made,
    targets: &[Target],
    panel: Option<usize>,
) -> Result<Reply, Error> {
    let world = job.inputs.world;
    // Every limit is checked before the first file is written.
    let mut planned = Vec::new();
    let mut paths = Vec::new();
    for target in targets {
        world.go_on()?;
        let mut bodies = plan(&job, &made, target)?;
        if let Some(panel) = panel {
            bodies.truncate(panel.saturating_add(1));
            bodies = Vec::from_iter(bodies.pop());
        }
        paths.extend(bodies.iter().filter_map(|(number, _)| target.path_of(*number)));
        planned.push(bodies);
    }
    world.spare(job.spared, &paths)?;

    let mut remarks = job.remarks;
    let mut files = Vec::new();
    for (target, bodies) in targets.iter().zip(planned) {
        let mut kept = Vec::new();
        for body in bodies {
            world.go_on()?;
            let file = write(world, target, body)?;
            // Some warnings come to light only in drawing.
            let warnings = file.export.iter().flat_map(Export::warnings);
            advice::gather(warnings, job.command, &mut remarks);
            kept.extend(target.is_in_memory().then_some(file));
        }
        files.push(kept);
    }
    let figure = match made {
        Made::Figure(figure) => Some(*figure),
        Made::Counts(_) => None,
    };
    Ok(Reply { figure, files, remarks, sheet_panels: job.sheet_panels })
}

/// The one file of a target, or in a series one for each panel.
fn plan(job: &Job<'_>, made: &Made, target: &Target) -> Result<Vec<NumberedBody>, Error> {
    let mut figure = match made {
        Made::Figure(figure) => (**figure).clone(),
        Made::Counts(counts) => return Ok(count_files(counts, target)),
    };
    if let Some(name) = &target.theme {
        figure = figure.theme(style::theme(name, job.inputs)?);
    }
    let exports = target.exports(&figure).map_err(|error| advised(error, job.command))?;
    let body = |export: Export| {
        let export = job.still.iter().cloned().fold(export, Export::still_command);
        (export.number(), FileBody::Export(Box::new(export)))
    };
    Ok(exports.into_iter().map(body).collect())
}

/// Encodes a file to its destination. Only one that stays in memory comes back with bytes.
fn write(world: &dyn World, target: &Target, file: NumberedBody) -> Result<MemoryFile, Error> {
    let (number, mut body) = file;
    let mut bytes = Vec::new();
    if target.is_in_memory() {
        let encoded = body.encode(&mut Cancellable { bytes: &mut bytes, by: world });
        world.go_on()?;
        encoded.map_err(|cause| {
            let format = target.format.extension();
            Error::new(format!("cannot draw the {format}: {cause}")).caused_by(cause)
        })?;
    } else {
        body = world.write(target.path_of(number).as_deref(), body)?;
    }
    let export = match body {
        FileBody::Export(export) => Some(*export),
        FileBody::Lines(_) => None,
    };
    Ok(MemoryFile { format: target.format, number, bytes, export })
}

fn count_files(counts: &[Count], target: &Target) -> Vec<NumberedBody> {
    let line = |&Count { size, count, .. }: &Count| match target.format {
        Format::Json => format!("{{\"size\":{size},\"count\":{count}}}\n"),
        _ => format!("{count}\n"),
    };
    let file = |number, lines| (number, FileBody::Lines(lines));
    if target.is_series() {
        counts.iter().map(|count| file(Some(count.case), line(count))).collect()
    } else {
        vec![file(None, counts.iter().map(line).collect())]
    }
}

/// Gathers bytes until the command is cancelled, which ends a long encoding at its next write.
struct Cancellable<'a> {
    bytes: &'a mut Vec<u8>,
    by: &'a dyn World,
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
