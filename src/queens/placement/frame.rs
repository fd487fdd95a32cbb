//! Finding the square boards in a run of rows, among their labels and separators.

use std::ops::Range;

use super::cells::{Cell, Row};
use crate::error::Error;
use crate::input::{Source, counted, usual_width};

/// A board's cells, without labels.
pub(in crate::queens) struct Frame {
    pub rows: Vec<Row>,
    /// Whether its rows had labels.
    pub is_labelled: bool,
}

impl Frame {
    pub fn span(&self) -> Range<usize> {
        self.rows[0].span.clone()
    }

    /// Every cell with its square.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), Cell)> {
        let rows = (1..).zip(&self.rows);
        rows.flat_map(|(r, row)| (1..).zip(&row.cells).map(move |(c, &cell)| ((r, c), cell)))
    }
}

/// The boards that successive rows make.
pub(super) fn frames(rows: &[Row], source: &Source) -> Result<Vec<Frame>, Error> {
    let rows = without_strokes(rows);
    if let Some(frame) = with_edges(&rows).or_else(|| on_blanks(&rows, source)) {
        return Ok(vec![frame]);
    }
    // A spreadsheet's empty row, or a line with a lone size, stands between boards.
    let is_gap =
        |row: &&Row| row.only_cell() == Some(Cell::Blank) || (row.width() == 1 && row.is_numbers());
    let mut frames = Vec::new();
    for part in rows.split(is_gap).filter(|part| !part.is_empty()) {
        let found = with_edges(part).map(|frame| vec![frame]).or_else(|| stacked(part));
        frames.extend(found.ok_or_else(|| not_square(part, source))?);
    }
    Ok(frames)
}

/// Drops lines like `-----`, unless they are as good as any other row.
fn without_strokes(rows: &[Row]) -> Vec<&Row> {
    let Some(model) = rows.iter().find(|row| row.only_cell().is_none() && !row.is_numbers()) else {
        let is_dashes = |row: &&Row| row.only_cell() == Some(Cell::Ground('-'));
        let has_others = !rows.iter().all(|row| is_dashes(&row));
        return rows.iter().filter(|row| !(has_others && is_dashes(row))).collect();
    };
    let is_stroke = |row: &Row| match row.only_cell() {
        Some(cell @ Cell::Ground('-' | '_')) => {
            row.width() != model.width() || !model.cells.contains(&cell)
        }
        Some(Cell::Mark(_)) => row.width() > model.width(),
        _ => false,
    };
    rows.iter().filter(|row| !is_stroke(row)).collect()
}

/// One board, with or without a line of numbers above and below it.
fn with_edges(rows: &[&Row]) -> Option<Frame> {
    [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0)].into_iter().find_map(|(above, below)| {
        let body = rows.get(above..rows.len().checked_sub(below)?)?;
        let frame = labelled(body)?;
        let has_numbers = frame.cells().any(|(_, cell)| cell.number().is_some());
        let is_edge = |row: &&Row| {
            let is_numbers = row.cells.iter().all(|c| c.number().is_some() || *c == Cell::Blank);
            let is_axis = row.width() > 2 && is_numbering(row.cells.iter().copied());
            is_numbers && (!has_numbers || is_axis || row.width() < body[0].width())
        };
        rows[..above].iter().chain(&rows[above + body.len()..]).all(is_edge).then_some(frame)
    })
}

/// A square, with labels on no side, the left, both or the right.
fn labelled(rows: &[&Row]) -> Option<Frame> {
    let size = rows.len();
    let width = rows.first()?.width();
    if rows.iter().any(|row| row.width() != width) {
        return None;
    }
    let is_labels = |column: usize| {
        let cells = || rows.iter().map(|row| row.cells[column]);
        is_numbering(cells()) || cells().all(|cell| cell == Cell::Name)
    };
    let left = match width.checked_sub(size)? {
        // A blank corner before numbers that count up starts a header.
        0 if size > 2
            && rows[0].cells[0] == Cell::Blank
            && is_numbering(rows[0].cells[1..].iter().copied()) =>
        {
            return None;
        }
        0 => 0,
        1 if is_labels(0) => 1,
        1 if size > 2 && is_labels(size) => 0,
        2 if is_labels(0) && is_labels(size + 1) => 1,
        _ => return None,
    };
    let inner = |row: &&Row| Row {
        cells: row.cells[left..left + size].to_vec(),
        span: row.span.clone(),
        has_weights: row.has_weights,
    };
    Some(Frame { rows: rows.iter().map(inner).collect(), is_labelled: width > size })
}

