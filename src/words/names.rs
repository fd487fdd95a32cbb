//! Rows, columns and cells, named as a figure's axes name them.

use crate::carpet::{Cell, WrittenCell};
use crate::queens::{Square, column_name};

/// How a figure names its rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coords {
    /// Numbers from 1 at the top left.
    One,
    /// Numbers from 0 at the top left.
    Zero,
    /// Letters from the left, and ranks from the bottom.
    Chess,
    /// No labels. Words still use the puzzle's usual names.
    None,
}

/// The names on a grid of this many rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellNames {
    pub coords: Coords,
    pub rows: i64,
}

impl CellNames {
    /// As JSON and the judge count.
    pub const FROM_ONE: Self = Self { coords: Coords::One, rows: 0 };

    /// As the author chose them, or else the puzzle's `usual` ones.
    pub fn chosen(coords: Option<Coords>, usual: Coords, rows: i64) -> Self {
        Self { coords: coords.filter(|&coords| coords != Coords::None).unwrap_or(usual), rows }
    }

    pub fn row_number(self, row: i64) -> i64 {
        match self.coords {
            Coords::Chess => self.rows.saturating_add(1).saturating_sub(row),
            _ => self.column_number(row),
        }
    }

    pub fn column_number(self, column: i64) -> i64 {
        column - i64::from(self.coords == Coords::Zero)
    }

    pub fn row(self, row: i64) -> String {
        self.row_number(row).to_string()
    }

    pub fn column(self, column: i64) -> String {
        match self.coords {
            Coords::Chess if column > 0 => column_name(column as usize),
            _ => self.column_number(column).to_string(),
        }
    }

    /// The lowest and the highest label of these rows.
    pub fn row_span(self, top: i64, bottom: i64) -> [String; 2] {
        if self.coords == Coords::Chess { [bottom, top] } else { [top, bottom] }
            .map(|r| self.row(r))
    }

    /// A carpet's cell: `(3, 4)` or `d2`.
    pub fn cell(self, (row, column): Cell) -> String {
        let on_the_board = column > 0 && self.row_number(row) >= 0;
        match self.coords {
            Coords::Chess if on_the_board => self.column(column) + &self.row(row),
            _ => format!("({}, {})", self.row(row), self.column(column)),
        }
    }

    pub fn written(self, written: &WrittenCell) -> String {
        match &written.text {
            Some([row, column]) => format!("({row}, {column})"),
            None => self.cell(written.cell),
        }
    }

    /// A board's square, as it would be typed: `3:4` or `d2`.
    pub fn square(self, (row, column): Square) -> String {
        let row = self.row(row as i64);
        let column = self.column(column as i64);
        if self.coords == Coords::Chess { column + &row } else { format!("{row}:{column}") }
    }
}
