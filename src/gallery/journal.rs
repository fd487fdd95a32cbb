//! A file that exists while a build runs. It is the folder's lock, and notes each file before it
//! is written, so that the run after a killed one knows its own files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use same_file::Handle;

use super::ledger::{self, FileRecord, Ledger};
use crate::{Error, ErrorKind};

const FILE: &str = ".kilim-journal";
/// Windows refuses to open a file whose removal is still under way.
const RETRIES: usize = if cfg!(windows) { 50 } else { 0 };

/// The manifest, the file's name and its coming content.
type Line = (String, String, FileRecord);

pub(super) struct Journal {
    path: PathBuf,
    /// A folder that cannot be written is no fault until a file must change.
    file: Mutex<io::Result<File>>,
}

impl Journal {
    /// Waits until no other run builds into the folder.
    pub fn lock(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        ledger::check_plain(&path)?;
        let mut file = open_locked(&path);
        for _ in std::iter::repeat_n((), RETRIES) {
            file = file.or_else(|_| {
                std::thread::sleep(Duration::from_millis(10));
                open_locked(&path)
            });
        }
        Ok(Self { path, file: Mutex::new(file) })
    }

    /// Adds what a killed run noted to the ledger. On Windows only the lock's holder can read it.
    pub fn replay(journal: Option<&Self>, folder: &Path, ledger: &mut Ledger) {
        let mut bytes = Vec::new();
        let held = journal.map(|held| held.with_file(|file| file.read_to_end(&mut bytes)));
        if held.is_none_or(|read| read.is_err()) && folder.join(FILE).is_file() {
            bytes = fs::read(folder.join(FILE)).unwrap_or_default();
        }
        let lines = bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Line>);
        for (owner, name, written) in lines.filter(|(_, name, written)| written.vouches_for(name)) {
            written.digests.into_iter().for_each(|digest| ledger.of(&owner).expect(&name, digest));
        }
    }

    pub fn note(&self, owner: &str, name: &str, digest: String) -> Result<(), Error> {
        let line = serde_json::to_string(&(owner, name, FileRecord::new(name, vec![digest])));
        // The break comes first, since a killed run may have left half a line.
        let line = format!("\n{}", line.unwrap_or_default());
        self.with_file(|file| file.write_all(line.as_bytes())).map_err(|cause| {
            Error::of(ErrorKind::Io, format!("cannot write `{}`: {cause}", self.path.display()))
                .with_hint("check the folder's permissions and the free space")
        })
    }

    /// Removes the journal, once the ledger holds all that it noted.
    pub fn close(self) {
        let _ = self.with_file(|_| fs::remove_file(&self.path));
        // Closed before `drop` could remove the next run's journal.
        *self.file.lock().unwrap_or_else(PoisonError::into_inner) =
            Err(io::ErrorKind::NotFound.into());
    }

    fn with_file<T>(&self, job: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        match &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner) {
            Ok(file) => job(file),
            Err(cause) => Err(io::Error::new(cause.kind(), cause.to_string())),
        }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = self.with_file(|file| match file.metadata()?.len() {
            0 => fs::remove_file(&self.path),
            _ => Ok(()),
        });
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    loop {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        // Some network file systems have no locks, and a build there goes ahead without one.
        if file.lock().is_err() {
            return Ok(file);
        }
        // The run that held the lock has removed its journal, and a third may have made a new one.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
}
