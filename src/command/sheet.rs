//! `kilim sheet`.

use std::rc::Rc;

use super::advice::advised;
use super::args::{Drawing, SheetArgs};
use super::job::{Job, Made, SheetPanel};
use crate::console::report::Remark;
use crate::figure::{check_panels, panel_letter};
use crate::{Error, Figure, StillCommand};

/// One of the sheet's figures.
struct MadeFigure {
    figure: Figure,
    /// For each of its panels, the number that its marks know it by.
    numbers: Vec<usize>,
    remarks: Vec<Remark>,
    still: Option<StillCommand>,
}

pub(super) fn figure(args: &SheetArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let mut figures = Vec::new();
    let mut panels_so_far = 0;
    let mut marks_before = 0;
    for (index, drawing) in args.figures()?.iter().enumerate() {
        let about = format!("panel {}", panel_letter(panels_so_far));
        let MadeFigure { figure, numbers, remarks, still } =
            made(drawing, job).map_err(|error| error.about(&about))?;
        let still = still.map(Rc::new);
        let entries = &figure.entries[figure.in_one_picture()];
        for (entry, numbers) in entries.iter().zip(numbers.chunk_by(PartialEq::eq)) {
            job.sheet_panels.push(SheetPanel {
                figure: index,
                mark_number: (figure.panel_count() > 1).then_some(numbers[0]),
                series_number: entry.number,
                marks_before,
                still: still.clone(),
            });
        }
        marks_before += drawing.output().marks.0.len();
        job.remarks.extend(remarks.into_iter().map(|remark| match remark {
            Remark::Note(text) => Remark::Note(format!("{about}: {text}")),
            Remark::Warning(text) => Remark::Warning(format!("{about}: {text}")),
        }));
        figures.push(figure);
        panels_so_far += numbers.len();
        check_panels(panels_so_far)?;
    }
    Figure::lettered(figures)
}

fn made(drawing: &Drawing, job: &Job<'_>) -> Result<MadeFigure, Error> {
    let sized = drawing.with_bare_size(job.inputs);
    let product = sized.as_ref().unwrap_or(drawing).make(job.targets, job.inputs, job.control)?;
    let Made::Figure(figure) = product.made else {
        return Err(Error::new("--count prints a number, not a picture"));
    };
    // Only here are its marks still known as they were typed, for an error to quote.
    let content = figure.content(figure.in_one_picture());
    let panels = content.map_err(|error| advised(error, &product.marks))?.panels;
    let numbers = panels.iter().map(|(number, _)| *number).collect();
    Ok(MadeFigure { figure: *figure, numbers, remarks: product.remarks, still: product.still })
}
