//! Which files a command from the page may read.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::export::files::resolved;
use crate::{Error, ErrorKind};

pub(super) struct Fence {
    /// The folder that commands name their files from, with its links resolved.
    root: PathBuf,
    /// The files that the starting command named.
    named: Vec<PathBuf>,
}

impl Fence {
    pub fn around(folder: &Path, named: &[PathBuf]) -> Result<Self, Error> {
        let root = folder.join(".").canonicalize().map_err(|cause| {
            Error::of(ErrorKind::Io, format!("cannot open `{}`: {cause}", folder.display()))
                .with_hint("name a manifest in a folder that exists")
        })?;
        let mut fence = Self { root, named: Vec::new() };
        fence.named = named.iter().map(|path| fence.real(path)).collect();
        Ok(fence)
    }

    /// Where a name leads, whether or not a file is there.
    fn real(&self, path: &Path) -> PathBuf {
        let path = self.root.join(path);
        path.canonicalize().unwrap_or_else(|_| resolved(&path))
    }

    pub fn holds(&self, path: &Path) -> bool {
        let real = self.real(path);
        // A path that could not be followed to its end still has its `..`.
        real.starts_with(&self.root) && real.iter().all(|step| step != "..")
    }

    /// `in_manifest` gives the files that the manifest on disk names.
    pub fn check<'a>(
        &self,
        path: &Path,
        in_manifest: impl FnOnce() -> &'a [PathBuf],
    ) -> Result<(), Error> {
        let real = self.real(path);
        let is_allowed = self.holds(path)
            || self.named.contains(&real)
            || in_manifest().iter().any(|named| self.real(named) == real);
        if !is_allowed {
            return Err(Error::new(format!("`{}` is outside the editor's folder", path.display()))
                .with_hint(
                    "copy it there, drop it on the page, or name it when you start the editor",
                ));
        }
        // Reading a pipe or a device might never end.
        if real.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(Error::new(format!("`{}` is not a plain file", path.display()))
                .with_hint("save its text in one, or paste it on the page"));
        }
        Ok(())
    }

    /// A text that changes when the file does, and is empty while there is none.
    pub fn stamp(&self, path: &Path) -> String {
        let Ok(found) = self.real(path).metadata() else { return String::new() };
        let age = found.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        format!("{} {}", found.len(), age.unwrap_or_default().as_nanos())
    }
}
