//! A folder, as one manifest sees it. Only bytes that kilim wrote are ever destroyed.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::journal::Journal;
use super::ledger::{self, FileRecord, Ledger, ManifestRecord, digest, without_returns};
use super::manifest::Manifest;
use super::{names, owner};
use crate::export::files;
use crate::system::overlap::move_aside;
use crate::{Error, ErrorKind};

/// How a file compares with what it should hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Current,
    Missing,
    /// As this manifest wrote it.
    Stale,
    /// This manifest wrote it, and someone changed it.
    Edited,
    /// Another manifest's or an unknown file, or a link or folder, has its name.
    InTheWay,
}

pub(super) struct Folder {
    path: PathBuf,
    /// The manifest's name in the ledger.
    owner: String,
    ledger: Mutex<Ledger>,
    /// `None` when nothing is to be written.
    journal: Option<Journal>,
}

impl Folder {
    /// `names` are those of the manifest's files here. `file` is its own; `None` for the built-in series.
    pub fn open(
        path: &Path,
        manifest: &Manifest,
        names: &HashSet<String>,
        file: Option<&Path>,
        writing: bool,
    ) -> Result<Self, Error> {
        if writing {
            // The name may be a link to a folder that does not exist yet.
            let made = fs::create_dir_all(files::resolved(path)).and(fs::create_dir_all(path));
            made.map_err(|cause| {
                let message = format!("cannot make the folder `{}`: {cause}", path.display());
                Error::of(ErrorKind::Io, message).with_hint(match manifest.document {
                    Some(_) => "give -o another folder",
                    None => "choose another with --out",
                })
            })?;
        }
        let journal = writing.then(|| Journal::lock(path)).transpose()?;
        let mut ledger = Ledger::read(path)?;
        Journal::replay(journal.as_ref(), path, &mut ledger);
        let first = manifest.figures.first().map_or("", |entry| &entry.name);
        let owner = owner::name(file, first, path);
        let folder = Self { path: path.into(), owner, ledger: Mutex::new(ledger), journal };
        // The journal's lines will bear the new name, so the ledger must do so first.
        if folder.inherit(manifest, names) {
            folder.save_ledger()?;
        }
        Ok(folder)
    }

