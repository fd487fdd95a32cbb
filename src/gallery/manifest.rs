//! A gallery's manifest, once it has been checked.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::command::{bold_files, checked};
use super::ledger::PictureFacts;
use super::names;
use super::output::Output;
use crate::command::target::{NUMBER, is_stream, numbered};
use crate::command::values::theme_path;
use crate::command::{Command, Drawing, NamedInputs, SharedFlags, rules};
use crate::words::Language;
use crate::{Error, Format, Source};

/// Those of a manifest that names none.
pub(crate) const USUAL_FORMATS: [Format; 2] = [Format::Svg, Format::Png];

#[derive(Default)]
pub(super) struct Manifest {
    /// Its text, if it is a document and not TOML.
    pub document: Option<Source>,
    pub title: Option<String>,
    pub description: String,
    pub lang: Language,
    /// Relative to the manifest.
    pub out: Option<PathBuf>,
    /// Whether the index pages are written.
    pub index: bool,
    /// What stands before a file's name in the snippets.
    pub prefix: String,
    pub flags: SharedFlags,
    pub figures: Vec<ListedFigure>,
    /// What is doubtful in it.
    pub warnings: Vec<String>,
}

pub(super) struct ListedFigure {
    pub name: String,
    /// The figure's own command.
    pub own: Command,
    /// The shared flags that it takes, as far as can be told without drawing it.
    pub flags: SharedFlags,
    /// Made of `own` and `flags`.
    pub drawing: Drawing,
    pub caption: String,
    pub alt: Option<String>,
    pub section: Option<String>,
    pub inputs: NamedInputs,
    pub outputs: Vec<Output>,
    /// Where it stands in its document.
    pub comment: Option<Range<usize>>,
}

impl ListedFigure {
    /// With the shared flags that these outputs let it take.
    pub fn new(
        name: &str,
        own: Command,
        shared: &SharedFlags,
        outputs: Vec<Output>,
    ) -> Result<Self, Error> {
        let merged = shared.merge(&own, |command| checked(command, &outputs))?;
        Ok(Self {
            name: name.into(),
            own,
            flags: SharedFlags { arguments: merged.taken },
            drawing: merged.outcome,
            caption: String::new(),
            alt: None,
            section: None,
            inputs: NamedInputs::new(),
            outputs,
            comment: None,
        })
    }

    /// Whether it reads `-`, for which it has no text.
    pub fn lacks_its_input(&self) -> bool {
        self.drawing.inputs.iter().any(|path| is_stream(path)) && !self.inputs.contains_key("-")
    }

    pub fn is_series(&self) -> bool {
        self.name.contains(NUMBER)
    }

    /// The outputs that the manifest asks for.
    pub fn requested(&self) -> impl Iterator<Item = &Output> {
        self.outputs.iter().filter(|output| !output.is_preview)
    }

    /// The names of one panel's files.
    pub fn files(&self, number: Option<usize>) -> impl Iterator<Item = String> {
        self.outputs.iter().map(move |output| numbered(&output.file, number))
    }

    /// The names of all its files, once it is known which pictures it has.
    pub fn all_files(&self, pictures: &[PictureFacts]) -> Vec<String> {
        let (series, single): (Vec<_>, Vec<_>) = self.outputs.iter().partition(|it| it.is_series());
        let of_picture = |&PictureFacts { number, .. }: &PictureFacts| {
            series.iter().map(move |output| numbered(&output.file, number))
        };
        pictures
            .iter()
            .flat_map(of_picture)
            .chain(single.iter().map(|it| it.file.clone()))
            .collect()
    }

    /// Whether `--only` picks it by this name. In a document, that is an output's stem or path.
    pub fn is_called(&self, name: &str) -> bool {
        let is_named = |output: &Output| {
            let file = &output.file[names::folder_of(&output.file).len()..];
            let stems =
                [file, &output.file].map(|it| [it, it.rsplit_once('.').unwrap_or_default().0]);
            stems.as_flattened().contains(&name)
        };
        self.name == name || self.comment.is_some() && self.outputs.iter().any(is_named)
    }

    /// The files that the figure depends on, relative to the manifest.
    pub fn sources(&self) -> Vec<PathBuf> {
        let themes = self.outputs.iter().filter_map(|output| output.theme.as_deref());
        let themes = themes.map(Path::new).filter_map(theme_path).map(PathBuf::from);
        let is_given = |path: &Path| path.to_str().is_some_and(|it| self.inputs.contains_key(it));
        let named = self.drawing.inputs.iter().cloned().chain(themes);
        named.filter(|path| !is_stream(path) && !is_given(path)).collect()
    }

    /// Every file that drawing it reads, when the manifest is in `folder`.
    pub fn files_read(&self, folder: &Path) -> Vec<PathBuf> {
        let named = self.sources().into_iter().map(|path| folder.join(path));
        named.chain(bold_files(&self.drawing.command, folder)).collect()
    }

    /// The file that the pages show: an animation, or else a picture that browsers draw.
    pub fn shown(&self) -> Option<&Output> {
        let moves = rules::moves(&self.drawing.command) && !self.is_series();
        let animation = self.best(|kind| kind.facts().browser_rank.filter(|_| kind.moves()));
        let best = self.best(|kind| kind.facts().browser_rank);
        let glides =
            self.drawing.command.has("animate") && best.is_some_and(|it| it.kind == Format::Svg);
        animation.filter(|_| moves && !glides).or(best)
    }

    /// The output whose format has the lowest rank, in a light theme if any.
    fn best(&self, rank: impl Fn(Format) -> Option<u8>) -> Option<&Output> {
        let alike = self.outputs.iter().filter(|output| output.is_series() == self.is_series());
        let ranked = alike.filter(|output| rank(output.kind).is_some());
        ranked.min_by_key(|output| (rank(output.kind), output.theme.as_deref() == Some("dark")))
    }

    pub fn for_latex(&self) -> Option<&Output> {
        self.best(|kind| kind.facts().latex_rank)
    }

    /// The output that Typst gets. It shows one frame of an animation, so a still comes first.
    pub fn for_typst(&self) -> Option<&Output> {
        self.best(|kind| kind.facts().browser_rank)
    }
}
