//! A drawing command as a manifest holds it: its figure's name and formats stand for its outputs.

use std::path::{Path, PathBuf};

use crate::command::args::Drawing;
use crate::command::control::Control;
use crate::command::delivery::Delivered;
use crate::command::inputs::Inputs;
use crate::command::rules;
use crate::command::target::Target;
use crate::command::values::font_path;
use crate::{Error, Font, Format};

/// The long flags that a figure's name and formats stand in for.
pub(crate) const OUTPUT_FLAGS: [&str; 2] = ["output", "format"];
pub(super) const THEME_FLAG: &str = "theme";

pub(super) struct Command(Drawing);

impl Command {
    /// The words are those after the program's name.
    pub fn parse(words: &[String]) -> Result<Self, Error> {
        let drawing = Drawing::parse(words)?;
        if !drawing.output().files.is_empty() || drawing.output().format.is_some() {
            return Err(Error::new("a figure's command cannot have -o or --format")
                .with_hint("its name and formats choose its files"));
        }
        Ok(Self(drawing))
    }

    /// Refuses flags that conflict, or that none of these formats would show. It reads no file.
    pub fn check(&self, kinds: &[Format], series: bool) -> Result<(), Error> {
        let targets: Vec<_> = kinds.iter().map(|&kind| Target::in_memory(kind, series)).collect();
        rules::check(&self.0, &targets)
    }

    /// Every file that the command reads, `-` among them.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.0.inputs().into_iter().map(Path::to_owned).collect()
    }

    /// The files that no flag names, but that lend a bold to a font file in `folder`.
    pub fn bold_files(&self, folder: &Path) -> Vec<PathBuf> {
        let file = self.0.output().font_family.as_deref().and_then(font_path);
        // A font that does not open fails the figure when it is drawn.
        let font = file.and_then(|file| Font::open(folder.join(file)).ok());
        font.map(|font| font.files_beside()).unwrap_or_default()
    }

    pub fn has_theme(&self) -> bool {
        self.0.output().theme.is_some()
    }

    /// Whether a format that can move would show an animation.
    pub fn has_steps(&self) -> bool {
        self.0.moves()
    }

    /// Whether the figure is made for a size on paper.
    pub fn has_physical_size(&self) -> bool {
        self.0.output().has_physical_size()
    }

    pub fn run(
        &self,
        targets: &[Target],
        inputs: &Inputs<'_>,
        control: &Control,
    ) -> Result<Delivered, Error> {
        self.0.run(targets, inputs, control)
    }
}
