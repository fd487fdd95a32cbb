//! A drawing command as a manifest holds it: its figure's name and formats stand for its outputs.

use std::path::{Path, PathBuf};

use crate::command::target::Target;
use crate::command::values::font_path;
use crate::command::{Command, Drawing};
use crate::{Error, Font, Format};

/// Refuses flags that conflict, or that none of these formats would show. It reads no file.
pub(super) fn checked(command: &Command, kinds: &[Format], series: bool) -> Result<Drawing, Error> {
    let drawing = Drawing::of(command)?;
    if drawing.names_an_output() {
        return Err(Error::new("a figure's command cannot have -o or --format")
            .with_hint("its name and formats choose its files"));
    }
    let targets: Vec<_> = kinds.iter().map(|&kind| Target::in_memory(kind, series)).collect();
    drawing.check(&targets).map(|()| drawing)
}

/// The files that no flag names, but that lend a bold to a font file in `folder`.
pub(super) fn bold_files(command: &Command, folder: &Path) -> Vec<PathBuf> {
    let file = command.value("font-family").map(Path::new).and_then(font_path);
    // A font that does not open fails the figure when it is drawn.
    let font = file.and_then(|file| Font::open(folder.join(file)).ok());
    font.map(|font| font.files_beside()).unwrap_or_default()
}
