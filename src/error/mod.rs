//! The one error type: a cause, a place and a way out.

mod kind;

use std::fmt;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use kind::{ErrorKind, Limit};

/// Why something could not be read, built or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Behind a pointer, so that each `?` moves one word and not a dozen.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    place: Option<Location>,
    cause: Underlying,
    /// The settings without any one of which it would not arise, by the caller's names for them.
    blamed: Vec<String>,
}

/// The error of the system or of another crate that lies beneath ours.
#[derive(Clone, Debug, Default)]
struct Underlying(Option<Arc<dyn std::error::Error + Send + Sync>>);

/// The message already tells the cause, so two errors with one message are equal.
impl PartialEq for Underlying {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Underlying {}

// It is only ever read, so an `Error` may still cross `catch_unwind`.
impl UnwindSafe for Underlying {}
impl RefUnwindSafe for Underlying {}

/// A spot in a file, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line, or a stretch of a long one, free of control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` at fault.
    pub span: Range<usize>,
}

impl Error {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self::of(ErrorKind::Invalid, message)
    }

    pub(crate) fn of(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref());
        let cause = Underlying::default();
        Self(Box::new(Details {
            kind,
            message,
            hint: None,
            place: None,
            cause,
            blamed: Vec::new(),
        }))
    }

    /// Keeps the error beneath for [`std::error::Error::source`].
    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.cause = Underlying(Some(Arc::new(cause)));
        self
    }

    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl AsRef<str>) -> Self {
        self.0.hint = Some(printable(hint.as_ref()));
        self
    }

    /// Says what the error concerns, ahead of its cause.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.message = format!("{}: {}", printable(subject), self.0.message);
        self
    }

    pub(crate) fn blaming(mut self, settings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.blamed = settings.into_iter().map(Into::into).collect();
        self
    }

    pub(crate) fn blamed(&self) -> &[String] {
        &self.0.blamed
    }

    pub(crate) fn at(mut self, place: Location) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn place(&self) -> Option<&Location> {
        self.0.place.as_ref()
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out, where one is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line and column in the input, both from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{}:{}:{}: ", place.file, place.line, place.column)?;
        }
        f.write_str(&self.0.message)?;
        self.0.hint.iter().try_for_each(|hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.cause.0.as_deref()?)
    }
}

/// Spells out the characters that could steer a terminal or reorder its text.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
