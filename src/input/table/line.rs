//! What a line is: a row, or one of the things that a reader may skip.

use std::ops::Range;

use super::characters::{
    is_bar, is_closer, is_comma, is_opener, is_quote, is_semicolon, is_stroke,
};
use super::fields::{Field, FieldKind, Fields, Separator, Vocabulary, kind_of};
use crate::input::{NumberError, is_missing_value, is_space, parse_number};

/// The fields that a line holds at once: enough for the widest board, its labels and proof of more.
const KEPT_FIELDS: usize = 1010;
const LONGEST_LABEL: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Mostly values, so that one slip among them is reported and not skipped.
    Row,
    /// Nothing, or only empty fields.
    Blank,
    /// After `#`, `%` or `//`. It has fields only if it could be a row of signs, as `#..#` could.
    Comment,
    /// Strokes. It has fields only if it could be a row of signs, as `- - -` could.
    Rule,
    /// Mostly words: a title, or the names of columns.
    Title,
    /// One number under a label, such as `count = 92`.
    Stated,
    /// Where a list of lists or a matrix opens or closes.
    ListEdge,
}

/// A line of the text, or the inside of a list.
#[derive(Clone, Debug)]
pub(crate) struct TableLine<'a> {
    pub kind: LineKind,
    /// The first thousand or so. See [`all_fields`](Self::all_fields).
    pub fields: Vec<Field<'a>>,
    /// What stands before the fields, such as the `Row 1` of `Row 1: 5 9`.
    pub label: &'a str,
    /// The bracket that opened the list.
    pub bracket: Option<char>,
    /// Whether it stands inside a list of lists or a matrix.
    pub is_nested: bool,
    /// How many empty fields were trimmed from the start.
    pub indent: usize,
    /// The text of the fields.
    pub span: Range<usize>,
    more_fields: Option<Box<Fields<'a>>>,
}

impl<'a> TableLine<'a> {
    /// A line with no fields.
    pub(super) fn bare(kind: LineKind, span: Range<usize>) -> Self {
        let fields = Vec::new();
        Self {
            kind,
            fields,
            label: "",
            bracket: None,
            is_nested: false,
            indent: 0,
            span,
            more_fields: None,
        }
    }

    /// A whole line of the text, which starts at the offset `start`.
    pub(super) fn parse(line: &'a str, start: usize, vocabulary: Vocabulary) -> Self {
        if let Some(row) = Self::of_digits(line, start) {
            return row;
        }
        let skipped_as = if is_comment(line) {
            LineKind::Comment
        } else if is_rule(line) {
            LineKind::Rule
        } else if let Some(inside) = inside_banner(line) {
            let mut title = Self::labelled(&line[inside.clone()], start + inside.start, vocabulary);
            if title.kind == LineKind::Row && title.width() == 1 {
                title.kind = LineKind::Title;
            }
            return title;
        } else {
            return Self::labelled(before_comment(line), start, vocabulary);
        };
        let as_row = Self::unlabelled(line, start, vocabulary);
        let is_square = |field: &Field<'_>| field.kind == FieldKind::Sign || field.text == "0";
        if as_row.fields.iter().all(|field| is_square(field) || !field.is_filled()) {
            Self { kind: skipped_as, ..as_row }
        } else {
            Self::bare(skipped_as, as_row.span)
        }
    }

    /// A row of plain digits between plain spaces, which is all that most large files hold.
    fn of_digits(line: &'a str, start: usize) -> Option<Self> {
        let bytes = line.as_bytes();
        let mut fields = Vec::new();
        let mut first = 0;
        for end in 0..=bytes.len() {
            match bytes.get(end) {
                Some(b'0'..=b'9') => {}
                Some(b' ') | None if first == end => first += 1,
                Some(b' ') | None if fields.len() < KEPT_FIELDS => {
                    fields.push(Field {
                        text: &line[first..end],
                        start: start + first,
                        kind: FieldKind::Number,
                        separator: Separator::Space,
                    });
                    first = end + 1;
                }
                _ => return None,
            }
        }
        let kind = if fields.is_empty() { LineKind::Blank } else { LineKind::Row };
        Some(Self { fields, ..Self::bare(kind, start..start + line.len()) })
    }

