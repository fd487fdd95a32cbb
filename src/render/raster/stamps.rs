//! The fast path for a mosaic: rasterise each distinct tile once, then copy its rows.

use std::ops::Range;
use std::sync::OnceLock;

use image::RgbaImage;
use kurbo::Affine;

use super::marks::{Mark, flatten};
use super::outlines::rasterise;
use crate::scene::{Mosaic, Paint, Rect, Tiles, Transform};

pub(super) struct Stamps {
    tiles: Tiles,
    pitch: f64,
    /// The pixel at which each column starts, and then the right edge.
    lefts: Vec<usize>,
    tops: Vec<usize>,
    /// Tiles snap to whole pixels, so each is this long or one pixel longer.
    side: usize,
    /// Four sizes of each kind of tile.
    cache: Vec<OnceLock<Stamp>>,
}

struct Stamp {
    /// Premultiplied RGBA.
    pixels: Vec<[u8; 4]>,
    opaque: bool,
}

impl Stamps {
    pub fn new(mosaic: &dyn Mosaic, transform: Transform) -> Self {
        let (tiles, pitch, (columns, rows)) = (mosaic.tiles(), mosaic.pitch(), mosaic.grid());
        // In 2⁻³² of a pixel, so that whole sides stay whole and no rounding adds a third size.
        let fixed = |pixels: f64| (pixels * 2f64.powi(32)).round() as u64;
        let side = fixed(pitch * transform.scale);
        let edges = |start: f64, count: usize| {
            (0..=count as u64).map(|i| ((fixed(start + 0.5) + i * side) >> 32) as usize).collect()
        };
        let (lefts, tops) = (edges(transform.x, columns), edges(transform.y, rows));
        let cache = (0..tiles.kinds.len() * 4).map(|_| OnceLock::new()).collect();
        Self { tiles, pitch, lefts, tops, side: (side >> 32) as usize, cache }
    }

    pub fn bounds(&self) -> Rect {
        let [(x0, x1), (y0, y1)] =
            [&self.lefts, &self.tops].map(|edges| (edges[0] as f64, edges[edges.len() - 1] as f64));
        Rect::new(x0, y0, x1, y1)
    }

    /// Paints the tiles over a premultiplied band whose first row is `top`.
    pub fn paint(&self, band: &mut RgbaImage, top: u32) {
        let (width, top) = (band.width() as usize, top as usize);
        let (band, _) = band.as_chunks_mut::<4>();
        if self.side > 0 {
            return self.lay(
                band,
                width,
                top,
                |slot| self.stamp(slot),
                |target, stamp, start| {
                    let source = &stamp.pixels[start..][..target.len()];
                    if stamp.opaque {
                        target.copy_from_slice(source)
                    } else {
                        blend(target, source)
                    }
                },
            );
        }
        let columns = runs(&self.lefts, 0..width);
        for (rows, pixel_rows) in runs(&self.tops, top..top + band.len() / width) {
            self.average(&mut band[(pixel_rows.start - top) * width..], &rows, &columns);
        }
    }

    /// Calls `put` with each stretch of the band that a tile covers, the stamp of the tile's slot,
    /// and where the stretch starts in that stamp. Tiles must be at least a pixel wide.
    pub fn lay<Pixel, S: Copy>(
        &self,
        band: &mut [Pixel],
        width: usize,
        top: usize,
        stamp: impl Fn(usize) -> S,
        put: impl Fn(&mut [Pixel], S, usize),
    ) {
        let bottom = top + band.len() / width;
        let columns = runs(&self.lefts, 0..width);
        let mut stamps = Vec::with_capacity(columns.len());
        for (rows, pixel_rows) in runs(&self.tops, top..bottom) {
            stamps.clear();
            stamps.extend(columns.iter().map(|(cells, pixels)| {
                stamp(self.slot(self.kind(rows.start, cells.start), pixels.len(), pixel_rows.len()))
            }));
            for y in pixel_rows.start.max(top)..pixel_rows.end.min(bottom) {
                let line = &mut band[(y - top) * width..][..width];
                for ((_, pixels), &stamp) in columns.iter().zip(&stamps) {
                    let target = &mut line[pixels.start..pixels.end.min(width)];
                    put(target, stamp, (y - pixel_rows.start) * pixels.len());
                }
            }
        }
    }

