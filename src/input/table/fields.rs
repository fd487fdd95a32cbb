//! A line cut into fields, at whichever separator it uses.

use std::ops::Range;

use super::characters::{is_bar, is_comma, is_quote, is_semicolon};
use crate::input::{NumberError, is_space, parse_number};

/// The start of a long line shows its separator well enough.
const SAMPLED_BYTES: usize = 4096;

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Empty,
    /// A number of any kind, even a fraction or one that is too large.
    Number,
    /// Something else that the reader takes for one value, such as `Q`.
    Sign,
    /// Several signs with nothing between them, such as `..Q.`. A line cuts these apart.
    Packed,
    Word,
}

/// A reader's answer to what a text is that is neither empty nor a number.
pub(crate) type Vocabulary = fn(&str) -> FieldKind;

/// The text between two separators, without its quotes and padding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    /// The byte offset in the source's text.
    pub start: usize,
    pub kind: FieldKind,
    pub separator: Separator,
}

impl<'a> Field<'a> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The whole number, where no decimal mark has to be known for it.
    pub fn value(&self) -> Option<i64> {
        if self.kind == FieldKind::Number { parse_number(self.text, None).ok() } else { None }
    }

    pub fn is_filled(&self) -> bool {
        self.kind != FieldKind::Empty
    }

    pub fn is_value(&self) -> bool {
        matches!(self.kind, FieldKind::Number | FieldKind::Sign | FieldKind::Packed)
    }

    /// A word with no digits, so not a number with a slip in it.
    pub fn is_name(&self) -> bool {
        self.kind == FieldKind::Word && !self.text.contains(char::is_numeric)
    }

    /// A part of the field, taken to be of the given kind.
    pub fn part(&self, range: Range<usize>, kind: FieldKind) -> Field<'a> {
        Field { start: self.start + range.start, text: &self.text[range], kind, ..*self }
    }
}

#[inline]
pub(super) fn kind_of(text: &str, vocabulary: Vocabulary) -> FieldKind {
    if text.is_empty() {
        FieldKind::Empty
    } else if text.bytes().all(|byte| byte.is_ascii_digit()) || is_number(text) {
        FieldKind::Number
    } else {
        vocabulary(text)
    }
}

fn is_number(text: &str) -> bool {
    text.contains(char::is_numeric) && parse_number(text, None) != Err(NumberError::NotANumber)
}

/// What stands between a line's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Spaces, and any bars among them. Unlike the others, they leave no empty field.
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
    /// A pair of brackets around each field: `[Q][ ][ ]`.
    Boxes,
    /// Any of the above, as in a program's list. Only two commas in a row leave an empty field.
    Mixed,
}

impl Separator {
    pub(super) fn of(line: &str, vocabulary: Vocabulary) -> Self {
        let line = &line[..line.floor_char_boundary(SAMPLED_BYTES)];
        if let Some(separator) = Self::among_plain_numbers(line) {
            return separator;
        }
        // R heads its columns with `[,1] [,2]`.
        let has_boxes = (line.contains("][") || line.contains("] [")) && !line.contains("[,");
        if has_boxes && line.trim_end().ends_with(']') {
            return Self::Boxes;
        }
        let unquoted = line.split('"').step_by(2).collect::<Vec<_>>().join("0");
        let tabs_pad_commas = unquoted.contains(",\t") && !unquoted.contains("\t,");
        let parts_single_values = |separator: &Self| {
            unquoted.contains(|c| separator.matches(c))
                && !(*separator == Self::Tab && tabs_pad_commas)
                && !unquoted.split(|c| separator.matches(c)).any(|part| is_run(part, vocabulary))
        };
        let stands_inside = |separator: &Self| {
            let inside = unquoted.trim_matches(|c| is_space(c) || separator.matches(c));
            inside.contains(|c| separator.matches(c))
        };
        // A comma comes last, since it also occurs inside numbers. A mark that stands only at the
        // line's ends counts if no other does, as in `,,Q,`.
        let marks = [Self::Bar, Self::Semicolon, Self::Tab, Self::Comma].into_iter();
        let inner = marks.clone().filter(stands_inside).find(parts_single_values);
        let outer = || marks.filter(|mark| !stands_inside(mark)).find(parts_single_values);
        inner.or_else(outer).unwrap_or_else(|| Self::spaced(&unquoted))
    }

    /// The one mark in a line that otherwise holds only numbers, as most lines of a large file do.
    fn among_plain_numbers(line: &str) -> Option<Self> {
        let mut marks = line.bytes().filter(|byte| !matches!(byte, b'0'..=b'9' | b'-' | b'.'));
        let first = marks.next().unwrap_or(b' ');
        let separator = match first {
            b' ' => Self::Space,
            b'\t' => Self::Tab,
            b',' => Self::Comma,
            b';' => Self::Semicolon,
            _ => return None,
        };
        marks.all(|mark| mark == first).then_some(separator)
    }

    /// Spaces alone, unless a comma or semicolon stands where it can be no part of a number.
    fn spaced(line: &str) -> Self {
        let is_mark = |c| is_comma(c) || is_semicolon(c);
        let mut words =
            line.split(|c| Self::Space.matches(c)).map(|word| word.trim_matches(is_mark));
        let is_joined = |word: &str| word.contains(is_mark) && !is_number(word);
        if words.any(is_joined) { Self::Mixed } else { Self::Space }
    }