    fn labelled(line: &'a str, start: usize, vocabulary: Vocabulary) -> Self {
        for mark in label_marks(line) {
            let rest = &line[mark.end..];
            // The last entry of a list that runs over several lines still has its bracket.
            let rest =
                if rest.contains(is_opener) { rest } else { rest.trim_end_matches(is_closer) };
            let mut row = Self::unlabelled(rest, start + mark.end, vocabulary);
            row.label = line[..mark.start].trim_matches(is_space);
            // A sum, as in `5 × 9 = 45 = 1 + 2 + …`, is no row.
            if row.label.contains('×') {
                return Self { kind: LineKind::Title, ..row };
            }
            match row.filled() {
                [only] if only.kind == FieldKind::Number && row.fields.len() < 3 => {
                    return Self { kind: LineKind::Stated, ..row };
                }
                [only] if only.is_value() => return row,
                [first, second, ..] if first.is_value() && second.kind != FieldKind::Word => {
                    return row;
                }
                // What follows `Date:` or `Size:` is no row, so such a line stays whole.
                _ => {}
            }
        }
        Self::unlabelled(line, start, vocabulary)
    }

    fn unlabelled(line: &'a str, start: usize, vocabulary: Vocabulary) -> Self {
        let inside = inside_enclosure(line);
        let text = &line[inside.clone()];
        let separator = Separator::of(text, vocabulary);
        let fields = Fields::new(text, start + inside.start, separator, vocabulary);
        Self::of_fields(fields, start..start + line.len(), vocabulary)
    }

    pub(super) fn of_fields(
        mut rest: Fields<'a>,
        span: Range<usize>,
        vocabulary: Vocabulary,
    ) -> Self {
        let mut fields: Vec<_> = rest.by_ref().take(KEPT_FIELDS).collect();
        let has_more = rest.clone().any(|field| field.is_filled());
        if let [only] = &mut fields[..]
            && is_packed_with_slip(only, vocabulary)
        {
            only.kind = FieldKind::Packed;
        }
        let kind = kind_by_fields(&fields);
        if fields.iter().any(|field| field.kind == FieldKind::Packed) {
            fields = unpacked(&fields, vocabulary);
        }
        Self { fields, more_fields: has_more.then(|| Box::new(rest)), ..Self::bare(kind, span) }
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    pub fn count(&self, kind: FieldKind) -> usize {
        self.fields.iter().filter(|field| field.kind == kind).count()
    }

    /// Whether its label has a word.
    pub fn is_named(&self) -> bool {
        self.label.contains(char::is_alphabetic)
    }

    /// Every field, however long the line is.
    pub fn all_fields(self) -> impl Iterator<Item = Field<'a>> {
        self.fields.into_iter().chain(self.more_fields.into_iter().flatten())
    }

    /// The fields without the empty ones at both ends.
    pub fn filled(&self) -> &[Field<'a>] {
        &self.fields[self.filled_range()]
    }

    fn filled_range(&self) -> Range<usize> {
        let first = self.fields.iter().position(Field::is_filled).unwrap_or(0);
        first..self.fields.iter().rposition(Field::is_filled).map_or(0, |last| last + 1)
    }

    /// Drops the empty fields at both ends.
    pub(super) fn trim(&mut self) {
        let filled = self.filled_range();
        self.indent = filled.start;
        self.fields.truncate(filled.end);
        self.fields.drain(..filled.start);
    }

    /// The number that is alone on a line, with neither a label nor brackets.
    pub fn lone_number(&self) -> Option<Field<'a>> {
        match self.filled() {
            [only] if only.kind == FieldKind::Number && self.bracket.is_none() => Some(*only),
            _ => None,
        }
    }

    /// Whether it holds only numbers or squares, so that it can be no title.
    pub(super) fn is_values(&self) -> bool {
        let filled = self.filled();
        let is_ornament = filled
            .iter()
            .all(|field| field.kind == FieldKind::Sign && field.text == filled[0].text)
            && !filled.iter().any(|field| field.text.contains(char::is_alphanumeric));
        let is_stated = self.is_named() && filled.len() < 3;
        self.kind == LineKind::Row && self.count(FieldKind::Word) == 0 && !is_ornament && !is_stated
    }

    /// Whether a user could have meant the line as data, and should hear if it is skipped.
    pub(super) fn looks_like_data(&self) -> bool {
        let filled = self.width() - self.count(FieldKind::Empty);
        let words = self.count(FieldKind::Word);
        let numbers = self.count(FieldKind::Number);
        match self.kind {
            _ if self.fields.iter().any(|field| field.text == "=") => false,
            // The first `=` of a sum ends its label.
            LineKind::Title if self.label.contains('×') => false,
            _ if self.names_columns() => false,
            LineKind::Row => self.is_values() || words > 0 && filled - words > 2,
            LineKind::Title => {
                numbers > 2 && 2 * numbers >= filled || filled > 2 && self.is_like_row()
            }
            _ => false,
        }
    }

    /// Whether it is like `V1 V2 V3` or `q0 q1 q2`.
    fn names_columns(&self) -> bool {
        let stem = |field: &Field<'a>| field.text.trim_end_matches(char::is_numeric);
        let is_alike =
            |pair: &[Field<'a>]| stem(&pair[0]) == stem(&pair[1]) && pair[0].text != pair[1].text;
        let names = self.filled();
        names.len() > 2
            && stem(&names[0]).ends_with(char::is_alphabetic)
            && names.windows(2).all(is_alike)
    }

    /// Whether it is a title that may be a broken row: most fields are like `5%`, `$12` or `x3`,
    /// or say that a number is missing, or it is another style of grid.
    pub(super) fn is_like_row(&self) -> bool {
        let holds_number = |field: &&Field<'_>| {
            let number = field.text.trim_matches(|c: char| !c.is_numeric());
            is_missing_value(field.text)
                || parse_number(number, None) != Err(NumberError::NotANumber)
        };
        if self.kind != LineKind::Title || self.is_named() {
            return false;
        }
        let numbers = self.filled().iter().filter(holds_number).count();
        let signs = || self.fields.iter().flat_map(|field| field.text.chars());
        let is_queen = |c| matches!(c, 'Q' | '♛' | '♕');
        let is_drawn = signs().all(|c| is_queen(c) || !c.is_alphanumeric())
            && signs().any(is_queen)
            && signs().count() > 2;
        is_drawn || numbers > 1 && 4 * numbers >= 3 * self.filled().len()
    }

    /// Whether it is like the pair in `The best is (1, 2)`.
    pub(super) fn is_pair_in_prose(&self) -> bool {
        let follows_words = self.is_named() && !self.label.ends_with(char::is_numeric);
        self.bracket.is_some() && !self.is_nested && self.width() == 2 && follows_words
    }
}

