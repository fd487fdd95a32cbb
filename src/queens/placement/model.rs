//! Queens as someone placed them, and what every form of them must obey.

use std::ops::Range;

use crate::error::Error;
use crate::input::table::TableText;
use crate::input::{Origin, ReadingNote};
use crate::queens::board::CHESSBOARD;
use crate::queens::{Board, By, MAX_PLAIN_SIZE, Square};

pub(super) const SIMPLEST_FORM: &str = "give each row's column as in 2 4 1 3, squares as in b4,d3 or 1:2,2:4, a grid of `Q` and `.`, or a FEN";

/// Queens on an N × N board. They may be too few or too many, and may attack each other.
///
/// ```
/// let placement = kilim::queens::parse_placement("2 4 1 3", None, None)?;
/// assert_eq!(placement.size(), 4);
/// assert_eq!(placement.queens(), [(1, 2), (2, 4), (3, 1), (4, 3)]);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    size: usize,
    queens: Vec<Square>,
    pub(super) assumed_origin: Option<Origin>,
    pub(super) size_was_guessed: bool,
    pub(super) is_by_lines: bool,
}

impl Placement {
    pub(super) fn new(size: usize, mut queens: Vec<Square>) -> Self {
        queens.sort_unstable();
        Self { size, queens, assumed_origin: None, size_was_guessed: false, is_by_lines: false }
    }

    /// The board's side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The queens' squares, sorted and counted from 1.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The queens as a program means them that fills these lines. That changes lists and pairs of
    /// numbers, but no grid or name of a square.
    ///
    /// ```
    /// use kilim::queens::{By, parse_placement};
    ///
    /// assert_eq!(parse_placement("2 _ _", None, None)?.queens_by(By::Columns), [(2, 1)]);
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn queens_by(&self, by: By) -> Vec<Square> {
        let by = if self.is_by_lines { by } else { By::Rows };
        let mut queens: Vec<_> = self.queens.iter().map(|&at| by.square(at, self.size)).collect();
        queens.sort_unstable();
        queens
    }

    /// What was guessed about any of these placements.
    pub(crate) fn notes(placements: &[Self]) -> Vec<ReadingNote> {
        let guessed = placements.iter().find(|placement| placement.size_was_guessed);
        let size = guessed.map(|placement| ReadingNote::GuessedSize { size: placement.size });
        let assumed = placements.iter().find_map(|placement| placement.assumed_origin);
        let origin = assumed.map(|origin| ReadingNote::AssumedOrigin { origin });
        size.into_iter().chain(origin).collect()
    }
}

/// A placement, and the offset at which its file has it.
pub(super) struct Found {
    pub start: usize,
    pub placement: Placement,
}

/// A file, and what its caller knows of the placements in it.
pub(super) struct PlacementFile<'a> {
    pub table: &'a TableText<'a>,
    pub size: Option<usize>,
    pub origin: Option<Origin>,
}

impl PlacementFile<'_> {
    /// Refuses a size that no board has, or that is not the known board's.
    pub fn check_size(&self, size: usize, span: Range<usize>) -> Result<(), Error> {
        if let Some(known) = self.size.filter(|&known| known != size) {
            let message =
                format!("this placement is {size} × {size}, but the board is {known} × {known}");
            let hint = "use a board of the placement's size, or give a part of one as squares";
            return Err(self.table.error(span, message, hint));
        }
        Board::plain(size).map(drop).map_err(|error| error.at(self.table.source.place(span)))
    }

    pub fn placement(
        &self,
        size: usize,
        queens: Vec<Square>,
        span: Range<usize>,
    ) -> Result<Found, Error> {
        self.check_size(size, span.clone())?;
        let placement = Placement::new(size, queens);
        let Some(twice) = placement.queens.windows(2).find(|pair| pair[0] == pair[1]) else {
            return Ok(Found { start: span.start, placement });
        };
        let (row, column) = twice[0];
        let message = format!("the square in row {row}, column {column} is named twice");
        Err(self.table.error(span, message, "name each queen's square once"))
    }

    /// The size for `count` squares that reach as far as row or column `extent`, and whether it
    /// is a guess. `stated` is what a line such as `n = 10` said.
    pub fn size_for(&self, count: usize, extent: usize, stated: Option<usize>) -> (usize, bool) {
        if let Some(size) = self.size.or(stated.filter(|&stated| stated >= extent)) {
            return (size, false);
        }
        let is_whole = count >= extent && extent != CHESSBOARD;
        let size = if is_whole { count } else { extent.max(CHESSBOARD) };
        (size, size != count)
    }

    /// The most squares that one placement can name.
    pub fn most_squares(&self) -> usize {
        let side = self.size.unwrap_or(0).min(MAX_PLAIN_SIZE);
        side.pow(2).max(MAX_PLAIN_SIZE)
    }
}
