//! The manifest that is being edited, on disk and as it was last read.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use super::controls::FIRST_FIGURES;
use super::document::{Document, EditedFigure};
use super::fence::Fence;
use super::lanes::locked;
use crate::command::target::is_stream;
use crate::command::world::{FileKind, World};
use crate::export::files;
use crate::gallery::draft::{self, Draft};
use crate::system::System;
use crate::{Error, Language};

pub(super) struct Workspace {
    /// The folder that commands name their files from.
    pub folder: PathBuf,
    fence: Fence,
    /// What shows while no manifest has a figure.
    first: EditedFigure,
    manifest: Mutex<OpenManifest>,
    /// Held while the gallery is built, which two saves must not do at once.
    building: Mutex<()>,
}

#[derive(Default)]
struct OpenManifest {
    /// `None` until the first save names one.
    path: Option<PathBuf>,
    /// A digest of the file; empty while there is none.
    version: String,
    document: Arc<Document>,
}

/// The figures on disk.
#[derive(Serialize)]
pub(super) struct Listing {
    manifest: Option<String>,
    version: String,
    figures: Vec<EditedFigure>,
    first: EditedFigure,
}

pub(super) enum Saved {
    Written(Listing),
    /// The file is not the one that the page read, so nothing was written.
    Outdated,
}

fn is_manifest_name(name: &Path) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

impl Workspace {
    /// `start` is a manifest's name, a command's words, or empty.
    pub fn open(start: &[String]) -> Result<Self, Error> {
        let start = start.strip_prefix(&["kilim".to_owned()]).unwrap_or(start);
        let (path, command) = match start {
            [] => (draft::usual_manifest(), FIRST_FIGURES[0].into()),
            [name] if is_manifest_name(name.as_ref()) => {
                (Some(name.into()), FIRST_FIGURES[0].into())
            }
            [name, extra, ..] if is_manifest_name(name.as_ref()) => {
                return Err(Error::new(format!("`{extra}` stands after the manifest")).with_hint(
                    "put --port and --no-open first, and give no command beside a manifest",
                ));
            }
            words => (None, draft::joined(words)),
        };
        let drawing = draft::drawing(&command)?;
        let mut first = EditedFigure {
            name: command.split(' ').next().unwrap_or_default().into(),
            command,
            ..EditedFigure::default()
        };
        if draft::reads_input(&drawing) {
            let piped = System::default().source("-".as_ref(), FileKind::Manifest)?;
            piped.check_is_text()?;
            first.input = piped.text().replace("\r\n", "\n");
        }
        let named: Vec<_> = drawing
            .inputs
            .iter()
            .map(PathBuf::as_path)
            .filter(|path| !is_stream(path))
            .map(Into::into)
            .collect();
        let folder: PathBuf = path.as_deref().and_then(Path::parent).unwrap_or("".as_ref()).into();
        let mut manifest = OpenManifest { path, ..OpenManifest::default() };
        manifest.refresh()?;
        Ok(Self {
            fence: Fence::around(&folder, &named)?,
            folder,
            first,
            manifest: Mutex::new(manifest),
            building: Mutex::default(),
        })
    }

    fn document(&self) -> Arc<Document> {
        locked(&self.manifest).document.clone()
    }

    /// The language of the manifest or of its first figure, unless both have the usual one.
    pub fn language(&self) -> Option<Language> {
        let document = self.document();
        let figures = document.figures();
        document.draft(figures.first().unwrap_or(&self.first)).ok()?.language()
    }

    /// Reads the manifest again. One that is broken leaves the last good one in use.
    pub fn refresh(&self) -> Result<String, Error> {
        let mut manifest = locked(&self.manifest);
        manifest.refresh().map(|()| manifest.version.clone())
    }

    pub fn listing(&self) -> Listing {
        let mut manifest = locked(&self.manifest);
        // A manifest that is broken just now is told of when the page next polls.
        let _ = manifest.refresh();
        self.listing_of(&manifest)
    }

    fn listing_of(&self, manifest: &OpenManifest) -> Listing {
        Listing {
            manifest: manifest.path.as_ref().map(|path| path.display().to_string()),
            version: manifest.version.clone(),
            figures: manifest.document.figures(),
            first: self.first.clone(),
        }
    }