/// Boards of one size with nothing between them.
fn stacked(rows: &[&Row]) -> Option<Vec<Frame>> {
    let width = rows[0].width();
    let mut sizes =
        [width, width - 1].into_iter().filter(|&size| size > 2 && rows.len().is_multiple_of(size));
    sizes.find_map(|size| rows.chunks(size).map(labelled).collect())
}

/// Queens with only spaces around them, where the place in the line is the column.
fn on_blanks(rows: &[&Row], source: &Source) -> Option<Frame> {
    let sign = rows.first()?.only_cell()?;
    let is_sign = matches!(sign, Cell::Queen | Cell::Mark('*'));
    if !is_sign || rows.iter().any(|row| row.only_cell() != Some(sign) || row.has_weights) {
        return None;
    }
    let offsets = |row: &&Row| -> Option<Vec<usize>> {
        let signs = source.text()[row.span.clone()].chars().enumerate();
        let offsets: Vec<_> =
            signs.filter(|(_, c)| !matches!(c, ' ' | '\u{a0}')).map(|(at, _)| at).collect();
        (offsets.len() == row.width()).then_some(offsets)
    };
    let offsets: Vec<_> = rows.iter().map(offsets).collect::<Option<_>>()?;
    let all = || offsets.iter().flatten().copied();
    let size = rows.len();
    let first = all().min()?;
    let last = all().max()?;
    // Wider cells are certain only when queens stand in the first column and the last.
    let (first, pitch) =
        if last < size { (0, 1) } else { (first, (last - first).checked_div(size - 1)?) };
    let is_even =
        pitch > 0 && all().all(|at| (at - first) % pitch == 0 && (at - first) / pitch < size);
    let spread = |(row, offsets): (&&Row, &Vec<usize>)| {
        let mut cells = vec![Cell::Blank; size];
        offsets.iter().for_each(|at| cells[(at - first) / pitch] = sign);
        Row { cells, span: row.span.clone(), has_weights: false }
    };
    (is_even && size <= crate::queens::MAX_PLAIN_SIZE).then(|| Frame {
        rows: rows.iter().zip(&offsets).map(spread).collect(),
        is_labelled: false,
    })
}

/// Whether the cells count up from 0 or 1, or down to either.
fn is_numbering(cells: impl DoubleEndedIterator<Item = Cell> + Clone) -> bool {
    let counts = |cells: &mut dyn Iterator<Item = Cell>| {
        let first = cells.next().and_then(Cell::number).filter(|first| matches!(first, 0 | 1));
        first.is_some_and(|first| cells.zip(first + 1..).all(|(cell, n)| cell == Cell::Number(n)))
    };
    counts(&mut cells.clone()) || counts(&mut cells.rev())
}

fn not_square(rows: &[&Row], source: &Source) -> Error {
    let width = usual_width(rows.iter().map(|row| row.width()));
    let (row, message) = match rows.iter().find(|row| row.width() != width) {
        Some(row) => (
            row,
            format!("this row has {}, but others have {width}", counted(row.width(), "square")),
        ),
        None => {
            let height = counted(rows.len(), "row");
            let width = counted(width, "square");
            (&rows[rows.len() - 1], format!("the grid ends after {height} of {width}"))
        }
    };
    source.error(row.span.clone(), message).with_hint(
        "a grid is square, with `Q` for a queen and `.` for an empty square; put a blank line between grids",
    )
}
