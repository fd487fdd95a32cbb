//! What every form needs: the board's size, where counting starts, and located errors.

use std::ops::Range;

use super::lines::Piece;
use super::model::Placement;
use crate::error::Error;
use crate::input::{Origin, Source, parse_number, shortened};
use crate::queens::{Board, Square};

/// The board of squares that are too few to show a size.
pub(super) const CHESSBOARD: usize = 8;

/// A source, and what its caller knows of the placements in it.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub size: Option<usize>,
    pub origin: Option<Origin>,
}

/// A row's or column's number as written.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    pub value: i64,
    pub piece: Piece<'a>,
}

impl Reader<'_> {
    /// Refuses a size that no board has, or that is not the known board's.
    pub fn check_size(&self, size: usize, span: Range<usize>) -> Result<(), Error> {
        if let Some(known) = self.size.filter(|&known| known != size) {
            let message =
                format!("this placement is {size} × {size}, but the board is {known} × {known}");
            let hint = "use a board of the placement's size, or give a part of one as squares";
            return Err(self.source.error(span, message).with_hint(hint));
        }
        Board::plain(size).map(drop).map_err(|error| error.at(self.source.place(span)))
    }

    pub fn placement(
        &self,
        size: usize,
        queens: Vec<Square>,
        span: Range<usize>,
    ) -> Result<Placement, Error> {
        self.check_size(size, span.clone())?;
        let placement = Placement::new(size, queens);
        let Some((row, column)) = placement.repeated() else { return Ok(placement) };
        let message = format!("the square in row {row}, column {column} is named twice");
        Err(self.source.error(span, message).with_hint("name each queen's square once"))
    }

    /// The size for `count` squares that reach as far as row or column `extent`.
    pub fn size_for(&self, count: usize, extent: usize) -> usize {
        let is_whole = count >= extent && extent != CHESSBOARD;
        self.size.unwrap_or(if is_whole { count } else { extent.max(CHESSBOARD) })
    }

    pub fn index<'p>(&self, piece: Piece<'p>) -> Result<Index<'p>, Error> {
        parse_number(piece.text, None).map(|value| Index { value, piece }).map_err(|error| {
            let error = self.source.error(piece.span(), error.describe(piece.text));
            error.with_hint("rows and columns are whole numbers, counted from 0 or from 1")
        })
    }

    /// The number of the first row and column, and whether it had to be assumed.
    pub fn first(&self, indices: &[Index<'_>], size: usize) -> (i64, bool) {
        let shows = |value: i64| indices.iter().any(|index| index.value == value);
        match (shows(0), shows(size as i64)) {
            (true, _) => (0, false),
            (false, true) => (1, false),
            (false, false) => (self.origin.unwrap_or_default().first(), true),
        }
    }

    /// The row or column from 1.
    pub fn on_board(&self, index: Index<'_>, first: i64, size: usize) -> Result<usize, Error> {
        let last = first + size as i64 - 1;
        if (first..=last).contains(&index.value) {
            return Ok((index.value - first + 1) as usize);
        }
        let message = format!("`{}` is off the {size} × {size} board", shortened(index.piece.text));
        let hint = format!("counted from {first}, its rows and columns run to {last}");
        Err(self.source.error(index.piece.span(), message).with_hint(hint))
    }

    /// Reads one placement from each part, up to the limit of a file's cases.
    pub fn each<T>(
        &self,
        parts: impl IntoIterator<Item = T>,
        read: impl Fn(T) -> Result<Placement, Error>,
    ) -> Result<Vec<Placement>, Error> {
        let read = |(before, part)| self.source.check_room(before, 0..0).and_then(|()| read(part));
        parts.into_iter().enumerate().map(read).collect()
    }
}
