//! What a reader found in a file, and what it had to guess or leave out.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::Origin;

/// The boards, placements or carpets of a file, with the notes that its author should see.
/// It dereferences to the list.
///
/// ```
/// use kilim::{ReadingNote, Source, queens};
///
/// let source = Source::new("found.txt", "b7 e6\n");
/// let reading = queens::read_placements(&source, None, None)?;
/// assert_eq!(reading[0].size(), 8);
/// assert!(matches!(reading.notes[..], [ReadingNote::GuessedSize { size: 8, .. }]));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// What the file holds, in its order.
    pub items: Vec<T>,
    /// At most one of each kind.
    pub notes: Vec<ReadingNote>,
}

impl<T> Deref for Reading<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Reading<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T> IntoIterator for Reading<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Reading<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

/// Something that a file left open, or that was left out of it. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadingNote {
    /// Lines that look like data were taken for titles, or are in another form than the rest.
    #[non_exhaustive]
    SkippedLines {
        /// The first such line, from 1.
        line: usize,
        /// How many there are.
        count: usize,
    },
    /// The first numbers of some lists count up, so they were taken to number the lines.
    NumberedLines,
    /// A header such as `x,y` does not say which of a pair is the row, or where rows start.
    #[non_exhaustive]
    AssumedOrder {
        /// The name that was taken for the row, counted from the top.
        row: String,
        /// The name that was taken for the column.
        column: String,
    },
    /// Some squares are too few to show the size of their board.
    #[non_exhaustive]
    GuessedSize {
        /// The side that the first such placement was given.
        size: usize,
    },
    /// Neither a 0 nor an N shows how rows and columns are counted.
    #[non_exhaustive]
    AssumedOrigin {
        /// The origin that was used.
        origin: Origin,
    },
}

impl fmt::Display for ReadingNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SkippedLines { line, count: 1 } => {
                write!(f, "line {line} looks like data, but does not fit the rest and is skipped")
            }
            Self::SkippedLines { line, count } => write!(
                f,
                "line {line} and {} more look like data, but do not fit the rest and are skipped",
                count - 1
            ),
            Self::NumberedLines => f.write_str(
                "the first numbers count up, so they are taken to number the lines; a list in brackets keeps them",
            ),
            Self::AssumedOrder { row, column } => write!(
                f,
                "`{row}` is taken for the row from the top, and `{column}` for the column; a header of `row` and `column` says which is which"
            ),
            Self::GuessedSize { size } => write!(
                f,
                "the squares do not show the board's size, so it is taken to be {size} × {size}"
            ),
            Self::AssumedOrigin { origin } => write!(
                f,
                "neither a 0 nor an N shows how the queens' numbers count, so they count from {}",
                origin.first()
            ),
        }
    }
}
