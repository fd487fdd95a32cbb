//! The fast path for a mosaic: rasterise each distinct tile once, then copy its rows.

use std::ops::Range;
use std::sync::OnceLock;

use image::RgbaImage;
use kurbo::Affine;

use super::flat_shapes::{FlatShape, flatten};
use super::kinds::TileKinds;
use super::outlines::rasterise;
use crate::scene::layer::hash;
use crate::scene::{Item, Mosaic, Paint, Rect, Transform, View};

pub(super) struct Stamps {
    kinds: Vec<Vec<Item>>,
    /// Each tile's kind, row by row.
    cells: TileKinds,
    /// A hash of each kind's picture.
    keys: OnceLock<Vec<u64>>,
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
        let tiles = mosaic.tiles();
        let pitch = mosaic.pitch();
        let (columns, rows) = mosaic.grid();
        // In 2⁻³² of a pixel, so that whole sides stay whole and no rounding adds a third size.
        let fixed = |pixels: f64| (pixels * 2f64.powi(32)).round() as u64;
        let side = fixed(pitch * transform.scale);
        let edges = |start: f64, count: usize| {
            (0..=count as u64).map(|i| ((fixed(start + 0.5) + i * side) >> 32) as usize).collect()
        };
        Self {
            cache: (0..tiles.kinds.len() * 4).map(|_| OnceLock::new()).collect(),
            cells: TileKinds::new(tiles.cells, tiles.kinds.len()),
            kinds: tiles.kinds,
            keys: OnceLock::new(),
            pitch,
            lefts: edges(transform.x, columns),
            tops: edges(transform.y, rows),
            side: (side >> 32) as usize,
        }
    }

    pub fn bounds(&self) -> Rect {
        let [(x0, x1), (y0, y1)] =
            [&self.lefts, &self.tops].map(|edges| (edges[0] as f64, edges[edges.len() - 1] as f64));
        Rect::new(x0, y0, x1, y1)
    }

    /// A hash of where its tiles lie.
    pub fn key(&self) -> u64 {
        let edges = self.lefts.iter().chain(&self.tops).copied();
        hash(edges.chain([self.lefts.len()]).map(|edge| edge as u64))
    }

    /// The pixel columns in which a tile in these pixel rows differs from that of a mosaic in the same place.
    pub fn changes_from(&self, before: &Self, rows: Range<u32>) -> Vec<Range<u32>> {
        let keys = [before.keys(), self.keys()];
        let count = self.lefts.len() - 1;
        let mut changed = vec![false; count];
        let down = runs(&self.tops, rows.start as usize..rows.end as usize);
        for row in down.into_iter().flat_map(|(tiles, _)| tiles) {
            for (column, changed) in changed.iter_mut().enumerate() {
                *changed |= keys[0][before.kind(row, column)] != keys[1][self.kind(row, column)];
            }
        }
        // A tile that is smaller than a pixel has no width of its own.
        let edge = |column: usize| self.lefts[column] as u32;
        let span = |column| edge(column)..edge(column + 1).max(edge(column) + 1);
        (0..count).filter(|&column| changed[column]).map(span).collect()
    }

    fn keys(&self) -> &[u64] {
        let key = |kind| hash(self.shapes(kind).iter().map(FlatShape::key));
        self.keys.get_or_init(|| (0..self.kinds.len()).map(key).collect())
    }

    /// Paints the tiles over premultiplied pixels whose first is at `left` and `top`.
    pub fn paint(&self, part: &mut RgbaImage, (left, top): (u32, u32)) {
        let columns = left as usize..(left + part.width()) as usize;
        let top = top as usize;
        let (pixels, _) = part.as_chunks_mut::<4>();
        if self.side > 0 {
            let put = |target: &mut [[u8; 4]], stamp: &Stamp, start: usize| {
                let source = &stamp.pixels[start..][..target.len()];
                if stamp.opaque { target.copy_from_slice(source) } else { blend(target, source) }
            };
            return self.lay(pixels, (columns, top), |slot| self.stamp(slot), put);
        }
        let across = runs(&self.lefts, columns.clone());
        let width = columns.len();
        for (rows, pixel_rows) in runs(&self.tops, top..top + pixels.len() / width) {
            for (tiles, at) in &across {
                let target =
                    &mut pixels[(pixel_rows.start - top) * width + at.start - columns.start..];
                blend(target, &[self.average(&rows, tiles)]);
            }
        }
    }

    /// Calls `put` with each stretch of some columns of a band that a tile covers, the stamp of the
    /// tile's slot, and where the stretch starts in that stamp. Tiles must be at least a pixel wide.
    pub fn lay<Pixel, S: Copy>(
        &self,
        band: &mut [Pixel],
        (columns, top): (Range<usize>, usize),
        stamp: impl Fn(usize) -> S,
        put: impl Fn(&mut [Pixel], S, usize),
    ) {
        let width = columns.len();
        let across = runs(&self.lefts, columns.clone());
        if across.is_empty() {
            return;
        }
        let bottom = top + band.len() / width;
        // Each tile's stretch of a line, the pixels of its stamp before that, and the stamp's width.
        let stretch = |(_, pixels): &TileRun| {
            let start = pixels.start.max(columns.start);
            let end = pixels.end.min(columns.end);
            (start - columns.start..end - columns.start, start - pixels.start, pixels.len())
        };
        let stretches: Vec<_> = across.iter().map(stretch).collect();
        let mut stamps = Vec::with_capacity(across.len());
        for (rows, pixel_rows) in runs(&self.tops, top..bottom) {
            stamps.clear();
            let slot = |(tiles, pixels): &TileRun| {
                self.slot(self.kind(rows.start, tiles.start), pixels.len(), pixel_rows.len())
            };
            stamps.extend(across.iter().map(slot).map(&stamp));
            for y in pixel_rows.start.max(top)..pixel_rows.end.min(bottom) {
                let line = &mut band[(y - top) * width..][..width];
                for ((stretch, skipped, side), &stamp) in stretches.iter().zip(&stamps) {
                    put(&mut line[stretch.clone()], stamp, (y - pixel_rows.start) * side + skipped);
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
        (0..self.kinds.len()).flat_map(|kind| self.shapes(kind)).map(|shape| shape.paint).collect()
    }

    /// Tiles smaller than a pixel are averaged, since picking one of them would show false stripes.
    fn average(&self, rows: &Range<usize>, columns: &Range<usize>) -> [u8; 4] {
        let mut sum = [0; 4];
        for row in rows.clone() {
            for column in columns.clone() {
                let pixel = &self.stamp(self.slot(self.kind(row, column), 1, 1)).pixels[0];
                sum.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += usize::from(value));
            }
        }
        sum.map(|sum| (sum / (rows.len() * columns.len())) as u8)
    }

    fn kind(&self, row: usize, column: usize) -> usize {
        self.cells.of(row * (self.lefts.len() - 1) + column)
    }

    fn slot(&self, kind: usize, width: usize, height: usize) -> usize {
        kind * 4 + (width - self.side) * 2 + (height - self.side)
    }

    /// The (width, height) of a slot's stamp.
    fn size(&self, slot: usize) -> (usize, usize) {
        (self.side + slot / 2 % 2, self.side + slot % 2)
    }

    fn shapes(&self, kind: usize) -> Vec<FlatShape> {
        let mut shapes = Vec::new();
        for item in &self.kinds[kind] {
            flatten(item, View::PAGE, &mut |shape| shapes.push(shape));
        }
        shapes
    }

    fn stamp(&self, slot: usize) -> &Stamp {
        self.cache[slot].get_or_init(|| {
            let (width, height) = self.size(slot);
            let onto =
                Affine::scale_non_uniform(width as f64 / self.pitch, height as f64 / self.pitch);
            let mut pixels = vec![[0; 4]; width * height];
            let shapes = self.shapes(slot / 4);
            rasterise(pixels.as_flattened_mut(), (width, height), onto, &Vec::from_iter(&shapes));
            Stamp { opaque: pixels.iter().all(|pixel| pixel[3] == 255), pixels }
        })
    }
}

/// Consecutive tiles along one axis, and the pixels that they share.
type TileRun = (Range<usize>, Range<usize>);

/// The runs that reach into `visible`. A run is one tile unless tiles are smaller than a pixel.
fn runs(edges: &[usize], visible: Range<usize>) -> Vec<TileRun> {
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
