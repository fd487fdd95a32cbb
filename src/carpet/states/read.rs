//! A file of a user's states: grids of snake numbers, or JSON records.

use std::ops::Range;

use serde::Deserialize;

use super::given::{States, check_number, check_sides};
use crate::carpet::model::Cell;
use crate::error::Error;
use crate::input::{Source, StateLine, counted, parse_number, shortened, state_lines};

const SIMPLEST_FORM: &str = "print the whole grid of snake numbers for each state, with 0 for an \
    empty cell and a blank line after it, and put any words after `#`";
const RECORD: &str = r#"a record is {"height": 2, "width": 3, "snakes": [{"length": 3, "cells": [[1, 2], [2, 2]]}]} on one line"#;
const EMPTY: [&str; 6] = ["", ".", "·", "_", "-1", "None"];

#[derive(Deserialize)]
struct Record {
    height: usize,
    width: usize,
    snakes: Vec<SnakeRecord>,
    caption: Option<String>,
}

#[derive(Deserialize)]
struct SnakeRecord {
    /// Its number, also while it has fewer cells.
    length: Option<usize>,
    cells: Vec<Cell>,
}

/// Reads grids of snake numbers with blank lines between them, or a JSON record from each line.
///
/// `0` or `.` is an empty cell, and a comment above a grid is its caption. Nothing is guessed.
///
/// ```
/// let source = kilim::Source::new("run.txt", "# the odd ones\n1 3 .\n3 3 .\n\n1 3 2\n3 3 2\n");
/// assert_eq!(kilim::carpet::read_states(&source)?.len(), 2);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When a line is no row of a grid, rows differ in length, or the file has no state.
pub fn read_states(source: &Source) -> Result<States, Error> {
    source.check_is_text()?;
    let mut reader =
        GridReader { source, states: States::new(), rows: Vec::new(), start: 0..0, caption: None };
    for line in state_lines(source) {
        if line.data.is_empty() || line.is_record() {
            reader.end_grid()?;
            reader.caption = line.comment;
        } else {
            reader.add_rows(line)?;
        }
        if line.is_record() {
            let record = line.record(source, RECORD)?;
            add_record(record, &mut reader.states)
                .map_err(|error| source.locate(line.span(), error))?;
        }
    }
    reader.end_grid()?;
    if reader.states.is_empty() {
        let error = source.error(source.first_token(), "there is no state here");
        return Err(error.with_hint(SIMPLEST_FORM));
    }
    Ok(reader.states)
}

fn add_record(record: Record, states: &mut States) -> Result<(), Error> {
    let Record { height, width, .. } = record;
    check_sides(height, width)?;
    let mut snakes: Vec<Vec<Cell>> = Vec::new();
    for SnakeRecord { length, cells } in record.snakes {
        let snake = length.unwrap_or(cells.len());
        check_number(snake, height, width).map_err(|error| error.with_hint(RECORD))?;
        snakes.resize(snakes.len().max(snake), Vec::new());
        match snake.checked_sub(1).map(|index| &mut snakes[index]) {
            Some(own) if own.is_empty() => *own = cells,
            _ if cells.is_empty() => {}
            _ => {
                return Err(Error::new(format!("the number {snake} is not one snake's own"))
                    .with_hint("give each snake its number, from 1, as `length`"));
            }
        }
    }
    states.push((height, width), snakes, record.caption.as_deref())
}

struct GridReader<'a> {
    source: &'a Source,
    states: States,
    /// Those of the grid that is being read, the first of which stands at `start`.
    rows: Vec<Vec<usize>>,
    start: Range<usize>,
    caption: Option<&'a str>,
}

impl<'a> GridReader<'a> {
    fn end_grid(&mut self) -> Result<(), Error> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let rows = std::mem::take(&mut self.rows);
        let pushed = self.states.push_grid(&rows, self.caption.take());
        pushed.map_err(|error| self.source.locate(self.start.clone(), error))
    }

    /// A line is one row, or as a list of lists several.
    fn add_rows(&mut self, line: StateLine<'a>) -> Result<(), Error> {
        self.caption = line.comment.or(self.caption);
        let mut row = Vec::new();
        let mut row_start = line.start;
        for field in line.fields() {
            if field.is_missing || !field.text.is_empty() {
                row.push(self.snake(field.text, field.start)?);
            }
            let end = field.span().end;
            if matches!(field.end, Some(']' | ')')) && !row.is_empty() {
                self.add_row(std::mem::take(&mut row), row_start..end)?;
                row_start = end + 1;
            }
        }
        if !row.is_empty() {
            self.add_row(row, row_start..line.span().end)?;
        }
        if line.data.ends_with("]]") { self.end_grid() } else { Ok(()) }
    }

    fn add_row(&mut self, row: Vec<usize>, span: Range<usize>) -> Result<(), Error> {
        match self.rows.first() {
            None => self.start = span.clone(),
            Some(first) if first.len() != row.len() => {
                let cells = counted(row.len(), "cell");
                let message = format!("this row has {cells}, but the first has {}", first.len());
                return Err(self.source.error(span, message).with_hint(SIMPLEST_FORM));
            }
            Some(_) => {}
        }
        check_sides(self.rows.len() + 1, row.len())
            .map_err(|error| self.source.locate(span, error))?;
        self.rows.push(row);
        Ok(())
    }

    fn snake(&self, text: &str, start: usize) -> Result<usize, Error> {
        let number = parse_number(text, None).ok().and_then(|number| number.try_into().ok());
        number.or(EMPTY.contains(&text).then_some(0)).ok_or_else(|| {
            let message = format!("`{}` is no snake's number", shortened(text));
            self.source.error(start..start + text.len(), message).with_hint(SIMPLEST_FORM)
        })
    }
}
