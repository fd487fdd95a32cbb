//! Writing: a file is replaced whole or not at all, and a closed pipe is no error.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::sync::OnceLock;

use soft_canonicalize::soft_canonicalize;
use tempfile::{Builder, SpooledTempFile};

use crate::error::{Error, ErrorKind};

/// Content waits in memory up to this size, and past it in a file without a name.
const SPOOL_BYTES: usize = 32 << 20;
const BUFFER_BYTES: usize = 1 << 16;
const TEMPORARY: (&str, &str) = (".kilim-", ".partial");
/// More links than this on the way to one file are taken for a loop.
const MAX_LINKS: usize = 40;

pub(crate) type Content<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;
/// Runs the job that it is given, and keeps signals from cutting it short.
pub(crate) type SwapGuard = fn(&mut dyn FnMut());

static SWAP_GUARD: OnceLock<SwapGuard> = OnceLock::new();

/// For a program that owns its signals. Without a guard, a signal may leave a temporary file.
pub(crate) fn guard_swaps(guard: SwapGuard) {
    SWAP_GUARD.get_or_init(|| guard);
}

/// What a name stands for, once links are followed and missing folders are made.
enum Destination {
    /// A plain file or a free name, with no link on the way to it.
    File(PathBuf),
    /// A pipe, a device or an open descriptor, which is written into and never replaced.
    Stream(PathBuf),
    StandardOutput,
    StandardError,
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        if cfg!(windows)
            && let Some(Component::Prefix(prefix)) = path::absolute(path)?.components().next()
            && matches!(prefix.kind(), Prefix::DeviceNS(_))
        {
            return Ok(Self::Stream(path.into()));
        }
        let names_folder = path.to_string_lossy().ends_with(path::is_separator);
        let path = follow(path)?;
        if let Some(stream) = Self::descriptor(&path) {
            return Ok(stream);
        }
        match fs::metadata(or_here(&path)).ok() {
            found if names_folder || found.as_ref().is_some_and(fs::Metadata::is_dir) => {
                Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder"))
            }
            Some(found) if !found.is_file() => Ok(Self::Stream(path)),
            Some(found) if found.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
            }
            _ => Ok(Self::File(path)),
        }
    }

    /// `/dev/stdout` and its like lead here. The file behind one may be a shell's `>>` redirect.
    fn descriptor(path: &Path) -> Option<Self> {
        let folder = path.parent().filter(|folder| folder.ends_with("fd"))?;
        let is_own = folder == Path::new("/dev/fd")
            || folder.starts_with(format!("/proc/{}", std::process::id()));
        match path.file_name()?.to_str()? {
            "1" if is_own => Some(Self::StandardOutput),
            "2" if is_own => Some(Self::StandardError),
            _ => (is_own || folder.starts_with("/proc")).then(|| Self::Stream(path.into())),
        }
    }
}

