//! Numbers of rows and columns to squares, with one origin for a whole file.

use std::ops::Range;

use super::model::{Found, PlacementFile, SIMPLEST_FORM};
use crate::error::Error;
use crate::input::table::{Field, FieldKind, TableText};
use crate::input::{Origin, parse_number, shortened};

/// A row's or column's number as written. A file may have millions, so it is small.
#[derive(Clone, Copy)]
pub(super) struct Index {
    pub value: i32,
    length: u32,
    start: usize,
}

impl Index {
    pub fn of(field: &Field<'_>, table: &TableText<'_>) -> Result<Self, Error> {
        let text = if field.text == "_" { "-1" } else { field.text };
        let value = parse_number(text, None).map_err(|error| match field.kind {
            FieldKind::Empty => table.error(field.span(), "a value is missing here", SIMPLEST_FORM),
            _ => table.error(field.span(), error.describe(field.text), SIMPLEST_FORM),
        })?;
        let value = value.clamp(-(1 << 30), 1 << 30) as i32;
        Ok(Self { value, length: field.text.len() as u32, start: field.start })
    }

    /// Whether it is the `_` or -1 that stands in a list for a row with no queen.
    pub fn is_padding(self) -> bool {
        self.value == -1
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.length as usize
    }
}

/// One placement's numbers, before the origin is known.
pub(super) struct Written {
    pub indices: Vec<Index>,
    /// Rows and columns in turn, rather than the column of each row.
    pub are_squares: bool,
    /// What a line such as `n = 10` above them said.
    pub stated_size: Option<usize>,
    /// Whether a header or the notation says which number is the row.
    pub is_order_stated: bool,
}

impl Written {
    pub fn columns(indices: Vec<Index>) -> Self {
        Self { indices, are_squares: false, stated_size: None, is_order_stated: false }
    }

    pub fn squares(indices: Vec<Index>, stated_size: Option<usize>) -> Self {
        Self { indices, are_squares: true, stated_size, is_order_stated: false }
    }

    /// The board's size if counting starts at `first`, and whether that size is a guess.
    fn size(&self, first: i32, file: &PlacementFile<'_>) -> (usize, bool) {
        if !self.are_squares {
            return (self.indices.len(), false);
        }
        let largest = self.indices.iter().map(|index| index.value).max().unwrap_or(0);
        let extent = (largest + 1 - first).max(0) as usize;
        file.size_for(self.indices.len() / 2, extent, self.stated_size)
    }

    fn span(&self) -> Range<usize> {
        let start = self.indices.iter().map(|index| index.start).min().unwrap_or(0);
        start..self.indices.iter().map(|index| index.span().end).max().unwrap_or(0)
    }
}

/// A 0 anywhere in the file shows that all of it counts from 0, and else an N that it does from 1.
pub(super) fn place_all(all: Vec<Written>, file: &PlacementFile<'_>) -> Result<Vec<Found>, Error> {
    let zero = all.iter().flat_map(|written| &written.indices).copied().find(|at| at.value == 0);
    let shows_n = |written: &Written| {
        let (size, is_guessed) = written.size(1, file);
        let outranks_origin = !is_guessed || file.origin.is_none();
        outranks_origin && written.indices.iter().any(|index| index.value as usize == size)
    };
    let shown = zero.map(|_| Origin::Zero).or(all.iter().any(shows_n).then_some(Origin::One));
    let origin = shown.or(file.origin);
    let first = origin.unwrap_or_default().first() as i32;
    let place = |written: Written| {
        let (size, size_was_guessed) = written.size(first, file);
        file.check_size(size, written.span())?;
        let last = first + size as i32 - 1;
        let is_queen = |index: &Index| written.are_squares || !index.is_padding();
        let is_off = |index: &&Index| is_queen(index) && !(first..=last).contains(&index.value);
        if let Some(off) = written.indices.iter().find(is_off) {
            let text = shortened(&file.table.text()[off.span()]);
            let mut hint = format!("counted from {first}, its rows and columns run to {last}");
            if let Some(zero) = zero {
                let line = file.table.source.place(zero.span()).line;
                hint += &format!("; the 0 on line {line} makes the whole file count from 0");
            }
            let message = format!("`{text}` is off the {size} × {size} board");
            return Err(file.table.error(off.span(), message, &hint));
        }
        let from_one = |index: &Index| (index.value - first + 1) as usize;
        let queens: Vec<_> = if written.are_squares {
            let (pairs, _) = written.indices.as_chunks();
            pairs.iter().map(|[row, column]| (from_one(row), from_one(column))).collect()
        } else {
            let rows = (1..).zip(&written.indices).filter(|(_, column)| is_queen(column));
            rows.map(|(row, column)| (row, from_one(column))).collect()
        };
        let is_assumed = origin.is_none() && !queens.is_empty();
        let mut found = file.placement(size, queens, written.span())?;
        found.placement.assumed_origin = is_assumed.then_some(Origin::One);
        found.placement.size_was_guessed = size_was_guessed;
        found.placement.is_by_lines = !written.is_order_stated;
        Ok(found)
    };
    all.into_iter().map(place).collect()
}

/// Whether the values are 0 to N − 1, or 1 to N, in any order.
pub(in crate::queens) fn is_permutation(mut values: Vec<i64>) -> bool {
    values.sort_unstable();
    let first = values.first().map_or(0, |&first| first.clamp(0, 1));
    values.iter().copied().eq(first..first + values.len() as i64)
}

pub(super) fn are_permutation<'a>(indices: impl IntoIterator<Item = &'a Index>) -> bool {
    is_permutation(indices.into_iter().map(|index| index.value.into()).collect())
}
