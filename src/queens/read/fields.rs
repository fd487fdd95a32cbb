//! One line cut into fields, by whichever separator it uses.

use std::ops::Range;

use crate::input::{NumberError, is_space, parse_number};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A number of any kind, even one that is no valid weight.
    Number,
    /// One or more of `.`, `*` and `Q`.
    Squares,
    Word,
    Empty,
}

/// The text between two separators, without its quotes and padding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    /// The byte offset in the source's text.
    pub start: usize,
    pub content: Content,
    pub separator: Separator,
}

impl<'a> Field<'a> {
    pub fn new(raw: &'a str, start: usize, separator: Separator) -> Self {
        let padding = |c| is_space(c) || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '`');
        let unpadded = raw.trim_start_matches(padding);
        let text = unpadded.trim_end_matches(padding);
        let content = if text.is_empty() {
            Content::Empty
        } else if text.bytes().all(|byte| matches!(byte, b'.' | b'*' | b'Q' | b'q')) {
            Content::Squares
        } else if parse_number(text, None) == Err(NumberError::NotANumber) {
            Content::Word
        } else {
            Content::Number
        };
        Self { text, start: start + raw.len() - unpadded.len(), content, separator }
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The value, where no decimal mark has to be known for it.
    pub fn value(&self) -> Option<i64> {
        parse_number(self.text, None).ok()
    }
}

/// What stands between a line's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
}

impl Separator {
    /// A line's separator. A comma comes last, since it also occurs inside numbers.
    fn of(line: &str) -> Self {
        let line = &line[..line.floor_char_boundary(1 << 12)];
        if line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-')) {
            return Self::Space;
        }
        let unquoted: String = line.split('"').step_by(2).collect::<Vec<_>>().join("0");
        let inner = unquoted.trim_matches(is_space);
        let splits = |separator: Self| {
            let mut parts = inner.split(|c| separator.matches(c)).map(|p| p.trim_matches(is_space));
            // A mark that merely ends or labels a row of spaced values separates nothing.
            let is_run = |part: &str| {
                part.split(is_space).filter(|word| !word.is_empty()).nth(1).is_some()
                    && part.split(is_space).all(|word| !word.contains(char::is_alphabetic))
                    && parse_number(part, None) == Err(NumberError::NotANumber)
            };
            unquoted.contains(|c| separator.matches(c)) && !parts.any(is_run)
        };
        let padded_commas = inner.contains(",\t") && !inner.contains("\t,");
        [Self::Bar, Self::Semicolon, Self::Tab, Self::Comma]
            .into_iter()
            .filter(|&separator| separator != Self::Tab || (!padded_commas && inner.contains('\t')))
            .find(|&separator| splits(separator) && !separator.only_ends(inner))
            .unwrap_or(Self::Space)
    }

    fn only_ends(self, line: &str) -> bool {
        !line.trim_matches(|c| self.matches(c)).contains(|c| self.matches(c))
    }

    fn matches(self, c: char) -> bool {
        match self {
            Self::Space => is_space(c) || Self::Bar.matches(c),
            Self::Tab => c == '\t',
            Self::Comma => matches!(c, ',' | '，' | '、'),
            Self::Semicolon => matches!(c, ';' | '；'),
            Self::Bar => matches!(c, '|' | '│'),
        }
    }
}

/// A line's fields, from left to right. Only a separator other than a space leaves empty ones.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: &'a str,
    start: usize,
    separator: Separator,
}

impl<'a> Fields<'a> {
    /// Drops the brackets around a row and a label like `Row 1:` before it.
    pub fn new(line: &'a str, start: usize) -> Self {
        let head = &line[..line.floor_char_boundary(64)];
        let label = head.find([':', '：']).filter(|&colon| is_label(&head[..colon]));
        let row = label.map_or(line, |colon| line[colon..].trim_start_matches([':', '：']));
        let row = without_unnamed_corner(&head[..label.unwrap_or(0)], row);
        let opened = row.trim_start_matches(is_space).strip_prefix(['[', '{', '(']);
        let closed = opened.and_then(|inner| {
            let bare = inner.trim_end_matches(|c| is_space(c) || c == ',');
            Some((bare.strip_suffix([']', '}', ')'])?, inner.len()))
        });
        let (rest, from_end) = closed.unwrap_or((row, row.len()));
        // What follows `Size:` or `Date:` is no row, so such a line stays whole.
        if label.is_some() && !is_row(rest) {
            return Self { rest: line, start, separator: Separator::of(line) };
        }
        Self { rest, start: start + line.len() - from_end, separator: Separator::of(rest) }
    }

    /// Where the field at the start of the rest ends, and the separator's length.
    fn cut(&self) -> (usize, usize) {
        let quoted = self.rest.trim_start_matches(' ').strip_prefix('"');
        let closing =
            quoted.and_then(|inner| Some(self.rest.len() - inner.len() + inner.find('"')?));
        let from = closing.unwrap_or(0);
        let found = self.rest[from..].char_indices().find(|&(_, c)| self.separator.matches(c));
        found.map_or((self.rest.len(), 0), |(at, c)| (from + at, c.len_utf8()))
    }
}

/// pandas calls a nameless column `Unnamed: 0`, so that number still belongs to the label.
fn without_unnamed_corner<'a>(label: &str, row: &'a str) -> &'a str {
    if !label.ends_with("Unnamed") {
        return row;
    }
    row.trim_start_matches(is_space)
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .trim_start_matches('"')
}

/// Whether the text before a colon is like `Row 1`, `Case #2` or `8`, and so hides no weight.
fn is_label(text: &str) -> bool {
    text.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty()).count() <= 1
}

fn is_row(text: &str) -> bool {
    let fields = Fields { rest: text, start: 0, separator: Separator::of(text) };
    let mut fields = fields.filter(|field| field.content != Content::Empty);
    match (fields.next(), fields.next()) {
        (Some(only), None) => only.content == Content::Squares,
        (Some(first), Some(second)) => {
            first.content != Content::Word && second.content != Content::Word
        }
        _ => false,
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        while !self.rest.is_empty() {
            let (end, gap) = self.cut();
            let mut raw = &self.rest[..end];
            let start = self.start;
            (self.rest, self.start) = (&self.rest[end + gap..], start + end + gap);
            if self.separator == Separator::Space {
                raw = raw.trim_end_matches([',', ';']);
            }
            let field = Field::new(raw, start, self.separator);
            if field.content != Content::Empty || self.separator != Separator::Space {
                return Some(field);
            }
        }
        None
    }
}
