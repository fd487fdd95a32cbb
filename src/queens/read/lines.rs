//! A file's lines, told apart as blanks, titles and rows.

use std::ops::Range;

use super::fields::{Content, Field, Fields};
use crate::input::{NumberError, is_missing_value, is_space, parse_number};
use crate::queens::MAX_PLAIN_SIZE;
use crate::queens::placement::{Cell, Row};

/// The fields kept of a line: enough for a label, the widest board and proof of a wider one.
const KEPT_FIELDS: usize = MAX_PLAIN_SIZE + 2;

/// What a line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    /// A title, a comment or a row of column names.
    Text,
    Row,
}

/// A line, without the empty fields at its ends.
#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    pub role: Role,
    /// A grid row has one field for each square.
    pub fields: Vec<Field<'a>>,
    /// How many empty fields stood before the first.
    pub indent: usize,
    pub span: Range<usize>,
}

impl<'a> Line<'a> {
    pub fn new(fields: impl Iterator<Item = Field<'a>>, span: Range<usize>) -> Self {
        let mut kept = Vec::new();
        let mut gap = None;
        let mut indent = 0;
        for field in fields {
            match field.content {
                Content::Empty if kept.is_empty() => indent += 1,
                Content::Empty => gap = gap.or(Some(field)),
                _ => {
                    kept.extend(gap.take());
                    kept.extend(squares_or_whole(field).take(KEPT_FIELDS));
                }
            }
            if kept.len() >= KEPT_FIELDS {
                break;
            }
        }
        Self { role: role_of(&kept), fields: kept, indent, span }
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// Whether every field was kept.
    pub fn is_complete(&self) -> bool {
        self.width() < KEPT_FIELDS
    }

    /// The number that is alone on the line.
    pub fn lone_number(&self) -> Option<Field<'a>> {
        match self.fields[..] {
            [field] if field.content == Content::Number => Some(field),
            _ => None,
        }
    }

    pub fn count(&self, content: Content) -> usize {
        self.fields.iter().filter(|field| field.content == content).count()
    }
}

fn squares_or_whole(field: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let size = if field.content == Content::Squares { 1 } else { field.text.len() };
    (0..field.text.len()).step_by(size).map(move |at| Field {
        text: &field.text[at..at + size],
        start: field.start + at,
        ..field
    })
}

/// A row is mostly values, so that one slip in it is reported and not skipped as a title.
fn role_of(fields: &[Field<'_>]) -> Role {
    let count = |content| fields.iter().filter(|field| field.content == content).count();
    let values = count(Content::Number) + count(Content::Squares);
    let words = count(Content::Word);
    let is_slipped_grid_row = |field: &Field<'_>| {
        let squares = field.text.bytes().filter(|byte| matches!(byte, b'.' | b'*')).count();
        2 * squares > field.text.len()
    };
    match fields {
        [] => Role::Blank,
        [only] if is_slipped_grid_row(only) => Role::Row,
        _ if values > words => Role::Row,
        _ => Role::Text,
    }
}

/// The lines of a text, without the rules that tables are drawn with.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    /// The width of the line above, if it is a row only by its looks.
    lookalike_above: Option<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, lookalike_above: None }
    }

    /// The lines of a part of the text, with their spans in the whole.
    pub fn within(text: &'a str, part: Range<usize>) -> Self {
        Self { text: &text[..part.end], offset: part.start, lookalike_above: None }
    }

    /// The span of the lines that are left.
    pub fn rest(&self) -> Range<usize> {
        self.offset..self.text.len()
    }

    /// Every field of a line, however many there are.
    pub fn fields_of(text: &'a str, line: &Line<'_>) -> Fields<'a> {
        Fields::new(&text[line.span.clone()], line.span.start)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    /// A line that looks like a row is one, unless it names the columns of a sound row below it.
    fn next(&mut self) -> Option<Line<'a>> {
        let mut line = self.next_alone()?;
        let above = self.lookalike_above.take();
        if line.role == Role::Text && self.looks_like_row(&line) {
            let mut ahead = self.clone();
            let below = std::iter::from_fn(|| ahead.next_alone()).find(|l| l.role != Role::Blank);
            let is_row = match below {
                _ if above == Some(line.width()) => true,
                Some(below) if below.role == Role::Row => false,
                Some(below) if self.looks_like_row(&below) => below.width() == line.width(),
                _ => line.width() > 2,
            };
            line.role = if is_row { Role::Row } else { Role::Text };
            self.lookalike_above = is_row.then_some(line.width());
        } else if self.are_coded_rows(&line) {
            line.role = Role::Row;
        }
        Some(line)
    }
}

impl<'a> Lines<'a> {
    /// Whether a line and the next two are rows of codes, such as `x3 x9 x1`. Fewer name columns.
    fn are_coded_rows(&self, line: &Line<'_>) -> bool {
        let is_coded = |line: &Line<'_>| {
            line.role == Role::Text
                && line.width() > 2
                && line.fields.iter().all(|field| field.text.contains(|c: char| c.is_ascii_digit()))
        };
        is_coded(line) && {
            let mut ahead = self.clone();
            (0..2).all(|_| {
                ahead
                    .next_alone()
                    .is_some_and(|below| is_coded(&below) && below.width() == line.width())
            })
        }
    }

    /// Whether a line is mostly numbers with units, such as `5%`, or is another style of grid.
    fn looks_like_row(&self, line: &Line<'_>) -> bool {
        let is_value = |field: &&Field<'_>| {
            let number = field.text.trim_start_matches(|c: char| !c.is_alphanumeric());
            let number = number.trim_end_matches(|c: char| !c.is_numeric());
            parse_number(number, None) != Err(NumberError::NotANumber)
                || is_missing_value(field.text)
        };
        let is_grid_row = |row: Row| row.width() > 2 && row.cells.contains(&Cell::Queen);
        let values = line.fields.iter().filter(is_value).count();
        (values > 1 && 4 * values >= 3 * line.width())
            || (line.width() > 0
                && Row::parse(&self.text[line.span.clone()], 0..0).is_some_and(is_grid_row))
    }

    /// The next line, judged without regard to its neighbours.
    fn next_alone(&mut self) -> Option<Line<'a>> {
        while self.offset < self.text.len() {
            let start = self.offset;
            let rest = &self.text[self.offset..];
            let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            self.offset += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
            let text = rest[..length].trim_start_matches(is_space);
            let span = start..start + length;
            if text.is_empty() {
                return Some(Line { role: Role::Blank, fields: Vec::new(), indent: 0, span });
            }
            if is_comment(text) {
                return Some(Line { role: Role::Text, fields: Vec::new(), indent: 0, span });
            }
            if !is_rule(text) {
                return Some(Line::new(Fields::new(&rest[..length], start), span));
            }
        }
        None
    }
}

/// A spreadsheet's `#N/A` or `#REF!` is a broken value, not a comment.
fn is_comment(text: &str) -> bool {
    let after_hash = text.strip_prefix('#');
    text.starts_with("//")
        || after_hash.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_uppercase()))
}

fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '+' | '|' | ':' | '\u{2500}'..='\u{257f}');
    text.chars().all(|c| is_stroke(c) || is_space(c)) && text.contains(['-', '=', '─', '═'])
}