/// A spreadsheet's `#N/A` or `#REF!` is a broken value, not a comment.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(|c| is_space(c) || c == '"');
    if !line.starts_with(['#', '%']) {
        return line.starts_with("//");
    }
    let is_separator = |c| is_space(c) || is_comma(c) || is_semicolon(c) || is_quote(c);
    !line.split(is_separator).next().is_some_and(is_missing_value)
}

/// A line without the comment at its end. Words tell a comment from the signs of a grid.
fn before_comment(line: &str) -> &str {
    for at in memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()) {
        let Some(comment) =
            ["# ", "% ", "// "].iter().find_map(|mark| line[at..].strip_prefix(mark))
        else {
            continue;
        };
        let starts_with_word = comment.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;
        if starts_with_word && line[..at].ends_with(is_space) {
            return &line[..at];
        }
    }
    line
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|c| is_stroke(c) || is_space(c) || is_comma(c) || is_semicolon(c))
        && line.contains(|c| is_stroke(c) && !is_bar(c))
}

/// The text between the ornaments of `--- Case 1 ---`, `**Solution 1**` or `=== 1 ===`.
fn inside_banner(line: &str) -> Option<Range<usize>> {
    let line = line.trim_end();
    let ornament = line.trim_start().chars().next().filter(|&c| "-=*~_+".contains(c))?;
    let is_margin = |c| c == ornament || is_space(c);
    let rest = line.trim_start_matches(is_margin);
    let inside = rest.trim_end_matches(is_margin);
    let start = line.len() - rest.len();
    // A row of signs has no word, and no number that stands apart from long strokes.
    let has_word = inside.contains(|c: char| c.is_ascii_alphabetic() && !"QqXxOo".contains(c))
        && (inside.contains('=')
            || inside.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2))
        && inside.contains(is_space);
    let is_number =
        inside.parse::<u32>().is_ok() && line[..start].ends_with(&format!("{ornament}{ornament} "));
    (line.ends_with(ornament) && (has_word || is_number)).then_some(start..start + inside.len())
}

/// The marks that may end a label, as in `Row 1:`, `q =`, `2)` and `[3]`.
fn label_marks(line: &str) -> impl Iterator<Item = Range<usize>> {
    let head = &line[..line.floor_char_boundary(LONGEST_LABEL)];
    let marks = head.match_indices([':', '：', '=', ')', ']']);
    marks.map(|(at, mark)| at..at + mark.len()).filter(move |mark| {
        let before = line[..mark.start].trim_matches(is_space);
        let after = &line[mark.end..];
        let is_digit = |c: char| c.is_ascii_digit();
        let numbers =
            before.split(|c: char| !c.is_numeric()).filter(|part| !part.is_empty()).count();
        if line[mark.start..].starts_with(is_closer) {
            let is_ordinal = numbers == 1 && !before.contains(char::is_alphabetic);
            return is_ordinal && after.starts_with(' ') && !after.contains(is_opener);
        }
        // The colon of `2:5` joins a row to a column, unless a row of numbers follows it.
        let joins_numbers = line[mark.start..].starts_with(':')
            && line[..mark.start].ends_with(is_digit)
            && after.starts_with(is_digit)
            && (after.contains(':') || after.split_whitespace().nth(2).is_none());
        // A label without a word hides at most one number.
        !joins_numbers && (numbers <= 1 || before.contains(char::is_alphabetic))
    })
}

