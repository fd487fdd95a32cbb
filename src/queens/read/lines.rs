//! The table's lines as a file of boards needs them: rows, and what parts them.

use crate::input::table::{FieldKind, LineKind, TableLine, TableLines, TableText};

/// A board's squares are numbers, or `.`, `*` and `Q`.
pub(super) fn vocabulary(text: &str) -> FieldKind {
    if !text.bytes().all(|byte| matches!(byte, b'.' | b'*' | b'Q' | b'q')) {
        FieldKind::Word
    } else if text.len() == 1 {
        FieldKind::Sign
    } else {
        FieldKind::Packed
    }
}

/// Lines without rules, and without the empty fields at their ends.
#[derive(Clone)]
pub(super) struct BoardLines<'a> {
    table: &'a TableText<'a>,
    lines: TableLines<'a>,
    /// The width of the line above, if it is a row only by its looks.
    lookalike_above: Option<usize>,
}

impl<'a> BoardLines<'a> {
    pub fn new(table: &'a TableText<'a>) -> Self {
        Self { table, lines: table.lines(), lookalike_above: None }
    }

    pub fn rows(self) -> impl Iterator<Item = TableLine<'a>> {
        self.filter(|line| line.kind == LineKind::Row)
    }

    /// The next line, judged without regard to its neighbours.
    fn next_alone(&mut self) -> Option<TableLine<'a>> {
        loop {
            let mut line = self.lines.next()?;
            line.trim();
            match line.kind {
                LineKind::Rule => continue,
                LineKind::Aside => {
                    self.table.skip(&line);
                    continue;
                }
                LineKind::Stated => line.kind = LineKind::Title,
                LineKind::Title if line.is_nested && line.count(FieldKind::Number) > 0 => {
                    line.kind = LineKind::Row;
                }
                LineKind::Row if self.table.is_prose(&line) => line.kind = LineKind::Title,
                _ => {}
            }
            return Some(line);
        }
    }

    /// Whether a title is mostly numbers with units, such as `5%`, or is another style of grid.
    fn looks_like_row(&self, title: &TableLine<'_>) -> bool {
        let text = self.table.text()[title.span.clone()].trim();
        let is_queen = |c| matches!(c, 'Q' | '♛' | '♕');
        let is_grid_row = text.chars().all(|c| is_queen(c) || !c.is_alphanumeric())
            && text.contains(is_queen)
            && text.chars().count() > 2;
        title.kind == LineKind::Title && (is_grid_row || title.is_numbers_with_units())
    }

    /// Whether a line and the next two are rows of codes, such as `x3 x9 x1`. Fewer name columns.
    fn starts_coded_rows(&self, line: &TableLine<'_>) -> bool {
        let is_coded = |other: &TableLine<'_>| {
            other.kind == LineKind::Title
                && other.width() == line.width()
                && other.fields.iter().all(|field| field.text.contains(char::is_numeric))
        };
        if line.width() < 3 || !is_coded(line) {
            return false;
        }
        let mut ahead = self.clone();
        (0..2).all(|_| ahead.next_alone().is_some_and(|below| is_coded(&below)))
    }
}

impl<'a> Iterator for BoardLines<'a> {
    type Item = TableLine<'a>;

    /// A line that looks like a row is one, unless it names the columns of a sound row below it.
    fn next(&mut self) -> Option<TableLine<'a>> {
        let mut line = self.next_alone()?;
        let above = self.lookalike_above.take();
        if line.kind != LineKind::Title {
            return Some(line);
        }
        if self.looks_like_row(&line) {
            let mut ahead = self.clone();
            let mut later = std::iter::from_fn(|| ahead.next_alone());
            let is_row = match later.find(|below| below.kind != LineKind::Blank) {
                _ if above == Some(line.width()) => true,
                Some(below) if below.kind == LineKind::Row => false,
                Some(below) if self.looks_like_row(&below) => below.width() == line.width(),
                _ => line.width() > 2,
            };
            if is_row {
                line.kind = LineKind::Row;
                self.lookalike_above = Some(line.width());
            }
        } else if self.starts_coded_rows(&line) {
            line.kind = LineKind::Row;
        }
        Some(line)
    }
}
