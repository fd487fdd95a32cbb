//! kilim's own JSON: an object for each placement.

use serde::Deserialize;

use super::model::Placement;
use super::reader::Reader;
use crate::error::Error;
use crate::input::json_records;
use crate::queens::{Board, Square};

#[derive(Deserialize)]
struct Record {
    size: usize,
    queens: Vec<Square>,
}

pub(super) fn read(reader: &Reader<'_>) -> Result<Vec<Placement>, Error> {
    let hint = r#"a placement is {"size": 4, "queens": [[1, 2], [2, 4], …]}, counted from 1"#;
    reader.each(json_records(reader.source, hint)?, |(Record { size, queens }, span)| {
        let locate = |error: Error| error.at(reader.source.place(span.clone()));
        let board = Board::plain(size).map_err(locate)?;
        queens.iter().try_for_each(|&queen| board.check_square(queen)).map_err(locate)?;
        reader.placement(size, queens, span)
    })
}
