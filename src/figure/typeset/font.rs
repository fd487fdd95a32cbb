//! A typeface that the user chose, by name or from a file.

use std::cmp::Reverse;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Source};

use super::catalogue::{CjkRegion, Listing, installed, of_files};
use super::face::Face;
use super::formula::computer_modern;
use crate::error::{Error, ErrorKind};
use crate::input::shortened;
use crate::scene::FontBytes;

const USUAL_FAMILY: &str = "DejaVu Sans";
/// That of the formulas.
const COMPUTER_MODERN: &str = "Computer Modern";
const BUILT_IN: [&str; 2] = [USUAL_FAMILY, COMPUTER_MODERN];
/// Twice the largest CJK collections.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// From this weight on, a face serves as bold.
const SEMIBOLD_WEIGHT: u16 = 600;

/// A typeface: a regular face, and its bold where it has one. Clones share their data.
///
/// A variable font is set at the weights 400 and 700. Of a collection with a face for each region,
/// the figure's language picks one.
///
/// ```
/// use kilim::{ErrorKind, Font};
///
/// assert_eq!(Font::named("dejavu sans")?.family(), "DejaVu Sans");
/// assert_eq!(Font::from_bytes(*b"no font").unwrap_err().kind(), ErrorKind::Font);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone)]
pub struct Font {
    /// The family that it is, unless it has faces of its own.
    built_in: &'static str,
    own: Arc<[Arc<Listing>]>,
    /// The faces of other files, which can only lend a bold.
    beside: Arc<[Arc<Listing>]>,
    /// A file names one face, which a title then uses as it is.
    is_file: bool,
}

impl Font {
    /// An installed family, in any case. `DejaVu Sans` and `Computer Modern`, in which formulas
    /// are set, are built in and need no installed font.
    ///
    /// # Errors
    /// When no family with outlines has this name. The hint gives the nearest names.
    pub fn named(name: &str) -> Result<Self, Error> {
        if let Some(built_in) = BUILT_IN.into_iter().find(|known| folded(known) == folded(name)) {
            return Ok(Self { built_in, ..Self::of([].into()) });
        }
        Self::among(installed(), name)
    }

