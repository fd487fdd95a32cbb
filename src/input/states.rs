//! What the files of both puzzles' states have in common: lines, captions and JSON.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{Source, is_space};
use crate::error::Error;

/// In characters.
const LONGEST_CAPTION: usize = 1000;

/// A line of a file of states.
#[derive(Clone, Copy)]
pub(crate) struct StateLine<'a> {
    /// What stands before the comment, without the spaces around it.
    pub data: &'a str,
    /// Where that starts in the source.
    pub start: usize,
    /// What follows `#`.
    pub comment: Option<&'a str>,
}

impl StateLine<'_> {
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

fn is_record(text: &str) -> bool {
    let key = text.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.is_some_and(|key| key.starts_with(char::is_alphabetic))
}

/// Every line, blank ones too.
pub(crate) fn state_lines(source: &Source) -> impl Iterator<Item = StateLine<'_>> {
    let text = source.text();
    let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
    let ends = ends.filter(|&end| !text[end..].starts_with("\r\n")).chain([text.len()]);
    ends.scan(0, |next, end| {
        let line = text[std::mem::replace(next, end + 1)..end].trim_start_matches(is_space);
        let (data, comment) = match line.split_once('#') {
            Some((data, comment)) if !is_record(line) => (data, Some(comment)),
            _ => (line, None),
        };
        Some(StateLine { data: data.trim_end_matches(is_space), start: end - line.len(), comment })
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
