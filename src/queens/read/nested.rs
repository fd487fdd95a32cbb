//! Nested lists, as Python, NumPy, JSON and C write them.

use std::ops::Range;

use super::fields::{Content, Field, Separator};
use super::lines::{Line, Lines, Role};
use super::table::{Labels, check_width, explain};
use super::weights::Weights;
use crate::error::Error;
use crate::input::{counted, is_space, shortened};
use crate::queens::{Board, MAX_PLAIN_SIZE};

/// A list of boards, a board, a row.
const MAX_DEPTH: usize = 3;

/// Where the first list of lists opens.
pub(super) fn find_start(text: &str) -> Option<usize> {
    memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes()).find(|&at| {
        let inner = text[at + 1..].trim_start_matches(is_space).chars().next();
        matches!(
            (text.as_bytes()[at], inner),
            (b'[', Some('[' | '(')) | (b'{', Some('{')) | (b'(', Some('('))
        )
    })
}

/// Reads every list of lists, skipping the code or titles around them.
pub(super) fn read(weights: &Weights<'_>, first: usize) -> Result<Vec<Board>, Error> {
    let source = weights.source;
    let text = weights.source.text();
    let mut parser = Parser { weights, text, offset: 0, boards: Vec::new() };
    let mut numbers = Vec::new();
    let mut next = Some(first);
    loop {
        let around = parser.offset..next.unwrap_or(text.len());
        for line in Lines::within(text, around).filter(|line| line.role == Role::Row) {
            match line.lone_number() {
                Some(number) if numbers.len() <= parser.boards.len() => {
                    numbers.push((number, parser.boards.len()));
                }
                _ if line.count(Content::Word) > 0 => {}
                _ => return Err(outside_lists(line.span, weights)),
            }
        }
        let Some(start) = next else { break };
        parser.offset = start;
        parser.list(1)?;
        next = find_start(&text[parser.offset..]).map(|at| parser.offset + at);
    }
    let boards = parser.boards;
    for (number, before) in numbers {
        let is = |value: usize| number.value() == Some(value as i64);
        if !(before == 0 && is(boards.len())
            || boards.get(before).is_some_and(|board| is(board.size())))
        {
            let message = format!(
                "{} is neither the count of boards nor the next one's size",
                shortened(number.text)
            );
            let hint = format!("drop it: the lists hold {}", counted(boards.len(), "board"));
            return Err(source.error(number.span(), message).with_hint(hint));
        }
    }
    Ok(boards)
}

fn outside_lists(span: Range<usize>, weights: &Weights<'_>) -> Error {
    let error = weights.source.error(span, "this row is outside the file's lists");
    error.with_hint("write every board as a nested list, or none")
}

struct Parser<'a> {
    weights: &'a Weights<'a>,
    text: &'a str,
    offset: usize,
    boards: Vec<Board>,
}

impl<'a> Parser<'a> {
    /// Reads the list that opens at the offset. A list of values is returned as a row.
    fn list(&mut self, depth: usize) -> Result<Option<Line<'a>>, Error> {
        let open = self.offset;
        if depth > MAX_DEPTH {
            return Err(self.error(open, "the lists are nested too deeply"));
        }
        let closer = match self.text.as_bytes()[open] {
            b'[' => ']',
            b'{' => '}',
            _ => ')',
        };
        self.offset += 1;
        let mut values = Vec::new();
        let mut rows = Vec::new();
        let mut has_boards = false;
        let mut after_item = false;
        loop {
            let rest = self.text[self.offset..].trim_start_matches(is_space);
            self.offset = self.text.len() - rest.len();
            let at = self.offset;
            match rest.chars().next() {
                None => return Err(self.error(open, "this list is never closed")),
                Some(c) if c == closer => break,
                Some(']' | '}' | ')') => {
                    return Err(self.error(at, &format!("expected `{closer}`")));
                }
                Some(',') if after_item => self.offset += 1,
                Some(',') => return Err(self.error(at, "a value is missing before this comma")),
                Some('[' | '{' | '(') => match self.list(depth + 1)? {
                    Some(row) => rows.push(row),
                    None => has_boards = true,
                },
                Some(_) => values.push(self.value()?),
            }
            after_item = !rest.starts_with(',');
            if usize::from(!values.is_empty())
                + usize::from(!rows.is_empty())
                + usize::from(has_boards)
                > 1
            {
                return Err(self.error(at, "this is not nested as deeply as what comes before it"));
            }
            if values.len() > MAX_PLAIN_SIZE + 1 {
                check_width(&Line::new(values.iter().copied(), open..at), self.weights.source)?;
            }
            if rows.first().is_some_and(|first| rows.len() > first.width() + 2) {
                return Err(explain(&rows, None, self.weights));
            }
        }
        self.offset += 1;
        if !rows.is_empty() {
            self.add_board(&rows)?;
        }
        if has_boards || !rows.is_empty() {
            return Ok(None);
        }
        let row = Line::new(values.into_iter(), open..self.offset);
        check_width(&row, self.weights.source)?;
        if row.width() == 0 { Err(self.error(open, "this list is empty")) } else { Ok(Some(row)) }
    }

    /// Lists carry no labels, so anything but a square is a mistake.
    fn add_board(&mut self, rows: &[Line<'_>]) -> Result<(), Error> {
        if rows.iter().any(|row| row.width() != rows.len()) {
            return Err(explain(rows, None, self.weights));
        }
        self.weights.source.check_room(self.boards.len(), rows[0].span.clone())?;
        self.boards.push(Labels::NONE.board(rows, self.weights)?);
        Ok(())
    }

    fn value(&mut self) -> Result<Field<'a>, Error> {
        let start = self.offset;
        let rest = &self.text[self.offset..];
        let mut length = rest.find(|c| is_space(c) || "[]{}(),".contains(c)).unwrap_or(rest.len());
        let mut inner = 0..length;
        // NumPy prints the items of a list as `np.int64(7)`.
        if rest.starts_with("np.") && rest[length..].starts_with('(') {
            let close =
                rest.find(')').ok_or_else(|| self.error(start + length, "this is never closed"))?;
            (inner, length) = (length + 1..close, close + 1);
        }
        self.offset += length;
        if &rest[..length] == "..." {
            let error = self
                .weights
                .source
                .error(start..self.offset, "part of the array was left out in printing");
            return Err(error.with_hint("print `array.tolist()`, or save it with `numpy.savetxt`"));
        }
        let field = Field::new(&rest[inner.clone()], start + inner.start, Separator::Comma);
        match field.content {
            Content::Empty => Err(self.error(start, "a value is missing here")),
            _ => Ok(field),
        }
    }

    fn error(&self, at: usize, message: &str) -> Error {
        let error = self.weights.source.error(at..at + 1, message);
        error.with_hint("write a board as [[1, 2], [3, 4]], and several as a list of those")
    }
}
