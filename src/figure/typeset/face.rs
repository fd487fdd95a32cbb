//! One face at one weight: what it covers, and a string's glyphs in it.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use harfrust::{
    BufferFlags, Direction, Feature, Language, ShapeOptions, ShapePlan, ShaperData, ShaperInstance,
    Tag, UnicodeBuffer,
};
use rustc_hash::FxHashMap;
use skrifa::charmap::MappingIndex;
use skrifa::instance::{Location, Size};
use skrifa::outline::pen::PathElement;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};
use unicode_script::Script;

use super::accents::{CEDILLA, letter_and_accent};
use super::characters::for_shaping;
use crate::figure::cache::remembered;
use crate::scene::{
    EM, FaceData, FontBytes, Glyph, GlyphRun, Path, PathEl, Placed, Point, ShapedLine, Symbol,
};

pub(super) const REGULAR_WEIGHT: u16 = 400;
pub(super) const BOLD_WEIGHT: u16 = 700;

/// The Typst plugin keeps the embedded typeface compressed. This unpacks its regular or bold face.
pub static PACKED_TYPEFACE: OnceLock<fn(bool) -> Vec<u8>> = OnceLock::new();

pub(crate) struct Face {
    data: Arc<FaceData>,
    location: Location,
    restricted_family: Option<String>,
    units_per_em: u16,
    characters: MappingIndex,
    shaper: ShaperData,
    instance: Option<ShaperInstance>,
    glyphs: Mutex<FxHashMap<u16, Arc<Symbol>>>,
    /// Planning takes longer than shaping a short line.
    plans: Mutex<FxHashMap<PlanKey, Arc<ShapePlan>>>,
}

/// The direction, the script, the language, and whether digits are tabular.
type PlanKey = (Direction, Option<harfrust::Script>, &'static str, bool);

/// A stretch of a line in one script and one direction.
pub(super) struct Stretch<'a> {
    pub line: &'a str,
    pub bytes: Range<usize>,
    pub script: Script,
    pub right_to_left: bool,
    pub language: &'static str,
    /// Asks for lining digits of one width.
    pub tabular: bool,
}

impl Face {
    /// `None` unless the file has outlines. Only a variable font can act on `bold`.
    pub(super) fn load(file: FontBytes, index: u32, bold: bool) -> Option<Arc<Face>> {
        let font = FontRef::from_index((*file).as_ref(), index).ok()?;
        font.outline_glyphs().format()?;
        let wanted = f32::from(if bold { BOLD_WEIGHT } else { REGULAR_WEIGHT });
        let weight = font.axes().get_by_tag(skrifa::Tag::new(b"wght")).map(|_| wanted);
        let location = font.axes().location(weight.map(|weight| ("wght", weight)));
        let units_per_em = Some(font.head().ok()?.units_per_em()).filter(|&units| units > 0)?;
        let instance =
            weight.map(|_| ShaperInstance::from_coords(&font, location.coords().to_vec()));
        let data = Arc::new(FaceData { file: file.clone(), index, weight });
        let restricted_family = (!data.may_be_embedded()).then(|| {
            let name = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
            name.map(|name| name.to_string()).unwrap_or_default()
        });
        Some(Arc::new(Face {
            data,
            location,
            restricted_family,
            units_per_em,
            characters: MappingIndex::new(&font),
            shaper: ShaperData::new(&font),
            instance,
            glyphs: Mutex::default(),
            plans: Mutex::default(),
        }))
    }

