//! Placements in numbers: a list on each line, or a queen on each line.

use super::indices::{Index, Written, are_permutation, place_all};
use super::model::{Placement, PlacementFile};
use super::numbers::{LineShape, NumberLine, split_digits, stated_size};
use super::survey::Survey;
use crate::error::{Error, ErrorKind, Limit};
use crate::input::table::{Field, FieldKind, LineKind, TableLine, TableText, is_line_break};
use crate::input::{ReadingNote, is_space};
use crate::queens::MAX_PLAIN_SIZE;

pub(super) fn read(
    shape: LineShape,
    file: &PlacementFile<'_>,
    survey: &Survey,
) -> Result<Vec<Placement>, Error> {
    let written = match shape {
        LineShape::List | LineShape::Packed | LineShape::Dictionary => read_lists(shape, file)?,
        _ => read_runs(shape, file, survey)?,
    };
    place_all(written, file)
}

fn indices_of(items: &[Field<'_>], table: &TableText<'_>) -> Result<Vec<Index>, Error> {
    items.iter().map(|item| Index::of(item, table)).collect()
}

/// A placement on each line.
fn read_lists(shape: LineShape, file: &PlacementFile<'_>) -> Result<Vec<Written>, Error> {
    let table = file.table;
    let mut lists = Vec::new();
    let mut are_bracketed = false;
    let mut are_set_apart = true;
    for line in table.lines() {
        let Some(numbers) = NumberLine::of(&line, table) else {
            // `q1 q2 q3 q4` above the first list names its columns.
            if !lists.is_empty() || line.count(FieldKind::Number) > 0 {
                table.skip(&line);
            }
            continue;
        };
        let indices = match numbers.shape {
            found if found == shape => indices_of(&numbers.items, table)?,
            LineShape::Pair | LineShape::Tuple
                if shape == LineShape::List && line.label.is_empty() =>
            {
                indices_of(&numbers.items, table)?
            }
            // Among lists, a long number is a count unless it is a whole placement.
            LineShape::Packed if shape == LineShape::List && line.kind == LineKind::Row => {
                let digits = indices_of(&numbers.items, table)?;
                if !are_permutation(&digits) {
                    continue;
                }
                digits
            }
            _ => {
                table.skip(&line);
                continue;
            }
        };
        table.source.check_room(lists.len(), line.span.clone())?;
        if shape == LineShape::List && indices.len() > MAX_PLAIN_SIZE + 1 {
            return Err(too_many(&line, MAX_PLAIN_SIZE, table));
        }
        are_bracketed |= line.bracket.is_some();
        are_set_apart &= indices.len() > 2 && is_first_set_apart(&indices, table);
        lists.push(indices);
    }
    if shape == LineShape::Dictionary {
        return Ok(lists.into_iter().map(|entries| Written::squares(entries, None)).collect());
    }
    if shape == LineShape::List && !are_bracketed && are_numbered(&lists, are_set_apart, file) {
        lists.iter_mut().for_each(|list| _ = list.remove(0));
    }
    Ok(lists.into_iter().map(Written::columns).collect())
}

fn too_many(line: &TableLine<'_>, limit: usize, table: &TableText<'_>) -> Error {
    let message = format!("this placement goes on past the limit of {limit} queens");
    let hint = "put each placement on a line of its own, or a blank line between them";
    table.error(line.span.clone(), message, hint).with_kind(ErrorKind::Limit(Limit::Board))
}

fn is_first_set_apart(list: &[Index], table: &TableText<'_>) -> bool {
    let gap = |at: usize| &table.text()[list[at].span().end..list[at + 1].span().start];
    gap(0).len() > gap(1).len() + 1 || gap(0) != gap(1) && !gap(0).chars().all(is_space)
}

/// Whether each list starts with its own number, as in the output of UVa 750.
fn are_numbered(lists: &[Vec<Index>], are_set_apart: bool, file: &PlacementFile<'_>) -> bool {
    let Some(first) = lists.first().map(|list| list[0].value) else { return false };
    // The count starts again for each case.
    let counts_on = |pair: &[Vec<Index>]| {
        let [above, below] = [&pair[0], &pair[1]].map(|list| list[0].value);
        below == above + 1 || below == first && below != above
    };
    let rest_fits = |list: &Vec<Index>| {
        list.len() > 2 && list[1..].iter().all(|index| index.value < list.len() as i32)
    };
    if !matches!(first, 0 | 1) || !lists.windows(2).all(counts_on) || !lists.iter().all(rest_fits) {
        return false;
    }
    let is_whole = |list: &Vec<Index>| are_permutation(list) || file.size == Some(list.len());
    if are_set_apart || lists.len() == 1 || lists.iter().all(is_whole) {
        return are_set_apart;
    }
    let is_rest_whole =
        |list: &Vec<Index>| are_permutation(&list[1..]) || file.size == Some(list.len() - 1);
    if lists.iter().all(is_rest_whole) {
        return true;
    }
    if lists.len() > 2 {
        file.table.note(ReadingNote::NumberedLines);
    }
    lists.len() > 2
}

/// The numbers of successive lines that hold one queen each.
struct QueenRun {
    indices: Vec<Index>,
    stated_size: Option<usize>,
}

/// A placement for each run of lines, unless the gaps between them are seen to mean nothing.
fn read_runs(
    shape: LineShape,
    file: &PlacementFile<'_>,
    survey: &Survey,
) -> Result<Vec<Written>, Error> {
    let table = file.table;
    let width = if matches!(shape, LineShape::Lone | LineShape::Stated) { 1 } else { 2 };
    let most = if width == 1 { MAX_PLAIN_SIZE } else { file.most_squares() };
    let mut runs: Vec<QueenRun> = Vec::new();
    let mut stated = None;
    let mut is_open = false;
    let mut is_column_first = false;
    let mut last_end = 0;
    for line in table.lines() {
        let numbers = NumberLine::of(&line, table);
        let is_queen = |numbers: &NumberLine<'_>| numbers.shape == shape;
        let Some(NumberLine { mut items, .. }) = numbers.filter(is_queen) else {
            check_not_half(&line, shape, table)?;
            stated = stated_size(&line).or(stated);
            is_column_first |= names_column_first(&line);
            is_open &= match line.kind {
                LineKind::Aside => true,
                LineKind::Comment => runs.last().is_some_and(|run| !run.is_whole(width)),
                _ => false,
            };
            table.skip(&line);
            continue;
        };
        // Alone in a file, `132` is three columns and `2 1` two.
        if survey.count(shape) == 1 {
            if items.len() == 1 && is_short_packed(items[0].text) {
                items = split_digits(items[0]);
            } else if shape == LineShape::Pair && line.width() == 2 && line.label.is_empty() {
                return Ok(vec![Written::columns(indices_of(&items, table)?)]);
            }
        }
        if is_column_first && shape == LineShape::Pair {
            items.reverse();
        }
        // A line of tuples that fills its board is a placement of its own.
        let starts_line = table.text()[last_end..line.span.start].contains(is_line_break);
        if shape == LineShape::Tuple && starts_line && is_open {
            is_open = !runs.last().is_some_and(|run| run.is_whole_line(table));
        }
        last_end = line.span.end;
        if !is_open {
            table.source.check_room(runs.len(), line.span.clone())?;
            runs.push(QueenRun { indices: Vec::new(), stated_size: stated });
            is_open = true;
        }
        if let Some(run) = runs.last_mut() {
            run.indices.extend(indices_of(&items, table)?);
            if run.indices.len() > width * (most + 1) {
                return Err(too_many(&line, most, table));
            }
        }
    }
    let is_double_spaced = runs.iter().all(|run| run.indices.len() == width);
    let rows = runs.iter().flat_map(|run| run.indices.iter().step_by(2));
    let has_each_row_once = width == 2 && are_permutation(rows);
    if runs.len() > 1 && shape != LineShape::Tuple && (is_double_spaced || has_each_row_once) {
        let stated_size = runs[0].stated_size;
        let indices = runs.into_iter().flat_map(|run| run.indices).collect();
        runs = vec![QueenRun { indices, stated_size }];
    }
    Ok(runs.into_iter().map(|run| run.written(shape, file)).collect())
}

fn is_short_packed(text: &str) -> bool {
    text.len() <= 10 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Among pairs a lone number is a size or a count, unless an empty field stands before it.
fn check_not_half(
    line: &TableLine<'_>,
    shape: LineShape,
    table: &TableText<'_>,
) -> Result<(), Error> {
    let Some(only) = line.lone_number().filter(|_| shape == LineShape::Pair) else { return Ok(()) };
    if !table.text()[..only.start].ends_with([',', ';']) {
        return Ok(());
    }
    let hint = "give each queen a row and a column";
    Err(table.error(only.span(), "a value is missing before this one", hint))
}

/// Whether a line is the header `column,row`.
fn names_column_first(line: &TableLine<'_>) -> bool {
    let [first, second] = line.filled() else { return false };
    let is = |field: &Field<'_>, name| field.text.eq_ignore_ascii_case(name);
    (is(first, "column") || is(first, "col")) && is(second, "row")
}

impl QueenRun {
    /// Whether each column has its queen, on a board that can have a placement.
    fn is_whole(&self, width: usize) -> bool {
        let columns = self.indices.iter().skip(width - 1).step_by(width);
        self.indices.len() > 3 * width && are_permutation(columns)
    }

    /// Whether its pairs share a line, and are as many as their board is wide.
    fn is_whole_line(&self, table: &TableText<'_>) -> bool {
        let [first, _, .., last] = self.indices[..] else { return false };
        let size = self.indices.len() as i32 / 2;
        size > 1
            && !table.text()[first.span().end..last.span().start].contains(is_line_break)
            && self.indices.iter().all(|index| index.value <= size)
    }

    fn written(mut self, shape: LineShape, file: &PlacementFile<'_>) -> Written {
        let count = self.indices.len();
        if matches!(shape, LineShape::Lone | LineShape::Stated) {
            let starts_with_size = count > 4
                && self.indices[0].value as usize == count - 1
                && file.size != Some(count)
                && are_permutation(&self.indices[1..]);
            self.indices.drain(..usize::from(starts_with_size));
            return Written::columns(self.indices);
        }
        // Rows that merely number the lines may count otherwise than the columns do.
        let size = count / 2;
        let mut pairs = self.indices.as_chunks::<2>().0.to_vec();
        if shape == LineShape::Indexed {
            pairs.sort_by_key(|[row, _]| row.value);
        }
        let are_numbered = shape != LineShape::Tuple
            && file.size.is_none_or(|known| known == size)
            && pairs.is_sorted_by_key(|[row, _]| row.value)
            && are_permutation(pairs.iter().map(|[row, _]| row))
            && pairs.iter().all(|[_, column]| column.value <= size as i32);
        if are_numbered {
            Written::columns(pairs.iter().map(|&[_, column]| column).collect())
        } else {
            Written::squares(self.indices, self.stated_size)
        }
    }
}
