//! A number, or none, for each square.

use crate::error::{Error, ErrorKind, Limit};
use crate::queens::{MAX_SIZE, Square};

/// A number, or none, for each square of a board.
///
/// ```
/// let values = kilim::queens::Values::new(&[[Some(0.25), Some(-1.5)], [None, Some(3.0)]])?;
/// assert_eq!((values.get((1, 2)), values.get((2, 1))), (Some(-1.5), None));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    size: usize,
    /// Row by row. Each is finite.
    numbers: Vec<Option<f64>>,
    /// The same as a file has them; empty if they come from none.
    pub(super) typed: Vec<Box<str>>,
}

impl Values {
    /// These rows, top row first. What is not a number counts as none.
    ///
    /// # Errors
    /// When the rows are not square, number over 128, or hold an infinity.
    pub fn new(rows: &[impl AsRef<[Option<f64>]>]) -> Result<Self, Error> {
        let size = rows.len();
        Self::check_limit(size)?;
        for (number, row) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if row.len() != size {
                return Err(Error::new(format!("row {number} has {} values", row.len()))
                    .with_hint(format!("a table of {size} rows needs {size} values in each")));
            }
            if row.iter().flatten().any(|value| value.is_infinite()) {
                return Err(Error::new(format!("row {number} has an infinite value"))
                    .with_hint("leave it out, or give a large number in its place"));
            }
        }
        Ok(Self::of(size, |(row, column)| {
            rows[row - 1].as_ref()[column - 1].filter(|value| !value.is_nan())
        }))
    }

    pub(super) fn of(size: usize, value: impl Fn(Square) -> Option<f64>) -> Self {
        let numbers = (0..size * size).map(|at| value((at / size + 1, at % size + 1))).collect();
        Self { size, numbers, typed: Vec::new() }
    }

    pub(crate) fn check_limit(size: usize) -> Result<(), Error> {
        if (1..=MAX_SIZE).contains(&size) {
            return Ok(());
        }
        let message = format!("values on {size} rows are outside the limit of 1 to {MAX_SIZE}");
        Err(Error::of(ErrorKind::Limit(Limit::Board), message)
            .with_hint(format!("take a board of at most {MAX_SIZE} × {MAX_SIZE}")))
    }

    /// Refuses a board of another size.
    pub(crate) fn check_size(&self, board: usize) -> Result<(), Error> {
        let size = self.size;
        if size == board {
            return Ok(());
        }
        let message = format!("the values are {size} × {size}, but the board is {board} × {board}");
        Err(Error::new(message).with_hint("give a value, or a blank, for each square"))
    }

    /// The board's side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// A square's number; `None` off the board, or where it has none.
    pub fn get(&self, square: Square) -> Option<f64> {
        self.numbers[self.index(square)?]
    }

    /// A square's number as its file has it.
    pub(crate) fn typed(&self, square: Square) -> Option<&str> {
        self.typed.get(self.index(square)?).map(|text| &**text)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Option<f64>]> + Clone {
        self.numbers.chunks(self.size)
    }

    /// The squares that have a number, with it.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (Square, f64)> + Clone {
        let square = |at: usize| (at / self.size + 1, at % self.size + 1);
        self.numbers.iter().enumerate().filter_map(move |(at, value)| Some((square(at), (*value)?)))
    }

    fn index(&self, (row, column): Square) -> Option<usize> {
        let lines = 1..=self.size;
        (lines.contains(&row) && lines.contains(&column))
            .then(|| (row - 1) * self.size + column - 1)
    }
}
