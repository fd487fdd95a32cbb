//! Placements as programs print them: lists of columns, grids, squares, FEN and JSON.

mod drawn;
mod grids;
mod headings;
mod indices;
mod lists;
mod model;
mod names;
mod numbers;
mod printed;
mod signs;
mod survey;

use serde::Deserialize;

use super::board::CHESSBOARD;
use super::{Board, Square};
use crate::error::Error;
use crate::input::table::TableText;
use crate::input::{Origin, Reading, Source, is_json_records, json_records};
pub(super) use grids::for_each_grid;
pub(super) use indices::is_permutation;
pub use model::Placement;
use model::{Found, PlacementFile, SIMPLEST_FORM};
use numbers::LineShape;
pub(super) use signs::Sign;
use survey::Form;
pub(super) use survey::Survey;

/// Reads every placement of a file.
///
/// A placement is the column of each row's queen, a grid, a list of squares, a FEN, or kilim's own
/// text or JSON. `size` is the board's, where one is known. A file with a 0 counts from 0 and one
/// with an N from 1; otherwise `origin` decides, and by default it is 1.
///
/// ```
/// let source = kilim::Source::new("found.txt", "[1, 3, 0, 2]\n[2, 0, 3, 1]\n");
/// let placements = kilim::queens::read_placements(&source, None, None)?;
/// assert_eq!(placements[1].queens(), [(1, 3), (2, 1), (3, 4), (4, 2)]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no placement or is broken, a queen is off the board, or the size differs.
pub fn read_placements(
    source: &Source,
    size: Option<usize>,
    origin: Option<Origin>,
) -> Result<Reading<Placement>, Error> {
    source.check_is_text()?;
    let table = TableText::new(source, Sign::vocabulary);
    let file = PlacementFile { table: &table, size, origin };
    let mut reading = read(&file, &Survey::of(&table))?;
    reading.notes.extend(Placement::notes(&reading.items));
    Ok(reading)
}

/// Reads one placement from a line: `none`, squares, or any other form of [`read_placements`].
///
/// Without a `size`, named squares lie on an 8 × 8 board. `row:column` always counts from `origin`.
///
/// ```
/// use kilim::{Origin, queens::parse_placement};
///
/// assert_eq!(parse_placement("a8,Qe7", None, None)?.queens(), [(1, 1), (2, 5)]);
/// assert_eq!(parse_placement("1:2", Some(4), Some(Origin::Zero))?.queens(), [(2, 3)]);
/// assert_eq!(parse_placement("362514", None, None)?.size(), 6);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the text is not exactly one placement, a queen is off the board, or the size differs.
pub fn parse_placement(
    text: &str,
    size: Option<usize>,
    origin: Option<Origin>,
) -> Result<Placement, Error> {
    let side = size.unwrap_or(CHESSBOARD);
    Board::plain(side)?;
    if text == "none" {
        return Ok(Placement::new(side, Vec::new()));
    }
    let source = Source::new("placement", text);
    let table = TableText::new(&source, Sign::vocabulary);
    if !is_json_records(text) && Survey::of(&table).form() == Form::Names {
        let fields = table.lines().flat_map(|line| line.all_fields());
        let names: Vec<_> = fields.filter(|field| !field.text.is_empty()).collect();
        let file = PlacementFile { table: &table, size: Some(side), origin };
        return Ok(names::place(&names, None, &file)?.placement);
    }
    let [placement] =
        read_placements(&source, size, origin)?.items.try_into().map_err(|all: Vec<_>| {
            Error::new(format!("these are {} placements", all.len()))
                .with_hint("give one, or put them in a file")
        })?;
    Ok(placement)
}

/// Whether a file that is no board could hardly be a broken one either.
pub(super) fn is_plainly_placements(table: &TableText<'_>, survey: &Survey) -> bool {
    let file = PlacementFile { table, size: None, origin: None };
    let Ok(Reading { items: placements, notes }) = read(&file, survey) else { return false };
    if is_json_records(table.text()) || table.text().contains('♛') {
        return true;
    }
    let is_whole = |placement: &Placement| {
        let columns = placement.queens().iter().map(|&(_, column)| column as i64);
        placement.size() > 3
            && placement.queens().len() == placement.size()
            && (placements.len() == 1 || is_permutation(columns.collect()))
    };
    let are_all = notes.is_empty() || survey.form() == Form::Grids;
    are_all && (survey.names_queens() || placements.iter().all(is_whole))
}

fn read(file: &PlacementFile<'_>, survey: &Survey) -> Result<Reading<Placement>, Error> {
    let table = file.table;
    if is_json_records(table.source.text()) {
        return Ok(Reading { items: read_json(file)?, notes: Vec::new() });
    }
    let found = find(file, survey).and_then(|found| {
        // Among other numbers, a lone 1 is a count in a notation that is not read.
        let is_stray = survey.form() == Form::Numbers(LineShape::Lone)
            && matches!(&found[..], [only] if only.placement.size() == 1 && !only.placement.queens().is_empty())
            && table.text().matches(char::is_numeric).nth(1).is_some()
            && !table.text().contains('♛');
        if found.is_empty() || is_stray {
            let message = "there is no placement here";
            return Err(table.error(table.source.first_token(), message, SIMPLEST_FORM));
        }
        Ok(found)
    });
    let Reading { items, notes } = table.finish(found, SIMPLEST_FORM, headings::is_explained)?;
    Ok(Reading { items: items.into_iter().map(|found| found.placement).collect(), notes })
}

fn find(file: &PlacementFile<'_>, survey: &Survey) -> Result<Vec<Found>, Error> {
    if let Some(found) = printed::read(file)? {
        return Ok(found);
    }
    match survey.form() {
        Form::Grids => match drawn::read(file, survey) {
            Ok(grids) if !grids.is_empty() => Ok(grids),
            _ if survey.has_padding() => lists::read(LineShape::List, file, survey),
            failed => failed,
        },
        Form::Fens => names::read_fens(file),
        Form::Names => names::read(file, !survey.has_several_names_a_line),
        Form::Numbers(shape) => lists::read(shape, file, survey),
    }
}

/// kilim's own JSON: an object for each placement.
fn read_json(file: &PlacementFile<'_>) -> Result<Vec<Placement>, Error> {
    #[derive(Deserialize)]
    struct StoredPlacement {
        size: usize,
        queens: Vec<Square>,
    }
    let source = file.table.source;
    let hint = r#"a placement is {"size": 4, "queens": [[1, 2], [2, 4], …]}, counted from 1"#;
    let mut placements = Vec::new();
    for (StoredPlacement { size, queens }, span) in json_records(source, hint)? {
        let locate = |error: Error| error.at(source.place(span.clone()));
        let board = Board::plain(size).map_err(locate)?;
        queens.iter().try_for_each(|&queen| board.check_square(queen)).map_err(locate)?;
        placements.push(file.placement(size, queens, span)?.placement);
    }
    Ok(placements)
}
