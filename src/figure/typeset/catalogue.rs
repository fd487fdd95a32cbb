//! Faces that are known by name and loaded on demand: the system's, or those of a user's files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, Source, Stretch, Style};
use rustc_hash::FxHashMap;
use skrifa::raw::tables::cmap::Cmap;
use skrifa::raw::tables::fvar::Fvar;
use skrifa::raw::{FontData, FontRead};
use skrifa::{FontRef, Tag};

use super::characters::is_cjk;
use super::face::{BOLD_WEIGHT, Face, REGULAR_WEIGHT};
use super::font_file;
use crate::scene::FontBytes;

/// Whose forms of the Chinese characters a face draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CjkRegion {
    Simplified,
    Traditional,
    HongKong,
    Japan,
    Korea,
}

impl CjkRegion {
    /// A language without such characters gets the simplified ones: the puzzle comes from Beijing.
    pub fn of_language(language: &str) -> Self {
        let region = |part| match part {
            "ja" => Some(Self::Japan),
            "ko" => Some(Self::Korea),
            "HK" | "MO" => Some(Self::HongKong),
            "Hant" | "TW" => Some(Self::Traditional),
            _ => None,
        };
        language.rsplit('-').find_map(region).unwrap_or(Self::Simplified)
    }

    fn of_family(family: &str) -> Option<Self> {
        family.split(' ').find_map(|word| match word {
            "SC" | "CN" | "GB" | "YaHei" | "SimSun" | "SimHei" | "WenQuanYi" => {
                Some(Self::Simplified)
            }
            "TC" | "TW" | "JhengHei" | "MingLiU" | "PMingLiU" => Some(Self::Traditional),
            "HK" | "HC" => Some(Self::HongKong),
            "JP" => Some(Self::Japan),
            "KR" => Some(Self::Korea),
            _ => None,
        })
    }
}

/// One face of a catalogue.
pub(super) struct Listing {
    pub info: FaceInfo,
    pub region: Option<CjkRegion>,
    pub is_monospaced: bool,
    /// `None` when the name doesn't tell.
    has_serifs: Option<bool>,
    /// Shared by the faces of a collection, so that it is read once.
    file: Arc<OnceLock<Option<FontBytes>>>,
    is_variable: OnceLock<bool>,
    character_map: OnceLock<Option<Vec<u8>>>,
    /// Regular and bold, which differ in a variable font.
    faces: [OnceLock<Option<Arc<Face>>>; 2],
}

impl Listing {
    pub fn all(database: Database) -> Vec<Arc<Listing>> {
        let mut files = FxHashMap::default();
        let listing = |info: &FaceInfo| {
            let file = match &info.source {
                Source::Binary(bytes) => Arc::new(OnceLock::from(Some(bytes.clone()))),
                Source::File(path) | Source::SharedFile(path, _) => {
                    Arc::clone(files.entry(path.clone()).or_default())
                }
            };
            let family = info.families.first().map_or("", |(name, _)| name);
            let says = |words: &[&str]| words.iter().any(|word| family.contains(word));
            let is_sans = says(&["Sans", "Hei", "Gothic", "PingFang"]);
            let is_serif = says(&["Serif", "Song", "Sun", "Ming", "Mincho", "Naskh"]);
            Arc::new(Listing {
                info: info.clone(),
                region: CjkRegion::of_family(family),
                is_monospaced: info.monospaced || says(&["Mono"]),
                has_serifs: (is_sans || is_serif).then_some(!is_sans),
                file,
                is_variable: OnceLock::new(),
                character_map: OnceLock::new(),
                faces: Default::default(),
            })
        };
        database.faces().map(listing).collect()
    }

    pub fn family(&self) -> &str {
        self.info.families.first().map_or("", |(name, _)| name)
    }

    /// `None` for a face that was read from memory.
    pub fn path(&self) -> Option<&Path> {
        match &self.info.source {
            Source::File(path) | Source::SharedFile(path, _) => Some(path),
            Source::Binary(_) => None,
        }
    }

    pub fn is_variable(&self) -> bool {
        *self.is_variable.get_or_init(|| {
            let bytes = self.table(*b"fvar").unwrap_or_default();
            let axes = Fvar::read(FontData::new(&bytes)).and_then(|table| table.axes());
            axes.is_ok_and(|axes| axes.iter().any(|axis| axis.axis_tag() == Tag::new(b"wght")))
        })
    }