    pub(super) fn embedded(bold: bool) -> &'static Arc<Face> {
        fn load(bold: bool) -> Arc<Face> {
            let file: FontBytes = if cfg!(all(feature = "typst", target_arch = "wasm32")) {
                Arc::new(PACKED_TYPEFACE.get().expect("the plugin brings it")(bold))
            } else {
                Arc::new(if bold { dejavu::sans::bold() } else { dejavu::sans::regular() })
            };
            Face::load(file, 0, false).expect("the embedded font is valid")
        }
        static REGULAR: LazyLock<Arc<Face>> = LazyLock::new(|| load(false));
        static BOLD: LazyLock<Arc<Face>> = LazyLock::new(|| load(true));
        if bold { &BOLD } else { &REGULAR }
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.glyph(character).is_some() || self.in_two_parts(character).is_some()
    }

    /// The letter and the accent that it has in place of a character.
    fn in_two_parts(&self, character: char) -> Option<[char; 2]> {
        if character.is_ascii() || self.glyph(character).is_some() {
            return None;
        }
        letter_and_accent(character).filter(|two| two.iter().all(|&it| self.glyph(it).is_some()))
    }

    /// The accent that the glyph of such a letter lacks. It is drawn to stand over an x.
    fn accent_over(&self, letter: &Glyph, line: &str) -> Option<Glyph> {
        let [_, accent] = self.in_two_parts(line[letter.cluster.clone()].chars().next()?)?;
        let id = self.glyph(accent)?;
        let [own, under, x] = [id, letter.id, self.glyph('x')?].map(|id| self.symbol(id).bounds);
        let rise = if accent == CEDILLA { 0.0 } else { (x.y0 - under.y0).max(0.0) };
        let shift = (under.center().x - own.center().x).round();
        Some(Glyph { id, x: letter.x + shift, y: letter.y - rise, cluster: letter.cluster.clone() })
    }

    pub(super) fn has_ink(&self, character: char) -> bool {
        self.glyph(character).is_some_and(|id| !self.symbol(id).path.elements().is_empty())
    }

    /// Fonts seldom say so truly, but a plain H is three bars, and serifs at least double its corners.
    pub(super) fn has_serifs(&self) -> bool {
        self.glyph('H').is_some_and(|id| self.symbol(id).path.elements().len() > 24)
    }

    fn glyph(&self, character: char) -> Option<u16> {
        let id = self.characters.charmap(&self.data.font()?).map(character)?;
        u16::try_from(id.to_u32()).ok().filter(|&id| id != 0)
    }

    pub(super) fn symbol(&self, id: u16) -> Arc<Symbol> {
        remembered(&self.glyphs, id, |&id| Symbol::new(self.outline(id).unwrap_or_default()))
    }

    /// A glyph with y pointing down, if the font can draw it.
    fn outline(&self, id: u16) -> Option<Path> {
        let mut elements = Vec::new();
        let glyph = self.data.font()?.outline_glyphs().get(id.into())?;
        glyph.draw((Size::unscaled(), &self.location), &mut elements).ok()?;
        let units = |length: f32| (f64::from(length) * self.scale()).round();
        let at = |x, y: f32| Point::new(units(x), units(-y));
        let converted = elements.into_iter().map(|element| match element {
            PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
            PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
            }
            PathElement::Close => PathEl::ClosePath,
        });
        Some(converted.collect())
    }

    /// One character at the origin, unshaped and unmeasured, for a caller that places each itself.
    pub(super) fn lone_glyph(&self, character: char) -> Option<ShapedLine> {
        let id = self.glyph(character)?;
        let glyphs = vec![Glyph { id, x: 0.0, y: 0.0, cluster: 0..character.len_utf8() }];
        let ink = Some(self.symbol(id)).filter(|symbol| !symbol.path.elements().is_empty());
        Some(ShapedLine {
            string: character.to_string().into(),
            runs: vec![GlyphRun { glyphs, ..self.empty_run(false) }],
            outlines: ink.map(|symbol| Placed { symbol, x: 0.0, y: 0.0 }).into_iter().collect(),
            ..ShapedLine::default()
        })
    }

    fn empty_run(&self, right_to_left: bool) -> GlyphRun {
        GlyphRun { face: self.data.clone(), right_to_left, scale: 1.0, glyphs: Vec::new() }
    }

    /// Its family's name, if its licence keeps it out of documents.
    pub(super) fn restricted_family(&self) -> Option<&str> {
        self.restricted_family.as_deref()
    }

    fn scale(&self) -> f64 {
        EM / f64::from(self.units_per_em)
    }

    /// The glyphs of a stretch that starts at `x`, which moves to its end.
    pub(super) fn shape(&self, stretch: &Stretch<'_>, x: &mut f64) -> GlyphRun {
        let mut run = self.empty_run(stretch.right_to_left);
        let Some(font) = self.data.font() else { return run };
        let shaper = self.shaper.shaper(&font).instance(self.instance.as_ref()).build();
        let buffer = stretch.buffer(self);
        let figures = [b"tnum", b"lnum"].map(|tag| Feature::new(Tag::new(tag), 1, ..));
        let features: &[Feature] = if stretch.tabular { &figures } else { &[] };
        let script = Some(buffer.script()).filter(|&script| script != harfrust::script::UNKNOWN);
        let key = (buffer.direction(), script, stretch.language, stretch.tabular);
        let plan = remembered(&self.plans, key, |&(direction, script, ..)| {
            let language = buffer.language();
            Arc::new(ShapePlan::new(&shaper, direction, script, language.as_ref(), features))
        });
        let options = ShapeOptions::new().features(features).plan(Some(&plan));
        let buffer = shaper.shape(buffer, options);
        let mut starts: Vec<_> = buffer.glyph_infos().iter().map(|g| g.cluster as usize).collect();
        starts.sort_unstable();
        let units = |length: i32| (f64::from(length) * self.scale()).round();
        for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let start = glyph.cluster as usize;
            let end = starts.get(starts.partition_point(|&other| other <= start));
            let glyph = Glyph {
                id: u16::try_from(glyph.glyph_id).unwrap_or(0),
                x: *x + units(position.x_offset),
                y: units(-position.y_offset),
                cluster: start..end.copied().unwrap_or(stretch.bytes.end),
            };
            let accent = self.accent_over(&glyph, stretch.line);
            // The letter comes last, so that a PDF's reader sees no gap before the next.
            run.glyphs.extend(accent.into_iter().chain([glyph]));
            *x += units(position.x_advance);
        }
        run
    }
}

impl Stretch<'_> {
    fn buffer(&self, face: &Face) -> UnicodeBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.set_pre_context(&self.line[..self.bytes.start]);
        for (offset, character) in self.line[self.bytes.clone()].char_indices() {
            if let Some(character) = for_shaping(character) {
                let character =
                    face.in_two_parts(character).map_or(character, |[letter, _]| letter);
                buffer.add(character, (self.bytes.start + offset) as u32);
            }
        }
        buffer.set_post_context(&self.line[self.bytes.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let is_reversed = self.right_to_left;
        buffer.set_direction(if is_reversed {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        if self.script != Script::Common
            && let Some(script) =
                harfrust::Script::from_iso15924_tag(Tag::from_u32(self.script.as_iso15924_tag()))
        {
            buffer.set_script(script);
        }
        self.language.parse::<Language>().into_iter().for_each(|it| buffer.set_language(it));
        buffer.guess_segment_properties();
        buffer
    }
}
