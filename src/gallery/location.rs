//! Which manifest a command means, and where its files are.

use std::fs;
use std::path::{Path, PathBuf};

use super::args::GalleryArgs;
use super::comments::Markup;
use super::manifest::Manifest;
use super::{document, manifest_file};
use crate::command::target::is_stream;
use crate::command::world::{FileKind, World};
use crate::system::System;
use crate::{Error, Source};

const MANIFEST: &str = "gallery.toml";
const DEFAULT_FOLDER: &str = "gallery";
const BUILT_IN: &str = include_str!("../../gallery/gallery.toml");

pub(super) struct ManifestLocation {
    /// `None` is the built-in series.
    pub manifest: Option<PathBuf>,
    /// The folder that commands name their files from.
    pub sources: PathBuf,
}

/// Where the manifest is looked for, in order.
pub(super) fn candidates(named: Option<&Path>, args: &GalleryArgs) -> Vec<PathBuf> {
    match (named, &args.out) {
        (Some(folder), _) if folder.is_dir() => vec![folder.join(MANIFEST)],
        (Some(file), _) => vec![file.into()],
        (None, Some(out)) => vec![out.join(MANIFEST)],
        (None, None) => usual_manifests(),
    }
}

fn usual_manifests() -> Vec<PathBuf> {
    vec![Path::new(DEFAULT_FOLDER).join(MANIFEST), MANIFEST.into()]
}

impl ManifestLocation {
    pub fn find(named: Option<&Path>, args: &GalleryArgs) -> Self {
        let is_meant = |path: &PathBuf| named.is_some() || path.symlink_metadata().is_ok();
        let manifest = candidates(named, args).into_iter().find(is_meant);
        let sources = manifest.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).into();
        Self { manifest, sources }
    }

    /// The user's manifest that would be built without `--out`, where the built-in series is instead.
    pub fn passed_over(&self) -> Option<PathBuf> {
        let is_users = |path: &PathBuf| fs::read(path).is_ok_and(|it| it != BUILT_IN.as_bytes());
        self.manifest.is_none().then(|| usual_manifests().into_iter().find(is_users))?
    }

    pub fn read(&self) -> Result<Manifest, Error> {
        let Some(path) = &self.manifest else {
            return manifest_file::read(&Source::new(MANIFEST, BUILT_IN));
        };
        let source = System::default().source(path, FileKind::Manifest)?;
        match Markup::of_file(path) {
            Some(markup) => document::read(source, markup, &self.sources),
            None => manifest_file::read(&source),
        }
    }

    /// The folder to build into.
    pub fn out(&self, manifest: &Manifest, args: &GalleryArgs) -> PathBuf {
        let folder = match (&args.out, &manifest.out) {
            (Some(out), _) => return out.clone(),
            (None, Some(out)) => self.sources.join(out),
            _ if self.manifest.as_deref().is_none_or(is_stream) => DEFAULT_FOLDER.into(),
            _ => self.sources.clone(),
        };
        if folder.as_os_str().is_empty() { ".".into() } else { folder }
    }
}
