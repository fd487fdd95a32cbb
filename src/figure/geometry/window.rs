//! Rectangles of cells, and where they lie in a board's own coordinates.

use std::ops::RangeInclusive;

use crate::scene::{Item, Rect, Transform};

/// A cell's side in a board's own coordinates.
pub(crate) const CELL: f64 = 100.0;

/// The rows and columns that a panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Window {
    pub top: i64,
    pub left: i64,
    pub rows: usize,
    pub columns: usize,
}

impl Window {
    pub fn whole(rows: usize, columns: usize) -> Self {
        Self { top: 1, left: 1, rows, columns }
    }

    pub fn spanning(rows: RangeInclusive<i64>, columns: RangeInclusive<i64>) -> Self {
        let count = |range: &RangeInclusive<i64>| (range.end() + 1 - range.start()).max(0) as usize;
        Self {
            top: *rows.start(),
            left: *columns.start(),
            rows: count(&rows),
            columns: count(&columns),
        }
    }

    pub fn bottom(self) -> i64 {
        self.top + self.rows as i64 - 1
    }

    pub fn right(self) -> i64 {
        self.left + self.columns as i64 - 1
    }

    pub fn contains(self, (row, column): (i64, i64)) -> bool {
        (self.top..=self.bottom()).contains(&row) && (self.left..=self.right()).contains(&column)
    }

    /// One cell larger on every side.
    pub fn grown(self) -> Self {
        Self::spanning(self.top - 1..=self.bottom() + 1, self.left - 1..=self.right() + 1)
    }

    pub fn within(self, other: Window) -> Self {
        let rows = self.top.max(other.top)..=self.bottom().min(other.bottom());
        Self::spanning(rows, self.left.max(other.left)..=self.right().min(other.right()))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        (self.top..=self.bottom())
            .flat_map(move |r| (self.left..=self.right()).map(move |c| (r, c)))
    }

    /// A cell's place in [`Window::cells`].
    pub fn index(self, cell: (i64, i64)) -> Option<usize> {
        let row = cell.0.wrapping_sub(self.top) as u64;
        let column = cell.1.wrapping_sub(self.left) as u64;
        (row < self.rows as u64 && column < self.columns as u64)
            .then(|| row as usize * self.columns + column as usize)
    }

    /// A cell's centre in board coordinates.
    pub fn centre(self, (row, column): (i64, i64)) -> (f64, f64) {
        let along = |at: i64, first: i64| (at.saturating_sub(first) as f64 + 0.5) * CELL;
        (along(column, self.left), along(row, self.top))
    }

    /// Where some cells lie in board coordinates.
    pub fn area(self, part: Window) -> Rect {
        let x = (part.left - self.left) as f64;
        let y = (part.top - self.top) as f64;
        Rect::new(x, y, x + part.columns as f64, y + part.rows as f64).scale_from_origin(CELL)
    }

    /// Cuts items off at the window's edge.
    pub fn clip(self, items: Vec<Item>) -> Item {
        Item::Group { transform: Transform::IDENTITY, clip: Some(self.area(self)), items }
    }

    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.columns == 0
    }

    pub fn cell_count(self) -> u64 {
        (self.rows as u64).saturating_mul(self.columns as u64)
    }

    /// The smallest window with this one and a cell in it.
    pub fn with(self, (row, column): (i64, i64)) -> Self {
        Self::spanning(
            self.top.min(row)..=self.bottom().max(row),
            self.left.min(column)..=self.right().max(column),
        )
    }
}
