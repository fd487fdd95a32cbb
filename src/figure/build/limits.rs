//! How much one figure may hold.

use crate::error::{Error, ErrorKind, Limit};

/// The most panels of a sheet and frames of an animation.
pub(crate) const MAX_PANELS: usize = 5000;
/// JSON has no panels, but its records wait in memory.
pub(super) const MAX_RECORDS: usize = 100_000;
/// The most cells in one picture or one run: four of the largest carpets.
const MAX_CELLS: u64 = 200_020_000;
/// The most squares with a look of their own in one picture.
const MAX_SQUARES: u64 = 1_000_000;

pub(crate) fn check_panels(count: usize) -> Result<(), Error> {
    check_entries(count, MAX_PANELS)
}

pub(super) fn check_entries(count: usize, most: usize) -> Result<(), Error> {
    if count <= most {
        return Ok(());
    }
    let what = if most == MAX_RECORDS { "records" } else { "panels or frames" };
    let message = format!("there would be more {what} than the limit of {most}");
    Err(Error::of(ErrorKind::Limit(Limit::Panels), message).with_hint("ask for fewer"))
}

/// `separate` counts those cells that are drawn one by one.
pub(crate) fn check_cells(cells: u64, separate: u64) -> Result<(), Error> {
    let totals =
        [(cells, MAX_CELLS, "cells"), (separate, MAX_SQUARES, "weighted or marked squares")];
    let Some((count, limit, what)) = totals.into_iter().find(|(count, limit, _)| count > limit)
    else {
        return Ok(());
    };
    let message = format!("{count} {what} are more than the limit of {limit} at once");
    Err(Error::of(ErrorKind::Limit(Limit::Cells), message)
        .with_hint("draw fewer panels at a time, or a part of each"))
}
