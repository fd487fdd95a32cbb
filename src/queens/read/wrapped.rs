//! A matrix that MATLAB or Octave printed in parts, under lines like `Columns 9 through 16`.

use std::ops::RangeInclusive;

use super::lines::{Line, Lines, Role};
use super::matrices::{self, Matrix};
use super::weights::Weights;
use crate::error::Error;
use crate::input::{Source, counted};
use crate::queens::Board;

/// Whether a heading of several first columns is followed by one of later columns.
pub(super) fn is_wrapped(text: &str) -> bool {
    let starts = memchr::memmem::find_iter(text.as_bytes(), "Column");
    let mut headings = starts.filter_map(|at| {
        let line = &text[at..text.floor_char_boundary(at + 64)];
        columns_of(line.split(['\n', '\r']).next()?)
    });
    headings.any(|columns| *columns.start() == 1 && *columns.end() > 1)
        && headings.any(|columns| *columns.start() > 1)
}

fn columns_of(line: &str) -> Option<RangeInclusive<usize>> {
    let words: Vec<_> = line.trim_end().trim_end_matches(':').split_whitespace().take(5).collect();
    match words[..] {
        ["Column", only] => Some(only.parse().ok()?..=only.parse().ok()?),
        ["Columns", first, "through" | "and" | "to", last] => {
            Some(first.parse().ok()?..=last.parse().ok()?)
        }
        _ => None,
    }
}

pub(super) fn read(weights: &Weights<'_>) -> Result<Vec<Board>, Error> {
    let source = weights.source;
    let text = weights.source.text();
    let mut lines = Lines::new(text).filter(|line| line.role != Role::Blank).peekable();
    let heading = |line: &Line<'_>| columns_of(&text[line.span.clone()]);
    let mut found: Vec<Matrix<'_>> = Vec::new();
    while let Some(line) = lines.next() {
        let Some(columns) = heading(&line) else { continue };
        let is_row = |line: &Line<'_>| line.role == Role::Row && heading(line).is_none();
        let rows: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).collect();
        let end = check_part(&line, &columns, &rows, source)?;
        match found.last_mut() {
            _ if *columns.start() == 1 => found.push(Matrix { rows, span: line.span.start..end }),
            Some(matrix)
                if matrix.rows[0].width() + 1 == *columns.start()
                    && matrix.rows.len() == rows.len() =>
            {
                matrix
                    .rows
                    .iter_mut()
                    .zip(rows)
                    .for_each(|(row, part)| row.fields.extend(part.fields));
                matrix.span.end = end;
            }
            _ => {
                let error = source.error(line.span, "these columns do not continue those above");
                return Err(
                    error.with_hint("copy every part of the matrix, each with all its rows")
                );
            }
        }
    }
    if found.is_empty() {
        let error = source.error(0..0, "the headings of this matrix's parts cannot be read");
        return Err(error.with_hint("put each `Columns 1 through 8` on a line of its own"));
    }
    matrices::read(&found, weights)
}

/// Where a part ends, if it has rows and each is as wide as its heading says.
fn check_part(
    heading: &Line<'_>,
    columns: &RangeInclusive<usize>,
    rows: &[Line<'_>],
    source: &Source,
) -> Result<usize, Error> {
    let width = columns.end().saturating_add(1).saturating_sub(*columns.start());
    let (line, message) = match (rows.iter().find(|row| row.width() != width), rows.last()) {
        (None, Some(last)) => return Ok(last.span.end),
        (None, None) => (heading, "no row follows this heading".to_owned()),
        (Some(row), _) => (
            row,
            format!(
                "this row has {}, but its heading says {width}",
                counted(row.width(), "number")
            ),
        ),
    };
    Err(source.error(line.span.clone(), message).with_hint("copy the whole matrix again"))
}
