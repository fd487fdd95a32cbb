//! Boards from the files that people have: judge input, matrices, CSV, nested lists and grids.

mod blanks;
mod counted;
mod fields;
mod latex;
mod lines;
mod matlab;
mod matrices;
mod nested;
mod resemblance;
mod sequence;
mod table;
mod weights;
mod wrapped;

use super::Board;
use super::placement::is_plainly_placements;
use crate::error::{Error, ErrorKind};
use crate::input::Source;
use counted::CountedStream;
pub(crate) use resemblance::resembles_placements;
use weights::Weights;

/// A larger file is not read a second time for what else it might be.
const SECOND_LOOK: usize = 1 << 22;

/// Reads every board of a file.
///
/// The file may hold UVa 167's count and boards; a size and then a matrix; matrices with blank
/// lines between them; CSV, TSV or a Markdown table; nested lists; MATLAB or LaTeX matrices; or a
/// grid of `.`, `*` (blocked) and `Q` (fixed). Title lines and row and column labels are skipped.
///
/// ```
/// let source = kilim::Source::new("board.csv", ",a,b\n2,5,-1\n1,0,7.0\n");
/// let boards = kilim::queens::read_boards(&source)?;
/// assert_eq!(boards, [kilim::queens::Board::weighted(&[[5, -1], [0, 7]])?]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no board, is broken or ambiguous, or passes a limit. A file of placements
/// gives [`ErrorKind::PlacementAsBoard`].
pub fn read_boards(source: &Source) -> Result<Vec<Board>, Error> {
    source.check_is_text()?;
    let boards = read_by_form(&Weights::new(source));
    let is_sound = |board: &Board| board.has_weights() && board.size() > 1;
    let are_sound = boards.as_ref().is_ok_and(|boards| boards.iter().all(is_sound));
    if are_sound || source.text().len() > SECOND_LOOK {
        return boards;
    }
    if let Some(boards) = blanks::read(source) {
        return boards;
    }
    if boards.is_ok() && !blanks::has_ones(source) || !is_plainly_placements(source) {
        return boards;
    }
    let span = source.tokens().peek().map_or(0..0, |token| token.span());
    let error = source.error(span, "this file holds queens that are already placed, not a board");
    Err(error.with_kind(ErrorKind::PlacementAsBoard).with_hint("read it as placements"))
}

fn read_by_form(weights: &Weights<'_>) -> Result<Vec<Board>, Error> {
    let text = weights.source.text();
    matlab::check_unscaled(weights.source)?;
    if wrapped::is_wrapped(text) {
        return wrapped::read(weights);
    }
    let mut matrices = latex::find(text);
    if matrices.is_empty() {
        if let Some(start) = nested::find_start(text) {
            return nested::read(weights, start);
        }
        matrices = matlab::find(text);
    }
    if matrices.is_empty() {
        return read_rows(weights);
    }
    // Brackets may also stand around rows that are sound as they are.
    matrices::read(&matrices, weights).or_else(|error| read_rows(weights).map_err(|_| error))
}

fn read_rows(weights: &Weights<'_>) -> Result<Vec<Board>, Error> {
    sequence::read(weights).or_else(|error| match CountedStream::of(weights) {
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
