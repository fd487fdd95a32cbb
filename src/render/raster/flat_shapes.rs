//! A scene's tree as a flat list of shapes in pixel coordinates.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::scene::{Color, Item, Mosaic, Paint, Path, Placed, Rect, Symbol, Transform};

/// More symbols than this are not worth comparing one by one.
const MOST_APART: usize = 256;

pub(super) enum Outline {
    Path(Path),
    Symbols(Arc<[Placed]>),
}

pub(super) struct FlatShape {
    pub outline: Outline,
    pub paint: Paint,
    pub opacity: f32,
    pub transform: Transform,
    pub clip: Option<Rect>,
    /// No pixel outside this is touched.
    pub bounds: Rect,
}

impl FlatShape {
    /// A hash of all that decides its pixels.
    pub fn key(&self) -> u64 {
        let mut hash = Xxh3Default::new();
        let mut add =
            |numbers: &[f64]| numbers.iter().for_each(|number| hash.update(&number.to_le_bytes()));
        let Transform { x, y, scale } = self.transform;
        add(&[x, y, scale, self.opacity.into()]);
        self.clip.iter().for_each(|clip| add(&[clip.x0, clip.y0, clip.x1, clip.y1]));
        let color = |color: Option<Color>| color.map_or([-1.0; 3], |color| color.0.map(f64::from));
        add([color(self.paint.fill), color(self.paint.stroke.map(|pen| pen.color))].as_flattened());
        self.paint.stroke.iter().for_each(|pen| add(&[pen.width, f64::from(u8::from(pen.round))]));
        match &self.outline {
            Outline::Path(path) => add(&[f64::from_bits(Symbol::key_of(path))]),
            Outline::Symbols(set) => set
                .iter()
                .for_each(|placed| add(&[f64::from_bits(placed.symbol.key), placed.x, placed.y])),
        }
        hash.digest()
    }

    /// The same pixels, with a shape for each of a few symbols.
    pub fn apart(self, emit: &mut dyn FnMut(Self)) {
        let Outline::Symbols(set) = &self.outline else { return emit(self) };
        if !(2..=MOST_APART).contains(&set.len()) {
            return emit(self);
        }
        for placed in set.iter() {
            let outline = Outline::Symbols(Arc::from([placed.clone()]));
            let one = Self::new(outline, self.paint, self.transform, self.clip);
            emit(Self { opacity: self.opacity, ..one });
        }
    }

    fn new(outline: Outline, paint: Paint, transform: Transform, clip: Option<Rect>) -> Self {
        let local = match &outline {
            Outline::Path(path) => path.control_box(),
            Outline::Symbols(set) => {
                set.iter().map(Placed::bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
            }
        };
        let reach = paint.reach();
        let bounds = transform.apply(local.inflate(reach, reach)).inflate(1.0, 1.0);
        let clip = clip.filter(|clip| !clip.contains_rect(bounds));
        Self {
            outline,
            paint,
            opacity: 1.0,
            transform,
            clip,
            bounds: clip.map_or(bounds, |c| c.intersect(bounds)),
        }
    }
}

pub(super) enum Leaf<'a> {
    Shape(FlatShape),
    Mosaic(&'a dyn Mosaic, Transform, Option<Rect>),
}

impl Leaf<'_> {
    /// The leaf as shapes alone.
    pub fn shapes(self, emit: &mut dyn FnMut(FlatShape)) {
        match self {
            Leaf::Shape(shape) => emit(shape),
            Leaf::Mosaic(mosaic, transform, clip) => {
                mosaic.items(&mut |item| {
                    flatten(&item, transform, clip, &mut |leaf| leaf.shapes(emit))
                });
            }
        }
    }
}

pub(super) fn flatten(
    item: &Item,
    outer: Transform,
    clip: Option<Rect>,
    emit: &mut dyn FnMut(Leaf<'_>),
) {
    match item {
        Item::Shape(path, paint) => {
            emit(Leaf::Shape(FlatShape::new(Outline::Path(path.clone()), *paint, outer, clip)));
        }
        Item::Symbols { set, transform, paint } => {
            let outline = Outline::Symbols(set.clone());
            let transform = outer.around(*transform);
            emit(Leaf::Shape(FlatShape::new(outline, *paint, transform, clip)));
        }
        Item::Text(text) => {
            let outline = Outline::Symbols(text.line.outlines.clone());
            let transform = outer.around(text.transform());
            emit(Leaf::Shape(FlatShape::new(outline, Paint::fill(text.color), transform, clip)));
        }
        Item::Group { transform, clip: own, items } => {
            let transform = outer.around(*transform);
            let own = own.map(|own| transform.apply(own));
            let clip = clip.into_iter().chain(own).reduce(|a, b| a.intersect(b));
            items.iter().for_each(|item| flatten(item, transform, clip, emit));
        }
        Item::Faded(opacity, item) => flatten(item, outer, clip, &mut |leaf| {
            leaf.shapes(&mut |shape| emit(Leaf::Shape(FlatShape { opacity: *opacity, ..shape })));
        }),
        Item::Cued(cued) => cued.items.iter().for_each(|item| flatten(item, outer, clip, emit)),
        Item::Comment(..) => {}
        Item::Mosaic(mosaic) => emit(Leaf::Mosaic(mosaic.as_ref(), outer, clip)),
    }
}
