//! A text as lines, with each list in brackets as a line of its own.

use std::collections::HashSet;
use std::ops::Range;

use super::TableText;
use super::characters::{is_closer, is_opener, is_quote};
use super::fields::{FieldKind, Fields, Separator};
use super::line::{LineKind, TableLine, is_comment};
use crate::error::Error;
use crate::input::{is_line_break, is_missing_value, is_space, take_line};

const MAX_DEPTH: usize = 8;
/// The start of a long list shows well enough what it is.
const SAMPLED_ROWS: usize = 1002;
const STRAY: &str = "this value is not nested as deeply as those around it";
const CLOSE_IT: &str = "copy the whole list, with every bracket, as in [[1, 2], [3, 4]]";

/// A cursor over the lines. It holds none, so a clone serves to look ahead.
#[derive(Clone)]
pub(crate) struct TableLines<'a> {
    table: &'a TableText<'a>,
    offset: usize,
    /// Whether a list or its edge has been taken from the current line.
    is_inside_line: bool,
    /// How many lists of lists are open.
    depth: usize,
    /// Where the outermost of them opens, once it has shown a row.
    unclosed: Option<usize>,
    outermost: usize,
    matrix: Option<OpenMatrix>,
}

/// The rows that are left of a list such as `[1 2; 3 4]` or `[".Q", "Q."]`.
#[derive(Clone)]
struct OpenMatrix {
    rest: Range<usize>,
    is_strings: bool,
}

impl<'a> TableLines<'a> {
    /// `offset` is where a line starts.
    pub(super) fn new(table: &'a TableText<'a>, offset: usize) -> Self {
        Self {
            table,
            offset,
            is_inside_line: false,
            depth: 0,
            unclosed: None,
            outermost: 0,
            matrix: None,
        }
    }

