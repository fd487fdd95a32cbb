//! The glyphs that a document uses, embedded as CID fonts with a map back to Unicode.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{Location, Size};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use crate::scene::{EM, FaceData, Glyph, Text};

const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// PDF measures glyphs in this many units to the em.
const PDF_EM: f32 = 1000.0;

#[derive(Default)]
pub(super) struct Fonts {
    /// In the order of first use.
    subsets: Vec<Subset>,
    /// The faces that could not be subset, or may not be.
    refused: Vec<Arc<FaceData>>,
}

impl Fonts {
    pub fn can_show(&self, text: &Text) -> bool {
        let is_refused = |face| self.refused.iter().any(|refused| Arc::ptr_eq(refused, face));
        !text.line.runs.iter().any(|run| is_refused(&run.face))
    }

    pub fn subset(&mut self, face: &Arc<FaceData>) -> &mut Subset {
        let known = self.subsets.iter().position(|subset| Arc::ptr_eq(&subset.face, face));
        let index = known.unwrap_or(self.subsets.len());
        if known.is_none() {
            self.subsets.push(Subset {
                resource: format!("F{index}"),
                face: face.clone(),
                codes: GlyphRemapper::new(),
                glyphs: BTreeMap::new(),
            });
        }
        &mut self.subsets[index]
    }

    /// Writes the fonts, and gives their resource names. `None` when a face could not be subset:
    /// `can_show` refuses it from then on.
    pub fn embed(
        &mut self,
        pdf: &mut Pdf,
        next: &mut Ref,
    ) -> io::Result<Option<Vec<(String, Ref)>>> {
        let mut names = Vec::new();
        let refused_before = self.refused.len();
        for subset in std::mem::take(&mut self.subsets) {
            match subset.face.font().zip(subset.program()) {
                Some((font, program)) => {
                    let id = subset.embed(&font, &program, pdf, next)?;
                    names.push((subset.resource.clone(), id));
                }
                None => self.refused.push(subset.face.clone()),
            }
        }
        Ok((self.refused.len() == refused_before).then_some(names))
    }
}

pub(super) struct Subset {
    /// What the pages call the font.
    pub resource: String,
    face: Arc<FaceData>,
    codes: GlyphRemapper,
    /// By their ids in the whole face.
    glyphs: BTreeMap<u16, UsedGlyph>,
}

struct UsedGlyph {
    code: u16,
    /// In `PDF_EM`s.
    width: f32,
    meaning: String,
}

struct FontProgram {
    bytes: Vec<u8>,
    /// Otherwise it is TrueType.
    is_cff: bool,
}

impl Subset {
    /// Takes in the glyphs of a cluster, and tells whether their meanings spell its text.
    pub fn learn(&mut self, cluster: &[Glyph], text: &str) -> bool {
        for (place, glyph) in cluster.iter().enumerate() {
            if !self.glyphs.contains_key(&glyph.id) {
                let meaning = self.meaning(cluster, place, text);
                let code = self.codes.remap(glyph.id);
                let width = self.width(glyph.id).unwrap_or(0.0);
                self.glyphs.insert(glyph.id, UsedGlyph { code, width, meaning });
            }
        }
        cluster.iter().flat_map(|glyph| self.glyphs[&glyph.id].meaning.chars()).eq(text.chars())
    }

    /// Of a glyph that was learnt. The advance is in the units of a line.
    pub fn code_and_advance(&self, id: u16) -> (u16, f64) {
        let glyph = &self.glyphs[&id];
        (glyph.code, f64::from(glyph.width) * EM / f64::from(PDF_EM))
    }

    /// A glyph's own character. A ligature or a variant gets those that have no glyph of their own.
    fn meaning(&self, cluster: &[Glyph], place: usize, text: &str) -> String {
        let charmap = self.face.font().map(|font| font.charmap());
        let draws = |glyph: &Glyph, character: char| {
            charmap.as_ref().and_then(|map| map.map(character)) == Some(glyph.id.into())
        };
        match text.chars().find(|&character| draws(&cluster[place], character)) {
            Some(own) => own.into(),
            None if cluster[place].id == 0 => char::REPLACEMENT_CHARACTER.into(),
            None => {
                text.chars().filter(|&c| !cluster.iter().any(|glyph| draws(glyph, c))).collect()
            }
        }
    }

