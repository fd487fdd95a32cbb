//! A whole picture, and what can be measured on it.

use super::color::Color;
use super::geometry::{Rect, Transform};
use super::item::Item;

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

    /// Every text that shows, in the order of painting.
    pub fn texts(&self) -> Vec<TextBox<'_>> {
        let mut texts = Vec::new();
        visit(&self.items, Transform::IDENTITY, None, &mut |item, transform, clip| {
            let Item::Text(text) = item else { return };
            let bounds = transform.apply(text.bounds());
            if !text.line.outlines.is_empty() && clip.is_none_or(|clip| clip.overlaps(bounds)) {
                let size = text.size() * transform.scale;
                texts.push(TextBox { string: text.string(), size, bounds });
            }
        });
        texts
    }

    /// The width in pixels of the thinnest line, if there is any line.
    #[cfg(test)]
    pub fn thinnest_stroke(&self) -> Option<f64> {
        thinnest_stroke(&self.items, Transform::IDENTITY)
    }
}

/// The box around all that is drawn, but for symbols, which stand on something else.
pub(crate) fn ink_bounds(items: &[Item]) -> Option<Rect> {
    let mut ink: Option<Rect> = None;
    visit(items, Transform::IDENTITY, None, &mut |item, at, clip| {
        let bounds = match item {
            Item::Shape(path, paint) if !path.elements().is_empty() => {
                path.control_box().inflate(paint.reach(), paint.reach())
            }
            // Accents and descenders reach past the height of capitals.
            Item::Text(text) if !text.string().is_empty() => {
                text.bounds().inflate(0.0, text.size() * 0.22)
            }
            Item::Mosaic(mosaic) => {
                Rect::new(0.0, 0.0, mosaic.grid().0 as f64, mosaic.grid().1 as f64)
                    .scale_from_origin(mosaic.pitch())
            }
            _ => return,
        };
        let bounds = clip.map_or(at.apply(bounds), |clip| clip.intersect(at.apply(bounds)));
        ink = Some(ink.map_or(bounds, |ink| ink.union(bounds)));
    });
    ink
}

#[cfg(test)]
fn thinnest_stroke(items: &[Item], outer: Transform) -> Option<f64> {
    let mut thinnest = None;
    visit(items, outer, None, &mut |item, at, _| {
        let width = match item {
            Item::Shape(path, paint) if !path.elements().is_empty() => {
                paint.stroke.map(|pen| pen.width * at.scale)
            }
            Item::Symbols { set, transform, paint } if !set.is_empty() => {
                paint.stroke.map(|pen| pen.width * at.scale * transform.scale)
            }
            Item::Mosaic(mosaic) => thinnest_stroke(&mosaic.tiles().kinds.concat(), at),
            _ => None,
        };
        thinnest = thinnest.into_iter().chain(width).reduce(f64::min);
    });
    thinnest
}

/// Shows each item but the groups, with its transform and its clip in pixels.
fn visit<'a>(
    items: &'a [Item],
    outer: Transform,
    clip: Option<Rect>,
    see: &mut dyn FnMut(&'a Item, Transform, Option<Rect>),
) {
    for item in items {
        match item {
            Item::Group { transform, clip: own, items } => {
                let transform = outer.around(*transform);
                let own = own.map(|own| transform.apply(own));
                let clip = clip.into_iter().chain(own).reduce(|a, b| a.intersect(b));
                visit(items, transform, clip, see);
            }
            Item::Cued(cued) => visit(&cued.items, outer, clip, see),
            leaf => see(leaf, outer, clip),
        }
    }
}
