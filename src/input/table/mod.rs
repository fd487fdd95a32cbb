//! Tables as people type, print and save them, cut into located fields.
//!
//! Boards, placements and carpet grids all come through here, so they agree on what a comment, a
//! ruled line, a list and a label are. A text goes through these steps:
//!
//! | File | Step |
//! |---|---|
//! | `decoration` | Blank out colours, NumPy's type names, markup and block comments, with every other byte in place |
//! | `scan` | Cut the text into lines, with each list in brackets as a line of its own |
//! | `line` | Say what each line is: a row, or something with a name such as a comment |
//! | `fields` | Cut a line into fields at the separator that it uses |
//! | `labels` | Find the body of some rows, inside the labels of their rows and columns |
//!
//! Lines are made on demand, so a reader holds only those of the board that it is at.

mod characters;
mod decoration;
mod fields;
mod labels;
mod line;
mod scan;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;

pub(crate) use characters::{is_bar, is_line_break, is_stroke};
pub(crate) use fields::{Field, FieldKind, Separator};
pub(crate) use labels::{
    CellText, LabelledRow, TableBody, are_numbered, axis_length, has_short_axis,
    is_axis_with_corner, uneven_row, usual_width,
};
pub(crate) use line::{LineKind, TableLine};
pub(crate) use scan::TableLines;

use fields::Vocabulary;

use super::{Reading, ReadingNote, Source};
use crate::error::Error;

/// The start of a long text shows what sort it is.
const SAMPLED_LINES: usize = 10_000;

/// A source that is being read as a table, with the account of what was left out.
pub(crate) struct TableText<'a> {
    pub source: &'a Source,
    /// The source's text without its decoration. An offset means the same in both.
    text: Cow<'a, str>,
    vocabulary: Vocabulary,
    has_brackets: bool,
    /// Why the lines stopped short, if a list is broken.
    broken_list: OnceCell<Error>,
    has_matrices: OnceCell<bool>,
    skipped: Cell<Option<SkippedLines>>,
    notes: RefCell<Vec<ReadingNote>>,
}

/// The lines that look like data and were not read, by the offsets of the first and the last.
#[derive(Clone, Copy)]
struct SkippedLines {
    first: usize,
    last: usize,
    count: usize,
}

impl<'a> TableText<'a> {
    pub fn new(source: &'a Source, vocabulary: Vocabulary) -> Self {
        let text = decoration::blanked_out(source.text());
        let has_brackets = memchr::memchr3(b'[', b'{', b'(', text.as_bytes()).is_some();
        Self {
            source,
            text,
            vocabulary,
            has_brackets,
            broken_list: OnceCell::new(),
            has_matrices: OnceCell::new(),
            skipped: Cell::new(None),
            notes: RefCell::default(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> TableLines<'_> {
        TableLines::new(self)
    }

    /// Whether its start has a list of lists, or a matrix in brackets.
    pub fn has_matrices(&self) -> bool {
        let is_edge = |line: TableLine<'_>| line.kind == LineKind::ListEdge;
        *self
            .has_matrices
            .get_or_init(|| self.has_brackets && self.lines().take(SAMPLED_LINES).any(is_edge))
    }

    /// Whether a row is like the pair in `The best is (1, 2)`, or stands beside a matrix as a
    /// program's `range(0, 8)` and an array's shape do.
    pub fn is_prose(&self, row: &TableLine<'_>) -> bool {
        let follows_words = row.bracket.is_some() && row.is_named();
        let is_pair = follows_words && row.width() == 2 && !row.label.ends_with(char::is_numeric);
        let is_shape = row.bracket == Some('(') && row.width() == 2;
        let is_code = || follows_words || is_shape || row.count(FieldKind::Word) > 0;
        !row.is_nested && (is_pair || self.has_matrices() && is_code())
    }

    /// Tells the user of a guess.
    pub fn note(&self, note: ReadingNote) {
        self.notes.borrow_mut().push(note);
    }

    /// An error that quotes the user's own line.
    pub fn error(&self, span: Range<usize>, message: impl AsRef<str>, hint: &str) -> Error {
        self.source.error(span, message).with_hint(hint)
    }

    /// Leaves a line out, and tells the user if it looks like data. Looking ahead may skip a line
    /// again, which counts once.
    pub fn skip(&self, line: &TableLine<'_>) {
        if line.looks_like_data() {
            self.skip_data(line.span.start);
        }
    }

    /// Leaves out the line at this offset, and tells the user.
    pub fn skip_data(&self, at: usize) {
        let skipped = match self.skipped.get() {
            None => SkippedLines { first: at, last: at, count: 1 },
            Some(so_far) if at > so_far.last => {
                SkippedLines { last: at, count: so_far.count + 1, ..so_far }
            }
            Some(so_far) if at < so_far.first => {
                SkippedLines { first: at, count: so_far.count + 1, ..so_far }
            }
            Some(so_far) => so_far,
        };
        self.skipped.set(Some(skipped));
    }

    /// What a reader made of the lines, with the account. A broken list outranks all else, since
    /// the reader saw only what stands before it. `simplest_form` is the way out of the rarest.
    pub fn finish<T>(
        &self,
        read: Result<Vec<T>, Error>,
        simplest_form: &str,
    ) -> Result<Reading<T>, Error> {
        if let Some(error) = self.broken_list.get() {
            return Err(error.clone().with_hint(error.hint().unwrap_or(simplest_form)));
        }
        let mut notes = self.notes.take();
        if let Some(SkippedLines { first, count, .. }) = self.skipped.get() {
            let line = self.source.place(first..first).line;
            notes.push(ReadingNote::SkippedLines { line, count });
        }
        Ok(Reading { items: read?, notes })
    }
}
