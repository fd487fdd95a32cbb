//! Grids whose free squares are left blank: boxed, in CSV, or between spaces.

use crate::error::Error;
use crate::input::Source;
use crate::queens::Board;
use crate::queens::placement::{Cell, Grids};

/// The boards, if the file is such a grid.
pub(super) fn read(source: &Source) -> Option<Result<Vec<Board>, Error>> {
    let grids = Grids::in_source(source);
    let is_piece = |cell| matches!(cell, Cell::Queen | Cell::Mark('*'));
    if !grids.shows(is_piece)
        || grids.shows(|cell| cell == Cell::Ground('.')) && !grids.shows(|cell| cell == Cell::Blank)
    {
        return None;
    }
    let frames = match grids.frames(source) {
        Ok(frames) => frames,
        Err(error) => {
            let has_ground =
                grids.shows(|cell| matches!(cell, Cell::Ground('.') | Cell::Number(_)));
            return (!has_ground && grids.shows(|cell| cell == Cell::Blank)).then_some(Err(error));
        }
    };
    let cells = || frames.iter().flat_map(|frame| frame.cells()).map(|(_, cell)| cell);
    let is_square = |cell| is_piece(cell) || matches!(cell, Cell::Blank | Cell::Ground('.'));
    if !cells().all(is_square) || !cells().any(|cell| cell == Cell::Blank) {
        return None;
    }
    let boards = frames.iter().enumerate().map(|(before, frame)| {
        source.check_room(before, frame.span())?;
        let build = || {
            let mut board = Board::plain(frame.rows.len())?;
            frame.cells().try_for_each(|(square, cell)| match cell {
                Cell::Queen => board.fix(square),
                Cell::Mark(_) => board.block(square),
                _ => Ok(()),
            })?;
            Ok(board)
        };
        build().map_err(|error: Error| error.at(source.place(frame.span())))
    });
    Some(boards.collect())
}

/// Whether ones stand among blank cells, where each would pass for a size or a 1 × 1 board.
pub(super) fn has_ones(source: &Source) -> bool {
    let grids = Grids::in_source(source);
    grids.shows(|cell| cell == Cell::Blank) && grids.shows(|cell| cell == Cell::Number(1))
}
