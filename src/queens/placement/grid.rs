//! Boards drawn in characters, kilim's own text among them.

use std::ops::Range;

use super::cells::{Cell, Row, is_rule};
use super::frame::{Frame, frames};
use super::lines::{Line, lines_of};
use super::model::Placement;
use super::reader::Reader;
use crate::error::Error;
use crate::input::{Source, shortened};
use crate::queens::MAX_PLAIN_SIZE;

const SIGNS: &str = "write `Q` on `.`, or 1 on 0";

/// A file's runs of rows, without the titles between them.
pub(in crate::queens) struct Grids {
    runs: Vec<Vec<Row>>,
    /// Every row, for a lone board with a stray blank line in it.
    rejoined: Vec<Row>,
    /// The first item that spoils what would otherwise be a row.
    slip: Option<Range<usize>>,
}

impl Grids {
    pub fn in_source(source: &Source) -> Self {
        Self::of(&lines_of(source.text()))
    }

    pub(super) fn of(lines: &[Line<'_>]) -> Self {
        let lines = lines.iter().filter(|line| !is_rule(line.piece.text));
        let rows: Vec<_> =
            lines.map(|line| (Row::parse(line.piece.text, line.piece.span()), line)).collect();
        let is_wide = |row: &Option<Row>| row.as_ref().is_some_and(|row| row.width() > 2);
        let is_double_spaced =
            !rows.windows(2).any(|pair| is_wide(&pair[0].0) && is_wide(&pair[1].0))
                && rows.iter().filter(|(row, _)| is_wide(row)).count() > 2;
        let slip = rows.windows(2).find_map(|pair| match pair {
            [(Some(row), _), (None, line)] | [(None, line), (Some(row), _)] => slip_in(line, row),
            _ => None,
        });
        let filled = rows.iter().filter_map(|(row, _)| row.as_ref());
        let filled = filled.filter(|row| row.only_cell() != Some(Cell::Blank));
        let rejoined = filled.take(MAX_PLAIN_SIZE + 3).cloned().collect();
        let mut runs = vec![Vec::new()];
        for (row, line) in rows {
            match (row, runs.last_mut()) {
                (Some(row), Some(run)) => run.push(row),
                (None, Some(run)) if run.is_empty() || is_double_spaced && line.is_blank() => {}
                _ => runs.push(Vec::new()),
            }
        }
        runs.retain(|run| could_be_board(run));
        Self { runs, rejoined, slip }
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.runs.iter().flatten()
    }

    pub fn shows(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.rows().flat_map(|row| &row.cells).any(|&cell| is_wanted(cell))
    }

    /// Whether some row is too long to be a pair.
    pub(super) fn has_wide_rows(&self) -> bool {
        self.rows().any(|row| row.width() > 2)
    }

    /// Whether the rows are drawn with signs, or are mostly zeros and ones.
    pub(super) fn are_drawn(&self) -> bool {
        let has_signs = |row: &Row| {
            let is_sign = |cell: &Cell| matches!(cell, Cell::Mark(_) | Cell::Ground(_));
            let is_stroke = matches!(row.only_cell(), Some(Cell::Ground('-' | '_')));
            let is_bullet = row.cells.iter().filter(|cell| cell.number() > Some(1)).count() > 1;
            row.has_weights
                || row.cells.contains(&Cell::Queen)
                || (row.cells.iter().any(is_sign) && !is_stroke && !is_bullet)
        };
        let is_bits = |row: &&Row| {
            let squares = &row.cells[usize::from(row.width() > 3)..];
            let is_bit = |cell: &&Cell| matches!(cell, Cell::Number(0 | 1) | Cell::Blank);
            let others = squares.len() - squares.iter().filter(is_bit).count();
            row.width() > 1
                && others <= usize::from(row.width() > 5)
                && row.only_cell() != Some(Cell::Blank)
        };
        self.rows().any(has_signs) || 2 * self.rows().filter(is_bits).count() > self.rows().count()
    }

    pub fn frames(&self, source: &Source) -> Result<Vec<Frame>, Error> {
        let runs = self.runs.iter().map(|run| frames(run, source));
        let error = match runs.collect::<Result<Vec<_>, _>>() {
            Ok(frames) => return Ok(frames.into_iter().flatten().collect()),
            Err(error) => error,
        };
        if let Some(slip) = self.slip.clone() {
            let text = shortened(&source.text()[slip.clone()]);
            let message = format!("`{text}` is neither a queen nor an empty square");
            return Err(source.error(slip, message).with_hint(SIGNS));
        }
        let is_everything = |all: &Vec<Frame>| matches!(&all[..], [only] if only.rows.len() + 1 >= self.rejoined.len());
        frames(&self.rejoined, source).ok().filter(is_everything).ok_or(error)
    }

    pub(super) fn read(&self, reader: &Reader<'_>) -> Result<Vec<Placement>, Error> {
        let has_weights = self.rows().any(|row| row.has_weights);
        let lacks_crowns = !has_weights && !self.shows(|cell| cell == Cell::Queen);
        // Beside kilim's own dot, its star is a blocked square and its cross an attacked one.
        let reserved: &[Cell] = match () {
            () if self.shows(|cell| cell == Cell::Ground('·')) => {
                &[Cell::Mark('*'), Cell::Ground('×')]
            }
            () if self.shows(|cell| cell == Cell::Ground('×')) => &[Cell::Mark('*')],
            () => &[],
        };
        reader.each(self.frames(reader.source)?, |frame| {
            let shows = |sign: &Cell| frame.cells().any(|(_, cell)| cell == *sign);
            let ones = (!has_weights).then_some(Cell::Number(1));
            let marks = ['*', 'X', 'x', '#'].map(Cell::Mark).into_iter().chain(odd_one_out(&frame));
            let marks = marks.filter(|sign| lacks_crowns && !reserved.contains(sign));
            let sign = [Cell::Queen].into_iter().chain(ones).chain(marks).find(shows);
            let is_stranger = |cell: Cell| match cell {
                Cell::Number(number) => !has_weights && number != 0 && Some(cell) != sign,
                _ => cell == Cell::Name,
            };
            if let Some(((row, column), _)) = frame.cells().find(|&(_, cell)| is_stranger(cell)) {
                let message = format!("column {column} holds neither a queen nor an empty square");
                let error = reader.source.error(frame.rows[row - 1].span.clone(), message);
                return Err(error.with_hint(SIGNS));
            }
            let queens = frame.cells().filter(|&(_, cell)| Some(cell) == sign);
            reader.placement(frame.rows.len(), queens.map(|(at, _)| at).collect(), frame.span())
        })
    }

    /// kilim's text of weighted boards with no queen, which only its aligned axes tell from lists.
    pub(super) fn read_empty_boards(&self, reader: &Reader<'_>) -> Option<Vec<Placement>> {
        let text = reader.source.text();
        let frames = self.frames(reader.source).ok()?;
        let has_axes = |frame: &Frame| {
            let first = frame.span();
            let last = &frame.rows[frame.rows.len() - 1].span;
            let above = text[..first.start].lines().next_back();
            let below = text[last.end..].lines().nth(1);
            let is_axis = |line: &str| {
                line.starts_with("  ")
                    && line.trim_start().starts_with(['a', '0', '1'])
                    && line.trim_end().len() == text[first.clone()].trim_end().len()
            };
            frame.is_labelled && above.into_iter().chain(below).any(is_axis)
        };
        let empty = |frame: &Frame| reader.placement(frame.rows.len(), Vec::new(), frame.span());
        (!frames.is_empty() && frames.iter().all(has_axes))
            .then(|| reader.each(&frames, empty).ok())?
    }
}

/// The sign that stands out from a plain or chequered ground, as `■` does on `□`.
fn odd_one_out(frame: &Frame) -> Option<Cell> {
    let mut counts: Vec<(Cell, usize)> = Vec::new();
    for (_, cell) in frame.cells() {
        match counts.iter_mut().find(|(kind, _)| *kind == cell) {
            Some((_, count)) => *count += 1,
            None => counts.push((cell, 1)),
        }
    }
    let corner = &frame.rows[0].cells;
    let is_bare = frame.cells().all(|((row, column), cell)| cell == corner[(row + column) % 2]);
    let (rarest, _) = counts.into_iter().min_by_key(|&(_, count)| count).filter(|_| !is_bare)?;
    match rarest {
        Cell::Ground('.' | '_' | '-' | '·') => None,
        Cell::Ground(_) | Cell::Number(0) => Some(rarest),
        _ => None,
    }
}

/// The one item of a line that keeps it from being a row like its neighbour.
fn slip_in(line: &Line<'_>, neighbour: &Row) -> Option<Range<usize>> {
    let count = line.piece.items().count();
    let is_packed = count == 1 && line.piece.text.trim().chars().count() == neighbour.width();
    let signs = line.piece.text.char_indices().filter(|(_, sign)| !sign.is_whitespace());
    let items: Vec<_> = match is_packed {
        true => signs.map(|(at, sign)| line.piece.slice(at..at + sign.len_utf8())).collect(),
        false if count >= neighbour.width() => line.piece.items().collect(),
        false => return None,
    };
    let mut strangers = items.iter().filter(|item| Row::parse(item.text, 0..0).is_none());
    let only = strangers.next().filter(|_| neighbour.width() > 2 && strangers.next().is_none());
    only.map(|item| item.span())
}

/// A lone row is a title, a rule or a list, unless it has a queen or is kilim's empty 1 × 1 board.
fn could_be_board(run: &[Row]) -> bool {
    let is_shown = |row: &Row| {
        row.has_weights
            || row.cells.iter().any(|cell| matches!(cell, Cell::Queen | Cell::Ground('·')))
    };
    let is_blank = |row: &Row| row.only_cell() == Some(Cell::Blank);
    run.iter().any(is_shown)
        || (run.len() > 1 && run.iter().any(|row| row.width() > 1 && !is_blank(row)))
}
