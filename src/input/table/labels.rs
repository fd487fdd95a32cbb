//! The labels of rows and columns, and the body that lies inside them.

use std::collections::HashMap;
use std::ops::Range;

use super::fields::{Field, FieldKind};
use super::line::TableLine;
use crate::input::counted;

/// A cell, as far as it matters for being a label or a snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellText {
    Number(i32),
    Word,
    Blank,
    Other,
}

impl CellText {
    /// `Other` for all that is no small whole number.
    pub fn number_in(field: &Field<'_>) -> Self {
        field.value().and_then(|value| value.try_into().ok()).map_or(Self::Other, Self::Number)
    }

    pub fn number(self) -> Option<i32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// A row in whichever form a reader keeps it.
pub(crate) trait LabelledRow {
    fn width(&self) -> usize;

    fn cell_text(&self, column: usize) -> CellText;

    /// Whether it stood inside brackets, where nothing is a label.
    fn is_list(&self) -> bool;
}

impl LabelledRow for TableLine<'_> {
    fn width(&self) -> usize {
        self.fields.len()
    }

    fn cell_text(&self, column: usize) -> CellText {
        let field = &self.fields[column];
        match field.kind {
            FieldKind::Word => CellText::Word,
            // The rows of a large board are lettered past `q`.
            FieldKind::Sign if field.text == "q" => CellText::Word,
            FieldKind::Empty => CellText::Blank,
            _ => CellText::number_in(field),
        }
    }

    fn is_list(&self) -> bool {
        self.bracket.is_some()
    }
}

