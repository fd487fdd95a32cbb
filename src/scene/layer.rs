//! A picture as a flat list, in which two pictures can be compared and laid into each other.

use xxhash_rust::xxh3::xxh3_64;

use super::color::Color;
use super::geometry::{Path, PathEl, Rect};
use super::item::{Cued, Item};
use super::paint::Paint;
use super::symbol::{Placed, Symbol};
use super::walk::View;

/// The elements in the path of a rectangle.
const RECTANGLE: usize = 5;

/// A shape, a set of symbols or a text, at its place on the page.
#[derive(Clone)]
pub(crate) struct Layer {
    pub item: Item,
    pub view: View,
}

impl Layer {
    pub fn paint(&self) -> Paint {
        match &self.item {
            Item::Shape(_, paint) => *paint,
            other => other.symbols().map_or(Paint::default(), |(.., paint)| paint),
        }
    }

    /// In pixels, without the width of its strokes.
    pub fn bounds(&self) -> Rect {
        self.view.at.apply(match &self.item {
            Item::Shape(path, _) => path.control_box(),
            Item::Symbols { set, transform, .. } => {
                transform.apply(Placed::bounds_of_all(set).unwrap_or_default())
            }
            Item::Text(text) => text.bounds(),
            _ => Rect::ZERO,
        })
    }

    /// A hash of all but its colours.
    pub fn outline_key(&self) -> u64 {
        let mut words = Vec::with_capacity(16);
        let mut view = self.view;
        if let Item::Shape(path, _) = &self.item {
            words.push(Symbol::key_of(path));
        } else if let Some((set, transform, _)) = self.item.symbols() {
            view = view.inside(transform, None);
            for placed in set.iter() {
                words.extend([placed.symbol.key, placed.x.to_bits(), placed.y.to_bits()]);
            }
        }
        let paint = self.paint();
        words.extend([view.key(), paint.fill.is_some().into()]);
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
        let mut piece = |item| emit(Layer { item, view: self.view });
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
        let View { at, clip } = self.view;
        Item::Group { transform: at, clip: clip.map(|clip| at.undo(clip)), items: vec![self.item] }
    }
}

impl Cued {
    /// A hash of how its items look.
    pub fn key(&self) -> u64 {
        *self.key.get_or_init(|| hash(layers(&self.items, View::PAGE).iter().map(Layer::key)))
    }
}

pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    xxh3_64(Vec::from_iter(words.into_iter().map(u64::to_le_bytes)).as_flattened())
}

/// All that items draw, from the bottom up.
pub(crate) fn layers(items: &[Item], view: View) -> Vec<Layer> {
    let mut all = Vec::new();
    descend(items, view, &mut |item, view| match item {
        Item::Cued(cued) => all.extend(layers(&cued.items, view)),
        _ => all.push(Layer { item: item.clone(), view }),
    });
    all
}

/// Shows each item that draws something or is cued. A mosaic comes as its items.
pub(crate) fn descend(items: &[Item], view: View, see: &mut dyn FnMut(&Item, View)) {
    for item in items {
        match item {
            Item::Group { transform, clip, items } => {
                descend(items, view.inside(*transform, *clip), see);
            }
            Item::Mosaic(mosaic) => mosaic.items(&mut |item| descend(&[item], view, see)),
            Item::Comment(..) => {}
            Item::Shape(path, _) if path.elements().is_empty() => {}
            _ if item.symbols().is_some_and(|(set, ..)| set.is_empty()) => {}
            _ => see(item, view),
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
            let set = run.iter().filter_map(Item::symbols).flat_map(|(set, ..)| set.iter());
            Item::Symbols { set: set.cloned().collect(), transform: *transform, paint: *paint }
        }
        other => other.clone(),
    };
    items.chunk_by(is_one_set).map(join).collect()
}
