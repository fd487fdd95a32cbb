//! Every folder that a manifest writes into. Only a document has more than one.
//!
//! Each has its own ledger, so that all who write there know of each other. That of the first
//! folder also holds the figures' records, and names the other folders.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::ledger::{Ledger, ManifestRecord};
use super::manifest::Manifest;
use super::names::{folder_of, is_writable_from, relative};
use super::owner;
use crate::Error;
use crate::export::files::resolved;

/// A file goes by its path from the first folder, and a folder by the start of such a path.
pub(super) struct Folders(BTreeMap<String, Folder>);

impl Folders {
    /// `file` is the manifest's; `None` for the built-in series.
    pub fn open(
        first: &Path,
        manifest: &Manifest,
        file: Option<&Path>,
        writing: bool,
    ) -> Result<Self, Error> {
        let mut wanted = HashMap::<String, HashSet<String>>::from([Default::default()]);
        for file in manifest.figures.iter().flat_map(|figure| figure.files(None)) {
            let folder = folder_of(&file);
            wanted.entry(folder.into()).or_default().insert(file[folder.len()..].into());
        }
        if manifest.document.is_some() {
            for earlier in earlier_folders(first, file)? {
                wanted.entry(earlier).or_default();
            }
        }
        // Runs that lock their folders in one order cannot wait for each other.
        let mut wanted = Vec::from_iter(wanted);
        wanted.sort_by_cached_key(|(start, _)| (resolved(&first.join(start)), start.clone()));
        let mut folders = Self(BTreeMap::new());
        for (start, files) in wanted {
            let path = if start.is_empty() { first.into() } else { first.join(&start) };
            let path = path.strip_prefix(".").ok().filter(|_| !start.is_empty()).unwrap_or(&path);
            folders.0.insert(start, Folder::open(path, manifest, &files, file, writing)?);
        }
        // A killed run must know them too.
        let others = folders.others(|_| true);
        if folders.own(|own| !own.folders.is_superset(&others)) {
            folders.own(|own| own.folders.extend(others));
            folders.0[""].save_ledger()?;
        }
        Ok(folders)
    }

    fn others(&self, is_kept: impl Fn(&Folder) -> bool) -> BTreeSet<String> {
        let others = self.0.iter().filter(|(start, folder)| !start.is_empty() && is_kept(folder));
        others.map(|(start, _)| start.clone()).collect()
    }

    /// The folder of one of the manifest's files, and the file's name there.
    pub fn locate<'a>(&self, file: &'a str) -> (&Folder, &'a str) {
        let start = folder_of(file);
        (&self.0[start], &file[start.len()..])
    }

    pub fn path_of(&self, file: &str) -> PathBuf {
        let (folder, name) = self.locate(file);
        folder.path_of(name)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path_of(file).symlink_metadata().is_ok()
    }

    /// Each folder with its links resolved, and the start of its files' paths.
    pub fn starts(&self) -> HashMap<PathBuf, &str> {
        self.0.iter().map(|(start, folder)| (resolved(&folder.path_of("")), &**start)).collect()
    }

    /// Reads or changes the manifest's part of the first ledger.
    pub fn own<T>(&self, job: impl FnOnce(&mut ManifestRecord) -> T) -> T {
        self.0[""].own(job)
    }

    /// Records the files that the manifest reads, in place of those before.
    pub fn spare(&self, inputs: &BTreeSet<String>) {
        self.0.values().for_each(|folder| folder.own(|own| own.reads.clear()));
        for (folder, name) in inputs.iter().map(|file| self.locate(file)) {
            folder.own(|own| own.reads.insert(name.into()));
        }
    }

    /// As [`Folder::release_all_but`], in every folder.
    pub fn release_all_but(&self, wanted: impl Iterator<Item = String>) -> Vec<(String, bool)> {
        let mut kept = HashMap::<String, HashSet<String>>::new();
        for file in wanted {
            kept.entry(folder_of(&file).into()).or_default().insert(self.locate(&file).1.into());
        }
        let mut released = Vec::new();
        for (start, folder) in &self.0 {
            let names = folder.release_all_but(&kept.remove(start).unwrap_or_default());
            released.extend(
                names.into_iter().map(|(name, as_written)| (start.clone() + &name, as_written)),
            );
        }
        released
    }

    pub fn close(self) -> Result<(), Error> {
        let left = self.others(|folder| folder.own(|own| own.files.is_empty()));
        self.own(|own| own.folders.retain(|start| !left.contains(start)));
        let closed: Vec<_> = self.0.into_values().rev().map(Folder::close).collect();
        closed.into_iter().collect()
    }
}

/// Where a document wrote before, and may have left files. A ledger can be edited, so it names
/// only folders that the document itself could.
fn earlier_folders(first: &Path, document: Option<&Path>) -> Result<Vec<String>, Error> {
    let mut ledger = Ledger::read(first)?;
    let home = resolved(first);
    let is_sound = |start: &String| {
        let folder = resolved(&home.join(start));
        folder.is_dir()
            && is_writable_from(&home, &folder)
            && relative(&home, &folder) + "/" == *start
    };
    let named = std::mem::take(&mut ledger.of(&owner::name(document, "", first)).folders);
    Ok(named.into_iter().filter(is_sound).collect())
}
