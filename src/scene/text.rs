//! Text that keeps its string and its glyphs, so that each format chooses between them.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Affine;

use super::color::Color;
use super::geometry::{Point, Rect, Transform};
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
}

/// A line of text at a place. Equal strings share their line, which keeps a million of these small.
#[derive(Clone)]
pub(crate) struct Text {
    pub line: Arc<ShapedLine>,
    /// The left end of the baseline.
    pub origin: Point,
    pub size: f64,
    pub color: Color,
}

impl Text {
    pub fn string(&self) -> &str {
        &self.line.string
    }

    /// The em, which all runs share.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The advance width by the height of digits and capitals, or of the ink of CJK characters.
    pub fn bounds(&self) -> Rect {
        self.transform().apply(self.line.bounds)
    }

    /// From the line's units to the text's place.
    pub fn transform(&self) -> Transform {
        Transform { x: self.origin.x, y: self.origin.y, scale: self.size / EM }
    }
}

/// Measured in [`EM`]s from the left end of the baseline, with y pointing down.
#[derive(Clone)]
pub(crate) struct ShapedLine {
    pub string: Arc<str>,
    /// From left to right.
    pub runs: Vec<GlyphRun>,
    /// The ink of all runs.
    pub outlines: Arc<[Placed]>,
    pub bounds: Rect,
    /// It reads upwards. Its outlines and bounds are turned already, and its runs are not.
    pub is_turned: bool,
}

impl ShapedLine {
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
