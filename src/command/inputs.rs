//! Reading the files that a command names.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::console::report::Remark;
use crate::input::ReadingNote;
use crate::{Error, ErrorKind, Limit, Origin, Source};

/// This much of a piped text is kept, for a viewer to put in the command that it offers.
const MOST_KEPT_BYTES: usize = 2_000_000;

/// What a file is read as. Each kind has a limit that fits it, so that a wrong file is refused
/// before it fills the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// Also a judge's input of either puzzle.
    Boards,
    Placements,
    /// A program's output, or carpets in any form.
    Answer,
    Theme,
    Manifest,
    Font,
}

impl FileKind {
    /// The limit in MiB, and what it is the limit of.
    fn limit(self) -> (u64, &'static str) {
        match self {
            Self::Boards => (128, "a file of boards or a judge's input"),
            Self::Placements => (128, "a file of placements"),
            Self::Answer => (1024, "an answer"),
            Self::Theme => (1, "a theme"),
            Self::Manifest => (16, "a manifest"),
            Self::Font => (256, "a font"),
        }
    }

    fn most_bytes(self) -> u64 {
        self.limit().0 << 20
    }
}

/// The number that a name consists of, as in `kilim queens 8`.
pub(crate) fn as_size(path: &Path) -> Option<usize> {
    path.to_str().filter(|name| name.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Where names lead: the working folder and real standard input, or a manifest's.
#[derive(Clone, Default)]
pub(crate) struct Inputs<'a> {
    pub folder: PathBuf,
    pub stdin: Option<&'a str>,
    /// What has come through pipes so far, which cannot be read again.
    piped: RefCell<Vec<Piped>>,
}

#[derive(Clone)]
pub(crate) struct Piped {
    /// The number by which a shell redirects it.
    pub descriptor: u32,
    /// `None` if it is too long to keep.
    pub text: Option<String>,
}

fn descriptor_of(path: &Path) -> Option<u32> {
    if is_stream(path) || path == Path::new("/dev/stdin") {
        return Some(0);
    }
    let number = path.strip_prefix("/dev/fd").or(path.strip_prefix("/proc/self/fd")).ok()?;
    number.to_str()?.parse().ok()
}

impl<'a> Inputs<'a> {
    pub fn new(folder: &Path, stdin: Option<&'a str>) -> Self {
        Self { folder: folder.into(), stdin, piped: RefCell::default() }
    }

    pub fn piped(&self) -> Vec<Piped> {
        self.piped.borrow().clone()
    }

    pub fn locate(&self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    /// The board size that a name stands for, if it is a number and no file's name.
    pub fn size_named(&self, path: &Path) -> Option<usize> {
        as_size(path).filter(|_| !self.locate(path).is_file())
    }

    pub fn source(&self, path: &Path, kind: FileKind) -> Result<Source, Error> {
        let name = if is_stream(path) {
            "<stdin>".into()
        } else {
            self.locate(path).display().to_string()
        };
        let source = Source::new(&name, self.bytes(path, kind)?);
        if let Some(descriptor) = descriptor_of(path) {
            let text = Some(source.text()).filter(|text| text.len() <= MOST_KEPT_BYTES);
            let mut piped = self.piped.borrow_mut();
            // A manifest's input is read again for each try of the shared flags.
            piped.retain(|earlier| earlier.descriptor != descriptor);
            piped.push(Piped { descriptor, text: text.map(Into::into) });
        }
        Ok(source)
    }

    pub fn bytes(&self, path: &Path, kind: FileKind) -> Result<Vec<u8>, Error> {
        if is_stream(path) {
            return match self.stdin {
                Some(text) => Ok(text.into()),
                None => limited(io::stdin().lock(), 0, kind)
                    .map_err(|cause| unreadable("standard input", cause, kind)),
            };
        }
        let path = self.locate(path);
        let read = File::open(&path).and_then(|file| limited(&file, file.metadata()?.len(), kind));
        read.map_err(|cause| unreadable(&format!("`{}`", path.display()), cause, kind))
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

/// `length` is what the system says of the file, which is 0 for a pipe.
fn limited(reader: impl Read, length: u64, kind: FileKind) -> io::Result<Vec<u8>> {
    let most = kind.most_bytes();
    let mut bytes = Vec::new();
    if length <= most {
        bytes.try_reserve_exact(length as usize)?;
        reader.take(most + 1).read_to_end(&mut bytes)?;
    }
    if length.max(bytes.len() as u64) > most {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

fn unreadable(name: &str, cause: io::Error, kind: FileKind) -> Error {
    let message = format!("cannot read {name}: {cause}");
    let error = match cause.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            let (mebibytes, what) = kind.limit();
            Error::of(ErrorKind::Limit(Limit::File), message).with_hint(format!(
                "{what} has a limit of {mebibytes} MiB and must fit in memory; check that it is the right file"
            ))
        }
        io::ErrorKind::NotFound => {
            Error::of(ErrorKind::Io, message).with_hint("check its name and folder")
        }
        _ => Error::of(ErrorKind::Io, message).with_hint("name a file that you may read"),
    };
    error.caused_by(cause)
}
