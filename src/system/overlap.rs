//! Keeps a command from writing over a file that it reads, or that is the user's own.

use std::fs;
use std::path::Path;

use same_file::Handle;

use crate::command::Remark;
use crate::command::target::is_stream;
use crate::export::files;
use crate::{Error, ErrorKind};

/// Refuses an output that is one of the inputs under any name. An input of `-` is standard input.
pub(crate) fn spare_inputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let mut outputs = outputs.into_iter().peekable();
    if outputs.peek().is_none() {
        return Ok(());
    }
    // Opening a named pipe to identify it would block, or take its content.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let read = |path: &Path| if is_stream(path) { Handle::stdin().ok() } else { handle(path) };
    let inputs: Vec<_> = inputs.into_iter().filter_map(|path| read(path.as_ref())).collect();
    if inputs.is_empty() {
        return Ok(());
    }
    let is_input =
        |path: &Path| handle(&files::resolved(path)).is_some_and(|file| inputs.contains(&file));
    match outputs.find(|path| is_input(path.as_ref())) {
        Some(path) => {
            let path = path.as_ref().display();
            Err(Error::new(format!("`{path}` is both an input and an output"))
                .with_hint("give the output another name"))
        }
        None => Ok(()),
    }
}

/// Gives a file a free name such as `a.kept-1.svg`, and tells the user so, with the `reason`.
pub(crate) fn move_aside(path: &Path, reason: &str) -> Result<(), Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // It keeps its extension, so that it still opens.
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut names = (1..).map(|n| path.with_file_name(format!("{stem}.kept-{n}{extension}")));
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &free).map_err(|cause| {
        Error::of(ErrorKind::Io, format!("cannot move `{}`: {cause}", path.display()))
            .with_hint("check the folder's permissions")
            .caused_by(cause)
    })?;
    let warning = format!("`{}` {reason}, and is kept as `{}`", path.display(), free.display());
    Remark::Warning(warning).show(None);
    Ok(())
}
