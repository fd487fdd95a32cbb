//! What a line of numbers says about queens.

use super::indices::is_permutation;
use crate::input::is_missing_value;
use crate::input::table::{Field, FieldKind, LineKind, Separator, TableLine, TableText};
use crate::queens::MAX_PLAIN_SIZE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineShape {
    /// `3 6 2 5 1 4`: the column of each row's queen.
    List,
    /// `362514`.
    Packed,
    /// `{0: 1, 1: 3}`, as constraint solvers print it.
    Dictionary,
    /// `(0, 2)`.
    Tuple,
    /// `0 2`, or `row 0, column 2`.
    Pair,
    /// `q[0] = 2`.
    Indexed,
    /// `2`.
    Lone,
}

impl LineShape {
    pub const COUNT: usize = Self::Lone as usize + 1;
}

/// A line's items if most are numbers, so that a slip in one is reported and not skipped.
pub(super) struct NumberLine<'a> {
    pub shape: LineShape,
    pub items: Vec<Field<'a>>,
}

impl<'a> NumberLine<'a> {
    pub fn of(line: &TableLine<'a>, table: &'a TableText<'_>) -> Option<Self> {
        if is_padded_list(line) {
            return Some(Self { shape: LineShape::List, items: line.filled().to_vec() });
        }
        if !matches!(line.kind, LineKind::Row | LineKind::Title | LineKind::Stated) {
            return None;
        }
        if let Some(pair) = spelled_pair(line, table) {
            return Some(Self { shape: LineShape::Pair, items: pair.to_vec() });
        }
        if line.bracket == Some('{') && table.text()[line.span.clone()].contains(": ") {
            let items: Vec<_> = line.clone().all_fields().take(2 * MAX_PLAIN_SIZE + 2).collect();
            let is_even = items.len().is_multiple_of(2);
            return is_even.then_some(Self { shape: LineShape::Dictionary, items });
        }
        let mut items = items_of(line)?;
        let words = items.iter().take_while(|item| is_word(item)).count();
        items.drain(..words);

        let is_named = words > 0 || line.is_named() && !line.label.contains(char::is_numeric);
        let digits = digits_of(&items, line);
        let shape = match items[..] {
            _ if digits.is_some() => LineShape::Packed,
            [_, _, _, ..] => LineShape::List,
            [_, _] if line.bracket.is_some() => LineShape::Tuple,
            // `count = 92` and `Total 4 6` hold no queen.
            _ if is_named => return None,
            [_, _] => LineShape::Pair,
            [column] if line.kind == LineKind::Stated => {
                items.insert(0, number_in_label(line, column, table)?);
                LineShape::Indexed
            }
            _ => LineShape::Lone,
        };
        Some(Self { shape, items: digits.unwrap_or(items) })
    }
}

/// Whether a line is like `2 4 _ _`, with `_` or -1 for each row that has no queen.
pub(super) fn is_padded_list(line: &TableLine<'_>) -> bool {
    let fields = line.filled();
    let is_padding = |field: &Field<'_>| matches!(field.text, "_" | "-1");
    let is_packed = fields.windows(2).any(|pair| pair[0].span().end == pair[1].start);
    fields.len() > 1
        && fields.iter().any(is_padding)
        && fields.iter().all(|field| is_padding(field) || field.kind == FieldKind::Number)
        && !is_packed
}

/// The fields without bullets, arrows and the `2.` of a numbered list, if most are numbers.
fn items_of<'a>(line: &TableLine<'a>) -> Option<Vec<Field<'a>>> {
    let is_item = |field: &&Field<'_>| match field.text {
        "" => !matches!(field.separator, Separator::Tab | Separator::Bar),
        text => !matches!(text, "-" | "->" | "→" | "*" | "•"),
    };
    let mut items: Vec<_> = line.filled().iter().filter(is_item).copied().collect();
    if let [first, second, ..] = items[..]
        && first.text.ends_with('.')
        && !second.text.ends_with('.')
    {
        items.remove(0);
    }
    let numbers = items.iter().filter(|item| item.kind == FieldKind::Number).count();
    let is_slip = |item: &Field<'_>| {
        item.text.starts_with(|c: char| c.is_ascii_digit()) || is_missing_value(item.text)
    };
    let is_sum = items.iter().any(|item| item.text == "=");
    let are_numbers = 2 * numbers > items.len()
        || numbers > 0 && (line.bracket.is_some() || items.iter().all(is_slip));
    (are_numbers && !is_sum).then_some(items)
}

fn is_word(item: &Field<'_>) -> bool {
    item.text.len() > 1
        && item.text.chars().all(char::is_alphabetic)
        && !is_missing_value(item.text)
}

/// The digits of `362514`. A number up to 1000 may be a column, and one under a label a count.
fn digits_of<'a>(items: &[Field<'a>], line: &TableLine<'_>) -> Option<Vec<Field<'a>>> {
    let (&[packed] | &[_, packed]) = items else { return None };
    let length = packed.text.len();
    let is_digits = packed.text.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits || !(4..=10).contains(&length) || packed.text == "1000" || line.bracket.is_some()
    {
        return None;
    }
    let values = packed.text.bytes().map(|digit| i64::from(digit - b'0'));
    let is_count = line.kind == LineKind::Stated
        && !is_permutation(values.clone().collect())
        && (!line.label.contains(char::is_numeric) || values.max() > Some(length as i64));
    (!is_count).then(|| split_digits(packed))
}

pub(super) fn split_digits(packed: Field<'_>) -> Vec<Field<'_>> {
    (0..packed.text.len()).map(|at| packed.part(at..at + 1, FieldKind::Number)).collect()
}

/// The runs of wanted characters in a part of the text, as fields like `model`.
fn runs_in<'a>(
    text: &'a str,
    model: Field<'a>,
    table: &TableText<'_>,
    is_wanted: fn(char) -> bool,
) -> Vec<Field<'a>> {
    let base = table.text().as_ptr().addr();
    let runs = text.split(|c| !is_wanted(c)).filter(|run| !run.is_empty());
    runs.map(|text| Field { text, start: text.as_ptr().addr() - base, ..model }).collect()
}

fn number_in_label<'a>(
    line: &TableLine<'a>,
    model: Field<'a>,
    table: &TableText<'_>,
) -> Option<Field<'a>> {
    let numbers = runs_in(line.label, model, table, |c| c.is_ascii_digit());
    numbers.first().copied().filter(|_| numbers.len() == 1)
}

/// The numbers of a line like `Queen 1: row 0, column 3`.
fn spelled_pair<'a>(line: &TableLine<'a>, table: &'a TableText<'_>) -> Option<[Field<'a>; 2]> {
    const LONGEST: usize = 200;
    if line.label.is_empty() && line.count(FieldKind::Word) == 0 || line.span.len() > LONGEST {
        return None;
    }
    let label_start = line.label.as_ptr().addr().checked_sub(table.text().as_ptr().addr());
    let start = label_start.filter(|_| !line.label.is_empty()).unwrap_or(line.span.start);
    let is_wanted = |c: char| c.is_alphanumeric() || c == '-';
    let words =
        runs_in(&table.text()[start..line.span.end], *line.fields.first()?, table, is_wanted);
    let after = |names: &[&str]| {
        let is_name = |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let pair = words.windows(2).find(|pair| is_name(pair[0].text))?;
        pair[1].text.parse::<i64>().is_ok().then_some(pair[1])
    };
    Some([after(&["row"])?, after(&["col", "column"])?])
}
