//! Which files a command from the page may read.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::export::files::resolved;
use crate::{Error, ErrorKind};

/// It changes when the file does, and is `None` while there is none.
pub(super) type FileStamp = Option<(u64, Option<SystemTime>)>;

pub(super) struct AllowedFiles {
    /// The folder that commands name their files from, with its links resolved.
    root: PathBuf,
    /// The files that the starting command or the manifest on disk has named.
    named: Vec<PathBuf>,
}

impl AllowedFiles {
    pub fn under(folder: &Path) -> Result<Self, Error> {
        let root = folder.join(".").canonicalize().map_err(|cause| {
            Error::of(ErrorKind::Io, format!("cannot open `{}`: {cause}", folder.display()))
                .with_hint("name a manifest in a folder that exists")
        })?;
        Ok(Self { root, named: Vec::new() })
    }

    pub fn allow(&mut self, path: &Path) {
        let real = self.real(path);
        if !self.named.contains(&real) {
            self.named.push(real);
        }
    }

    /// Where a name leads, whether or not a file is there.
    fn real(&self, path: &Path) -> PathBuf {
        let path = self.root.join(path);
        path.canonicalize().unwrap_or_else(|_| resolved(&path))
    }

    pub fn is_in_folder(&self, path: &Path) -> bool {
        let real = self.real(path);
        // A path that could not be followed to its end still has its `..`.
        real.starts_with(&self.root) && real.iter().all(|step| step != "..")
    }

    pub fn check(&self, path: &Path) -> Result<(), Error> {
        let real = self.real(path);
        if !self.is_in_folder(path) && !self.named.contains(&real) {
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

    pub fn stamp(&self, path: &Path) -> FileStamp {
        self.real(path).metadata().ok().map(|found| (found.len(), found.modified().ok()))
    }
}
