//! The fast path for a large mosaic: stamping palette indices, a quarter of the bytes.
//!
//! Every colour is known before a band is drawn: it is in a stamp, or in the few stretches that
//! shapes reach. Flat colours stay exact, and only smoothed edges share palette entries.

use std::collections::BTreeSet;

use image::RgbaImage;
use rayon::prelude::*;

use super::bands::{Area, Layer, Raster, opaque};
use super::damage::merged;
use super::flat_shapes::FlatShape;
use super::stamps::Stamps;
use crate::render::palette::{Palette, Rgba, runs};
use crate::scene::Rect;

/// How far the palette may move a channel of an edge pixel, out of 255. Painting a stretch from its
/// own origin can move it by one more, which makes the 8 levels that the manual promises.
const TOLERANCE: u8 = 7;
/// What lies over the tiles is painted twice, so it must be little: an author's few marks.
const MOST_COVERING: usize = 200;
const LARGEST_COVERED_SHARE: f64 = 0.4;

pub(crate) struct Indexed<'a> {
    raster: &'a Raster,
    page: Rgba,
    palette: Palette,
    /// Each mosaic with its stamps as indices, by slot.
    mosaics: Vec<(&'a Stamps, Vec<Vec<u8>>)>,
}

impl<'a> Indexed<'a> {
    /// `None` unless the picture is mosaics with little over them, and its colours fit.
    pub fn of(raster: &'a Raster) -> Option<Self> {
        let page = opaque(raster.background?);
        let mut mosaics = Vec::new();
        let mut shapes = Vec::new();
        for layer in &raster.layers {
            match layer {
                Layer::Stamps(stamps) => mosaics.push(stamps.as_ref()),
                Layer::Shape(shape) => shapes.push(shape),
            }
        }
        let covers = |shape: &&&FlatShape| {
            mosaics.iter().any(|stamps| shape.bounds.overlaps(stamps.bounds()))
        };
        let covering: Vec<_> = shapes.iter().filter(covers).take(MOST_COVERING + 1).collect();
        let area =
            |bounds: Rect| bounds.width().max(1.0) * bounds.height().max(raster.band_rows() as f64);
        let covered = covering.iter().map(|shape| area(shape.bounds)).sum::<f64>();
        let all = mosaics.iter().map(|stamps| stamps.bounds().area()).sum::<f64>();
        if mosaics.is_empty()
            || covering.len() > MOST_COVERING
            || covered > LARGEST_COVERED_SHARE * all
        {
            return None;
        }
        let stamped: Vec<_> =
            mosaics.iter().map(|stamps| stamps.all_over(page)).collect::<Option<_>>()?;
        let margin_colors = |band| {
            let colors = |(_, part): (_, RgbaImage)| {
                runs(part.as_chunks().0).map(|run| run[0]).collect::<Vec<_>>()
            };
            under_shapes(raster, band).flat_map(colors).collect::<BTreeSet<_>>()
        };
        let mut all: BTreeSet<_> =
            (0..raster.band_count()).into_par_iter().flat_map_iter(margin_colors).collect();
        all.extend(stamped.iter().flatten().flat_map(|stamp| runs(stamp)).map(|run| run[0]));
        all.insert(page);
        let of_tiles = mosaics.iter().flat_map(|stamps| stamps.paints());
        let paints = of_tiles.chain(shapes.iter().map(|shape| shape.paint));
        let flat = paints.flat_map(|it| [it.fill, it.stroke.map(|pen| pen.color)]).flatten();
        let palette = Palette::near(&all, &flat.map(opaque).chain([page]).collect(), TOLERANCE)?;
        let as_indices =
            |stamps: &Vec<Vec<Rgba>>| stamps.iter().map(|stamp| palette.indices(stamp)).collect();
        let mosaics = mosaics.into_iter().zip(stamped.iter().map(as_indices)).collect();
        Some(Self { raster, page, palette, mosaics })
    }

    pub(in crate::render) fn palette(&self) -> &Palette {
        &self.palette
    }

    /// One band, a byte for each pixel.
    pub fn band(&self, index: usize) -> Vec<u8> {
        let width = self.raster.width as usize;
        let rows = self.raster.rows(index);
        let mut band = vec![self.palette.indices(&[self.page])[0]; width * rows.len()];
        for (stamps, indices) in &self.mosaics {
            let stamp = |slot: usize| indices[slot].as_slice();
            let put = |target: &mut [u8], stamp: &[u8], start: usize| {
                target.copy_from_slice(&stamp[start..][..target.len()]);
            };
            stamps.lay(&mut band, (0..width, rows.start as usize), stamp, put);
        }
        for (Area { columns, rows: own }, part) in under_shapes(self.raster, index) {
            let indices = self.palette.indices(part.as_chunks().0);
            let lines = band.chunks_exact_mut(width).skip((own.start - rows.start) as usize);
            for (line, indices) in lines.zip(indices.chunks_exact(columns.len())) {
                line[columns.start as usize..columns.end as usize].copy_from_slice(indices);
            }
        }
        band
    }
}

/// The areas of a band that shapes reach, with their true pixels.
fn under_shapes(raster: &Raster, band: usize) -> impl Iterator<Item = (Area, RgbaImage)> {
    let layers = raster.bands[band].iter().map(|&layer| &raster.layers[layer as usize]);
    let bounds = layers.filter(|layer| matches!(layer, Layer::Shape(_))).map(Layer::bounds);
    let areas = merged(bounds.map(Area::around).collect(), raster, band);
    areas.into_iter().map(move |area| {
        let part = raster.part(band, &area);
        (area, part)
    })
}