    fn text(&self) -> &'a str {
        self.table.text()
    }

    /// Ends the lines at a broken list.
    fn stop(
        &mut self,
        span: Range<usize>,
        message: &str,
        hint: Option<&str>,
    ) -> Option<TableLine<'a>> {
        self.table.broken_list.get_or_init(|| {
            let error = self.table.source.error(span, message);
            hint.into_iter().fold(error, Error::with_hint)
        });
        self.offset = self.text().len();
        self.unclosed = None;
        None
    }

    /// Takes the rest of the current line, and returns its span without the line break.
    fn take_line(&mut self) -> Range<usize> {
        let start = self.offset;
        let mut rest = &self.text()[start..];
        let length = take_line(&mut rest).len();
        self.offset = self.text().len() - rest.len();
        self.is_inside_line = false;
        start..start + length
    }

    /// Takes all the empty lines that come next. One with a tab has empty fields, and is left.
    fn take_empty_lines(&mut self) -> Option<TableLine<'a>> {
        let start = self.offset;
        let rest = &self.text()[start..];
        let spaces = rest.len() - rest.trim_start_matches(|c| c != '\t' && is_space(c)).len();
        self.offset += rest[..spaces].rfind(is_line_break)? + 1;
        Some(TableLine::bare(LineKind::Blank, start..start))
    }

    fn is_at_comment(&self) -> bool {
        let is_padding = |c| c == ',' || c == ';' || is_space(c) && !is_line_break(c);
        let rest = self.text()[self.offset..].trim_start_matches(is_padding);
        rest.starts_with(['#', '%', '/']) && is_comment(rest)
    }

    fn list(&self, inside: Range<usize>) -> TableLine<'a> {
        let vocabulary = self.table.vocabulary;
        let text = &self.text()[inside.clone()];
        let fields = Fields::new(text, inside.start, Separator::Mixed, vocabulary);
        TableLine::of_fields(fields, inside, vocabulary)
    }

    fn edge(&mut self, bracket: usize) -> TableLine<'a> {
        self.offset = bracket + 1;
        self.is_inside_line = true;
        TableLine::bare(LineKind::ListEdge, bracket..bracket + 1)
    }

    /// Takes the next list or edge that starts on the current line.
    fn take_bracketed(&mut self) -> Option<TableLine<'a>> {
        let text = self.text();
        let mut from = self.offset;
        loop {
            let is_stop = |c| is_opener(c) || is_closer(c) || is_line_break(c);
            let at = from + text[from..].find(is_stop)?;
            from = at + 1;
            if text[at..].starts_with(is_line_break) {
                return None;
            }
            if text[at..].starts_with(is_closer) {
                if self.depth > 0 {
                    return self.close_outer_list(at);
                }
                continue;
            }
            let Some(next) = text[from..].find(|c| is_opener(c) || is_closer(c)) else {
                let is_cut_off = self.depth > 0 || text[at..].starts_with(['[', '{']);
                if is_cut_off && self.holds_values(from..text.len()) {
                    return self.stop(at..from, "this list is never closed", Some(CLOSE_IT));
                }
                return None;
            };
            let inside = from..from + next;
            if text[inside.end..].starts_with(is_closer) {
                if self.depth > 0 || self.holds_values(inside.clone()) {
                    return self.take_list(inside);
                }
                if text[inside.clone()].contains(is_line_break) {
                    return None;
                }
                from = inside.end + 1;
            } else if text[inside].chars().all(is_space) && !is_call(text, at) {
                return self.open_outer_list(at);
            }
        }
    }

    fn open_outer_list(&mut self, at: usize) -> Option<TableLine<'a>> {
        if self.depth == MAX_DEPTH {
            let hint = "write a board as [[1, 2], [3, 4]], and several as a list of those";
            return self.stop(at..at + 1, "the lists are nested too deeply", Some(hint));
        }
        if self.depth == 0 {
            self.outermost = at;
        }
        self.depth += 1;
        Some(self.edge(at))
    }

    fn close_outer_list(&mut self, at: usize) -> Option<TableLine<'a>> {
        if let Some(stray) = self.text()[self.offset..at].find(char::is_numeric) {
            return self.stop(self.offset + stray..at, STRAY, None);
        }
        self.depth -= 1;
        if self.depth == 0 {
            self.unclosed = None;
        }
        Some(self.edge(at))
    }

    /// Whether brackets hold a list, and not a part of a title or a name such as `q[1]`.
    fn holds_values(&self, inside: Range<usize>) -> bool {
        let list = self.list(inside);
        let has_blank_strings = self.text()[list.span.clone()].matches(is_quote).nth(2).is_some()
            && list.count(FieldKind::Word) == 0;
        let items = list.width() - list.count(FieldKind::Empty);
        // `(4, x)` is a pair with a slip, and `(seed 4)` a part of a title.
        let is_broken_pair = items == 2
            && list.count(FieldKind::Number) == 1
            && self.text()[list.span.clone()].contains(',')
            && list.fields.iter().all(|field| field.text.len() < 4 || is_missing_value(field.text));
        list.kind == LineKind::Row && items > 1 || has_blank_strings || is_broken_pair
    }

    fn take_list(&mut self, inside: Range<usize>) -> Option<TableLine<'a>> {
        let text = self.text();
        let opener = inside.start - 1;
        let is_outside_label = |c| is_space(c) || is_opener(c) || matches!(c, ',' | ':' | '=');
        let label = text[self.offset..opener].trim_matches(is_outside_label);
        if self.depth > 0 && label.parse::<f64>().is_ok() {
            return self.stop(self.offset..opener, STRAY, None);
        }
        self.offset = inside.end + 1;
        self.is_inside_line = true;
        if self.depth > 0 {
            self.unclosed = Some(self.outermost);
        }
        let mut list = self.list(inside.clone());
        if list.count(FieldKind::Number) > 1
            && let Some(at) =
                [" ... ", " ...,"].iter().find_map(|dots| text[inside.clone()].find(dots))
        {
            let dots = inside.start + at + 1;
            let hint = "print `array.tolist()`, or save it with `numpy.savetxt`";
            return self.stop(
                dots..dots + 3,
                "part of the array was left out in printing",
                Some(hint),
            );
        }
        let is_strings = self.is_strings(inside.clone());
        if is_strings || self.is_matrix(inside.clone()) {
            self.matrix = Some(OpenMatrix { rest: inside, is_strings });
            return Some(TableLine::bare(LineKind::ListEdge, opener..opener + 1));
        }
        list.label = label;
        list.is_nested = self.depth > 0;
        list.bracket = text[opener..].chars().next();
        Some(list)
    }

    /// Whether a list is of strings that each draw a row.
    fn is_strings(&self, inside: Range<usize>) -> bool {
        let strings = self.text()[inside].split(is_quote).skip(1).step_by(2);
        let strings: Vec<&str> = strings.take(SAMPLED_ROWS).collect();
        let is_drawn = |string: &&str| {
            let is_bits = string.len() == strings.len() && string.len() > 2;
            let is_square = |sign: &str| {
                (self.table.vocabulary)(sign) == FieldKind::Sign || matches!(sign, " " | "0" | "1")
            };
            string.chars().nth(1).is_some()
                && string.split_inclusive(|_| true).all(is_square)
                && (is_bits || string.trim().parse::<f64>().is_err())
        };
        strings.len() > 1
            && 2 * strings.iter().filter(|string| is_drawn(string)).count() > strings.len()
    }

    /// Whether a list has rows, as MATLAB writes them, and does not merely run over several lines.
    fn is_matrix(&self, inside: Range<usize>) -> bool {
        let text = &self.text()[inside];
        if !text.contains(is_row_end) || text.contains(is_quote) {
            return false;
        }
        fn items(row: &str) -> impl Iterator<Item = &str> {
            row.split(|c| is_space(c) || c == ',').filter(|item| !matches!(*item, "" | "..."))
        }
        let rows = text.split(is_row_end).filter(|row| items(row).next().is_some());
        let rows: Vec<&str> = rows.take(SAMPLED_ROWS).collect();
        let widths: Vec<usize> = rows.iter().map(|row| items(row).count()).collect();
        let [width, .., last_width] = widths[..] else { return false };
        if width == 1 || text.contains(';') {
            return width > 1;
        }
        let is_even = widths[..rows.len() - 1].iter().all(|&other| other == width);
        let is_square = is_even && last_width == width && rows.len() == width;
        let mut seen = HashSet::new();
        let is_wrapped = rows[0].trim_end().ends_with(',')
            || is_even && last_width < width
            || is_even && items(text).take(SAMPLED_ROWS).all(|item| seen.insert(item));
        self.depth == 0 && (is_square || !is_wrapped)
    }

    /// The next row of the matrix, and after the last its edge.
    fn take_matrix_row(
        &mut self,
        OpenMatrix { mut rest, is_strings }: OpenMatrix,
    ) -> TableLine<'a> {
        while !rest.is_empty() {
            let text = &self.text()[rest.clone()];
            let mut parts = text.split_inclusive(if is_strings { is_quote } else { is_row_end });
            let skipped = if is_strings { parts.next().map_or(0, str::len) } else { 0 };
            let Some(part) = parts.next() else { break };
            let start = rest.start + skipped;
            let row = part.trim_end_matches(|c| is_quote(c) || is_row_end(c));
            // MATLAB goes on to the next line after three dots.
            let row = row.strip_suffix(" ...").filter(|_| !is_strings).unwrap_or(row);
            rest.start = start + part.len();
            let mut line = self.list(start..start + row.len());
            if is_strings || line.kind != LineKind::Blank && !is_comment(row) {
                self.matrix = Some(OpenMatrix { rest, is_strings });
                line.bracket = Some('[');
                line.is_nested = true;
                return line;
            }
        }
        TableLine::bare(LineKind::ListEdge, rest.end..rest.end + 1)
    }
}

