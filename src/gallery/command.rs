//! A drawing command as a manifest holds it: its figure's name and formats stand for its outputs.

use std::path::{Path, PathBuf};

use super::output::Output;
use crate::command::args::declare::Topic;
use crate::command::values::font_path;
use crate::command::{Command, Drawing};
use crate::{Error, Font};

/// Refuses flags that conflict, or that none of these outputs would show. It reads no file.
pub(super) fn checked<'a>(
    command: &Command,
    outputs: impl IntoIterator<Item = &'a Output>,
) -> Result<Drawing, Error> {
    let drawing = Drawing::of(command)?;
    if command.has_topic(Topic::Output) {
        return Err(Error::new("a figure's command cannot have -o or --format")
            .with_hint("its name and formats choose its files"));
    }
    let targets: Vec<_> = outputs.into_iter().map(Output::target).collect();
    drawing.check(&targets).map(|()| drawing)
}

/// The files that no flag names, but that lend a bold to a font file in `folder`.
pub(super) fn bold_files(command: &Command, folder: &Path) -> Vec<PathBuf> {
    let file = command.value("font-family").map(Path::new).and_then(font_path);
    // A font that does not open fails the figure when it is drawn.
    let font = file.and_then(|file| Font::open(folder.join(file)).ok());
    font.map(|font| font.files_beside()).unwrap_or_default()
}
