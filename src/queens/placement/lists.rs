//! Placements in numbers: a list on each line, or a queen on each line.

use super::headings::{PairHeader, StatedSize, pick_pair, side_of};
use super::indices::{Index, Written, are_permutation, place_all};
use super::model::{Found, PlacementFile};
use super::numbers::{LineShape, NumberLine, split_digits};
use super::survey::Survey;
use crate::error::{Error, ErrorKind, Limit};
use crate::input::table::{Field, FieldKind, LineKind, Separator, TableLine, TableText};
use crate::input::{ReadingNote, is_line_break, is_space};
use crate::queens::MAX_PLAIN_SIZE;

pub(super) fn read(
    shape: LineShape,
    file: &PlacementFile<'_>,
    survey: &Survey,
) -> Result<Vec<Found>, Error> {
    let written = match shape {
        LineShape::List | LineShape::Packed | LineShape::Dictionary => {
            read_lists(shape, file, survey)?
        }
        _ => read_runs(shape, file, survey)?,
    };
    place_all(written, file)
}

fn indices_of(items: &[Field<'_>], table: &TableText<'_>) -> Result<Vec<Index>, Error> {
    items.iter().map(|item| Index::of(item, table)).collect()
}

/// A placement on each line.
fn read_lists(
    shape: LineShape,
    file: &PlacementFile<'_>,
    survey: &Survey,
) -> Result<Vec<Written>, Error> {
    let table = file.table;
    let mut lists = Vec::new();
    let mut are_bracketed = false;
    let mut are_set_apart = true;
    for line in table.lines() {
        let Some(numbers) = NumberLine::of(&line, table) else { continue };
        let is_list = match numbers.shape {
            // Without other padding, `_ _ _ _` is a rule.
            LineShape::List if line.kind == LineKind::Rule => survey.has_padding(),
            found if found == shape => true,
            _ if shape != LineShape::List => false,
            // `4 4` above a list is its size.
            LineShape::Pair | LineShape::Tuple => {
                line.label.is_empty() && side_of(&line).is_none_or(|side| side < 3)
            }
            // Among lists, a long number is a count unless it is a whole placement.
            LineShape::Packed => {
                line.kind == LineKind::Row && are_permutation(&indices_of(&numbers.items, table)?)
            }
            _ => false,
        };
        if !is_list {
            continue;
        }
        let indices = indices_of(&numbers.items, table)?;
        table.take(line.span.clone());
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
    let may_be_numbered = shape == LineShape::List && !are_bracketed && !survey.has_padding();
    if may_be_numbered && are_numbered(&lists, are_set_apart, file) {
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
    stated_size: Option<StatedSize>,
}

/// A placement for each run of lines, unless the gaps between them are seen to mean nothing.
fn read_runs(
    shape: LineShape,
    file: &PlacementFile<'_>,
    survey: &Survey,
) -> Result<Vec<Written>, Error> {
    let table = file.table;
    let width = if shape == LineShape::Lone { 1 } else { 2 };
    let most = if width == 1 { MAX_PLAIN_SIZE } else { file.most_squares() };
    let mut runs: Vec<QueenRun> = Vec::new();
    let mut stated = None;
    let mut is_open = false;
    let mut header: Option<PairHeader> = None;
    let mut is_order_stated = false;
    let mut last_end = 0;
    for line in table.lines() {
        let Some(mut items) = queen_of(&line, shape, header.as_ref(), table) else {
            stated = StatedSize::of(&line, runs.len()).or(stated);
            header = PairHeader::of(&line, table).or(header);
            is_open &= line.kind == LineKind::Comment
                && runs.last().is_some_and(|run| !run.is_whole(width));
            continue;
        };
        table.take(line.span.clone());
        // Alone in a file, `132` is three columns and `2 1` two.
        if survey.count(shape) == 1 && header.is_none() {
            if items.len() == 1 && is_short_packed(items[0].text) {
                items = split_digits(items[0]);
            } else if shape == LineShape::Pair && line.width() == 2 && line.label.is_empty() {
                return Ok(vec![Written::columns(indices_of(&items, table)?)]);
            }
        }
        if let Some(header) = header.as_mut().filter(|_| width == 2) {
            is_order_stated |= header.is_stated;
            header.note.take().into_iter().for_each(|note| table.note(note));
        } else if shape == LineShape::Pair && line.count(FieldKind::Word) > 0 {
            is_order_stated = true;
        } else if shape == LineShape::Pair && line.filled().len() == 3 {
            table.note(ReadingNote::NumberedLines);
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
    let count = runs.len();
    let written =
        |run: QueenRun| Ok(Written { is_order_stated, ..run.written(shape, count, file)? });
    runs.into_iter().map(written).collect()
}

/// A line's column, or its row and column. A pair with a slip counts, so that it is refused.
fn queen_of<'a>(
    line: &TableLine<'a>,
    shape: LineShape,
    header: Option<&PairHeader>,
    table: &'a TableText<'_>,
) -> Option<Vec<Field<'a>>> {
    let numbers = NumberLine::of(line, table);
    let found = numbers.as_ref().map(|numbers| numbers.shape);
    let is_spelled = line.count(FieldKind::Word) > 0;
    match (shape, found) {
        (LineShape::Pair, Some(LineShape::Pair)) if is_spelled => Some(numbers?.items),
        (LineShape::Pair, Some(LineShape::Pair | LineShape::List))
        | (LineShape::Tuple, Some(LineShape::Tuple)) => {
            let items = numbers?.items;
            pick_pair(header, line, &items).filter(|_| items.len() < 4)
        }
        _ if found == Some(shape) => Some(numbers?.items),
        (LineShape::Pair, _)
            if line.bracket.is_none() && side_of(line).is_none_or(|_| line.label.is_empty()) =>
        {
            let is_cells = line.fields.first()?.separator != Separator::Space;
            let cells = &line.fields[..line.fields.iter().rposition(Field::is_filled)? + 1];
            let is_broken = match line.count(FieldKind::Number) {
                1 => is_cells && cells.len() == 2,
                2 => line.kind == LineKind::Row && is_spelled,
                _ => false,
            };
            is_broken.then(|| cells.to_vec())
        }
        _ => None,
    }
}

fn is_short_packed(text: &str) -> bool {
    text.len() <= 10 && text.bytes().all(|byte| byte.is_ascii_digit())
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

    /// Takes a first line such as `6 6` for the size, where it cannot be a queen.
    fn take_size_pair(&mut self, file: &PlacementFile<'_>) -> Result<Option<usize>, Error> {
        let [height, width, ref rest @ ..] = self.indices[..] else { return Ok(None) };
        let side = height.value.max(0) as usize;
        let is_largest =
            height.value == width.value && rest.iter().all(|at| at.value <= width.value);
        let queens = rest.len() / 2;
        if !is_largest
            || side < 4
            || queens == 0
            || queens + 1 == side && !rest.iter().any(|at| at.value == 0)
        {
            return Ok(None);
        }
        if queens == side {
            self.indices.drain(..2);
            return Ok(Some(side));
        }
        if file.size.is_some() || self.stated_size.is_some() {
            return Ok(None);
        }
        let hint = format!("write the size as `n = {side}` on a line above the queens");
        let message = "this could be the board's size, or a queen in its corner";
        Err(file.table.error(height.span().start..width.span().end, message, &hint))
    }

    /// `count` is how many runs the file has.
    fn written(
        mut self,
        shape: LineShape,
        count: usize,
        file: &PlacementFile<'_>,
    ) -> Result<Written, Error> {
        if shape == LineShape::Lone {
            let lines = self.indices.len();
            let starts_with_size = lines > 4
                && self.indices[0].value as usize == lines - 1
                && file.size != Some(lines)
                && are_permutation(&self.indices[1..]);
            self.indices.drain(..usize::from(starts_with_size));
            return Ok(Written::columns(self.indices));
        }
        let size_pair = if shape == LineShape::Pair { self.take_size_pair(file)? } else { None };
        let stated = size_pair.or(self.stated_size.and_then(|size| size.among(count)));
        // Rows that merely number the lines may count otherwise than the columns do.
        let size = self.indices.len() / 2;
        let mut pairs = self.indices.as_chunks::<2>().0.to_vec();
        if shape == LineShape::Indexed {
            pairs.sort_by_key(|[row, _]| row.value);
        }
        let known = file.size.or(stated.filter(|&stated| stated > size));
        let are_numbered = shape != LineShape::Tuple
            && known.is_none_or(|known| known == size)
            && pairs.is_sorted_by_key(|[row, _]| row.value)
            && are_permutation(pairs.iter().map(|[row, _]| row))
            && pairs.iter().all(|[_, column]| column.value <= size as i32);
        Ok(if are_numbered {
            Written::columns(pairs.iter().map(|&[_, column]| column).collect())
        } else {
            Written::squares(self.indices, stated)
        })
    }
}