/// The place that a name leads to, which need not exist yet. A descriptor's link is not followed.
fn follow(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else {
            return soft_canonicalize(or_here(&path));
        };
        if let Some(file) = folder.ancestors().find(|step| step.exists() && !step.is_dir()) {
            let cause = format!("`{}` is not a folder", file.display());
            return Err(io::Error::new(io::ErrorKind::NotADirectory, cause));
        }
        let folder = soft_canonicalize(or_here(folder))?;
        let named = folder.join(name);
        match fs::read_link(&named) {
            Ok(target) if Destination::descriptor(&named).is_none() => path = folder.join(target),
            _ => return Ok(named),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// The absolute path of the file that writing to `path` would change, whatever links and `..` lie on the way.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    follow(path).unwrap_or_else(|_| path.into())
}

/// Refuses a target that [`replace`] is sure to fail on, and leaves nothing behind.
pub(crate) fn check_writable(path: &Path) -> Result<(), Error> {
    let check = || {
        let Destination::File(file) = Destination::of(path)? else { return Ok(()) };
        let mut folders = file.ancestors().skip(1).map(or_here);
        let Some(folder) = folders.find(|folder| folder.exists()) else { return Ok(()) };
        // Permission bits miss owners, access lists and read-only disks; a nameless file does not.
        tempfile::tempfile_in(folder).map(drop).map_err(|cause| {
            let reason = format!("the folder `{}` takes no new file", folder.display());
            io::Error::new(cause.kind(), format!("{reason} ({})", cause.kind()))
        })
    };
    check().map_err(|cause| unwritable(path, cause))
}

/// The content is made in full first, so a named temporary file exists only for a moment.
pub(crate) fn replace(path: &Path, content: Content<'_>) -> Result<(), Error> {
    let failed = |cause| unwritable(path, cause);
    let destination = Destination::of(path).map_err(failed)?;
    let mut spool = Spool { file: SpooledTempFile::new(SPOOL_BYTES), failure: None };
    let made = buffered(&mut spool, content);
    if let Some(cause) = spool.failure {
        let path = path.display();
        let folder = tempfile::env::temp_dir();
        let message = format!(
            "cannot prepare `{path}` in the temporary folder `{}`: {cause}",
            folder.display()
        );
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        return Err(Error::of(ErrorKind::Io, message)
            .with_hint(format!("make room there, or name another folder in {variable}"))
            .caused_by(io::Error::from(cause)));
    }
    made.and_then(|()| spool.file.rewind()).map_err(failed)?;
    let copy: Content<'_> = &mut |out| io::copy(&mut spool.file, out).map(drop);
    let written = match destination {
        Destination::StandardOutput => stream(io::stdout().lock(), copy),
        Destination::StandardError => stream(io::stderr().lock(), copy),
        Destination::Stream(path) => {
            File::options().append(true).open(path).and_then(|file| stream(file, copy))
        }
        Destination::File(file) => {
            let mut swapped = Ok(());
            let guard = SWAP_GUARD.get().copied().unwrap_or(|job| job());
            guard(&mut || swapped = swap_in(&file, copy));
            // The name that was given must lead to the file too, which `new/..` does only with `new`.
            let detour = path.parent().filter(|folder| !or_here(folder).exists());
            swapped.and_then(|()| detour.map_or(Ok(()), fs::create_dir_all))
        }
    };
    written.map_err(failed)
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::of(ErrorKind::Io, format!("cannot write `{}`: {cause}", path.display()))
        .with_hint("any old file is unchanged; check the name, the permissions and the free space")
        .caused_by(cause)
}

/// Remembers its own failure, which an encoder would pass on as any other.
struct Spool {
    file: SpooledTempFile,
    failure: Option<io::ErrorKind>,
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes).inspect_err(|cause| self.failure = Some(cause.kind()))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn buffered(out: impl Write, content: Content<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    content(&mut out).and_then(|()| out.flush())
}

fn stream(out: impl Write, content: Content<'_>) -> io::Result<()> {
    match buffered(out, content) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

fn swap_in(path: &Path, content: Content<'_>) -> io::Result<()> {
    let folder = or_here(path.parent().unwrap_or(Path::new("")));
    fs::create_dir_all(folder)?;
    // A plain new file gets its mode from the umask; the library's own would be private.
    let mut file = Builder::new()
        .prefix(TEMPORARY.0)
        .suffix(TEMPORARY.1)
        .make_in(folder, |path| File::create_new(path))?;
    buffered(file.as_file_mut(), content)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Whether a file is one that a killed run left behind.
pub(crate) fn is_temporary(name: &str) -> bool {
    let random = name.strip_prefix(TEMPORARY.0).and_then(|rest| rest.strip_suffix(TEMPORARY.1));
    random.is_some_and(|random| random.len() == 6)
}

pub(crate) fn print(content: Content<'_>) -> Result<(), Error> {
    stream(io::stdout().lock(), content).map_err(|cause| {
        Error::of(ErrorKind::Io, format!("cannot write to standard output: {cause}"))
            .with_hint("check where it leads, and the free space there")
            .caused_by(cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_judged_without_leaving_anything() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("taken.png")).unwrap();
        fs::write(path("plain"), "").unwrap();
        fs::write(path("locked.png"), "").unwrap();
        let mut permissions = fs::metadata(path("locked.png")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path("locked.png"), permissions).unwrap();
        for (name, cause) in [
            ("taken.png", "it names a folder"),
            ("new/../taken.png", "it names a folder"),
            ("free.png/", "it names a folder"),
            ("locked.png", "read-only"),
            ("plain/deep/a.png", "plain` is not a folder"),
        ] {
            let error = check_writable(&path(name)).unwrap_err();
            assert!(error.message().contains(cause) && error.kind() == ErrorKind::Io, "{error}");
        }
        for name in ["plain", "a.png", "new/deep/a.png"] {
            check_writable(&path(name)).unwrap();
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    /// Not even root can make a file in this folder.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_folder_that_takes_no_file_is_named_and_streams_pass() {
        let error = check_writable(Path::new("/proc/new/a.png")).unwrap_err();
        assert!(error.message().contains("the folder `/proc` takes no new file"), "{error}");
        for stream in ["/dev/stdout", "/dev/null"] {
            check_writable(Path::new(stream)).unwrap();
        }
    }
}
