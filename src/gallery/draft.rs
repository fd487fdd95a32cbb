//! A manifest that is not on disk yet, for the editor to draw by the gallery's own rules.

use std::path::{Path, PathBuf};

use super::args::GalleryArgs;
use super::card::Card;
use super::manifest::{ListedFigure, Manifest};
use super::places::Places;
use super::{build, figure, manifest_file, names, snippets};
use crate::command::target::{Target, is_stream};
use crate::command::value::shell;
use crate::command::{Drawing, NamedInputs};
use crate::system::Control;
use crate::{Error, Language, Source};

pub(crate) use super::manifest::USUAL_FORMATS;

/// A shared flag's long name, and its words.
type TakenFlag = (String, Vec<String>);

/// A checked manifest with at least one figure. What concerns one figure is said of the first.
pub(crate) struct Draft(Manifest);

impl Draft {
    pub fn read(text: &str) -> Result<Self, Error> {
        let manifest = manifest_file::read(&Source::new("", text))?;
        if manifest.figures.is_empty() {
            return Err(Error::new("there is no figure").with_hint("add one"));
        }
        Ok(Self(manifest))
    }

    fn figure(&self) -> &ListedFigure {
        &self.0.figures[0]
    }

    /// The files that any of its figures reads.
    pub fn sources(&self) -> Vec<PathBuf> {
        self.0.figures.iter().flat_map(ListedFigure::sources).collect()
    }

    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The language of its pages or of its figure, unless both have the usual one.
    pub fn language(&self) -> Option<Language> {
        let own = self.figure().drawing.settings.output().lang;
        own.into_iter().chain([self.0.lang]).find(|&language| language != Language::default())
    }

    pub fn is_series(&self) -> bool {
        self.figure().is_series()
    }

    /// The theme that the manifest gives the picture on its pages, unless that is the usual one.
    pub fn theme(&self) -> Option<String> {
        self.figure().shown()?.theme.clone().filter(|theme| theme != "light")
    }

    pub fn inputs(&self) -> &NamedInputs {
        &self.figure().inputs
    }

    /// A target for each format that is asked for.
    pub fn targets(&self) -> Vec<Target> {
        let requested = self.figure().requested();
        requested.map(|output| Target::in_memory(output.kind, self.is_series())).collect()
    }

    /// Runs `attempt` on the figure's command with as many of the shared flags as it can take.
    pub fn with_shared_flags<T>(
        &self,
        attempt: impl Fn(&Drawing) -> Result<T, Error>,
    ) -> Result<(Vec<TakenFlag>, T), Error> {
        let figure = self.figure();
        let merged = figure.flags.merge(&figure.own, |command| attempt(&Drawing::of(command)?))?;
        let taken = merged.taken.iter().map(|it| (it.flag.name.clone(), it.words()));
        Ok((taken.collect(), merged.outcome))
    }

    /// What the gallery's pages would offer to paste, each with its language.
    pub fn snippets(&self, folder: &Path) -> Result<Vec<(&'static str, String)>, Error> {
        let rendered = figure::render(self.figure(), folder, String::new(), &Control::Unattended)?;
        let drawn = Ok(rendered.drawn);
        let cards = Card::all(self.figure(), &drawn);
        Ok(cards.first().map(|card| snippets::all(&self.0, card)).unwrap_or_default())
    }
}

/// Refuses a file that is no manifest, but not one whose commands are wrong.
pub(crate) fn check_shape(source: &Source) -> Result<(), Error> {
    manifest_file::check_shape(source)
}

/// A figure's own command, which names no output.
pub(crate) fn drawing(command: &str) -> Result<Drawing, Error> {
    let drawing = Drawing::parse(&shell::split(command)?.words)?;
    if drawing.names_an_output() {
        return Err(Error::new("the editor takes no -o or --format")
            .with_hint("leave it out; Download and Save write the files"));
    }
    Ok(drawing)
}

/// Whether a command reads the figure's `input`.
pub(crate) fn reads_input(drawing: &Drawing) -> bool {
    drawing.inputs.iter().any(|name| is_stream(name))
}

/// Words as a manifest's command.
pub(crate) fn joined(words: &[String]) -> String {
    shell::join(words)
}

pub(crate) fn is_plain_name(name: &str) -> bool {
    names::is_plain(name)
}

/// The manifest that `kilim gallery` would find.
pub(crate) fn usual_manifest() -> Option<PathBuf> {
    Places::find(&GalleryArgs::default()).manifest
}

/// Does what `kilim gallery MANIFEST` does, and gives the errors of the figures and pages that failed.
pub(crate) fn build(manifest: PathBuf) -> Result<Vec<Error>, Error> {
    let args = GalleryArgs { manifest: Some(manifest), ..GalleryArgs::default() };
    let places = Places::find(&args);
    build::run(&places.read()?, &places, &args).map(|changes| changes.errors)
}
