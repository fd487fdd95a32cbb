//! A manifest that is not on disk yet, for the editor to draw by the gallery's own rules.

use std::path::PathBuf;

use super::args::GalleryArgs;
use super::card::Card;
use super::location::ManifestLocation;
use super::manifest::{ListedFigure, Manifest};
use super::{build, figure, manifest_file, snippets};
use crate::command::target::Target;
use crate::command::{Argument, SharedFlags};
use crate::system::System;
use crate::{Error, Language, Source};

pub(crate) use super::manifest::USUAL_FORMATS;
pub(crate) use super::manifest_file::check_shape;
pub(crate) use super::names::is_plain as is_plain_name;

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

    /// Those that the figure may take, and the theme of its picture on the manifest's pages.
    pub fn shared_flags(&self) -> SharedFlags {
        let figure = self.figure();
        let theme = figure.shown().and_then(|it| it.theme.clone()).filter(|theme| theme != "light");
        let theme = figure.own.grammar.flag("theme").zip(theme);
        let mut flags = figure.flags.clone();
        flags.arguments.extend(theme.map(|(flag, theme)| Argument { flag, value: Some(theme) }));
        flags
    }

    /// A target for each format that is asked for.
    pub fn targets(&self) -> Vec<Target> {
        let requested = self.figure().requested();
        requested.map(|output| Target::in_memory(output.kind, output.is_series())).collect()
    }

    /// What the gallery's pages would offer to paste, each with its language. Of a series, they
    /// show the panel at this index.
    pub fn snippets(
        &self,
        panel: usize,
        system: &System,
    ) -> Result<Vec<(&'static str, String)>, Error> {
        let drawn = Ok(figure::render(self.figure(), system, String::new())?.drawn);
        let cards = Card::all(&self.0, self.figure(), &drawn);
        let card = cards.get(panel).or(cards.last());
        Ok(card.map(snippets::all).unwrap_or_default())
    }
}

/// The manifest that `kilim gallery` would find.
pub(crate) fn usual_manifest() -> Option<PathBuf> {
    ManifestLocation::find(None, &GalleryArgs::default()).manifest
}

/// Does what `kilim gallery MANIFEST` does, and gives the errors of the figures and pages that failed.
pub(crate) fn build(
    manifest: PathBuf,
    system: &System,
    on_built: &(dyn Fn() + Sync),
) -> Result<Vec<Error>, Error> {
    let args = GalleryArgs::default();
    let location = ManifestLocation::find(Some(&manifest), &args);
    build::run(&location.read()?, &location, &args, system, on_built).map(|changes| changes.errors)
}
