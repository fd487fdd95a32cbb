//! A file laid out in rows: boards one after another, with their count, sizes and titles.

use super::fields::{Content, Field};
use super::lines::{Line, Lines, Role};
use super::table::{Labels, check_width, explain, is_name, is_named_axis};
use super::weights::Weights;
use crate::error::Error;
use crate::input::{Source, counted, shortened};
use crate::queens::{Board, MAX_PLAIN_SIZE};

/// The side of UVa 167's boards, which follow each other with nothing between them.
pub(super) const JUDGE_SIZE: usize = 8;

pub(super) fn read(weights: &Weights<'_>) -> Result<Vec<Board>, Error> {
    let source = weights.source;
    let mut reader =
        Reader { lines: Lines::new(source.text()), weights, count: None, header: None };
    let mut boards = Vec::new();
    // The first number, while it may still be either the count or the first board's size.
    let mut undecided = None;
    while reader.seek_row() {
        if !boards.is_empty()
            && reader.starts_with_zero()
            && is_closing_zero(reader.upcoming_rows())
        {
            break;
        }
        source.check_room(boards.len(), reader.lines.rest())?;
        let mut size = reader.take_size();
        if boards.is_empty() && size.is_some() && !reader.is_single_square(size) {
            let first = std::mem::replace(&mut size, reader.take_size());
            reader.count = first;
            undecided = first.filter(|_| size.is_none());
        } else if size.is_some() && undecided.is_some_and(|first| is_size_of(first, &boards[0])) {
            (reader.count, undecided) = (None, None);
        }
        if let Some(count) = reader.count.filter(|&count| is_exactly(count, boards.len())) {
            return Err(reader.surplus(count, size));
        }
        let board = reader.take_board(size)?;
        if let Some(size) = size.filter(|&size| !is_size_of(size, &board)) {
            let found = board.size();
            let message =
                format!("the size is {}, but the board is {found} × {found}", shortened(size.text));
            return Err(source
                .error(size.span(), message)
                .with_hint("correct the size or drop its line"));
        }
        boards.push(board);
    }
    match (reader.count, &boards[..]) {
        (_, []) => Err(no_board(source)),
        (_, [only]) if undecided.is_some_and(|first| is_size_of(first, only)) => Ok(boards),
        (Some(count), _) if !is_exactly(count, boards.len()) => {
            Err(wrong_count(count, &boards, source))
        }
        _ => Ok(boards),
    }
}

/// Whether all that is left is the 0 that ends a list of boards, as in UVa 11195.
fn is_closing_zero<'a>(mut rows: impl Iterator<Item = Line<'a>>) -> bool {
    let is_zero = |row: Line<'_>| row.width() <= 2 && row.fields.iter().all(|f| f.text == "0");
    rows.next().is_some_and(is_zero) && rows.next().is_none()
}

fn is_exactly(field: Field<'_>, value: usize) -> bool {
    field.value() == Some(value as i64)
}

fn is_size_of(field: Field<'_>, board: &Board) -> bool {
    is_exactly(field, board.size())
}

fn no_board(source: &Source) -> Error {
    let span = source.tokens().peek().map_or(0..0, |token| token.span());
    source
        .error(span, "there is no board in this file")
        .with_hint("write N rows of N whole numbers, or of `.`, `*` and `Q`")
}

fn wrong_count(count: Field<'_>, boards: &[Board], source: &Source) -> Error {
    let found = boards.len();
    let size = boards[0].size();
    let number = shortened(count.text);
    let has = counted(found, "board");
    let message = match found {
        1 => format!(
            "{number} is neither the count nor the size: the file has {has} of {size} × {size}"
        ),
        _ => format!("the count is {number}, but the file has {has}"),
    };
    source
        .error(count.span(), message)
        .with_hint(format!("add what is missing, or change it to {found}"))
}

struct Reader<'a> {
    lines: Lines<'a>,
    weights: &'a Weights<'a>,
    /// The number of boards that the file announces.
    count: Option<Field<'a>>,
    /// The last line of text that was skipped.
    header: Option<Line<'a>>,
}

impl<'a> Reader<'a> {
    /// Moves past blank lines and titles, and says whether a row follows.
    fn seek_row(&mut self) -> bool {
        let mut ahead = self.lines.clone();
        while let Some(line) = ahead.next() {
            if line.role == Role::Row && !is_title_with_numbers(&line, &ahead) {
                return true;
            }
            self.lines = ahead.clone();
            if line.role != Role::Blank {
                self.header = Some(line);
            }
        }
        false
    }

    fn upcoming_rows(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.lines.clone().filter(|line| line.role == Role::Row)
    }

    /// Spares cutting the first row of every board into fields once more.
    fn starts_with_zero(&self) -> bool {
        let rest = self.weights.source.text().get(self.lines.rest());
        rest.is_some_and(|rest| {
            rest.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with('0')
        })
    }

