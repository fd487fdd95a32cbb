//! A text as lines, with each list in brackets laid out as if on a line of its own.

use std::ops::Range;

use crate::input::{is_space, parse_number};

pub(super) const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

/// A part of the source's text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range] }
    }

    /// The non-empty parts between separators.
    pub fn split(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Piece<'a>> {
        let base = self.text.as_ptr().addr();
        let parts = self.text.split(is_separator).filter(|part| !part.is_empty());
        parts.map(move |text| Self { text, start: self.start + (text.as_ptr().addr() - base) })
    }

    /// The items of a list, without their quotes.
    pub fn items(self) -> impl Iterator<Item = Piece<'a>> {
        self.split(|c| {
            is_space(c) || is_quote(c) || BRACKETS.contains(&c) || ",;，；、|".contains(c)
        })
    }

    /// What follows a label such as `Solution 2:` or `q =`.
    pub fn after_label(self) -> Self {
        let ends_label = |&(at, mark): &(usize, &str)| {
            let before = self.slice(0..at);
            let after = &self.text[at + mark.len()..];
            // The colon of `2:5` joins a row to a column, also after other squares.
            let is_digit = |c: char| c.is_ascii_digit();
            let is_in_square = mark == ":"
                && after.starts_with(is_digit)
                && before.items().all(|item| item.text.ends_with(is_digit))
                && before.items().last().is_none_or(|row| row.text.chars().all(is_digit));
            !is_in_square
        };
        let label = self.text.match_indices([':', '：', '=']).next().filter(ends_label);
        label.map_or(self, |(at, mark)| self.slice(at + mark.len()..self.text.len()))
    }
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '`')
}

/// A line of the text, or the inside of a list. An empty one parts what is above from what is below.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub piece: Piece<'a>,
    /// The bracket that opened the list.
    pub bracket: Option<char>,
    /// Whether a line break stands between this list and the one before it.
    pub starts_line: bool,
}

impl<'a> Line<'a> {
    fn plain(piece: Piece<'a>) -> Self {
        Self { piece, bracket: None, starts_line: true }
    }

    pub fn is_blank(&self) -> bool {
        self.piece.text.chars().all(is_space)
    }

    pub fn is_comment(&self) -> bool {
        let text = self.piece.text.trim_start_matches(is_space);
        // A spreadsheet's `#N/A` is a broken value.
        let is_hash =
            text.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_uppercase));
        is_hash || text.starts_with("//") || text.starts_with('%')
    }
}

pub(super) fn lines_of(text: &str) -> Vec<Line<'_>> {
    let whole = Piece { text, start: 0 };
    let mut lines = Vec::new();
    let mut done = 0;
    for list in innermost_lists(whole) {
        let between = whole.slice(done..list.start - 1);
        push_between(between, done > 0, true, &mut lines);
        let bracket = text[list.start - 1..].chars().next();
        let starts_line = between.text.contains(['\n', '\r']);
        let rows = rows_of(list);
        let is_board = rows.len() > 1;
        lines.extend(rows.into_iter().map(|piece| Line { piece, bracket, starts_line }));
        lines.extend(is_board.then(|| Line::plain(list.slice(0..0))));
        done = list.span().end + 1;
    }
    push_between(whole.slice(done..text.len()), done > 0, false, &mut lines);
    lines
}

/// Adds the whole lines between two lists. What shares a line with a list is its label.
fn push_between<'a>(part: Piece<'a>, after_list: bool, before_list: bool, to: &mut Vec<Line<'a>>) {
    if after_list && part.text.contains([']', '}', ')']) {
        to.push(Line::plain(part.slice(0..0)));
    }
    let mut start = 0;
    loop {
        let rest = &part.text[start..];
        let end = rest.find(['\n', '\r']);
        let line = part.slice(start..start + end.unwrap_or(rest.len()));
        if !(after_list && start == 0 || before_list && end.is_none()) {
            match strings_of(line) {
                Some(rows) => {
                    to.extend(rows.into_iter().chain([line.slice(0..0)]).map(Line::plain))
                }
                None => to.push(Line::plain(line)),
            }
        }
        let Some(end) = end else { break };
        start += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
    }
}

/// The insides of the lists that hold no other list, and mostly values.
fn innermost_lists(whole: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let mut open = None;
    let lists = whole.text.match_indices(BRACKETS).filter_map(move |(at, bracket)| {
        let opened = std::mem::replace(&mut open, "[{(".contains(bracket).then_some(at + 1));
        opened.filter(|_| open.is_none()).map(|start| whole.slice(start..at))
    });
    lists.filter(|list| {
        let is_value = |item: &Piece<'_>| {
            parse_number(item.text, None).is_ok()
                || item.text.chars().all(|c| !c.is_alphabetic() || matches!(c, 'Q' | 'q'))
        };
        let all = list.items().count();
        let values = list.items().filter(is_value).count();
        let has_blank_strings = list.text.matches(is_quote).count() > 2 && all == values;
        // `(8 × 8)` is part of a title.
        let is_size = all == 3 && list.text.contains(['×', 'x', '*']);
        (all > 1 && 2 * values > all && !is_size) || has_blank_strings
    })
}

/// A list is one row, unless it holds a board: as strings, or with MATLAB's semicolons.
fn rows_of(list: Piece<'_>) -> Vec<Piece<'_>> {
    let quoted: Vec<_> = list.text.match_indices(is_quote).collect();
    let strings = quoted.as_chunks().0.iter();
    let strings = strings.map(|[(open, _), (close, _)]| list.slice(*open..close + 1));
    if quoted.iter().all(|(_, quote)| quote.len() == 1) && quoted.len() > 2 {
        let strings: Vec<_> = strings.collect();
        let is_row = |string: &Piece<'_>| {
            string.text.chars().count() > 3
                && !string.text[1..].starts_with(|c| matches!(c, '2'..='9'))
        };
        if strings.iter().all(is_row) {
            return strings;
        }
    }
    let rows = list.split(|c| matches!(c, ';' | '\n' | '\r'));
    let rows: Vec<_> = rows.filter(|row| row.items().next().is_some()).collect();
    let is_square = rows.len() > 1 && rows.iter().all(|row| row.items().count() == rows.len());
    if is_square { rows } else { strings_of(list).unwrap_or_else(|| vec![list]) }
}

/// The rows of a whole board on one line, as in `.Q.. ...Q Q... ..Q.`.
fn strings_of(line: Piece<'_>) -> Option<Vec<Piece<'_>>> {
    let is_row = |row: &Piece<'_>| row.text.chars().all(|c| ".·_-Qq♛".contains(c));
    let rows = line.items().flat_map(|item| item.split(|c| c == '/'));
    let rows: Vec<_> = rows.map(|row| is_row(&row).then_some(row)).collect::<Option<_>>()?;
    let is_square = rows.iter().all(|row| row.text.chars().count() == rows.len());
    (rows.len() > 1 && is_square && line.text.contains(['Q', 'q', '♛'])).then_some(rows)
}
