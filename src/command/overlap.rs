//! Keeps a command from writing over a file that it reads.

use std::path::Path;

use same_file::Handle;

use super::inputs::is_stream;
use crate::Error;
use crate::export::files;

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