    /// Takes a line that is just `N`, or `N N` above a row of N.
    fn take_size(&mut self) -> Option<Field<'a>> {
        let line = self.seek_row().then(|| self.lines.clone().next())??;
        let size = match line.fields[..] {
            [height, width] if height.text == width.text && !is_exactly(width, 2) => {
                let below = self.upcoming_rows().nth(1)?;
                Some(width).filter(|&width| is_exactly(width, below.width()))?
            }
            _ => line.lone_number()?,
        };
        self.lines.next();
        Some(size)
    }

    /// Whether a 1 is the size of the lone number below it, not a count above a size.
    fn is_single_square(&self, size: Option<Field<'_>>) -> bool {
        let mut rows = self.upcoming_rows();
        size.is_some_and(|size| is_exactly(size, 1))
            && rows.next().is_some_and(|row| row.lone_number().is_some())
            && rows.next().is_none_or(|row| {
                row.lone_number().is_some_and(|next| is_exactly(next, 1) || is_exactly(next, 0))
            })
    }

    fn surplus(&mut self, count: Field<'_>, size: Option<Field<'_>>) -> Error {
        let span = size.map(|size| size.span()).or_else(|| Some(self.lines.next()?.span));
        let message = format!("the count is {}, but there is more here", shortened(count.text));
        self.weights
            .source
            .error(span.unwrap_or(count.span()), message)
            .with_hint("correct the count on the first line, or drop what follows the last board")
    }

    fn take_board(&mut self, size: Option<Field<'a>>) -> Result<Board, Error> {
        let announced = size.or(self.count);
        if let Some(number) = announced.filter(|_| !self.seek_row()) {
            let message = format!("no board follows the number {}", shortened(number.text));
            return Err(self.weights.source.error(number.span(), message).with_hint(
                "put the rows below it; a 1 × 1 board is a line with 1, then one with its weight",
            ));
        }
        let run = self.gather_rows()?;
        if let Some(labels) = Labels::of(&run.rows) {
            self.lines = run.end;
            labels.check_columns(self.header.take().as_ref(), &run.rows, self.weights.source)?;
            return labels.board(&run.rows, self.weights);
        }
        let width = run.rows[0].width();
        let stacks = width == JUDGE_SIZE || self.count.is_some();
        let square = run.rows.get(..width).filter(|_| stacks && run.rows.len() > width);
        // A blank line inside the square, with more rows below it, shows that a row was lost.
        let gaps = run.gaps.iter().filter(|&&row| row < width).count();
        match square.filter(|rows| rows.iter().all(|row| row.width() == width)) {
            Some(square) if gaps == 0 || gaps + 1 == width => {
                self.lines.by_ref().filter(|line| line.role == Role::Row).nth(width - 1);
                Labels::NONE.board(square, self.weights)
            }
            _ => Err(run.explain(self.weights)),
        }
    }

    /// The rows up to the first point where they could be a board or could no longer become one.
    fn gather_rows(&self) -> Result<Run<'a>, Error> {
        let mut lines = self.lines.clone();
        let mut run = Run { rows: Vec::new(), gaps: Vec::new(), after: None, end: lines.clone() };
        while let Some(line) = lines.next() {
            let height = run.rows.len();
            let width = run.rows.first().map_or(MAX_PLAIN_SIZE, Line::width);
            let gap = run.gaps.last() == Some(&height);
            match line.role {
                Role::Blank if gap => {}
                Role::Blank if Labels::of(&run.rows).is_some() => break,
                Role::Blank => run.gaps.push(height),
                // pandas puts the name of the rows' axis on a line of its own.
                Role::Text if height == 1 && !gap && is_named_axis(&run.rows[0]) => {
                    let header = &mut run.rows[0].fields;
                    header.drain(..header.iter().take_while(|field| is_name(field)).count());
                }
                Role::Text => {
                    run.after = Some(line);
                    break;
                }
                Role::Row if height > 0 && starts_another(&line, &run.rows, &lines) => break,
                // A header and a full square are in hand, and the rows go on.
                Role::Row if height > width + 1 => break,
                Role::Row => {
                    check_width(&line, self.weights.source)?;
                    run.rows.push(line);
                    run.end = lines.clone();
                }
            }
        }
        run.gaps.retain(|&row| row < run.rows.len());
        Ok(run)
    }
}

/// Whether a line after some rows is the next board's size or title rather than one more row.
fn starts_another(line: &Line<'_>, rows: &[Line<'_>], below: &Lines<'_>) -> bool {
    let is_heading = line.width() <= 2 || is_title_with_numbers(line, below);
    let fits_above = rows.last().is_some_and(|row| row.width() == line.width());
    (rows[0].width() == 1 || (is_heading && !fits_above)) && Labels::of(rows).is_some()
}

/// Whether a line like `Board 1 (8 x 8)` or `Week 3, 2024` heads the rows below it.
fn is_title_with_numbers(line: &Line<'_>, below: &Lines<'_>) -> bool {
    let has_name = line.fields.iter().any(|field| {
        field.content == Content::Word && !field.text.contains(|c: char| c.is_numeric() || c == '.')
    });
    let differs = |row: Line<'_>| {
        row.width() != line.width()
            && (row.width() < 3 || row.width().abs_diff(line.width()) > 1 || line.width() < 5)
    };
    has_name && below.clone().find(|line| line.role == Role::Row).is_some_and(differs)
}

/// Successive rows that may be one board.
struct Run<'a> {
    rows: Vec<Line<'a>>,
    /// The rows that have a blank line above them.
    gaps: Vec<usize>,
    /// The line of text that ended the rows.
    after: Option<Line<'a>>,
    end: Lines<'a>,
}

impl Run<'_> {
    fn explain(&self, weights: &Weights<'_>) -> Error {
        let is_double_spaced = self.gaps.len() + 2 >= self.rows.len();
        match self.gaps.first() {
            Some(&row) if !is_double_spaced && self.rows.len() > self.rows[0].width() => {
                explain(&self.rows[..row], None, weights)
            }
            _ => explain(&self.rows, self.after.as_ref(), weights),
        }
    }
}
