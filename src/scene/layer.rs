//! A picture as a flat list, in which two pictures can be compared and laid into each other.

use xxhash_rust::xxh3::xxh3_64;

use super::color::Color;
use super::geometry::{Path, PathEl, Rect, Transform};
use super::item::{Cued, Item};
use super::paint::Paint;
use super::symbol::{Placed, Symbol};

/// The elements in the path of a rectangle.
const RECTANGLE: usize = 5;

/// A shape, a set of symbols or a text, at its place on the page.
#[derive(Clone)]
pub(crate) struct Layer {
    pub item: Item,
    pub at: Transform,
    /// In pixels.
    pub clip: Option<Rect>,
}

impl Layer {
    pub fn paint(&self) -> Paint {
        match &self.item {
            Item::Shape(_, paint) | Item::Symbols { paint, .. } => *paint,
            Item::Text(text) => Paint::fill(text.color),
            _ => Paint { fill: None, stroke: None },
        }
    }

    /// In pixels, without the width of its strokes.
    pub fn bounds(&self) -> Rect {
        self.at.apply(match &self.item {
            Item::Shape(path, _) => path.control_box(),
            Item::Symbols { set, transform, .. } => transform.apply(
                set.iter().map(Placed::bounds).reduce(|a, b| a.union(b)).unwrap_or_default(),
            ),
            Item::Text(text) => text.bounds(),
            _ => Rect::ZERO,
        })
    }

    /// A hash of all but its colours.
    pub fn outline_key(&self) -> u64 {
        let mut words = Vec::with_capacity(16);
        let mut at = self.at;
        let set = match &self.item {
            Item::Shape(path, _) => {
                words.push(Symbol::key_of(path));
                &[][..]
            }
            Item::Symbols { set, transform, .. } => {
                at = at.around(*transform);
                set
            }
            Item::Text(text) => {
                at = at.around(text.transform());
                &text.line.outlines
            }
            _ => &[],
        };
        for placed in set {
            words.extend([placed.symbol.key, placed.x.to_bits(), placed.y.to_bits()]);
        }
        let paint = self.paint();
        words.extend([place_key(at, self.clip), paint.fill.is_some().into()]);
        words.extend(paint.stroke.iter().flat_map(|pen| [pen.width.to_bits(), pen.round.into()]));
        hash(words)
    }

    /// A hash of all that decides its pixels.
    pub fn key(&self) -> u64 {
        let paint = self.paint();
        let number = |Color([red, green, blue])| u32::from_be_bytes([1, red, green, blue]).into();
        let fill = paint.fill.map_or(0, number);
        let stroke = paint.stroke.map_or(0, |pen| number(pen.color));
        hash([self.outline_key(), fill, stroke])
    }

    /// Whether it is a fill of rectangles without holes, which looks the same when they are apart.
    fn is_rectangles(&self) -> bool {
        let Item::Shape(path, Paint { stroke: None, .. }) = &self.item else { return false };
        let is_clockwise_rectangle = |elements: &[PathEl]| match *elements {
            [
                PathEl::MoveTo(a),
                PathEl::LineTo(b),
                PathEl::LineTo(c),
                PathEl::LineTo(d),
                PathEl::ClosePath,
            ] => a.x < c.x && a.y < c.y && (b, d) == ((c.x, a.y).into(), (a.x, c.y).into()),
            _ => false,
        };
        path.elements().chunks(RECTANGLE).all(is_clockwise_rectangle)
    }

    /// Hands over each of its symbols or rectangles alone, since few of them change in a step.
    pub fn split(self, emit: &mut dyn FnMut(Layer)) {
        let mut piece = |item| emit(Layer { item, at: self.at, clip: self.clip });
        match &self.item {
            Item::Symbols { set, transform, paint } => set.chunks(1).for_each(|one| {
                piece(Item::Symbols { set: one.into(), transform: *transform, paint: *paint });
            }),
            Item::Shape(path, paint) if self.is_rectangles() => {
                let rectangles = path.elements().chunks(RECTANGLE);
                rectangles.for_each(|one| piece(Item::Shape(Path::from_vec(one.into()), *paint)));
            }
            _ => piece(self.item.clone()),
        }
    }

