//! The labels of rows and columns, and the body that lies inside them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::fields::FieldKind;
use super::line::TableLine;

/// A cell, as far as it matters for being a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelText {
    Number(i64),
    Word,
    Blank,
    Other,
}

/// A row in whichever form a reader keeps it.
pub(crate) trait LabelledRow {
    fn width(&self) -> usize;

    fn label_text(&self, column: usize) -> LabelText;

    /// Whether it stood inside brackets, where nothing is a label.
    fn is_list(&self) -> bool;
}

impl LabelledRow for TableLine<'_> {
    fn width(&self) -> usize {
        self.fields.len()
    }

    fn label_text(&self, column: usize) -> LabelText {
        let field = &self.fields[column];
        match field.kind {
            FieldKind::Word => LabelText::Word,
            // The rows of a large board are lettered past `q`.
            FieldKind::Sign if field.text == "q" => LabelText::Word,
            FieldKind::Empty => LabelText::Blank,
            _ => field.value().map_or(LabelText::Other, LabelText::Number),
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

    pub fn is_square(&self) -> bool {
        self.rows.len() == self.columns.len()
    }

    fn has_only_labels_around(&self, rows: &[impl LabelledRow]) -> bool {
        let inner = &rows[self.rows.clone()];
        let width = inner[0].width();
        let labels_rows = |column: usize| {
            let cells = || inner.iter().map(|row| row.label_text(column));
            let are_words = inner.len() > 1 && cells().all(|cell| cell == LabelText::Word);
            !inner[0].is_list() && (are_words || is_numbering(cells()))
        };
        let mut outer_rows = rows[..self.rows.start].iter().chain(&rows[self.rows.end..]);
        inner.iter().all(|row| row.width() == width)
            && (0..self.columns.start).chain(self.columns.end..width).all(labels_rows)
            && outer_rows.all(|row| axis_length(row) == Some(self.columns.len()))
    }
}

/// How many columns a row numbers, if it is that and no more than a corner's name or blanks.
pub(crate) fn axis_length(row: &impl LabelledRow) -> Option<usize> {
    let cells = (0..row.width()).map(|column| row.label_text(column));
    let past_corner = cells.skip_while(|cell| matches!(cell, LabelText::Word | LabelText::Blank));
    let numbers = past_corner.filter(|cell| *cell != LabelText::Blank);
    (!row.is_list() && is_numbering(numbers.clone())).then(|| numbers.count())
}

/// Whether the cells count up from 0 or 1, or down to either as ranks do.
pub(crate) fn is_numbering(cells: impl IntoIterator<Item = LabelText>) -> bool {
    let mut cells = cells.into_iter();
    let Some(LabelText::Number(first)) = cells.next() else { return false };
    let mut last = first;
    let mut direction = None;
    for cell in cells {
        let LabelText::Number(number) = cell else { return false };
        let step = number.saturating_sub(last);
        if !matches!(step, 1 | -1) || *direction.get_or_insert(step) != step {
            return false;
        }
        last = number;
    }
    matches!(first.min(last), 0 | 1)
}

/// The width of most rows; among equals, the one that would make the rows a square.
pub(crate) fn usual_width(widths: impl ExactSizeIterator<Item = usize>) -> usize {
    let height = widths.len();
    let mut counts = BTreeMap::new();
    for width in widths {
        *counts.entry(width).or_insert(0_usize) += 1;
    }
    let rank = |&(width, count): &(usize, usize)| (count, width == height);
    counts.into_iter().max_by_key(rank).map_or(0, |(width, _)| width)
}
