//! Files of JSON objects: one after another, or in an array.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::{Source, is_space};
use crate::error::Error;

/// Whether the text starts as an object with a key does, or an array of them.
pub(crate) fn is_json_records(text: &str) -> bool {
    let text = text.trim_start_matches(is_space);
    let text = text.strip_prefix('[').unwrap_or(text).trim_start_matches(is_space);
    text.strip_prefix('{').is_some_and(|rest| {
        let key = rest.trim_start_matches(is_space).strip_prefix('"');
        key.and_then(|key| key.split_once('"'))
            .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
    })
}

/// Each object with its span. `hint` says what one should look like.
pub(crate) fn json_records<T: DeserializeOwned>(
    source: &Source,
    hint: &str,
) -> Result<Vec<(T, Range<usize>)>, Error> {
    let text = source.text();
    let mut records = Vec::new();
    let mut end = 0;
    loop {
        let rest = text[end..].trim_start_matches(|c| is_space(c) || matches!(c, '[' | ',' | ']'));
        let start = text.len() - rest.len();
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        let Some(record) = stream.next() else { return Ok(records) };
        let record = record.map_err(|error| {
            let lines = rest.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = start + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            unreadable(source, at, &error).with_hint(hint)
        })?;
        end = start + stream.byte_offset();
        source.check_room(records.len(), start..end)?;
        records.push((record, start..end));
    }
}

/// The parser's complaint, at an offset of the source.
pub(super) fn unreadable(source: &Source, at: usize, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(120).collect();
    source.error(at..at + 1, format!("this JSON cannot be read: {cause}"))
}
