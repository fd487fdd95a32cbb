//! A scene as pixels, one band of rows at a time, so memory does not grow with the picture.

use std::ops::Range;

use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::flat_shapes::{FlatShape, flatten};
use super::outlines;
use super::stamps::Stamps;
use crate::scene::{Color, Item, Mosaic, Rect, Scene, View, walk};

/// About this many pixels make a band: enough to compress well, few enough to stay in cache.
const BAND_PIXELS: u32 = 1 << 18;
const MIN_BAND_ROWS: u32 = 32;
/// Even a small picture is shared among a few cores.
const MIN_BANDS: u32 = 4;
/// Larger tiles repeat too seldom to pay for their stamps.
const MAX_STAMP_SIDE: f64 = 128.0;

pub(super) enum Layer {
    Shape(FlatShape),
    Stamps(Box<Stamps>),
}

impl Layer {
    pub fn bounds(&self) -> Rect {
        match self {
            Layer::Shape(shape) => shape.bounds,
            Layer::Stamps(stamps) => stamps.bounds(),
        }
    }

    /// Shapes with one key paint the same pixels, and mosaics with one key have their tiles in the same places.
    pub fn key(&self) -> u64 {
        match self {
            Layer::Shape(shape) => shape.key(),
            Layer::Stamps(stamps) => stamps.key(),
        }
    }
}

/// A rectangle of pixels.
#[derive(Clone)]
pub(crate) struct Area {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

impl Area {
    pub(super) fn around(bounds: Rect) -> Self {
        let Rect { x0, y0, x1, y1 } = bounds.expand();
        Self { columns: x0 as u32..x1 as u32, rows: y0 as u32..y1 as u32 }
    }

    pub fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<u32>, b: &Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: both(&self.columns, &other.columns), rows: both(&self.rows, &other.rows) }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }
}

/// A scene sorted into bands. Bands depend on the scene alone, never on the thread count.
pub(crate) struct Raster {
    pub(super) width: u32,
    height: u32,
    pub(super) background: Option<Color>,
    band_rows: u32,
    pub(super) layers: Vec<Layer>,
    /// For each band, the layers that reach it, bottom first.
    pub(super) bands: Vec<Vec<u32>>,
}

impl Raster {
    pub fn new(scene: &Scene) -> Self {
        Self::stamping_up_to(scene, MAX_STAMP_SIDE)
    }

    /// Mosaics with tiles of a longer side than this are drawn as outlines.
    pub fn stamping_up_to(scene: &Scene, stamp_side: f64) -> Self {
        Self::of(scene, layers(scene, stamp_side), usual_band_rows(scene))
    }

    /// For a format whose strips have so many rows.
    pub fn in_bands_of(scene: &Scene, rows: u32) -> Self {
        Self::of(scene, layers(scene, MAX_STAMP_SIDE), rows)
    }

    /// For a frame of an animation. Each letter and queen is a layer, so that one can change alone.
    pub fn of_frame(scene: &Scene) -> Self {
        let mut apart = Vec::new();
        for layer in layers(scene, MAX_STAMP_SIDE) {
            match layer {
                Layer::Shape(shape) => shape.apart(&mut |one| apart.push(Layer::Shape(one))),
                stamps @ Layer::Stamps(_) => apart.push(stamps),
            }
        }
        Self::of(scene, apart, usual_band_rows(scene))
    }

    fn of(scene: &Scene, layers: Vec<Layer>, band_rows: u32) -> Self {
        let width = scene.width as u32;
        let height = scene.height as u32;
        let mut bands = vec![Vec::new(); height.div_ceil(band_rows) as usize];
        for (index, layer) in (0..).zip(&layers) {
            let bounds = layer.bounds();
            let band_at = |y: f64| (y / f64::from(band_rows)) as usize;
            let reached = bands.iter_mut().take(band_at(bounds.y1).saturating_add(1));
            reached.skip(band_at(bounds.y0)).for_each(|band| band.push(index));
        }
        Self { width, height, background: scene.background, band_rows, layers, bands }
    }

    pub fn band_count(&self) -> usize {
        self.bands.len()
    }

    /// The rows of each band but the last.
    pub fn band_rows(&self) -> usize {
        self.band_rows as usize
    }

    pub(super) fn rows(&self, band: usize) -> Range<u32> {
        let top = band as u32 * self.band_rows;
        top..self.height.min(top + self.band_rows)
    }

    /// One band, with straight alpha.
    pub fn band(&self, index: usize) -> RgbaImage {
        self.part(index, &Area { columns: 0..self.width, rows: self.rows(index) })
    }

    /// An area inside a band.
    pub fn part(&self, index: usize, Area { columns, rows }: &Area) -> RgbaImage {
        let page = self.background.map_or([0; 4], opaque);
        let pixels = vec![page; columns.len() * rows.len()].into_flattened();
        let mut part = RgbaImage::from_raw(columns.len() as u32, rows.len() as u32, pixels)
            .unwrap_or_default();
        let corner = (columns.start, rows.start);
        let mut shapes = Vec::new();
        for &layer in &self.bands[index] {
            match &self.layers[layer as usize] {
                Layer::Shape(shape) => shapes.push(shape),
                Layer::Stamps(stamps) => {
                    outlines::paint(&mut part, corner, &std::mem::take(&mut shapes));
                    stamps.paint(&mut part, corner);
                }
            }
        }
        outlines::paint(&mut part, corner, &shapes);
        if self.background.is_none() {
            part.pixels_mut().for_each(unpremultiply);
        }
        part
    }

    /// The whole picture, with straight alpha.
    pub fn image(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.width, self.height);
        let bands = image.par_chunks_mut(self.width as usize * self.band_rows() * 4);
        bands.enumerate().for_each(|(index, band)| band.copy_from_slice(&self.band(index)));
        image
    }
}

fn layers(scene: &Scene, stamp_side: f64) -> Vec<Layer> {
    let mut layers = Vec::new();
    walk(&scene.items, View::PAGE, &mut |item, view| match item {
        Item::Mosaic(mosaic) if can_stamp(mosaic.as_ref(), view, stamp_side) => {
            layers.push(Layer::Stamps(Box::new(Stamps::new(mosaic.as_ref(), view.at))));
        }
        _ => flatten(item, view, &mut |shape| layers.push(Layer::Shape(shape))),
    });
    layers
}

fn usual_band_rows(scene: &Scene) -> u32 {
    let shared = (scene.height as u32).div_ceil(MIN_BANDS);
    (BAND_PIXELS / scene.width as u32).min(shared).max(MIN_BAND_ROWS)
}

/// Stamps ignore clips, so a clip may only trace the mosaic's own edge.
fn can_stamp(mosaic: &dyn Mosaic, View { at, clip }: View, stamp_side: f64) -> bool {
    let area = at.apply(mosaic.bounds());
    mosaic.pitch() * at.scale <= stamp_side
        && clip.is_none_or(|clip| clip.inflate(0.01, 0.01).contains_rect(area))
}

pub(super) fn opaque(Color([red, green, blue]): Color) -> [u8; 4] {
    [red, green, blue, 255]
}

fn unpremultiply(Rgba(pixel): &mut Rgba<u8>) {
    let alpha = u32::from(pixel[3]);
    if (1..255).contains(&alpha) {
        for channel in &mut pixel[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}