/// The rows and columns that hold data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableBody {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl TableBody {
    /// The first rectangle that `fits` and has only labels around it. The fewest labels come
    /// first, so that data is never dropped for counting up by chance.
    pub fn find(rows: &[impl LabelledRow], fits: impl Fn(&Self) -> bool) -> Option<Self> {
        const MARGINS: [(usize, usize); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
        for (above, below) in MARGINS {
            let inner = above..rows.len().saturating_sub(below);
            let Some(first) = rows.get(inner.clone()).and_then(|inner| inner.first()) else {
                continue;
            };
            for (left, right) in MARGINS {
                let columns = left..first.width().saturating_sub(right);
                let body = Self { rows: inner.clone(), columns };
                if !body.columns.is_empty() && fits(&body) && body.has_only_labels_around(rows) {
                    return Some(body);
                }
            }
        }
        None
    }

    /// The first rectangle that `fits` and whose labels above and at the left would be sound but
    /// for a few, with the row of the first of those. `fits` is also given that label.
    pub fn find_mislabelled(
        rows: &[impl LabelledRow],
        fits: impl Fn(&Self, CellText) -> bool,
    ) -> Option<(Self, usize)> {
        let width = rows.last()?.width();
        [(1, 1), (0, 1), (1, 0)].into_iter().find_map(|(above, left)| {
            let body = Self { rows: above..rows.len(), columns: left..width };
            let is_even = rows[above..].iter().all(|row| row.width() == width && !row.is_list());
            if !is_even || body.rows.len() < 2 || body.columns.len() < 3 {
                return None;
            }
            let mut slips = Vec::new();
            if above > 0 {
                // Between spaces, a blank corner leaves no cell.
                let corner =
                    rows[0].width().checked_sub(body.columns.len()).filter(|&n| n <= left)?;
                let labels = (corner..rows[0].width()).map(|column| rows[0].cell_text(column));
                slips.extend(misfits(labels.collect())?.into_iter().map(|(_, label)| (0, label)));
            }
            if left > 0 {
                let labels = rows[above..].iter().map(|row| row.cell_text(0));
                let misfits = misfits(labels.collect())?;
                slips.extend(misfits.into_iter().map(|(at, label)| (above + at, label)));
            }
            let &(row, label) = slips.first()?;
            fits(&body, label).then_some((body, row))
        })
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn is_square(&self) -> bool {
        self.rows.len() == self.columns.len()
    }

    fn has_only_labels_around(&self, rows: &[impl LabelledRow]) -> bool {
        let inner = &rows[self.rows.clone()];
        let width = inner[0].width();
        let labels_rows = |column: usize| {
            let cells = || inner.iter().map(|row| row.cell_text(column));
            let are_words = inner.len() > 1 && cells().all(|cell| cell == CellText::Word);
            !inner[0].is_list() && (are_words || is_numbering(cells()))
        };
        let mut outer_rows = rows[..self.rows.start].iter().chain(&rows[self.rows.end..]);
        inner.iter().all(|row| row.width() == width)
            && (0..self.columns.start).chain(self.columns.end..width).all(labels_rows)
            && outer_rows.all(|row| axis_length(row) == Some(self.columns.len()))
    }
}

/// The labels that break a numbering or a series of words, with their places, if most keep to one.
fn misfits(labels: Vec<CellText>) -> Option<Vec<(usize, CellText)>> {
    let count = labels.len() as i32;
    let against = |expected: &dyn Fn(i32) -> CellText| -> Vec<_> {
        let placed = labels.iter().copied().enumerate();
        placed.filter(|&(at, label)| label != expected(at as i32)).collect()
    };
    let numberings = [(0, 1), (1, 1), (count, -1), (count - 1, -1)]
        .map(|(first, step)| against(&|at| CellText::Number(first + step * at)));
    let series = numberings.into_iter().chain([against(&|_| CellText::Word)]);
    series.min_by_key(Vec::len).filter(|misfits| 2 * misfits.len() <= labels.len())
}

/// How many columns a row numbers, if it is that and no more than a corner's name or blanks.
pub(crate) fn axis_length(row: &impl LabelledRow) -> Option<usize> {
    // A sign such as `#` names the corner, unless the row is so short that it may be squares.
    let has_corner_sign = row.width() > 3 && row.cell_text(0) == CellText::Other;
    let cells = (usize::from(has_corner_sign)..row.width()).map(|column| row.cell_text(column));
    let past_corner = cells.skip_while(|cell| matches!(cell, CellText::Word | CellText::Blank));
    let numbers = past_corner.filter(|cell| *cell != CellText::Blank);
    let length = (!row.is_list() && is_numbering(numbers.clone())).then(|| numbers.count());
    length.filter(|&length| !has_corner_sign || length > 2)
}

/// Whether a row is a corner and then the numbers of several columns.
pub(crate) fn is_axis_with_corner(row: &impl LabelledRow) -> bool {
    axis_length(row).is_some_and(|length| length > 1)
        && !matches!(row.cell_text(0), CellText::Number(_))
}

/// Whether each row starts with its number.
pub(crate) fn are_numbered(rows: &[impl LabelledRow]) -> bool {
    is_numbering(rows.iter().map(|row| row.cell_text(0)))
}

/// Whether the first row numbers the columns of rows this wide, and leaves out their labels.
pub(crate) fn has_short_axis(rows: &[impl LabelledRow], width: usize) -> bool {
    rows.len() > 2 && rows[0].width() + 1 == width && axis_length(&rows[0]).is_some()
}

/// Whether the cells count up from 0 or 1, or down to either as ranks do.
fn is_numbering(cells: impl IntoIterator<Item = CellText>) -> bool {
    let mut cells = cells.into_iter();
    let Some(CellText::Number(first)) = cells.next() else { return false };
    let mut last = first;
    let mut direction = None;
    for cell in cells {
        let CellText::Number(number) = cell else { return false };
        let step = number.saturating_sub(last);
        if !matches!(step, 1 | -1) || *direction.get_or_insert(step) != step {
            return false;
        }
        last = number;
    }
    matches!(first.min(last), 0 | 1)
}

/// The width of most rows; among equals, the one that would make the rows a square.
pub(crate) fn usual_width(rows: &[impl LabelledRow]) -> usize {
    let mut counts = HashMap::new();
    for row in rows {
        *counts.entry(row.width()).or_insert(0_usize) += 1;
    }
    let rank = |&(width, count): &(usize, usize)| (count, width == rows.len(), width);
    counts.into_iter().max_by_key(rank).map_or(0, |(width, _)| width)
}

/// What is wrong with a row that is not of the usual width. `noun` is what a cell is called.
pub(crate) fn uneven_row(row: &impl LabelledRow, width: usize, noun: &str) -> String {
    format!("this row has {}, but the others have {width}", counted(row.width(), noun))
}
