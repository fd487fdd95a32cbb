//! Reading the files that a command names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Limit, Source};

const MAX_BYTES: u64 = 1 << 30;

pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Where names lead: the working folder and real standard input, or a manifest's.
#[derive(Clone, Default)]
pub(crate) struct Inputs<'a> {
    pub folder: PathBuf,
    pub stdin: Option<&'a str>,
}

impl Inputs<'_> {
    pub fn locate(&self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    pub fn source(&self, path: &Path) -> Result<Source, Error> {
        let name = if is_stream(path) {
            "<stdin>".into()
        } else {
            self.locate(path).display().to_string()
        };
        Ok(Source::new(&name, self.bytes(path)?))
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if is_stream(path) {
            return match self.stdin {
                Some(text) => Ok(text.into()),
                None => limited(io::stdin().lock(), 0)
                    .map_err(|cause| unreadable("standard input", &cause)),
            };
        }
        let path = self.locate(path);
        let read = File::open(&path).and_then(|file| limited(&file, file.metadata()?.len()));
        read.map_err(|cause| unreadable(&format!("`{}`", path.display()), &cause))
    }
}

fn limited(reader: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if length <= MAX_BYTES {
        bytes.try_reserve_exact(length as usize)?;
        reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > MAX_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

fn unreadable(name: &str, cause: &io::Error) -> Error {
    let hint = match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            "an input has a limit of 1 GiB and must fit in memory; split it into smaller files"
        }
        io::ErrorKind::NotFound => "check its name and folder",
        _ => "name a file that you may read",
    };
    let is_large = matches!(cause.kind(), io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory);
    let kind = if is_large { ErrorKind::Limit(Limit::File) } else { ErrorKind::Io };
    Error::of(kind, format!("cannot read {name}: {cause}")).with_hint(hint)
}
