//! A named text, and the places in it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Tokens, is_space, line_breaks};
use crate::error::{Error, ErrorKind, Limit, Location, printable};

/// The bytes of a long line that are shown on each side of a fault, and of the fault itself.
const WINDOW: usize = 48;
/// How the ZIP of xlsx, ods and Numbers starts, and the container of xls.
const SPREADSHEETS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"];
/// The most boards or verdicts of one file, which are all held in memory.
pub(crate) const MAX_CASES: usize = 200_000;

/// The contents of a file, with the name that errors call it by.
///
/// ```
/// let source = kilim::Source::new("input.txt", "3\r\n4\r\n");
/// assert_eq!(kilim::carpet::read_input(&source)?, [3, 4]);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    /// Shared, so that what was read can keep its source to quote it.
    text: Arc<String>,
    /// Whether decoding needed replacement characters.
    pub(super) is_lossy: bool,
    is_spreadsheet: bool,
}

impl Source {
    /// Decodes UTF-8, or what a byte order mark names. Any other byte becomes U+FFFD.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let is_spreadsheet = SPREADSHEETS.iter().any(|start| bytes.starts_with(start));
        let (decoded, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
        let mut text = match decoded {
            // An answer may have a gigabyte, which is not held twice.
            Cow::Borrowed(all) if all.len() == bytes.len() => {
                String::from_utf8(bytes).unwrap_or_default()
            }
            other => other.into_owned(),
        };
        if let Some(kept) = text.trim_end_matches(is_space).strip_suffix('\x1a') {
            text.truncate(kept.trim_end_matches('\x1a').len());
        }
        Self { name: printable(name), text: text.into(), is_lossy, is_spreadsheet }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Refuses a spreadsheet's own file, which holds no text to read.
    pub(crate) fn check_is_text(&self) -> Result<(), Error> {
        if !self.is_spreadsheet {
            return Ok(());
        }
        let message =
            format!("{} is a spreadsheet or another packed document, not text", self.name);
        Err(Error::of(ErrorKind::Input, message).with_hint("save it as CSV"))
    }

    /// Refuses bytes that are no UTF-8 within a range, and the zeros of unmarked UTF-16.
    pub(crate) fn check_encoding(&self, span: Range<usize>) -> Result<(), Error> {
        let is_foreign = |c| c == '\0' || self.is_lossy && c == char::REPLACEMENT_CHARACTER;
        let Some(at) = self.text[span.clone()].find(is_foreign) else { return Ok(()) };
        let error = self.error(span.start + at..span.start + at + 1, "this text is not UTF-8");
        Err(error.with_hint("save the file as UTF-8"))
    }

    /// The runs of characters between spaces and line breaks.
    pub(crate) fn tokens(&self) -> Tokens<'_> {
        Tokens::new(&self.text)
    }

    /// Where to point when the file as a whole is at fault.
    pub(crate) fn first_token(&self) -> Range<usize> {
        self.tokens().peek().map_or(0..0, |token| token.span())
    }

    /// Locates any byte range of the text. A range over several lines is cut to its first.
    pub(crate) fn place(&self, span: Range<usize>) -> Location {
        let text = self.text();
        let bytes = self.text.as_bytes();
        let mut start = text.floor_char_boundary(span.start);
        if text[..start].ends_with('\r') && text[start..].starts_with('\n') {
            start -= 1;
        }
        let line_start = memchr::memrchr2(b'\n', b'\r', &bytes[..start]).map_or(0, |at| at + 1);
        let line_end =
            memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(span.end.clamp(start, line_end.min(start + WINDOW)));
        let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(WINDOW)));
        let to = text.floor_char_boundary(line_end.min(end + WINDOW));

        let shown = |range: Range<usize>| printable(&text[range].replace('\t', " "));
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let before = ellipsis(from > line_start).to_owned() + &shown(from..start);
        let fault = shown(start..end);
        Location {
            file: self.name().to_owned(),
            line: 1 + line_breaks(&text[..line_start]),
            column: 1 + text[line_start..start].chars().count(),
            span: before.len()..before.len() + fault.len(),
            excerpt: before + &fault + &shown(end..to) + ellipsis(to < line_end),
        }
    }

    /// Refuses the case that starts at `span` when `before` cases already fill the limit.
    pub(crate) fn check_room(&self, before: usize, span: Range<usize>) -> Result<(), Error> {
        if before < MAX_CASES {
            return Ok(());
        }
        let message = format!("the file goes on past the limit of {MAX_CASES} cases");
        let error = self.error(span, message).with_kind(ErrorKind::Limit(Limit::File));
        Err(error.with_hint("split it into smaller files"))
    }

    /// Puts the refusal of what a byte range holds there, unless it has a place in this file.
    pub(crate) fn locate(&self, span: Range<usize>, error: Error) -> Error {
        if error.place().is_some_and(|place| place.file == self.name) {
            return error;
        }
        let kind = if error.kind() == ErrorKind::Invalid { ErrorKind::Input } else { error.kind() };
        error.with_kind(kind).at(self.place(span))
    }

    /// An error at a byte range of the text.
    pub(crate) fn error(&self, span: Range<usize>, message: impl AsRef<str>) -> Error {
        Error::of(ErrorKind::Input, message).at(self.place(span))
    }
}
