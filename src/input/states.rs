//! What the files of both puzzles' states have in common: lines, captions and JSON.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{Source, is_space, lines};
use crate::error::Error;

/// In characters.
const LONGEST_CAPTION: usize = 1000;

/// A line of a file of states.
#[derive(Clone, Copy)]
pub(crate) struct StateLine<'a> {
    /// What stands before the comment, without the spaces around it and the commas after it.
    pub data: &'a str,
    /// Where that starts in the source.
    pub start: usize,
    /// What follows `#`.
    pub comment: Option<&'a str>,
}

/// What stands before a separator.
pub(crate) struct StateField<'a> {
    pub text: &'a str,
    pub start: usize,
    /// The bracket or other separator after it, unless the line ends there.
    pub end: Option<char>,
    /// It is an empty field of a table, as between two commas, and not only a gap.
    pub is_missing: bool,
}

impl StateField<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl<'a> StateLine<'a> {
    /// The line cut at each space, comma, quote and bracket, and in a dictionary at each colon.
    pub fn fields(self) -> impl Iterator<Item = StateField<'a>> {
        let is_dictionary = self.data.starts_with('{');
        let is_separator = move |c: char| {
            is_space(c) || is_comma(c) || "|[](){}'\"".contains(c) || (is_dictionary && c == ':')
        };
        let is_tabbed = !self.data.contains(is_comma);
        let mut start = self.start;
        let mut has_value = false;
        self.data.split_inclusive(is_separator).map(move |piece| {
            let text = piece.strip_suffix(is_separator).unwrap_or(piece);
            let end = piece[text.len()..].chars().next();
            let ends_field = end.is_some_and(|end| is_comma(end) || (is_tabbed && end == '\t'));
            has_value |= !text.is_empty();
            let field = StateField { text, start, end, is_missing: ends_field && !has_value };
            has_value = match end {
                Some(']' | ')' | '}') => true,
                Some('[' | '(' | '{') => false,
                _ => has_value && !ends_field,
            };
            start += piece.len();
            field
        })
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.data.len()
    }

    /// Whether it is a JSON object, and not a set or a dictionary of numbers.
    pub fn is_record(&self) -> bool {
        is_record(self.data)
    }

    /// `hint` says what a record should look like.
    pub fn record<T: DeserializeOwned>(&self, source: &Source, hint: &str) -> Result<T, Error> {
        serde_json::from_str(self.data).map_err(|error| {
            let at = self.start + error.column().saturating_sub(1);
            super::json::unreadable(source, at, &error).with_hint(hint)
        })
    }
}

fn is_comma(c: char) -> bool {
    matches!(c, ',' | ';' | '，' | '；' | '、')
}

fn is_record(text: &str) -> bool {
    let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.is_some_and(|key| key.starts_with(char::is_alphabetic))
}

/// Every line, blank ones too.
pub(crate) fn state_lines(source: &Source) -> impl Iterator<Item = StateLine<'_>> {
    lines(source.text()).map(|(start, whole)| {
        let line = whole.trim_start_matches(is_space);
        let (data, comment) = match line.split_once('#') {
            Some((data, comment)) if !is_record(line) => (data, Some(comment)),
            _ => (line, None),
        };
        // A spreadsheet pads its rows with empty fields.
        let data = data.trim_end_matches(|c| is_space(c) || is_comma(c));
        StateLine { data, start: start + whole.len() - line.len(), comment }
    })
}

/// A state's caption without the spaces around it, unless it is too long to draw.
pub(crate) fn checked_caption(caption: &str) -> Result<&str, Error> {
    let caption = caption.trim_matches(is_space);
    if caption.chars().nth(LONGEST_CAPTION).is_none() {
        return Ok(caption);
    }
    Err(Error::new(format!("the caption is over the limit of {LONGEST_CAPTION} characters"))
        .with_hint("shorten it"))
}