    pub fn into_item(self) -> Item {
        let clip = self.clip.map(|clip| self.at.undo(clip));
        Item::Group { transform: self.at, clip, items: vec![self.item] }
    }
}

impl Cued {
    /// A hash of how its items look.
    pub fn key(&self) -> u64 {
        *self.key.get_or_init(|| {
            let mut keys = Vec::new();
            flatten(&self.items, Transform::IDENTITY, None, &mut |layer| {
                keys.push(layer.key());
            });
            hash(keys)
        })
    }
}

pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    xxh3_64(Vec::from_iter(words.into_iter().map(u64::to_le_bytes)).as_flattened())
}

pub(crate) fn place_key(at: Transform, clip: Option<Rect>) -> u64 {
    let Rect { x0, y0, x1, y1 } = clip.unwrap_or_default();
    let numbers = [at.x, at.y, at.scale, x0, y0, x1, y1];
    xxh3_64(numbers.map(f64::to_le_bytes).as_flattened())
}

/// Hands over all that items draw, from the bottom up. The clip is in pixels.
pub(crate) fn flatten(
    items: &[Item],
    at: Transform,
    clip: Option<Rect>,
    emit: &mut dyn FnMut(Layer),
) {
    descend(items, at, clip, &mut |item, at, clip| match item {
        Item::Cued(cued) => flatten(&cued.items, at, clip, emit),
        _ => emit(Layer { item: item.clone(), at, clip }),
    });
}

/// Shows each item that draws something or is cued, with its transform and its clip in pixels.
pub(crate) fn descend(
    items: &[Item],
    at: Transform,
    clip: Option<Rect>,
    see: &mut dyn FnMut(&Item, Transform, Option<Rect>),
) {
    for item in items {
        match item {
            Item::Group { transform, clip: own, items } => {
                let at = at.around(*transform);
                let own = own.map(|own| at.apply(own));
                descend(items, at, clip.into_iter().chain(own).reduce(|a, b| a.intersect(b)), see);
            }
            Item::Mosaic(mosaic) => mosaic.items(&mut |item| descend(&[item], at, clip, see)),
            Item::Comment(..) => {}
            Item::Shape(path, _) if path.elements().is_empty() => {}
            Item::Symbols { set, .. } if set.is_empty() => {}
            Item::Text(text) if text.line.outlines.is_empty() => {}
            _ => see(item, at, clip),
        }
    }
}

/// The items of layers with one paint and place, with what [`Layer::split`] parts joined again.
pub(crate) fn rejoined<'a>(layers: impl Iterator<Item = &'a Layer>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut follows_rectangles = false;
    for layer in layers {
        let is_rectangles = layer.is_rectangles();
        match (items.last_mut(), &layer.item) {
            (Some(Item::Shape(path, _)), Item::Shape(more, _))
                if follows_rectangles && is_rectangles =>
            {
                path.extend(more.iter());
            }
            _ => items.push(layer.item.clone()),
        }
        follows_rectangles = is_rectangles;
    }
    let is_one_set = |a: &Item, b: &Item| match (a, b) {
        (Item::Symbols { transform: a, .. }, Item::Symbols { transform: b, .. }) => a == b,
        _ => false,
    };
    let join = |run: &[Item]| match &run[0] {
        Item::Symbols { transform, paint, .. } => {
            let sets = run.iter().filter_map(|item| match item {
                Item::Symbols { set, .. } => Some(set.iter().cloned()),
                _ => None,
            });
            Item::Symbols { set: sets.flatten().collect(), transform: *transform, paint: *paint }
        }
        other => other.clone(),
    };
    items.chunk_by(is_one_set).map(join).collect()
}