    /// A newcomer takes over from a manifest that is nameless or gone, if they share a figure.
    fn inherit(&self, manifest: &Manifest, names: &HashSet<String>) -> bool {
        let mut ledger = self.ledger();
        if ledger.manifests.contains_key(&self.owner) {
            return false;
        }
        let shares = |record: &ManifestRecord| {
            manifest.figures.iter().any(|entry| record.figures.contains_key(&entry.name))
                || names.iter().any(|name| record.files.contains_key(name))
        };
        let mut all = ledger.manifests.iter();
        let lost = all.find(|(name, its)| owner::is_lost(name, &self.path) && shares(its));
        let Some(lost) = lost.map(|(name, _)| name.clone()) else { return false };
        *ledger.of(&self.owner) = ledger.manifests.remove(&lost).unwrap_or_default();
        true
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads or changes this manifest's part of the ledger.
    pub fn own<T>(&self, job: impl FnOnce(&mut ManifestRecord) -> T) -> T {
        job(self.ledger().of(&self.owner))
    }

    /// Another manifest that lists the file, as a message names it.
    pub fn other_holder(&self, name: &str) -> Option<String> {
        let ledger = self.ledger();
        let other = ledger.holders(name).find(|(holder, _)| *holder != self.owner);
        other.map(|(holder, _)| owner::described(holder, &self.path))
    }

    /// Whether this manifest, or another that builds here, reads the file.
    pub fn is_input(&self, name: &str) -> bool {
        let path = self.path_of(name);
        // Where letter case does not count, another spelling leads to the same file.
        let is_same = |read: &String| {
            read == name
                || read.to_lowercase() == name.to_lowercase()
                    && same_file::is_same_file(self.path_of(read), &path).unwrap_or(false)
        };
        self.ledger().manifests.iter().any(|(reader, record)| {
            let still_reads = *reader == self.owner || !owner::is_lost(reader, &self.path);
            still_reads && record.reads.iter().any(is_same)
        })
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        fs::symlink_metadata(self.path_of(name)).is_ok()
    }

    /// The content of a plain file. Links are not followed, since they may leave the folder.
    pub fn content(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.path_of(name);
        fs::symlink_metadata(&path).ok()?.is_file().then(|| fs::read(path).ok())?
    }

    fn found(&self, name: &str) -> Option<String> {
        self.content(name).map(|content| content_digest(name, &content))
    }

    /// Whether a file holds exactly what this manifest last wrote to it.
    pub fn is_intact(&self, name: &str) -> bool {
        let Some(found) = self.found(name) else { return false };
        self.own(|own| own.files.get(name).is_some_and(|written| written.digests == [found]))
    }

    pub fn state(&self, name: &str, wanted: &[u8]) -> State {
        let Some(found) = self.found(name) else {
            return if self.has(name) { State::InTheWay } else { State::Missing };
        };
        if found == content_digest(name, wanted) {
            return State::Current;
        }
        let ledger = self.ledger();
        let (own, others): (Vec<_>, Vec<_>) =
            ledger.holders(name).partition(|(holder, _)| *holder == self.owner);
        match own.first() {
            _ if others.iter().any(|(_, digests)| digests.contains(&found)) => State::InTheWay,
            Some((_, digests)) if digests.contains(&found) => State::Stale,
            Some(_) => State::Edited,
            None => State::InTheWay,
        }
    }

    /// Makes a file that was in this state current, and this manifest's.
    pub fn update(&self, name: &str, bytes: &[u8], state: State) -> Result<(), Error> {
        let Some(journal) = &self.journal else { return Ok(()) };
        let digest = content_digest(name, bytes);
        if state != State::Current {
            journal.note(&self.owner, name, digest.clone())?;
            let path = self.path_of(name);
            match state {
                State::Edited => move_aside(&path, "was changed since kilim wrote it")?,
                State::InTheWay => move_aside(&path, "was in the way")?,
                _ => {}
            }
            self.write(name, bytes)?;
        }
        // Two manifests may share a figure's file while they agree on it, but never a page.
        if state != State::Current || names::PAGES.contains(&name) {
            self.ledger().manifests.values_mut().for_each(|any| drop(any.files.remove(name)));
        }
        self.own(|own| own.files.insert(name.into(), FileRecord::new(name, vec![digest])));
        Ok(())
    }

    /// Lets go of this manifest's other files. Returns those that are no one else's either,
    /// each with whether it is still as written.
    pub fn release_all_but(&self, wanted: &HashSet<String>) -> Vec<(String, bool)> {
        let released: Vec<_> =
            self.own(|own| own.files.extract_if(.., |name, _| !wanted.contains(name)).collect());
        let by_lower_case: HashMap<_, _> =
            wanted.iter().map(|name| (name.to_lowercase(), name)).collect();
        // Where letter case does not count, a figure's old name may lead to its new file.
        let is_renamed = |name: &str| {
            by_lower_case.get(&name.to_lowercase()).is_some_and(|new| {
                same_file::is_same_file(self.path_of(name), self.path_of(new)).unwrap_or(false)
            })
        };
        let leftovers = released.into_iter().filter(|(name, _)| {
            self.has(name) && self.other_holder(name).is_none() && !is_renamed(name)
        });
        let with_state = |(name, written): (String, FileRecord)| {
            let untouched = self.found(&name).is_some_and(|found| written.digests.contains(&found));
            (name, untouched)
        };
        leftovers.map(with_state).collect()
    }

    pub fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path_of(name);
        fs::remove_file(&path).map_err(|cause| {
            Error::of(ErrorKind::Io, format!("cannot remove `{}`: {cause}", path.display()))
                .with_hint("check the folder's permissions")
                .caused_by(cause)
        })
    }

    /// Saves the ledger, and removes what a killed run was in the middle of writing.
    pub fn close(mut self) -> Result<(), Error> {
        self.save_ledger()?;
        let Some(journal) = self.journal.take() else { return Ok(()) };
        let entries = fs::read_dir(&self.path).into_iter().flatten();
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        names.filter(|name| files::is_temporary(name)).try_for_each(|name| self.remove(&name))?;
        journal.close();
        Ok(())
    }

    pub fn save_ledger(&self) -> Result<(), Error> {
        if self.journal.is_none() {
            return Ok(());
        }
        let bytes = self.ledger().bytes();
        match self.state(ledger::FILE, &bytes) {
            State::Current => Ok(()),
            _ => self.write(ledger::FILE, &bytes),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        files::replace(&self.path_of(name), &mut |out| out.write_all(bytes))
    }
}

fn content_digest(name: &str, bytes: &[u8]) -> String {
    if names::is_text(name) { digest(&without_returns(bytes)) } else { digest(bytes) }
}
