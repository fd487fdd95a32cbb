//! The lines of a board that a program fills one after another.

/// Which lines of the board a program gives one queen each, and so what its lists mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum By {
    /// Rows from the top. A list gives each row's column.
    #[default]
    Rows,
    /// Columns from the left. A list gives each column's row, and pairs are column first.
    Columns,
    /// The same, with rows counted from the bottom, as chess ranks are.
    Files,
}

impl By {
    /// The square of a board at a place in a line, both from 1.
    pub fn square(self, (line, place): (usize, usize), size: usize) -> (usize, usize) {
        match self {
            Self::Rows => (line, place),
            Self::Columns => (place, line),
            Self::Files => ((size + 1).saturating_sub(place), line),
        }
    }

    /// A square's line, and its place in that line.
    pub(crate) fn line_and_place(
        self,
        (row, column): (usize, usize),
        size: usize,
    ) -> (usize, usize) {
        match self {
            Self::Rows => (row, column),
            Self::Columns => (column, row),
            Self::Files => (column, size + 1 - row),
        }
    }

    pub(crate) fn line(self, (row, column): (usize, usize)) -> usize {
        if self == Self::Rows { row } else { column }
    }
}
