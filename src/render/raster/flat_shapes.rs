//! A scene's tree as a flat list of shapes in pixel coordinates.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use crate::scene::{Color, Item, Paint, Path, Placed, Rect, Symbol, View, walk};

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
    pub view: View,
    /// No pixel outside this is touched.
    pub bounds: Rect,
}

impl FlatShape {
    /// A hash of all that decides its pixels.
    pub fn key(&self) -> u64 {
        let mut hash = Xxh3Default::new();
        let mut add =
            |numbers: &[f64]| numbers.iter().for_each(|number| hash.update(&number.to_le_bytes()));
        add(&[f64::from_bits(self.view.key()), self.opacity.into()]);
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
            emit(Self { opacity: self.opacity, ..Self::new(outline, self.paint, self.view) });
        }
    }

    fn new(outline: Outline, paint: Paint, mut view: View) -> Self {
        let local = match &outline {
            Outline::Path(path) => path.control_box(),
            Outline::Symbols(set) => Placed::bounds_of_all(set).unwrap_or_default(),
        };
        let reach = paint.reach();
        let bounds = view.at.apply(local.inflate(reach, reach)).inflate(1.0, 1.0);
        view.clip = view.clip.filter(|clip| !clip.contains_rect(bounds));
        let bounds = view.clip.map_or(bounds, |clip| clip.intersect(bounds));
        Self { outline, paint, opacity: 1.0, view, bounds }
    }
}

/// Hands over the shapes of an item, from the bottom up.
pub(super) fn flatten(item: &Item, view: View, emit: &mut dyn FnMut(FlatShape)) {
    walk(std::slice::from_ref(item), view, &mut |item, view| match item {
        Item::Shape(path, paint) => emit(FlatShape::new(Outline::Path(path.clone()), *paint, view)),
        Item::Faded(opacity, item) => {
            flatten(item, view, &mut |shape| emit(FlatShape { opacity: *opacity, ..shape }));
        }
        Item::Mosaic(mosaic) => mosaic.items(&mut |item| flatten(&item, view, emit)),
        _ => {
            let Some((set, transform, paint)) = item.symbols() else { return };
            emit(FlatShape::new(
                Outline::Symbols(set.clone()),
                paint,
                view.inside(transform, None),
            ));
        }
    });
}