fn is_row_end(c: char) -> bool {
    c == ';' || is_line_break(c)
}

/// Whether the bracket is that of a function, as in `array([[`.
fn is_call(text: &str, at: usize) -> bool {
    text[at..].starts_with('(') && text[..at].ends_with(char::is_alphanumeric)
}

impl<'a> Iterator for TableLines<'a> {
    type Item = TableLine<'a>;

    fn next(&mut self) -> Option<TableLine<'a>> {
        if let Some(matrix) = self.matrix.take() {
            return Some(self.take_matrix_row(matrix));
        }
        while self.offset < self.text().len() {
            let starts_line = !self.is_inside_line;
            if starts_line && let Some(blank) = self.take_empty_lines() {
                return Some(blank);
            }
            if self.table.has_brackets
                && !self.is_at_comment()
                && let Some(line) = self.take_bracketed()
            {
                return Some(line);
            }
            let span = self.take_line();
            let line = &self.text()[span.clone()];
            if starts_line {
                return Some(TableLine::parse(line, span.start, self.table.vocabulary));
            }
            // After a list, several numbers are a line of their own. Anything else is a remark.
            let rest = self.list(span);
            let numbers = rest.count(FieldKind::Number);
            if numbers > 1 && numbers == rest.filled().len() {
                return Some(rest);
            }
        }
        let open = self.unclosed?;
        self.stop(open..open + 1, "this list is never closed", Some(CLOSE_IT))
    }
}