    /// A TrueType or OpenType file or collection. Its bold may be another file in the same folder.
    ///
    /// # Errors
    /// When the file cannot be read, or is no font with outlines.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        let subject = format!("`{}`", path.display());
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let length = read.map_err(|cause| {
            Error::of(ErrorKind::Font, format!("cannot read the font {subject}: {cause}"))
                .caused_by(cause)
        })?;
        if length as u64 > MAX_FILE_BYTES {
            let message =
                format!("{subject} is past the limit of {} MiB for a font", MAX_FILE_BYTES >> 20);
            return Err(Error::of(ErrorKind::Font, message));
        }
        let font = Self::of_file(Arc::new(bytes)).ok_or_else(|| not_a_font(&subject))?;
        Ok(Self { beside: fonts_beside(path).into(), ..font })
    }

    /// The content of a TrueType or OpenType file or collection.
    ///
    /// # Errors
    /// When the bytes are no font with outlines.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::of_file(Arc::new(bytes.into())).ok_or_else(|| not_a_font("the data"))
    }

    /// The name of the family, as the font gives it.
    pub fn family(&self) -> &str {
        self.regular_listing(CjkRegion::Simplified)
            .map_or(self.built_in, |listing| listing.family())
    }

    /// The files in the folder of an opened font that lend it a bold face, by their full paths.
    ///
    /// A build that depends on the font depends on these too.
    pub(crate) fn files_beside(&self) -> Vec<PathBuf> {
        let regulars = self.own.iter().filter(|listing| listing.face(false).is_some());
        let bolds = regulars.filter_map(|regular| self.bold_listing(regular));
        let mut files: Vec<_> = bolds.filter_map(Listing::path).map(PathBuf::from).collect();
        files.sort();
        files.dedup();
        files
    }

    pub(super) fn among(listings: &[Arc<Listing>], name: &str) -> Result<Self, Error> {
        let wanted = folded(name);
        let matching = |is_named: &dyn Fn(&FaceInfo) -> bool| -> Arc<[_]> {
            listings.iter().filter(|listing| is_named(&listing.info)).cloned().collect()
        };
        let mut own =
            matching(&|info| info.families.iter().any(|(name, _)| folded(name) == wanted));
        if own.is_empty() {
            // A condensed cut is filed under its parent family, but its PostScript name tells.
            own = matching(&|info| {
                info.post_script_name.split('-').next().map(folded).as_ref() == Some(&wanted)
            });
        }
        if own.is_empty() {
            let message = format!("no installed font is named `{}`", shortened(name));
            let hint = format!("the nearest names are {}", nearest(listings, &wanted).join(", "));
            return Err(Error::of(ErrorKind::Font, message).with_hint(hint));
        }
        Self::of(own).usable().ok_or_else(|| not_a_font(&format!("`{}`", shortened(name))))
    }

    fn of(own: Arc<[Arc<Listing>]>) -> Self {
        Self { built_in: USUAL_FAMILY, own, beside: [].into(), is_file: false }
    }

    fn of_file(bytes: FontBytes) -> Option<Self> {
        let mut database = Database::new();
        let source = Source::Binary(bytes);
        if database.load_font_source(source.clone()).is_empty() {
            // Subsets for the web often have their names stripped.
            database.push_face_info(FaceInfo {
                id: fontdb::ID::dummy(),
                source,
                index: 0,
                families: Vec::new(),
                post_script_name: String::new(),
                style: Default::default(),
                weight: Default::default(),
                stretch: Default::default(),
                monospaced: false,
            });
        }
        Self { is_file: true, ..Self::of(Listing::all(database).into()) }.usable()
    }

    fn usable(self) -> Option<Self> {
        self.regular_listing(CjkRegion::Simplified).is_some().then_some(self)
    }

    /// The regular or the bold face. Without a bold, both are the same.
    pub(super) fn face(&self, bold: bool, region: CjkRegion) -> Arc<Face> {
        let face = self.regular_listing(region).and_then(|regular| {
            bold.then(|| self.bold_listing(regular)?.face(true))
                .flatten()
                .or_else(|| regular.face(bold))
        });
        face.or_else(|| (self.built_in == COMPUTER_MODERN).then(|| computer_modern(bold))?)
            .unwrap_or_else(|| Face::embedded(bold).clone())
    }

    pub(super) fn title_face(&self, region: CjkRegion) -> Arc<Face> {
        let given = self.regular_listing(region).filter(|_| self.is_file);
        given.and_then(|listing| listing.face(true)).unwrap_or_else(|| self.face(true, region))
    }

    fn regular_listing(&self, region: CjkRegion) -> Option<&Listing> {
        let mut ranked: Vec<&Listing> = self.own.iter().map(Arc::as_ref).collect();
        ranked.sort_by_key(|listing| {
            let is_foreign = listing.region != Some(region);
            (listing.oddness(), is_foreign, listing.is_monospaced, listing.weight_gap(false))
        });
        ranked.into_iter().find(|listing| listing.face(false).is_some())
    }

    fn bold_listing(&self, regular: &Listing) -> Option<&Listing> {
        if regular.is_variable() || regular.info.weight.0 >= SEMIBOLD_WEIGHT {
            return None;
        }
        let bolds = self.own.iter().chain(&*self.beside).filter(|other| {
            let a = &regular.info;
            let b = &other.info;
            (regular.family(), a.style, a.stretch) == (other.family(), b.style, b.stretch)
                && (b.weight.0 >= SEMIBOLD_WEIGHT || other.is_variable())
        });
        // The likest name has the same optical size.
        let shared_letters = |other: &Listing| {
            let [a, b] = [regular, other].map(|listing| listing.info.post_script_name.bytes());
            a.zip(b).take_while(|(a, b)| a == b).count()
        };
        let rank = |other: &&Arc<Listing>| {
            let length = other.info.post_script_name.len();
            (other.weight_gap(true), Reverse(shared_letters(other)), length)
        };
        bolds.min_by_key(rank).map(Arc::as_ref)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("family", &self.family()).finish_non_exhaustive()
    }
}

fn not_a_font(subject: &str) -> Error {
    Error::of(ErrorKind::Font, format!("{subject} is not a font with outlines"))
        .with_hint("use a .ttf, .otf or .ttc file")
}

fn folded(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect()
}

fn nearest(listings: &[Arc<Listing>], wanted: &str) -> Vec<String> {
    let mut names: Vec<_> = listings.iter().map(|l| l.family()).chain(BUILT_IN).collect();
    names.sort_unstable();
    names.dedup();
    let mut scored: Vec<_> =
        names.into_iter().map(|name| (strsim::jaro_winkler(wanted, &folded(name)), name)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(3).map(|(_, name)| format!("`{name}`")).collect()
}

fn fonts_beside(path: &Path) -> Vec<Arc<Listing>> {
    let is_font = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        ["ttf", "otf", "ttc", "otc"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            && path.is_file()
    };
    let folder = std::path::absolute(path).ok().and_then(|path| fs::read_dir(path.parent()?).ok());
    let entries = folder.into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_font).collect();
    paths.sort();
    Listing::all(of_files(paths))
}
