//! Titles and rows of numbers, where only a line's neighbours show which it is.

use super::{FieldKind, LineKind, TableLine, TableLines, axis_length};

/// Rows, and the titles, comments, blank lines and lists' edges that part them. Rules are left out.
#[derive(Clone)]
pub(crate) struct TableRows<'a> {
    lines: TableLines<'a>,
    is_trimmed: bool,
    /// The width of the line above, if it is a row.
    width_above: Option<usize>,
    /// Whether that is a row only by its looks.
    is_lookalike_above: bool,
}

impl<'a> TableRows<'a> {
    pub(super) fn new(lines: TableLines<'a>) -> Self {
        Self { lines, is_trimmed: false, width_above: None, is_lookalike_above: false }
    }

    /// Without the empty fields at the ends of each, where a spreadsheet pads its rows.
    pub fn trimmed(self) -> Self {
        Self { is_trimmed: true, ..self }
    }

    /// Without what parts them.
    pub fn only_rows(self) -> impl Iterator<Item = TableLine<'a>> {
        self.filter(|line| line.kind == LineKind::Row)
    }

    /// The next lines, each judged alone.
    fn ahead(&self) -> impl Iterator<Item = TableLine<'a>> + use<'a> {
        self.lines.clone().filter_map(judged_alone)
    }

    /// Whether a title that looks like a row is one, and does not name the columns of the next.
    fn is_row(&self, title: &TableLine<'_>) -> bool {
        let width = title.filled().len();
        match self.ahead().find(|below| below.kind != LineKind::Blank) {
            _ if self.is_lookalike_above && self.width_above == Some(width) => true,
            Some(below) if below.kind == LineKind::Row => false,
            Some(below) if below.is_like_row() => below.filled().len() == width,
            _ => width > 2,
        }
    }

    /// Whether a line like `Week 3, 2024` or `range = 1 99` heads the rows below it.
    fn is_title(&self, row: &TableLine<'_>) -> bool {
        let fields = row.filled();
        let has_name = row.is_named()
            || fields.iter().any(|field| field.is_name() && !field.text.contains('.'));
        if !has_name || row.is_nested || self.width_above == Some(fields.len()) {
            return false;
        }
        let differs = |below: TableLine<'_>| {
            let [width, other] = [fields.len(), below.filled().len()];
            let is_short = width < 4 && fields[0].is_name() && fields[0].text.len() > 1;
            let is_unlabelled = below.filled().first().is_some_and(|first| first.is_value());
            width != other && (other < 3 || other.abs_diff(width) > 1 || width < 5)
                || is_short && is_unlabelled && axis_length(row).is_none()
        };
        let is_drawn = fields.iter().all(|field| field.text.len() == 1 && field.value().is_none());
        !is_drawn && self.ahead().find(|below| below.kind == LineKind::Row).is_some_and(differs)
    }
}

fn judged_alone(mut line: TableLine<'_>) -> Option<TableLine<'_>> {
    line.kind = match line.kind {
        LineKind::Rule => return None,
        LineKind::Stated => LineKind::Title,
        LineKind::Title if line.is_nested && line.count(FieldKind::Number) > 0 => LineKind::Row,
        LineKind::Row if line.is_pair_in_prose() => LineKind::Title,
        kind => kind,
    };
    Some(line)
}

impl<'a> Iterator for TableRows<'a> {
    type Item = TableLine<'a>;

    fn next(&mut self) -> Option<TableLine<'a>> {
        let mut line = self.lines.find_map(judged_alone)?;
        self.is_lookalike_above = line.is_like_row() && self.is_row(&line);
        if self.is_lookalike_above {
            line.kind = LineKind::Row;
        } else if line.kind == LineKind::Row && self.is_title(&line) {
            line.kind = LineKind::Title;
        }
        if !matches!(line.kind, LineKind::Comment | LineKind::Blank) {
            self.width_above = (line.kind == LineKind::Row).then(|| line.filled().len());
        }
        if self.is_trimmed {
            line.trim();
        }
        Some(line)
    }
}
