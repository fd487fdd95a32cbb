//! Matrices that stand in a document or a program, once they are cut into rows.

use std::ops::Range;

use super::fields::Content;
use super::lines::{Line, Lines, Role};
use super::table::{Labels, check_width, explain};
use super::weights::Weights;
use crate::error::Error;
use crate::queens::Board;

pub(super) struct Matrix<'a> {
    pub rows: Vec<Line<'a>>,
    /// The matrix with all that opens and closes it.
    pub span: Range<usize>,
}

pub(super) fn read(matrices: &[Matrix<'_>], weights: &Weights<'_>) -> Result<Vec<Board>, Error> {
    let mut boards = Vec::new();
    let mut done = 0;
    for matrix in matrices {
        check_outside(done..matrix.span.start, weights)?;
        weights.source.check_room(boards.len(), matrix.span.clone())?;
        boards.push(board(&matrix.rows, weights)?);
        done = matrix.span.end;
    }
    check_outside(done..weights.source.text().len(), weights)?;
    Ok(boards)
}

/// A row between the matrices would be a board that is silently lost.
fn check_outside(part: Range<usize>, weights: &Weights<'_>) -> Result<(), Error> {
    let is_row = |line: &Line<'_>| {
        line.role == Role::Row && line.width() > 1 && line.count(Content::Word) == 0
    };
    let Some(row) = Lines::within(weights.source.text(), part).find(is_row) else { return Ok(()) };
    let error = weights.source.error(row.span, "this row is outside the file's matrices");
    Err(error.with_hint("write every board in the same form, with no factor before it"))
}

/// The board of a matrix that has at least one row of values.
fn board(rows: &[Line<'_>], weights: &Weights<'_>) -> Result<Board, Error> {
    let is_names = |row: &&Line<'_>| row.count(Content::Number) + row.count(Content::Squares) == 0;
    let header = rows.first().filter(is_names).filter(|_| rows.len() > 1);
    let rows = &rows[usize::from(header.is_some())..];
    let has_footer = rows.len() > 1 && rows.last().filter(is_names).is_some();
    let rows = &rows[..rows.len() - usize::from(has_footer)];
    rows.iter().try_for_each(|row| check_width(row, weights.source))?;
    let labels = Labels::of(rows).ok_or_else(|| explain(rows, None, weights))?;
    labels.check_columns(header, rows, weights.source)?;
    labels.board(rows, weights)
}