/// The part of a line inside the one pair of brackets or quotes that encloses it, or else all.
fn inside_enclosure(line: &str) -> Range<usize> {
    let is_mark = |c| is_opener(c) || is_closer(c) || is_quote(c);
    let opened = line.trim_start_matches(is_space).strip_prefix(is_mark);
    let enclosed = opened.and_then(|rest| {
        let closed = rest.trim_end_matches(|c| is_space(c) || is_comma(c) || is_semicolon(c));
        let inside = closed.strip_suffix(is_mark).filter(|inside| !inside.contains(is_mark))?;
        // `"Q",,,` is a row with empty fields, and `"1,250"` is one number.
        let is_one_field = rest.len() > closed.len() + 1 || parse_number(inside, None).is_ok();
        let start = line.len() - rest.len();
        (!is_one_field || closed.ends_with(is_closer)).then_some(start..start + inside.len())
    });
    enclosed.unwrap_or(0..line.len())
}

fn kind_by_fields(fields: &[Field<'_>]) -> LineKind {
    let mut numbers = 0;
    let mut signs = 0;
    let mut words = 0;
    let mut ornaments = 0;
    for field in fields {
        let is_ornament = || field.text.chars().all(|c| is_stroke(c) || c == '*' || c == '#');
        match field.kind {
            FieldKind::Empty => {}
            FieldKind::Number => numbers += 1,
            FieldKind::Word => words += 1,
            _ if field.text.len() > 1 && is_ornament() => ornaments += 1,
            FieldKind::Packed => signs += field.text.chars().count(),
            FieldKind::Sign => signs += 1,
        }
    }
    // One letter before a sign or an ornament labels a row of a grid, as in `a | | Q | |`.
    let is_letter = |field: &Field<'_>| field.kind == FieldKind::Word && field.text.len() == 1;
    let is_lettered_row = words == 1 && is_letter(&fields[0]) && signs + ornaments > 0;
    if numbers + signs + words + ornaments == 0 {
        LineKind::Blank
    } else if (words > 0 || fields.len() == 3) && fields.windows(3).any(is_dimensions) {
        LineKind::Title
    } else if words == 0 || numbers > words || signs > words || is_lettered_row {
        LineKind::Row
    } else {
        LineKind::Title
    }
}

/// Whether the fields are like `8 × 8`. With a 0 or a 1, they may be a row of a grid.
fn is_dimensions(fields: &[Field<'_>]) -> bool {
    let [height, times, width] = fields else { return false };
    let least = if times.kind == FieldKind::Word && times.text == "×" { 1 } else { 2 };
    let is_side = |field: &Field<'_>| field.value().is_some_and(|side| side >= least);
    matches!(times.text, "x" | "X" | "×" | "*")
        && times.separator != Separator::Comma
        && is_side(height)
        && is_side(width)
}

/// Whether a word is like `..W.`: mostly signs, so a row with a slip and no title.
fn is_packed_with_slip(field: &Field<'_>, vocabulary: Vocabulary) -> bool {
    if field.kind != FieldKind::Word {
        return false;
    }
    let characters = || field.text.split_inclusive(|_| true).take(KEPT_FIELDS);
    let is_sign = |c: &&str| !c.contains(char::is_alphanumeric) && vocabulary(c) == FieldKind::Sign;
    2 * characters().filter(is_sign).count() > characters().count()
}

/// The fields with one for each sign. In a box, `|_Q_|___|`, each field is one square.
fn unpacked<'a>(fields: &[Field<'a>], vocabulary: Vocabulary) -> Vec<Field<'a>> {
    let squares =
        fields.iter().filter(|field| !matches!(field.kind, FieldKind::Number | FieldKind::Word));
    let is_boxed = fields[0].separator == Separator::Bar && squares.count() > 1;
    let mut single = Vec::new();
    for field in fields {
        if field.kind != FieldKind::Packed {
            single.push(*field);
        } else if is_boxed {
            single.push(Field { kind: FieldKind::Sign, ..*field });
        } else {
            let signs = field.text.match_indices(|c| !is_space(c));
            for (at, sign) in signs.take(KEPT_FIELDS.saturating_sub(single.len())) {
                single.push(field.part(at..at + sign.len(), kind_of(sign, vocabulary)));
            }
        }
    }
    single
}
