//! Boards from the files that people have: judge input, matrices, CSV, nested lists and grids.

mod counted;
mod matlab;
mod rows;
mod sequence;
mod totals;
mod weights;

use super::placement::{Sign, Survey, for_each_grid, is_permutation, is_plainly_placements};
use super::{Board, clashes};
use crate::error::{Error, ErrorKind};
use crate::input::table::TableText;
use crate::input::{Reading, Source};
use counted::CountedStream;
use weights::BoardFile;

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
/// assert_eq!(*boards, [kilim::queens::Board::weighted(&[[5, -1], [0, 7]])?]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no board, is broken or ambiguous, or passes a limit. A file of placements
/// gives [`ErrorKind::PlacementAsBoard`].
pub fn read_boards(source: &Source) -> Result<Reading<Board>, Error> {
    source.check_is_text()?;
    matlab::check_unscaled(source)?;
    let file = BoardFile::new(source);
    let boards = sequence::read(&file).or_else(|error| match CountedStream::of(&file) {
        Some(stream) if stream.is_plausible() => stream.read(),
        _ => Err(error),
    });
    let reading = file.table.finish(boards, rows::SIMPLEST_FORM, |_, _| false);
    let is_sound = |board: &Board| board.has_weights() && board.size() > 1;
    let are_sound = reading.as_ref().is_ok_and(|reading| reading.items.iter().all(is_sound));
    if are_sound || source.text().len() > SECOND_LOOK {
        return reading;
    }

    // The file may be a grid with blank squares, or no board at all.
    let table = TableText::new(source, Sign::vocabulary);
    let survey = Survey::of(&table);
    if let Some(boards) = on_blanks(&table, &survey) {
        // A lone number is a size or a count.
        return table.finish(boards, rows::SIMPLEST_FORM, |line, _| line.lone_number().is_some());
    }
    // Among blank cells, each 1 would pass for a size or a 1 × 1 board.
    let has_lone_ones = survey.shows(Sign::Blank) && survey.shows(Sign::Number(1));
    // Strings such as `".Q.."` in a list are what solvers print.
    let is_in_strings = source.text().contains(['"', '\''])
        && source.text().contains('[')
        && !survey.shows(Sign::Other('*'))
        && [".Q", "Q."].iter().any(|packed| source.text().contains(packed));
    let is_board = reading.is_ok() && !has_lone_ones && !is_in_strings;
    if is_board || !is_plainly_placements(&table, &survey) {
        return reading;
    }
    let message = "this file holds queens that are already placed, not a board";
    let error = table.error(source.first_token(), message, "read it as placements");
    Err(error.with_kind(ErrorKind::PlacementAsBoard))
}

/// The boards, if the file is a grid whose free squares are left blank.
fn on_blanks(table: &TableText<'_>, survey: &Survey) -> Option<Result<Vec<Board>, Error>> {
    const BLOCK: Sign = Sign::Other('*');
    const FREE: Sign = Sign::Other('.');
    let has_pieces = survey.shows(Sign::Queen) || survey.shows(BLOCK);
    if !has_pieces || survey.shows(FREE) && !survey.shows(Sign::Blank) {
        return None;
    }
    let mut boards = Vec::new();
    let mut has_blanks = false;
    let mut has_strangers = false;
    let read = for_each_grid(table, &mut |grid| {
        table.source.check_room(boards.len(), grid.span())?;
        let locate = |error: Error| error.at(table.source.place(grid.span()));
        let mut board = Board::plain(grid.size()).map_err(locate)?;
        for (square, sign) in grid.signs() {
            match sign {
                Sign::Queen => board.fix(square).map_err(locate)?,
                BLOCK => board.block(square).map_err(locate)?,
                Sign::Blank => has_blanks = true,
                _ => has_strangers |= sign != FREE,
            }
        }
        boards.push(board);
        Ok(())
    });
    let has_ground = survey.shows(FREE) || survey.shows(Sign::Number(0));
    match read {
        Ok(()) => (has_blanks && !has_strangers).then_some(Ok(boards)),
        Err(error) => (survey.shows(Sign::Blank) && !has_ground).then_some(Err(error)),
    }
}

/// Reads boards as a judge's solution would: a leading number is a count wherever that fits.
pub(crate) fn read_judge_boards(source: &Source) -> Result<Reading<Board>, Error> {
    let file = BoardFile::new(source);
    match CountedStream::of(&file).map(|stream| stream.read()) {
        Some(Ok(boards)) => file.table.finish(Ok(boards), rows::SIMPLEST_FORM, |_, _| false),
        _ => read_boards(source),
    }
}

/// Whether the boards read from a file could as well be placements: 0/1 matrices, one `*` in each
/// row, rows that are all permutations, or queens that attack each other.
pub(crate) fn resembles_placements(boards: &[Board]) -> bool {
    boards.iter().any(|board| !clashes(board.fixed()).is_empty())
        || !boards.is_empty() && boards.iter().all(resembles_one)
}

fn resembles_one(board: &Board) -> bool {
    let size = board.size();
    let has_one_block =
        |row| (1..=size).filter(|&column| board.is_blocked((row, column))).count() == 1;
    if size < 3 {
        return false;
    }
    if !board.has_weights() {
        return board.fixed().is_empty() && (1..=size).all(has_one_block);
    }
    let weights: Vec<_> = board.squares().filter_map(|square| board.weight(square)).collect();
    let is_bits = weights.iter().all(|weight| matches!(weight, 0 | 1));
    (is_bits && weights.contains(&0) && weights.contains(&1))
        || weights.chunks(size).all(|row| is_permutation(row.to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resembles(text: &str) -> bool {
        resembles_placements(&read_boards(&Source::new("file", text)).unwrap())
    }

    #[test]
    fn only_boards_that_could_be_placements_resemble_them() {
        for text in [
            include_str!("../../../tests/forms/zero-one-invalid.txt"),
            include_str!("../../../tests/forms/stars-are-queens.txt"),
            include_str!("../../../tests/forms/eight-solutions.txt"),
            include_str!("../../../tests/forms/q-grid-invalid.txt"),
        ] {
            assert!(resembles(text), "{text}");
        }
        for text in ["1 2 3\n4 5 6\n7 8 9", "1 1 1\n1 1 1\n1 1 1", "*..\n...\n..*", "Q..\n..Q\n..."]
        {
            assert!(!resembles(text), "{text}");
        }
    }
}
