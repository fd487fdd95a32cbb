//! What one run reads: the inputs that came with its request, and then the world's files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::remark::Remark;
use super::value::{NamedInputs, descriptor_of};
use super::values::as_size;
use super::world::{FileKind, SearchLimit, World};
use crate::queens::Solver;
use crate::{Error, Font, Origin, Reading, ReadingNote, Source};

/// This much of a piped text is kept, for a viewer to put in the command that it offers.
const MOST_KEPT_BYTES: usize = 2_000_000;

pub(crate) struct Inputs<'a> {
    pub world: &'a dyn World,
    given: &'a NamedInputs,
    /// What has come through each descriptor, unless it is too long to keep.
    pub piped: RefCell<BTreeMap<u32, Option<String>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(world: &'a dyn World, given: &'a NamedInputs) -> Self {
        Self { world, given, piped: RefCell::default() }
    }

    /// For a command that reads only the world's files.
    pub fn of(world: &'a dyn World) -> Self {
        static NONE: NamedInputs = NamedInputs::new();
        Self::new(world, &NONE)
    }

    fn given(&self, name: &Path) -> Option<&Vec<u8>> {
        self.given.get(name.to_str()?)
    }

    /// The board size that a name stands for, if it is a number and no file's name.
    pub fn size_named(&self, name: &Path) -> Option<usize> {
        as_size(name.to_str()?).filter(|_| self.given(name).is_none() && !self.world.is_file(name))
    }

    pub fn bytes(&self, name: &Path, kind: FileKind) -> Result<Vec<u8>, Error> {
        self.given(name).cloned().map_or_else(|| self.world.read(name, kind), Ok)
    }

    pub fn source(&self, name: &Path, kind: FileKind) -> Result<Source, Error> {
        let source = Source::new(&self.world.name_in_messages(name), self.bytes(name, kind)?);
        if let Some(descriptor) = descriptor_of(name) {
            let text = Some(source.text()).filter(|text| text.len() <= MOST_KEPT_BYTES);
            self.piped.borrow_mut().insert(descriptor, text.map(Into::into));
        }
        Ok(source)
    }

    pub fn font(&self, name: &Path) -> Result<Font, Error> {
        self.given(name).cloned().map_or_else(|| self.world.font(name), Font::from_bytes)
    }

    /// Runs a search with a solver that the world can watch and stop.
    pub fn search<T>(
        &self,
        minimize: bool,
        limit: SearchLimit,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        let mut search = Some(search);
        let mut found = None;
        let mut once = |solver: &Solver| found = search.take().map(|search| search(solver));
        self.world.search(Solver::new().minimize(minimize), limit, &mut once);
        found.expect("a world runs each search once")
    }
}

impl<T> Reading<T> {
    /// The items, once the user is to be told what was guessed in the `source`.
    pub(super) fn told(self, source: &Source, remarks: &mut Vec<Remark>) -> Vec<T> {
        remarks.extend(reading_remarks(&self.notes, source.name()));
        self.items
    }
}

/// What a reader guessed or skipped in the input of this name, with the flag that decides it.
pub(crate) fn reading_remarks(notes: &[ReadingNote], name: &str) -> Vec<Remark> {
    let remark = |note: &ReadingNote| match note {
        ReadingNote::GuessedSize { .. } => Remark::Note(format!("{note}; --size N sets it")),
        ReadingNote::AssumedOrigin { origin } => {
            let other = u8::from(*origin == Origin::Zero);
            Remark::Note(format!("{note}; --origin {other} counts from {other}"))
        }
        _ => Remark::Note(format!("in `{name}`, {note}")),
    };
    notes.iter().map(remark).collect()
}
