//! Tables as people type, print and save them, cut into located fields.
//!
//! Boards, placements and carpet grids all come through here, so they agree on what a comment, a
//! ruled line, a title, a list and a label are. A text goes through these steps:
//!
//! | File | Step |
//! |---|---|
//! | `decoration` | Blank out colours, NumPy's type names, markup and block comments, with every other byte in place |
//! | `scan` | Cut the text into lines, with each list in brackets as a line of its own |
//! | `line` | Say what each line is: a row, or something with a name such as a comment |
//! | `fields` | Cut a line into fields at the separator that it uses |
//! | `rows` | Tell a title from a row of numbers, where only its neighbours show which it is |
//! | `labels` | Find the body of some rows, inside the labels of their rows and columns |
//! | `unread` | Refuse or note each line of values that the reader did not take |
//!
//! Lines are made on demand, so a reader holds only those of the board that it is at.

mod characters;
mod decoration;
mod fields;
mod labels;
mod line;
mod rows;
mod scan;
mod unread;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;

pub(crate) use characters::{is_bar, is_stroke};
pub(crate) use fields::{Field, FieldKind, Separator};
pub(crate) use labels::{
    CellText, LabelledRow, TableBody, are_numbered, axis_length, has_short_axis,
    is_axis_with_corner, uneven_row, usual_width,
};
pub(crate) use line::{LineKind, TableLine, is_comment};
pub(crate) use rows::TableRows;
pub(crate) use scan::TableLines;

use fields::Vocabulary;

use super::{Reading, ReadingNote, Source};
use crate::error::Error;

/// A source that is being read as a table, with the account of what was read.
pub(crate) struct TableText<'a> {
    pub source: &'a Source,
    /// The source's text without its decoration. An offset means the same in both.
    text: Cow<'a, str>,
    vocabulary: Vocabulary,
    has_brackets: bool,
    /// Why the lines stopped short, if a list is broken.
    broken_list: OnceCell<Error>,
    /// The parts of the text that the reader has used.
    taken: RefCell<Vec<Range<usize>>>,
    notes: RefCell<Vec<ReadingNote>>,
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
            taken: RefCell::default(),
            notes: RefCell::default(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every line, each judged alone.
    pub fn lines(&self) -> TableLines<'_> {
        TableLines::new(self, 0)
    }

    /// The lines of a table of numbers, each judged beside its neighbours.
    pub fn rows(&self) -> TableRows<'_> {
        TableRows::new(self.lines())
    }

    /// Records that the lines of a range were read.
    pub fn take(&self, span: Range<usize>) {
        let mut taken = self.taken.borrow_mut();
        let runs_on = |last: &&mut Range<usize>| {
            self.text.get(last.end..span.start).is_some_and(|gap| gap.trim().is_empty())
        };
        match taken.last_mut().filter(runs_on) {
            Some(last) => last.end = span.end,
            None => taken.push(span),
        }
    }

    /// Tells the user of a guess, unless one of its kind is told already.
    pub fn note(&self, note: ReadingNote) {
        let mut notes = self.notes.borrow_mut();
        if notes.iter().all(|told| std::mem::discriminant(told) != std::mem::discriminant(&note)) {
            notes.push(note);
        }
    }

    /// An error that quotes the user's own line.
    pub fn error(&self, span: Range<usize>, message: impl AsRef<str>, hint: &str) -> Error {
        self.source.error(span, message).with_hint(hint)
    }

    /// What a reader made of the lines, once those that it did not take are accounted for.
    ///
    /// `simplest_form` is the way out of the rarest errors. `is_explained` says whether a line
    /// that was not taken only tells again what was read, as a size or a count does.
    pub fn finish<T>(
        &self,
        read: Result<Vec<T>, Error>,
        simplest_form: &str,
        is_explained: impl Fn(&TableLine<'_>, &[T]) -> bool,
    ) -> Result<Reading<T>, Error> {
        unread::check_encoding(self, read.as_ref().err())?;
        // A broken list outranks the reader's error, since it saw only what stands before it.
        if let Some(error) = self.broken_list.get() {
            return Err(error.clone().with_hint(error.hint().unwrap_or(simplest_form)));
        }
        let items = read?;
        let skipped = unread::account(self, simplest_form, &|line| is_explained(line, &items))?;
        Ok(Reading { items, notes: self.notes.take().into_iter().chain(skipped).collect() })
    }
}