    #[inline]
    fn matches(self, c: char) -> bool {
        match self {
            Self::Space => c == ' ' || !c.is_ascii_digit() && (is_space(c) || is_bar(c)),
            Self::Tab => c == '\t',
            Self::Comma => is_comma(c),
            Self::Semicolon => is_semicolon(c),
            Self::Bar => is_bar(c),
            Self::Boxes => c == '[',
            Self::Mixed => Self::Space.matches(c) || is_comma(c) || is_semicolon(c),
        }
    }
}

/// Whether a text is several values, as `5 9 2` is and neither `1 250` nor `Board 1` is.
fn is_run(text: &str, vocabulary: Vocabulary) -> bool {
    let text = text.trim_matches(is_space);
    if !text.contains(|c| Separator::Mixed.matches(c)) {
        return false;
    }
    let is_one_number = match parse_number(text, None) {
        Ok(number) => number.unsigned_abs() < 10_000_000_000,
        Err(error) => matches!(error, NumberError::Fraction | NumberError::Ambiguous),
    };
    let fields = Fields::new(text, 0, Separator::Mixed, vocabulary);
    let mut words = fields.filter(Field::is_filled);
    !is_one_number
        && words.clone().nth(1).is_some()
        && words.all(|word| word.is_value() || !word.text.contains(char::is_alphabetic))
}

/// A text's fields, from left to right.
#[derive(Clone, Debug)]
pub(super) struct Fields<'a> {
    /// `None` after the last field, which may be an empty one.
    rest: Option<&'a str>,
    start: usize,
    separator: Separator,
    vocabulary: Vocabulary,
    /// Whether a value has come since the start or the last comma.
    follows_value: bool,
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a str, start: usize, separator: Separator, vocabulary: Vocabulary) -> Self {
        let mut inside = 0..text.len();
        // The bars at a table's sides enclose no field.
        if matches!(separator, Separator::Bar | Separator::Boxes) {
            let is_side = |c| separator.matches(c);
            if let Some(rest) = text.trim_start_matches(is_space).strip_prefix(is_side) {
                inside.start = text.len() - rest.len();
            }
            if let Some(rest) = text.trim_end_matches(is_space).strip_suffix(is_side) {
                inside.end = rest.len().max(inside.start);
            }
        }
        let start = start + inside.start;
        Self { rest: Some(&text[inside]), start, separator, vocabulary, follows_value: false }
    }

    /// Where the field at the start of `rest` ends, and the separator there.
    #[inline]
    fn end_of_field(&self, rest: &str) -> Option<(usize, char)> {
        let from = match self.separator {
            Separator::Mixed => quoted_length(rest, is_quote),
            Separator::Space => quoted_length(rest, |c| c == '"'),
            _ => {
                let unpadded = rest.trim_start_matches(' ');
                rest.len() - unpadded.len() + quoted_length(unpadded, |c| c == '"')
            }
        };
        let (at, separator) =
            rest[from..].char_indices().find(|&(_, c)| self.separator.matches(c))?;
        Some((from + at, separator))
    }

    #[inline]
    fn field(&self, raw: &'a str, start: usize) -> Field<'a> {
        let separator = self.separator;
        if !raw.is_empty() && raw.bytes().all(|byte| byte.is_ascii_digit()) {
            return Field { text: raw, start, kind: FieldKind::Number, separator };
        }
        let is_padding = |c| is_space(c) || is_quote(c);
        let is_stray_mark = |c| match separator {
            Separator::Space => is_comma(c) || is_semicolon(c),
            Separator::Comma => is_semicolon(c),
            Separator::Boxes => c == ']',
            // The colon of a dictionary's key.
            Separator::Mixed => c == ':',
            _ => false,
        };
        let unpadded = raw.trim_start_matches(is_padding);
        let text = unpadded.trim_end_matches(|c| is_padding(c) || is_stray_mark(c));
        let start = start + raw.len() - unpadded.len();
        Field { text, start, kind: kind_of(text, self.vocabulary), separator }
    }
}

/// The length of the quoted string at the start of a text, or 0.
#[inline]
fn quoted_length(text: &str, is_mark: impl Fn(char) -> bool) -> usize {
    let Some(inside) = text.strip_prefix(&is_mark) else { return 0 };
    inside.find(&is_mark).map_or(0, |end| text.len() - inside.len() + end)
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    fn next(&mut self) -> Option<Field<'a>> {
        loop {
            let rest = self.rest?;
            let start = self.start;
            let end = self.end_of_field(rest);
            let raw = end.map_or(rest, |(at, _)| &rest[..at]);
            self.rest = end.map(|(at, separator)| &rest[at + separator.len_utf8()..]);
            self.start += rest.len() - self.rest.map_or(0, str::len);
            let is_kept = match self.separator {
                Separator::Space if raw.is_empty() => false,
                Separator::Mixed => {
                    let ends_at_comma = end.is_some_and(|(_, separator)| is_comma(separator));
                    let is_missing = ends_at_comma && !self.follows_value;
                    self.follows_value = !ends_at_comma && (self.follows_value || !raw.is_empty());
                    !raw.is_empty() || is_missing
                }
                _ => true,
            };
            if is_kept {
                let field = self.field(raw, start);
                if field.is_filled() || self.separator != Separator::Space {
                    return Some(field);
                }
            }
        }
    }
}
