//! The hidden record of what each manifest wrote into a folder, and from what.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{names, owner};
use crate::command::Remark;
use crate::{Error, ErrorKind};

pub(super) const FILE: &str = ".kilim-ledger.json";
const VERSION: u64 = 2;
const BUILD: &str = env!("KILIM_BUILD_ID");

pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// Text as it was before a checkout gave it CRLF line ends.
pub(super) fn without_returns(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut kept = Vec::new();
    let mut from = 0;
    for at in memchr::memmem::find_iter(bytes, b"\r\n") {
        kept.extend(&bytes[from..at]);
        from = at + 1;
    }
    if from == 0 { bytes.into() } else { [&kept, &bytes[from..]].concat().into() }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ledger {
    version: u64,
    /// The build of kilim that every recipe stands for. No digest depends on it, so merges are small.
    build: String,
    /// By the name that [`owner::name`] gives.
    pub manifests: BTreeMap<String, ManifestRecord>,
}

/// One manifest's part of the folder.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct ManifestRecord {
    pub figures: BTreeMap<String, FigureRecord>,
    pub files: BTreeMap<String, FileRecord>,
    /// The names in the folder that it reads, which no manifest may move or remove.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub reads: BTreeSet<String>,
    /// The other folders that a document writes into, as in `img/`.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub folders: BTreeSet<String>,
}

/// What the pages need of a figure that is not drawn again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct FigureRecord {
    /// A digest of the command and the inputs; empty when the figure must be drawn again.
    pub recipe: String,
    /// The words of the shared flags that it took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<Vec<String>>,
    /// One, except in a series.
    pub pictures: Vec<PictureFacts>,
    /// What drawing it brought to light, which is told again whenever it is skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct PictureFacts {
    /// What `{n}` stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    pub description: String,
    /// (width, height) in pixels, of the file that the pages show.
    pub size: Option<(u64, u64)>,
    /// A width that was given in a physical unit, in hundredths of a millimetre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub print_width: Option<u64>,
    /// At its full width, the still picture would be too high for a page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tall: bool,
    /// The colour of the page that a transparent picture was drawn for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FileRecord {
    /// The contents that kilim gave the file. There are several while it is being replaced.
    pub digests: Vec<String>,
    /// Ties the digests to the name, so that an edited entry claims nothing.
    seal: String,
}

impl FileRecord {
    pub fn new(name: &str, digests: Vec<String>) -> Self {
        let seal = digest(format!("kilim wrote {name} {}", digests.join(" ")).as_bytes());
        Self { digests, seal: seal[..16].into() }
    }

    pub fn vouches_for(&self, name: &str) -> bool {
        names::is_plain(name) && self.seal == Self::new(name, self.digests.clone()).seal
    }
}

impl ManifestRecord {
    /// Adds a content that the file may have from now on.
    pub fn expect(&mut self, name: &str, digest: String) {
        let mut digests = self.files.remove(name).map(|known| known.digests).unwrap_or_default();
        if !digests.contains(&digest) {
            digests.push(digest);
        }
        self.files.insert(name.into(), FileRecord::new(name, digests));
    }
}

/// Version 1 knew one manifest, and mixed the build into every recipe.
fn migrate(bytes: &[u8]) -> serde_json::Result<ManifestRecord> {
    #[derive(Deserialize)]
    struct Version1 {
        figures: BTreeMap<String, PictureFacts>,
        files: BTreeMap<String, FileRecord>,
    }
    let Version1 { figures, files } = serde_json::from_slice(bytes)?;
    let drawn = |picture| FigureRecord { pictures: vec![picture], ..FigureRecord::default() };
    let figures = figures.into_iter().map(|(name, picture)| (name, drawn(picture))).collect();
    Ok(ManifestRecord { figures, files, ..ManifestRecord::default() })
}

/// Refuses a link or a folder in the place of one of the gallery's hidden files.
pub(super) fn check_plain(path: &Path) -> Result<(), Error> {
    match fs::symlink_metadata(path) {
        Ok(found) if !found.is_file() => {
            Err(Error::of(ErrorKind::Io, format!("`{}` is not a plain file", path.display()))
                .with_hint("remove it; the gallery keeps its records there"))
        }
        _ => Ok(()),
    }
}

impl Ledger {
    /// As much of the folder's ledger as can be trusted, which may be nothing.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let path = folder.join(FILE);
        check_plain(&path)?;
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                let message = format!("cannot read `{}`: {cause}", path.display());
                return Err(Error::of(ErrorKind::Io, message).with_hint("check its permissions"));
            }
            read => read.unwrap_or_default(),
        };
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut ledger = Self { version: VERSION, build: BUILD.into(), manifests: BTreeMap::new() };
        match serde_json::from_slice(bytes).map(|Versioned { version }| version) {
            Ok(1) => {
                ledger.manifests.extend(migrate(bytes).ok().map(|old| (owner::UNKNOWN.into(), old)))
            }
            Ok(VERSION) => ledger = serde_json::from_slice(bytes).unwrap_or(ledger),
            Ok(version) if version > VERSION => {
                return Err(Error::new(format!(
                    "`{}` has version {version}, and this kilim reads version {VERSION}",
                    path.display()
                ))
                .with_hint("use a newer kilim, or build into another folder with --out"));
            }
            _ => {}
        }
        for record in ledger.manifests.values_mut() {
            record.files.retain(|name, written| written.vouches_for(name));
            if ledger.build != BUILD {
                record.figures.values_mut().for_each(|drawn| drawn.recipe.clear());
            }
        }
        Ok(Self { build: BUILD.into(), ..ledger })
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        self.manifests.retain(|_, record| !record.files.is_empty() || !record.folders.is_empty());
        let mut bytes = serde_json::to_vec_pretty(self).unwrap_or_default();
        bytes.push(b'\n');
        bytes
    }

    pub fn of(&mut self, owner: &str) -> &mut ManifestRecord {
        self.manifests.entry(owner.into()).or_default()
    }

    /// Every manifest that lists a file, with the contents that it gave it.
    pub fn holders(&self, file: &str) -> impl Iterator<Item = (&str, &[String])> {
        self.manifests.iter().filter_map(move |(owner, record)| {
            Some((owner.as_str(), record.files.get(file)?.digests.as_slice()))
        })
    }
}
