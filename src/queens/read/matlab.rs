//! Matrices as MATLAB and Octave print them: in parts, or under a common factor.

use std::ops::RangeInclusive;

use super::rows::check_width;
use crate::error::Error;
use crate::input::table::{LineKind, TableLine, TableRows, TableText};
use crate::input::{Source, counted, is_line_break};
use crate::queens::MAX_SIZE;

/// Refuses a printout under a factor such as `1.0e+03 *`, whose weights may have lost digits.
pub(super) fn check_unscaled(source: &Source) -> Result<(), Error> {
    let text = source.text();
    let factor = memchr::memmem::find_iter(text.as_bytes(), "1.0e").find_map(|at| {
        let sign = text[at + 4..].strip_prefix(['+', '-'])?;
        let rest = sign.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(" *")?;
        let before = text[..at].trim_end_matches(' ').chars().next_back();
        let after = rest.trim_start_matches(' ').chars().next();
        let is_alone = before.is_none_or(is_line_break) && after.is_none_or(is_line_break);
        is_alone.then_some(at..text.len() - rest.len())
    });
    let Some(span) = factor else { return Ok(()) };
    let error = source.error(span, "MATLAB scaled and rounded this matrix to print it");
    Err(error.with_hint("print it after `format long g`, or save it with `writematrix`"))
}

/// The columns that a heading such as `Columns 9 through 16` names.
fn columns_of(line: &TableLine<'_>) -> Option<RangeInclusive<usize>> {
    let words: Vec<_> = line.fields.iter().take(5).map(|f| f.text.trim_end_matches(':')).collect();
    match words[..] {
        ["Column", only] => Some(only.parse().ok()?..=only.parse().ok()?),
        ["Columns", first, "through" | "and" | "to", last] => {
            Some(first.parse().ok()?..=last.parse().ok()?)
        }
        _ => None,
    }
}

/// The whole rows of a matrix in parts, if `heading` starts one. `lines` then moves past it.
pub(super) fn take_parts<'a>(
    heading: &TableLine<'a>,
    lines: &mut TableRows<'a>,
    table: &TableText<'_>,
) -> Result<Option<Vec<TableLine<'a>>>, Error> {
    let Some(columns) = columns_of(heading).filter(|columns| *columns.start() == 1) else {
        return Ok(None);
    };
    let mut ahead = lines.clone();
    let mut rows = take_rows(&mut ahead);
    let mut is_in_parts = false;
    loop {
        let mut after = ahead.clone();
        let Some(next) = after.find(|line| line.kind != LineKind::Blank) else { break };
        let Some(later) = columns_of(&next).filter(|later| *later.start() > 1) else { break };
        if !is_in_parts {
            check_part(&columns, &rows, table)?;
        }
        let part = take_rows(&mut after);
        check_part(&later, &part, table)?;
        let width = rows.first().map_or(0, TableLine::width);
        if width + 1 != *later.start() || part.len() != rows.len() {
            let hint = "copy every part of the matrix, each with all its rows";
            return Err(table.error(next.span, "these columns do not continue those above", hint));
        }
        let end = part.last().unwrap_or(&next).span.end;
        for (row, more) in rows.iter_mut().zip(part) {
            row.fields.extend(more.fields);
            check_width(row, table)?;
        }
        table.take(heading.span.start..end);
        is_in_parts = true;
        ahead = after;
    }
    if is_in_parts {
        *lines = ahead;
    }
    Ok(is_in_parts.then_some(rows))
}

/// The rows up to the next title, but at most one more than a board has.
fn take_rows<'a>(lines: &mut TableRows<'a>) -> Vec<TableLine<'a>> {
    let mut rows = Vec::new();
    let mut ahead = lines.clone();
    while let Some(line) = ahead.next() {
        match line.kind {
            LineKind::Blank => {}
            LineKind::Row if rows.len() <= MAX_SIZE => {
                rows.push(line);
                *lines = ahead.clone();
            }
            _ => break,
        }
    }
    rows
}

fn check_part(
    columns: &RangeInclusive<usize>,
    rows: &[TableLine<'_>],
    table: &TableText<'_>,
) -> Result<(), Error> {
    let width = columns.end().saturating_add(1).saturating_sub(*columns.start());
    let Some(row) = rows.iter().find(|row| row.width() != width) else { return Ok(()) };
    let has = counted(row.width(), "number");
    let message = format!("this row has {has}, but its heading says {width}");
    Err(table.error(row.span.clone(), message, "copy the whole matrix again"))
}
