//! One display list for every format. All decisions are made before a scene exists.

mod color;
pub(crate) mod path;

use std::sync::Arc;

pub(crate) use color::Color;
pub(crate) use kurbo::{BezPath as Path, PathEl, Point, Rect};
use xxhash_rust::xxh3::Xxh3Default;

/// A finished picture, measured in pixels.
pub(crate) struct Scene {
    pub width: u64,
    pub height: u64,
    /// `None` leaves the page transparent.
    pub background: Option<Color>,
    /// Pixels per inch, when the picture has a physical size.
    pub dpi: Option<f64>,
    pub title: String,
    pub description: String,
    pub items: Vec<Item>,
}

/// Scenes of one size, built on demand so that thousands never sit in memory.
pub(crate) trait Frames: Sync {
    /// At least 1.
    fn count(&self) -> usize;
    fn scene(&self, index: usize) -> Scene;
    /// How long a frame shows, in milliseconds.
    fn delay(&self, index: usize) -> u16;
    /// Colours that a limited palette should hold, whichever frames use them.
    fn colors(&self) -> Vec<Color>;
}

#[derive(Clone)]
pub(crate) enum Item {
    Shape(Path, Paint),
    /// Shared outlines: the glyphs of a word, or a body stroked twice.
    Symbols {
        set: Arc<[Placed]>,
        transform: Transform,
        paint: Paint,
    },
    /// The clip is in the children's coordinates.
    Group {
        transform: Transform,
        clip: Option<Rect>,
        items: Vec<Item>,
    },
    Mosaic(Arc<dyn Mosaic>),
}

impl Item {
    pub fn fill(path: Path, color: Color) -> Item {
        Item::Shape(path, Paint::fill(color))
    }

    /// A line with round ends and joins.
    pub fn stroke(path: Path, color: Color, width: f64) -> Item {
        Item::Shape(path, Paint::stroke(color, width))
    }

    pub fn group(transform: Transform, items: Vec<Item>) -> Item {
        Item::Group { transform, clip: None, items }
    }
}

/// A picture too large to hold as items, in which a few square tiles repeat.
///
/// Both methods give the same picture: vector formats stream the first, the raster stamps the second.
pub(crate) trait Mosaic: Send + Sync {
    /// The side of a tile. The first tile's corner is the origin.
    fn pitch(&self) -> f64;
    /// (columns, rows).
    fn grid(&self) -> (usize, usize);
    fn items(&self, emit: &mut dyn FnMut(Item));
    fn tiles(&self) -> Tiles;
}

pub(crate) struct Tiles {
    /// Each distinct tile, cut off at the square from the origin to the pitch.
    pub kinds: Vec<Vec<Item>>,
    /// Indices into `kinds`, row by row.
    pub cells: Vec<u16>,
}

/// An outline that is defined once and placed many times.
pub(crate) struct Symbol {
    pub path: Path,
    pub bounds: Rect,
    /// A hash of the outline, so equal keys mean equal symbols in any figure.
    pub key: u64,
}

impl Symbol {
    pub fn new(path: Path) -> Arc<Symbol> {
        let mut hash = Xxh3Default::new();
        for element in path.elements() {
            let (verb, points) = match *element {
                PathEl::MoveTo(p) => (0, [p; 3]),
                PathEl::LineTo(p) => (1, [p; 3]),
                PathEl::QuadTo(a, p) => (2, [a, a, p]),
                PathEl::CurveTo(a, b, p) => (3, [a, b, p]),
                PathEl::ClosePath => (4, [Point::ZERO; 3]),
            };
            let mut bytes = [verb; 49];
            let numbers = points.into_iter().flat_map(|point| [point.x, point.y]);
            for (slot, number) in bytes.chunks_exact_mut(8).zip(numbers) {
                slot.copy_from_slice(&number.to_le_bytes());
            }
            hash.update(&bytes);
        }
        Arc::new(Symbol { bounds: path.control_box(), key: hash.digest(), path })
    }
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub symbol: Arc<Symbol>,
    pub x: f64,
    pub y: f64,
}

/// A scaling about the origin, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Transform {
    pub const IDENTITY: Transform = Transform::shift(0.0, 0.0);

    pub const fn shift(x: f64, y: f64) -> Self {
        Self { x, y, scale: 1.0 }
    }

    pub const fn scale(scale: f64) -> Self {
        Self { x: 0.0, y: 0.0, scale }
    }

    /// Applies `inner` first.
    pub fn around(self, inner: Transform) -> Self {
        let (x, y) = (self.x + inner.x * self.scale, self.y + inner.y * self.scale);
        Self { x, y, scale: self.scale * inner.scale }
    }

    pub fn apply(self, rect: Rect) -> Rect {
        rect.scale_from_origin(self.scale) + kurbo::Vec2::new(self.x, self.y)
    }
}

/// A non-zero fill, then a stroke over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f64,
    /// Round ends and joins; otherwise square ends and mitres.
    pub round: bool,
}

impl Paint {
    pub fn fill(color: Color) -> Self {
        Self { fill: Some(color), stroke: None }
    }

    pub fn stroke(color: Color, width: f64) -> Self {
        Self { fill: None, stroke: Some(Stroke { color, width, round: true }) }
    }

    pub fn sharp_stroke(color: Color, width: f64) -> Self {
        Self { fill: None, stroke: Some(Stroke { color, width, round: false }) }
    }

    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }
}
