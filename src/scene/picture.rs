//! A whole picture, and what can be measured on it.

use super::color::Color;
use super::geometry::Rect;
use super::item::Item;
use super::walk::{View, walk};

/// A finished picture, measured in pixels.
#[derive(Clone)]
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

/// Hears which share of a picture or of its frames is written, from 0 to 1.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// A text as it appears in the picture, measured in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextBox<'a> {
    pub string: &'a str,
    pub size: f64,
    pub bounds: Rect,
}

impl Scene {
    /// Pixels per inch. A picture without a physical size has those of CSS.
    pub fn resolution(&self) -> f64 {
        self.dpi.unwrap_or(96.0)
    }

    pub fn canvas(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    /// Every text that shows, in the order of painting.
    pub fn texts(&self) -> Vec<TextBox<'_>> {
        let mut texts = Vec::new();
        walk(&self.items, View::PAGE, &mut |item, View { at, clip }| {
            let Item::Text(text) = item else { return };
            let bounds = at.apply(text.bounds());
            if !text.line.outlines.is_empty() && clip.is_none_or(|clip| clip.overlaps(bounds)) {
                texts.push(TextBox { string: text.string(), size: text.size * at.scale, bounds });
            }
        });
        texts
    }

    /// The width in pixels of the thinnest line, if there is any line.
    #[cfg(test)]
    pub fn thinnest_stroke(&self) -> Option<f64> {
        let width = |layer: &super::Layer| {
            let own_scale = layer.item.symbols().map_or(1.0, |(_, at, _)| at.scale);
            Some(layer.paint().stroke?.width * own_scale * layer.view.at.scale)
        };
        super::layer::layers(&self.items, View::PAGE).iter().filter_map(width).reduce(f64::min)
    }
}

/// The box around all that is drawn, but for symbols, which stand on something else.
pub(crate) fn ink_bounds(items: &[Item]) -> Option<Rect> {
    let mut ink: Option<Rect> = None;
    walk(items, View::PAGE, &mut |item, view| {
        let bounds = match item {
            Item::Shape(path, paint) if !path.elements().is_empty() => {
                path.control_box().inflate(paint.reach(), paint.reach())
            }
            // Accents and descenders reach past the height of capitals.
            Item::Text(text) if !text.string().is_empty() => {
                text.bounds().inflate(0.0, text.size * 0.22)
            }
            Item::Mosaic(mosaic) => mosaic.bounds(),
            _ => return,
        };
        let bounds = view.shown(bounds);
        ink = Some(ink.map_or(bounds, |ink| ink.union(bounds)));
    });
    ink
}
