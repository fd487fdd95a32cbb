//! One drawing command while it reads and solves, and what it has made by the end.

use std::path::PathBuf;
use std::rc::Rc;

use super::advice::advised;
use super::args::OutputArgs;
use super::inputs::Inputs;
use super::remark::Remark;
use super::rules;
use super::style::Styler;
use super::target::Target;
use super::value::Command;
use super::values::Crop;
use crate::figure::MAX_PANELS;
use crate::input::counted;
use crate::{Coords, Error, Figure, Format, StillCommand};

/// Where a panel of `kilim sheet` comes from.
#[derive(Clone)]
pub(crate) struct SheetPanel {
    /// The index of its command among the sheet's figures.
    pub figure: usize,
    /// What that command's marks call it, unless it is their only panel.
    pub mark_number: Option<usize>,
    /// What a series of that command would call it.
    pub series_number: usize,
    /// How many marks the figures before it have.
    pub marks_before: usize,
    /// What a viewer of that command alone would offer to copy.
    pub still: Option<Rc<StillCommand>>,
}

/// What a command has made, before any of it is drawn.
pub(crate) enum Made {
    Figure(Box<Figure>),
    Counts(Vec<Count>),
}

/// The number of placements of one board.
pub(crate) struct Count {
    pub case: usize,
    pub size: usize,
    pub count: u64,
}

pub(crate) struct Job<'a> {
    pub command: &'a Command,
    pub output: &'a OutputArgs,
    pub inputs: &'a Inputs<'a>,
    pub targets: &'a [Target],
    /// The files that the command reads, and so must not write.
    pub spared: &'a [PathBuf],
    pub styler: Styler<'a>,
    pub remarks: Vec<Remark>,
    /// What a viewer of it offers to copy.
    pub still: Option<StillCommand>,
    /// One for each panel of `kilim sheet`, and otherwise none.
    pub sheet_panels: Vec<SheetPanel>,
}

impl<'a> Job<'a> {
    /// A search may take a minute, which a target that cannot be written would waste.
    pub fn start(
        command: &'a Command,
        output: &'a OutputArgs,
        inputs: &'a Inputs<'a>,
        targets: &'a [Target],
        spared: &'a [PathBuf],
    ) -> Result<Self, Error> {
        rules::read_once(spared)?;
        let paths = |number| Vec::from_iter(targets.iter().filter_map(|it| it.path_of(number)));
        inputs.world.spare(spared, &paths(None))?;
        paths(Some(1)).iter().try_for_each(|path| inputs.world.check_writable(path))?;
        Ok(Self { spared, ..Self::new(command, output, inputs, targets)? })
    }

    /// Reads the theme and the fonts, so that their errors come before any search.
    pub(super) fn new(
        command: &'a Command,
        output: &'a OutputArgs,
        inputs: &'a Inputs<'a>,
        targets: &'a [Target],
    ) -> Result<Self, Error> {
        let mut job = Self {
            command,
            output,
            inputs,
            targets,
            spared: &[],
            styler: Styler::new(command, output, inputs)
                .map_err(|error| advised(error, command))?,
            remarks: Vec::new(),
            still: None,
            sheet_panels: Vec::new(),
        };
        job.note_counting(
            matches!(output.crop, Some(Crop::Block(_)))
                || job.styler.marks.iter().any(|mark| mark.counts_lines()),
        );
        Ok(job)
    }

    /// Tells those who see axes from 0 that what they `typed` counts from 1.
    pub fn note_counting(&mut self, typed: bool) {
        let note = Remark::Note("the axes count from 0, but the rows and columns that you typed count from 1; --origin 0 counts both from 0".into());
        if typed
            && self.output.coords == Some(Coords::Zero)
            && self.output.origin.is_none()
            && !self.remarks.contains(&note)
        {
            self.remarks.push(note);
        }
    }

    /// The most panels or records that the targets take.
    pub fn capacity(&self) -> usize {
        let has_records_only =
            self.targets.iter().all(|target| target.format == Format::Json && !target.is_series());
        if has_records_only { usize::MAX } else { MAX_PANELS }
    }

    /// All cases, or the one that `--case` picks.
    pub fn cases<T>(&self, mut cases: Vec<T>) -> Result<Vec<T>, Error> {
        let Some(case) = self.output.case else { return Ok(cases) };
        let count = cases.len();
        let cause = format!("there is no case {case}: the file has {}", counted(count, "case"));
        rules::refuse(
            case > count,
            &["case"],
            &cause,
            &format!("choose --case from 1 to {count}"),
        )?;
        Ok(vec![cases.swap_remove(case - 1)])
    }
}
