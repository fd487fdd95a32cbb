//! Boards one after another, with their count, sizes and titles.

use super::rows::{SIMPLEST_FORM, board, check_columns, check_width, explain, find_square};
use super::weights::BoardFile;
use super::{matlab, totals};
use crate::error::Error;
use crate::input::table::{Field, LineKind, TableBody, TableLine, TableRows, is_axis_with_corner};
use crate::input::{counted, shortened};
use crate::queens::{Board, MAX_PLAIN_SIZE};

/// The side of UVa 167's boards, which follow each other with nothing between them.
pub(super) const JUDGE_SIZE: usize = 8;

pub(super) fn read(file: &BoardFile<'_>) -> Result<Vec<Board>, Error> {
    let table = &file.table;
    let mut cursor = BoardCursor { lines: file.lines(), file, count: None, title: None };
    let mut boards: Vec<Board> = Vec::new();
    // The first number, while it may still be either the count or the first board's size.
    let mut undecided = None;
    while let Some(row) = cursor.seek_row() {
        if !boards.is_empty() && cursor.is_closing_zero(&row) {
            table.take(row.span);
            break;
        }
        table.source.check_room(boards.len(), row.span.clone())?;
        let mut size = cursor.take_size(&row);
        if boards.is_empty() && size.is_some() && !cursor.is_single_square(size) {
            cursor.count = size;
            size = cursor.seek_row().and_then(|row| cursor.take_size(&row));
            undecided = cursor.count.filter(|_| size.is_none());
        } else if size.is_some() && undecided.is_some_and(|first| is(first, boards[0].size())) {
            cursor.count = None;
            undecided = None;
        }
        if let Some(count) = cursor.count.filter(|&count| is(count, boards.len())) {
            return Err(table.error(
                size.map_or(row.span, |size| size.span()),
                format!("the count is {}, but there is more here", shortened(count.text)),
                "correct the count on the first line, or drop what follows the last board",
            ));
        }
        let board = cursor.take_board(size)?;
        let found = board.size();
        if let Some(size) = size.filter(|&size| !is(size, found)) {
            let message =
                format!("the size is {}, but the board is {found} × {found}", shortened(size.text));
            return Err(table.error(size.span(), message, "correct the size or drop its line"));
        }
        boards.push(board);
    }
    if boards.is_empty() {
        let message = "there is no board in this file";
        return Err(table.error(table.source.first_token(), message, SIMPLEST_FORM));
    }
    let was_size = boards.len() == 1 && undecided.is_some_and(|first| is(first, boards[0].size()));
    match cursor.count {
        Some(count) if !was_size && !is(count, boards.len()) => {
            Err(wrong_count(count, &boards, file))
        }
        _ => Ok(boards),
    }
}

fn is(field: Field<'_>, value: usize) -> bool {
    field.value() == Some(value as i64)
}

fn wrong_count(count: Field<'_>, boards: &[Board], file: &BoardFile<'_>) -> Error {
    let found = boards.len();
    let size = boards[0].size();
    let number = shortened(count.text);
    let has = counted(found, "board");
    let message = if found == 1 {
        format!("{number} is neither the count nor the size: the file has {has} of {size} × {size}")
    } else {
        format!("the count is {number}, but the file has {has}")
    };
    let hint = format!("add what is missing, or change it to {found}");
    file.table.error(count.span(), message, &hint)
}

struct BoardCursor<'a> {
    lines: TableRows<'a>,
    file: &'a BoardFile<'a>,
    /// The number of boards that the file announces.
    count: Option<Field<'a>>,
    /// The last title that was skipped.
    title: Option<TableLine<'a>>,
}