    /// By slot, each stamp over this page, or nothing for a size that no tile has.
    ///
    /// `None` when tiles are smaller than a pixel.
    pub fn all_over(&self, page: [u8; 4]) -> Option<Vec<Vec<[u8; 4]>>> {
        let occurs = |edges: &[usize], side| edges.windows(2).any(|two| two[1] - two[0] == side);
        let sizes = [0, 1, 2, 3].map(|slot| self.size(slot));
        let used =
            sizes.map(|(width, height)| occurs(&self.lefts, width) && occurs(&self.tops, height));
        let over_page = |slot: usize| {
            let source: &[_] = if used[slot % 4] { &self.stamp(slot).pixels } else { &[] };
            let mut pixels = vec![page; source.len()];
            blend(&mut pixels, source);
            pixels
        };
        (self.side > 0).then(|| (0..self.cache.len()).map(over_page).collect())
    }

    /// The colours that the tiles are painted with.
    pub fn paints(&self) -> Vec<Paint> {
        (0..self.tiles.kinds.len())
            .flat_map(|kind| self.marks(kind))
            .map(|mark| mark.paint)
            .collect()
    }

    /// Tiles smaller than a pixel are averaged, since picking one of them would show false stripes.
    fn average(&self, line: &mut [[u8; 4]], rows: &Range<usize>, columns: &[Run]) {
        for (cells, pixels) in columns {
            let mut sum = [0; 4];
            for (row, column) in rows.clone().flat_map(|row| cells.clone().map(move |c| (row, c))) {
                let pixel = &self.stamp(self.slot(self.kind(row, column), 1, 1)).pixels[0];
                sum.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += usize::from(value));
            }
            let mean = sum.map(|sum| (sum / (rows.len() * cells.len())) as u8);
            blend(&mut line[pixels.start..], &[mean]);
        }
    }

    fn kind(&self, row: usize, column: usize) -> usize {
        self.tiles.cells[row * (self.lefts.len() - 1) + column].into()
    }

    fn slot(&self, kind: usize, width: usize, height: usize) -> usize {
        kind * 4 + (width - self.side) * 2 + (height - self.side)
    }

    /// The (width, height) of a slot's stamp.
    fn size(&self, slot: usize) -> (usize, usize) {
        (self.side + slot / 2 % 2, self.side + slot % 2)
    }

    fn marks(&self, kind: usize) -> Vec<Mark> {
        let mut marks = Vec::new();
        for item in &self.tiles.kinds[kind] {
            flatten(item, Transform::IDENTITY, None, &mut |leaf| {
                leaf.marks(&mut |m| marks.push(m))
            });
        }
        marks
    }

    fn stamp(&self, slot: usize) -> &Stamp {
        self.cache[slot].get_or_init(|| {
            let (width, height) = self.size(slot);
            let view =
                Affine::scale_non_uniform(width as f64 / self.pitch, height as f64 / self.pitch);
            let mut pixels = vec![[0; 4]; width * height];
            rasterise(
                pixels.as_flattened_mut(),
                (width as u16, height as u16),
                view,
                &self.marks(slot / 4),
            );
            Stamp { opaque: pixels.iter().all(|pixel| pixel[3] == 255), pixels }
        })
    }
}

/// Consecutive tiles along one axis, and the pixels that they share.
type Run = (Range<usize>, Range<usize>);

/// The runs that reach into `visible`. A run is one tile unless tiles are smaller than a pixel.
fn runs(edges: &[usize], visible: Range<usize>) -> Vec<Run> {
    let ended = edges[1..].partition_point(|&edge| edge <= visible.start);
    let mut first = edges.partition_point(|&edge| edge < edges[ended]);
    let mut runs = Vec::new();
    for tile in (ended..edges.len() - 1).take_while(|&tile| edges[tile] < visible.end) {
        if edges[tile + 1] > edges[tile] {
            runs.push((first..tile + 1, edges[tile]..edges[tile + 1]));
            first = tile + 1;
        }
    }
    runs
}

fn blend(target: &mut [[u8; 4]], source: &[[u8; 4]]) {
    for (under, over) in target.iter_mut().zip(source) {
        let clear = 255 - u32::from(over[3]);
        for (under, &over) in under.iter_mut().zip(over) {
            *under = over.saturating_add(((u32::from(*under) * clear + 127) / 255) as u8);
        }
    }
}