    /// A figure that is fit to draw: it has the shared flags, and reads only what it may.
    pub fn draft(&self, figure: &EditedFigure) -> Result<Draft, Error> {
        let document = self.document();
        let draft = document.draft(figure)?;
        self.check_sources(&draft, &document).map(|()| draft)
    }

    fn check_sources(&self, draft: &Draft, on_disk: &Document) -> Result<(), Error> {
        let check = |path: &PathBuf| self.fence.check(path, || on_disk.sources(&self.first));
        draft.sources().iter().try_for_each(check)
    }

    /// A text that changes when an input does. It tells nothing of a file that may not be read.
    pub fn stamp(&self, path: &Path) -> String {
        let document = self.document();
        let is_allowed = self.fence.check(path, || document.sources(&self.first)).is_ok();
        if is_allowed { self.fence.stamp(path) } else { String::new() }
    }

    /// Replaces the figures of the manifest, if that is still the `version` which the page read.
    pub fn save(&self, figures: &[EditedFigure], version: &str) -> Result<Saved, Error> {
        let mut manifest = locked(&self.manifest);
        if manifest.refresh().is_err() || manifest.version != version {
            return Ok(Saved::Outdated);
        }
        self.write(&mut manifest, figures)
    }

    /// The first save. A manifest of that name that exists already keeps its figures.
    pub fn save_as(&self, figures: &[EditedFigure], name: &str) -> Result<Saved, Error> {
        let mut manifest = locked(&self.manifest);
        if manifest.path.is_some() {
            return Ok(Saved::Outdated);
        }
        if !draft::is_plain_name(name) || !is_manifest_name(name.as_ref()) {
            return Err(Error::new(format!("`{name}` cannot name a manifest here"))
                .with_hint("give a name that ends in .toml, without a folder"));
        }
        if !self.fence.holds(name.as_ref()) {
            return Err(Error::new(format!("`{name}` leads out of the editor's folder"))
                .with_hint("give another name"));
        }
        let mut named = OpenManifest { path: Some(name.into()), ..OpenManifest::default() };
        named.refresh()?;
        let mut all = named.document.figures();
        for figure in figures {
            all.push(EditedFigure { name: unused_name(&figure.name, &all), ..figure.clone() });
        }
        let saved = self.write(&mut named, &all)?;
        *manifest = named;
        Ok(saved)
    }

    fn write(&self, manifest: &mut OpenManifest, figures: &[EditedFigure]) -> Result<Saved, Error> {
        let Some(path) = &manifest.path else { return Ok(Saved::Outdated) };
        let (bytes, draft) = manifest.document.with_figures(figures)?;
        self.check_sources(&draft, &manifest.document)?;
        // Checking many figures takes a moment, in which the file may have been saved elsewhere.
        if version_of(read(path)?.as_deref()) != manifest.version {
            return Ok(Saved::Outdated);
        }
        if version_of(Some(&bytes)) != manifest.version {
            files::replace(path, &mut |out| out.write_all(&bytes))?;
        }
        manifest.refresh()?;
        Ok(Saved::Written(self.listing_of(manifest)))
    }

    /// Builds the gallery, and gives the errors of the figures and pages that failed.
    pub fn build(&self) -> Result<Vec<Error>, Error> {
        let _alone = locked(&self.building);
        let path = locked(&self.manifest).path.clone();
        path.map_or(Ok(Vec::new()), draft::build)
    }
}

fn unused_name(wanted: &str, figures: &[EditedFigure]) -> String {
    let is_taken = |name: &str| figures.iter().any(|one| one.name.eq_ignore_ascii_case(name));
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

/// `None` where there is no such file yet.
fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    path.exists().then(|| System::default().read(path, FileKind::Manifest)).transpose()
}

fn version_of(bytes: Option<&[u8]>) -> String {
    bytes.map_or(String::new(), |bytes| format!("{:032x}", xxh3_128(bytes)))
}

impl OpenManifest {
    fn refresh(&mut self) -> Result<(), Error> {
        let Some(path) = &self.path else { return Ok(()) };
        let bytes = read(path)?;
        let version = version_of(bytes.as_deref());
        if version != self.version {
            let name = path.display().to_string();
            self.document = Arc::new(Document::parse(&name, &bytes.unwrap_or_default())?);
            self.version = version;
        }
        Ok(())
    }
}