    fn location(&self, font: &FontRef<'_>) -> Location {
        font.axes().location(self.face.weight.map(|weight| ("wght", weight)))
    }

    fn width(&self, id: u16) -> Option<f32> {
        let font = self.face.font()?;
        let size = Size::unscaled();
        let location = self.location(&font);
        let units = font.glyph_metrics(size, &location).advance_width(id.into())?;
        Some(units * PDF_EM / f32::from(font.metrics(size, &location).units_per_em))
    }

    fn program(&self) -> Option<FontProgram> {
        let FaceData { index, weight, .. } = *self.face;
        if !self.face.may_be_embedded() {
            return None;
        }
        let axes = Vec::from_iter(weight.map(|weight| (subsetter::Tag::new(b"wght"), weight)));
        let file =
            subsetter::subset_with_variations(self.face.bytes(), index, &axes, &self.codes).ok()?;
        // PDF 1.5 takes the bare table, not the OpenType file around it.
        let table = FontRef::new(&file).ok()?.table_data(Tag::new(b"CFF "));
        let cff = table.map(|table| table.as_bytes().to_vec());
        Some(FontProgram { is_cff: cff.is_some(), bytes: cff.unwrap_or(file) })
    }

    /// The PostScript name. That of a variable font names its default weight, so it is made anew.
    fn name(&self, font: &FontRef<'_>) -> String {
        let string = |id| Some(font.localized_strings(id).english_or_first()?.to_string());
        let name = match self.face.weight {
            None => string(StringId::POSTSCRIPT_NAME),
            Some(weight) => string(StringId::TYPOGRAPHIC_FAMILY_NAME)
                .or_else(|| string(StringId::FAMILY_NAME))
                .map(|family| family + if weight > 500.0 { "-Bold" } else { "-Regular" }),
        };
        let name = name.unwrap_or_else(|| "Unnamed".into());
        name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-').take(100).collect()
    }

    fn embed(
        &self,
        font: &FontRef<'_>,
        &FontProgram { ref bytes, is_cff }: &FontProgram,
        pdf: &mut Pdf,
        next: &mut Ref,
    ) -> io::Result<Ref> {
        let [id, descendant, descriptor, file, to_unicode] = std::array::from_fn(|_| next.bump());
        // Six capitals tell subsets apart when several figures land in one document.
        let hash = xxh3_64(bytes).to_le_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", self.name(font));
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let mut cid_font = pdf.cid_font(descendant);
        cid_font.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid_font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_cff {
            cid_font.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let width = |id| self.glyphs.get(&id).map_or(0.0, |glyph| glyph.width);
        cid_font.widths().consecutive(0, self.codes.remapped_gids().map(width));
        cid_font.finish();

        let metrics = font.metrics(Size::new(PDF_EM), &self.location(font));
        let ink = metrics.bounds.unwrap_or_default();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(ink.x_min, ink.y_min, ink.x_max, ink.y_max))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            // Required, but only used to pick a stand-in for a font that is not embedded.
            .stem_v(80.0)
            .pair(Name(if is_cff { b"FontFile3" } else { b"FontFile2" }), file);

        let compressed = deflated(bytes)?;
        let mut stream = pdf.stream(file, &compressed);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            stream.pair(Name(b"Length1"), bytes.len() as i32);
        }
        stream.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for glyph in self.glyphs.values().filter(|glyph| !glyph.meaning.is_empty()) {
            map.pair_with_multiple(glyph.code, glyph.meaning.chars());
        }
        pdf.stream(to_unicode, &deflated(&map.finish())?).filter(Filter::FlateDecode);
        Ok(id)
    }
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default()).read_to_end(&mut compressed)?;
    Ok(compressed)
}