impl<'a> BoardCursor<'a> {
    /// Moves up to the next row, and returns it.
    fn seek_row(&mut self) -> Option<TableLine<'a>> {
        let mut ahead = self.lines.clone();
        while let Some(line) = ahead.next() {
            if line.kind == LineKind::Row {
                return Some(line);
            }
            self.lines = ahead.clone();
            if line.kind == LineKind::Title {
                self.title = Some(line);
            }
        }
        None
    }

    /// Whether the next row is the 0 that ends a list of boards, as in UVa 11195.
    fn is_closing_zero(&self, row: &TableLine<'_>) -> bool {
        row.width() <= 2
            && row.fields.iter().all(|field| field.text == "0")
            && self.lines.clone().only_rows().nth(1).is_none()
    }

    /// Takes the next row if it is just `N`, or `N N` above a row of N.
    fn take_size(&mut self, row: &TableLine<'a>) -> Option<Field<'a>> {
        let size = match row.fields[..] {
            [height, width] if height.text == width.text && !is(width, 2) && !row.is_nested => {
                let below = self.lines.clone().only_rows().nth(1)?;
                is(width, below.width()).then_some(width)?
            }
            _ => row.lone_number()?,
        };
        self.lines.next();
        self.file.table.take(row.span.clone());
        Some(size)
    }

    /// Whether a 1 is the size of the lone number below it, not a count above a size.
    fn is_single_square(&self, size: Option<Field<'_>>) -> bool {
        let mut numbers = self.lines.clone().only_rows().map(|row| row.lone_number());
        size.is_some_and(|size| is(size, 1))
            && numbers.next().flatten().is_some()
            && numbers.next().is_none_or(|next| next.is_some_and(|next| is(next, 1) || is(next, 0)))
    }

    fn take_board(&mut self, size: Option<Field<'a>>) -> Result<Board, Error> {
        let table = &self.file.table;
        if let Some(number) = size.or(self.count)
            && self.seek_row().is_none()
        {
            return Err(table.error(
                number.span(),
                format!("no board follows the number {}", shortened(number.text)),
                "put the rows below it; a 1 × 1 board is a line with 1, then one with its weight",
            ));
        }
        let title = self.title.take();
        if let Some(heading) = &title
            && let Some(rows) = matlab::take_parts(heading, &mut self.lines, table)?
        {
            let body = find_square(&rows).ok_or_else(|| explain(&rows, None, self.file))?;
            return board(&rows, &body, self.file);
        }
        let mut run = self.gather_rows()?;
        table.take(run.rows[0].span.start..run.rows[run.rows.len() - 1].span.end);
        totals::remove(&mut run.rows, title.as_ref(), self.file)?;
        if let Some(body) = find_square(&run.rows) {
            self.lines = run.end;
            check_columns(title.as_ref(), &run.rows, &body, table)?;
            return board(&run.rows, &body, self.file);
        }

        // Under a count, and in the judge's size, the next board may follow without a gap.
        let width = run.rows[0].width();
        let may_stack = (width == JUDGE_SIZE || self.count.is_some()) && !run.rows[0].is_nested;
        // A blank line inside the square, with more rows below it, shows that a row was lost.
        let gaps = run.gaps.iter().filter(|&&row| row < width).count();
        let is_stacked = may_stack
            && run.rows.len() > width
            && run.rows[..width].iter().all(|row| row.width() == width)
            && (gaps == 0 || gaps + 1 == width);
        if !is_stacked {
            return Err(run.explain(self.file));
        }
        self.lines = run.end_of_square;
        board(&run.rows, &TableBody { rows: 0..width, columns: 0..width }, self.file)
    }

    /// The rows up to the first point where they could be a board or could no longer become one.
    fn gather_rows(&self) -> Result<RowRun<'a>, Error> {
        let mut lines = self.lines.clone();
        let mut run = RowRun {
            rows: Vec::new(),
            gaps: Vec::new(),
            after: None,
            end: lines.clone(),
            end_of_square: lines.clone(),
        };
        while let Some(line) = lines.next() {
            let height = run.rows.len();
            let width = run.rows.first().map_or(MAX_PLAIN_SIZE, TableLine::width);
            let follows_gap = run.gaps.last() == Some(&height);
            match line.kind {
                LineKind::Blank | LineKind::Comment if follows_gap => {}
                LineKind::Blank | LineKind::Comment if find_square(&run.rows).is_some() => break,
                LineKind::Blank => run.gaps.push(height),
                LineKind::Comment => {}
                // pandas puts the name of the rows' axis on a line of its own.
                LineKind::Title
                    if height == 1 && !follows_gap && is_axis_with_corner(&run.rows[0]) => {}
                LineKind::Title => {
                    run.after = Some(line);
                    break;
                }
                LineKind::Row if height > 0 && starts_another(&line, &run.rows) => break,
                // Past this, a header and a full square are in hand, and the rows go on.
                LineKind::Row if height <= width + 1 => {
                    check_width(&line, &self.file.table)?;
                    run.rows.push(line);
                    run.end = lines.clone();
                    if run.rows.len() == run.rows[0].width() {
                        run.end_of_square = lines.clone();
                    }
                }
                _ => break,
            }
        }
        run.gaps.retain(|&row| row < run.rows.len());
        Ok(run)
    }
}

/// Whether a line after some rows is the next board's size rather than one more row.
fn starts_another(line: &TableLine<'_>, rows: &[TableLine<'_>]) -> bool {
    let fits_above = rows.last().is_some_and(|row| row.width() == line.width());
    let is_size = !fits_above && line.width() <= 2;
    !line.is_nested && (rows[0].width() == 1 || is_size) && find_square(rows).is_some()
}

/// Successive rows that may be one board.
struct RowRun<'a> {
    rows: Vec<TableLine<'a>>,
    /// The rows that have a blank line above them.
    gaps: Vec<usize>,
    /// The title that ended the rows.
    after: Option<TableLine<'a>>,
    end: TableRows<'a>,
    /// The lines after as many rows as the first is wide.
    end_of_square: TableRows<'a>,
}

impl RowRun<'_> {
    fn explain(&self, file: &BoardFile<'_>) -> Error {
        let is_double_spaced = self.gaps.len() + 2 >= self.rows.len();
        match self.gaps.first() {
            Some(&row) if !is_double_spaced && self.rows.len() > self.rows[0].width() => {
                explain(&self.rows[..row], None, file)
            }
            _ => explain(&self.rows, self.after.as_ref(), file),
        }
    }
}
