//! Text that keeps its string and its glyphs, so that each format chooses between them.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Affine;
use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::color::Color;
use super::geometry::{Path, Point, Rect, Transform};
use super::symbol::{Placed, Symbol};

/// Glyphs are measured in this many units to the em, which the embedded font fills with integers.
pub(crate) const EM: f64 = 2048.0;

/// A font file, which the faces of a collection share.
pub(crate) type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One face of a font file.
pub(crate) struct FaceData {
    pub file: FontBytes,
    /// Its place in a collection.
    pub index: u32,
    /// Where a variable font stands on its weight axis.
    pub weight: Option<f32>,
}

impl FaceData {
    pub fn bytes(&self) -> &[u8] {
        (*self.file).as_ref()
    }

    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.bytes(), self.index).ok()
    }

    /// Whether the font's licence, as its `fsType` tells it, lets a document hold a subset of it.
    pub fn may_be_embedded(&self) -> bool {
        const USAGE: u16 = 0x000e;
        const RESTRICTED: u16 = 0x0002;
        const NO_SUBSETTING: u16 = 0x0100;
        const BITMAPS_ONLY: u16 = 0x0200;
        let flags = self.font().and_then(|font| font.os2().ok()).map_or(0, |table| table.fs_type());
        // Where an old font sets several usages, the least strict holds.
        flags & USAGE != RESTRICTED && flags & (NO_SUBSETTING | BITMAPS_ONLY) == 0
    }
}

/// A line of text at a place. Equal strings share their line, which keeps a million of these small.
#[derive(Clone)]
pub(crate) struct Text {
    pub line: Arc<ShapedLine>,
    /// The left end of the baseline.
    pub origin: Point,
    /// The em. Only a formula's runs differ from it.
    pub size: f64,
    pub color: Color,
    /// The side that must stay in place if another program sets it in another typeface.
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of a text's width that lies left of its position.
    pub fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Text {
    pub fn string(&self) -> &str {
        &self.line.string
    }

    /// The advance width by the height of digits and capitals, or of the ink of CJK characters and
    /// formulas.
    pub fn bounds(&self) -> Rect {
        self.transform().apply(self.line.bounds)
    }

    /// From the line's units to the text's place.
    pub fn transform(&self) -> Transform {
        Transform { x: self.origin.x, y: self.origin.y, scale: self.size / EM }
    }
}

/// Measured in [`EM`]s from the left end of the baseline, with y pointing down.
#[derive(Clone, Default)]
pub(crate) struct ShapedLine {
    /// The characters that are drawn.
    pub string: Arc<str>,
    /// From left to right.
    pub runs: Vec<GlyphRun>,
    /// The ink of all runs and rules.
    pub outlines: Arc<[Placed]>,
    pub bounds: Rect,
    /// It reads upwards. Its ink and bounds are turned already, and its runs are not.
    pub is_turned: bool,
    pub is_bold: bool,
    /// The ink that is no glyph, such as the bar of a fraction.
    pub rules: Vec<Placed>,
    /// What the author typed, if the line holds a formula.
    pub source: Vec<SourcePart>,
}

#[derive(Clone)]
pub(crate) enum SourcePart {
    Words(String),
    /// TeX that has parsed, without the dollars.
    Formula(String),
}

impl ShapedLine {
    /// Takes in the characters and the ink of other lines, each at a place and size. The bounds stay.
    pub fn add<'a>(&mut self, parts: impl IntoIterator<Item = (&'a ShapedLine, Transform)>) {
        let mut string = self.string.to_string();
        let mut outlines = self.outlines.to_vec();
        for (part, at) in parts {
            let moved = |placed: &Placed| {
                let symbol = if at.scale == 1.0 {
                    placed.symbol.clone()
                } else {
                    Symbol::new(Affine::scale(at.scale) * &placed.symbol.path)
                };
                Placed { symbol, x: at.x + placed.x * at.scale, y: at.y + placed.y * at.scale }
            };
            let start = string.len();
            let moved_glyph = |glyph: &Glyph| Glyph {
                id: glyph.id,
                x: at.x + glyph.x * at.scale,
                y: at.y + glyph.y * at.scale,
                cluster: start + glyph.cluster.start..start + glyph.cluster.end,
            };
            self.runs.extend(part.runs.iter().map(|run| GlyphRun {
                face: run.face.clone(),
                right_to_left: run.right_to_left,
                scale: run.scale * at.scale,
                glyphs: run.glyphs.iter().map(moved_glyph).collect(),
            }));
            string.push_str(&part.string);
            outlines.extend(part.outlines.iter().map(moved));
            self.rules.extend(part.rules.iter().map(moved));
        }
        self.string = string.into();
        self.outlines = outlines.into();
    }

    /// All its ink as one path.
    pub fn outline(&self) -> Path {
        let placed = |ink: &Placed| Affine::translate((ink.x, ink.y)) * &ink.symbol.path;
        self.outlines.iter().flat_map(placed).collect()
    }

    /// A line of one rule and no characters.
    pub fn of_rule(outline: Path) -> Self {
        let rule = Placed { symbol: Symbol::new(outline), x: 0.0, y: 0.0 };
        Self { outlines: [rule.clone()].into(), rules: vec![rule], ..Self::default() }
    }

    /// The line after a quarter turn about the left end of its baseline.
    pub fn turned(&self) -> Self {
        let turn = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);
        let turned = |placed: &Placed| Placed {
            symbol: Symbol::new(turn * &placed.symbol.path),
            x: placed.y,
            y: -placed.x,
        };
        Self {
            outlines: self.outlines.iter().map(turned).collect(),
            rules: self.rules.iter().map(turned).collect(),
            bounds: turn.transform_rect_bbox(self.bounds),
            is_turned: true,
            ..self.clone()
        }
    }
}

/// Glyphs of one face, from left to right.
#[derive(Clone)]
pub(crate) struct GlyphRun {
    pub face: Arc<FaceData>,
    pub right_to_left: bool,
    /// Its size as a share of the line's, which a script makes smaller.
    pub scale: f64,
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone)]
pub(crate) struct Glyph {
    pub id: u16,
    pub x: f64,
    pub y: f64,
    /// The bytes of the string that it stands for, with any neighbours of the same cluster.
    pub cluster: Range<usize>,
}