    /// How far the face is from upright, and then from the normal width.
    pub fn oddness(&self) -> (bool, u16) {
        let width = self.info.stretch.to_number().abs_diff(Stretch::Normal.to_number());
        (self.info.style != Style::Normal, width)
    }

    /// How far the face is from the regular or the bold weight.
    pub fn weight_gap(&self, bold: bool) -> u16 {
        let wanted = if bold { BOLD_WEIGHT } else { REGULAR_WEIGHT };
        if self.is_variable() { 0 } else { self.info.weight.0.abs_diff(wanted) }
    }

    /// `None` when the file cannot be read, or has no outlines.
    pub fn face(&self, bold: bool) -> Option<Arc<Face>> {
        let bold = bold && self.is_variable();
        let load = || Face::load(self.file()?.clone(), self.info.index, bold);
        self.faces[usize::from(bold)].get_or_init(load).clone()
    }

    fn file(&self) -> Option<&FontBytes> {
        self.file.get_or_init(|| font_file::content(self.path()?, &self.info)).as_ref()
    }

    fn table(&self, tag: [u8; 4]) -> Option<Vec<u8>> {
        let Some(file) = self.file.get() else {
            return font_file::table(self.path()?, self.info.index, tag);
        };
        let font = FontRef::from_index((**file.as_ref()?).as_ref(), self.info.index).ok()?;
        Some(font.table_data(Tag::new(&tag))?.as_bytes().into())
    }

    /// Its face, if that draws all these characters. Only then is its file loaded.
    fn face_with(&self, characters: &[char], bold: bool) -> Option<Arc<Face>> {
        let bytes = self.character_map.get_or_init(|| self.table(*b"cmap")).as_ref()?;
        let map = Cmap::read(FontData::new(bytes)).ok()?;
        let has =
            |&character: &char| map.map_codepoint(character).is_some_and(|id| id.to_u32() != 0);
        let face = characters.iter().all(has).then(|| self.face(bold))??;
        // Colour emoji fonts map characters to empty outlines.
        characters.iter().any(|&character| face.has_ink(character)).then_some(face)
    }
}

/// The system's faces, which are listed at the first call.
pub(super) fn installed() -> &'static [Arc<Listing>] {
    static INSTALLED: LazyLock<Vec<Arc<Listing>>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        by_name(database)
    });
    &INSTALLED
}

/// Those of them that are likely to set Chinese, which are listed in a fraction of the time.
pub(super) fn installed_for_chinese() -> &'static [Arc<Listing>] {
    static LARGE: LazyLock<Vec<Arc<Listing>>> = LazyLock::new(|| {
        let mut listings = by_name(of_files(font_file::large_files()));
        listings.retain(|listing| listing.region.is_some());
        listings
    });
    &LARGE
}

/// A file that is no font is passed over, as it is among the system's.
pub(super) fn of_files(paths: Vec<PathBuf>) -> Database {
    let mut database = Database::new();
    paths.iter().for_each(|path| _ = database.load_font_file(path));
    database
}

fn by_name(database: Database) -> Vec<Arc<Listing>> {
    let mut listings = Listing::all(database);
    listings.sort_by(|a, b| {
        (a.family(), &a.info.post_script_name).cmp(&(b.family(), &b.info.post_script_name))
    });
    listings
}

/// What a stand-in face should be like.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub bold: bool,
    pub serifs: bool,
    pub region: CjkRegion,
}

/// The face that has all these characters and is most like the text around them.
pub(super) fn stand_in(
    listings: &[Arc<Listing>],
    characters: &[char],
    like: Likeness,
) -> Option<Arc<Face>> {
    // Other characters avoid the CJK fonts, which are large.
    let region = characters.iter().any(|&character| is_cjk(character)).then_some(like.region);
    let mut ranked: Vec<_> = listings.iter().collect();
    ranked.sort_by_cached_key(|listing| {
        let shape =
            listing.has_serifs.map_or(1, |serifs| if serifs == like.serifs { 0 } else { 2 });
        (listing.oddness(), listing.region != region, listing.is_monospaced, shape)
    });
    let mut families =
        ranked.chunk_by(|a, b| (a.family(), a.oddness()) == (b.family(), b.oddness()));
    families.find_map(|family| {
        let mut by_weight = family.to_vec();
        by_weight.sort_by_cached_key(|listing| listing.weight_gap(like.bold));
        by_weight.into_iter().find_map(|listing| listing.face_with(characters, like.bold))
    })
}
