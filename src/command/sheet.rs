//! `kilim sheet`.

use super::advice::advised;
use super::args::{Drawing, SheetArgs};
use super::job::{Job, Made};
use crate::console::report::Remark;
use crate::figure::{check_panels, panel_letter};
use crate::{Error, Figure};

pub(super) fn figure(args: &SheetArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let mut figures = Vec::new();
    let mut panels_so_far = 0;
    for drawing in args.figures()? {
        let about = format!("panel {}", panel_letter(panels_so_far));
        let (figure, panels, remarks) = made(drawing, job).map_err(|error| error.about(&about))?;
        job.remarks.extend(remarks.into_iter().map(|remark| match remark {
            Remark::Note(text) => Remark::Note(format!("{about}: {text}")),
            Remark::Warning(text) => Remark::Warning(format!("{about}: {text}")),
        }));
        figures.push(figure);
        panels_so_far += panels;
        check_panels(panels_so_far)?;
    }
    Figure::lettered(figures)
}

/// One of the sheet's figures, with the number of its panels and its remarks.
fn made(drawing: &Drawing, job: &Job<'_>) -> Result<(Figure, usize, Vec<Remark>), Error> {
    let sized = drawing.with_bare_size(job.inputs);
    let product = sized.as_ref().unwrap_or(drawing).make(job.targets, job.inputs, job.control)?;
    let Made::Figure(figure) = product.made else {
        return Err(Error::new("--count prints a number, not a picture"));
    };
    // Only here are its marks still known as they were typed, for an error to quote.
    let content = figure.content(figure.in_one_picture());
    let panels = content.map_err(|error| advised(error, &product.marks))?.panels.len();
    Ok((*figure, panels, product.remarks))
}
