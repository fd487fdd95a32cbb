//! Boards from the files that people have: judge input, matrices, CSV, nested lists and grids.

mod counted;
mod fields;
mod lines;
mod nested;
mod sequence;
mod table;
mod weights;

use super::Board;
use crate::input::{Error, Source};
use counted::CountedStream;
use weights::Weights;

/// Reads every board of a file.
///
/// The file may hold UVa 167's count and boards; a size and then a matrix; matrices with blank
/// lines between them; CSV, TSV or a Markdown table; nested lists; or a grid of `.`, `*` (blocked)
/// and `Q` (fixed). Title lines and row and column labels are skipped.
///
/// ```
/// let source = kilim::Source::new("board.csv", ",a,b\n2,5,-1\n1,0,7.0\n");
/// let boards = kilim::queens::read_boards(&source)?;
/// assert_eq!(boards, [kilim::queens::Board::weighted(&[[5, -1], [0, 7]])?]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no board, is broken or ambiguous, or passes a limit.
pub fn read_boards(source: &Source) -> Result<Vec<Board>, Error> {
    let weights = Weights::new(source);
    if let Some(start) = nested::find_start(source.text()) {
        return nested::read(&weights, start);
    }
    sequence::read(&weights).or_else(|error| match CountedStream::of(&weights) {
        Some(stream) if stream.count() > 0 && stream.is_plausible() => stream.read(),
        _ => Err(error),
    })
}

/// Reads boards as a judge's solution would: a leading number is a count wherever that fits.
pub(crate) fn read_judge_boards(source: &Source) -> Result<Vec<Board>, Error> {
    match CountedStream::of(&Weights::new(source)).map(|stream| stream.read()) {
        Some(Ok(boards)) => Ok(boards),
        _ => read_boards(source),
    }
}
